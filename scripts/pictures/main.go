// Command pictures plays the real program over SSH into a terminal emulator and
// saves what it shows. By default it rewrites the pictures in docs; with -all it
// draws every state, on a dark and a light background, for a person to look over.
package main

import (
	"flag"
	"log"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/charmbracelet/x/vt"

	"glassbridge/e2e/client"
	"glassbridge/server"
)

const (
	// settling is long enough for an effect and for a room's updates.
	settling = 700 * time.Millisecond
	// stride keeps the times in a picture from all being zero.
	stride = 150 * time.Millisecond
)

type studio struct {
	dial client.Dial
	dir  string
	all  bool
}

func (*studio) Helper()                           {}
func (*studio) Cleanup(func())                    {}
func (*studio) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

func main() {
	s := &studio{dial: client.Dial{Term: "xterm-256color", Env: map[string]string{"COLORTERM": "truecolor"}}}
	flag.StringVar(&s.dir, "out", "docs", "the directory for the pictures")
	flag.BoolVar(&s.all, "all", false, "draw every state")
	flag.StringVar(&s.dial.User, "lang", "ko", "ko or en")
	flag.IntVar(&s.dial.Width, "width", 80, "the terminal's columns")
	flag.IntVar(&s.dial.Height, "height", 24, "the terminal's rows")
	flag.Parse()
	if err := s.run(); err != nil {
		log.Fatal(err)
	}
}

func (s *studio) run() error {
	data, err := os.MkdirTemp("", "pictures")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	srv, err := server.New(server.Config{
		DataDir:       data,
		PublicHost:    "play.example.org",
		PublicSSHPort: 2222,
		PublicURL:     "https://play.example.org",
	})
	if err != nil {
		return err
	}
	defer srv.Close()
	s.dial.Address = serve(srv.ServeSSH)
	serve(srv.ServeWeb) // so that rooms have a link
	s.solo()
	s.race()
	if s.all {
		s.records()
		s.relay()
		s.class()
	}
	return nil
}

func (s *studio) shoot(c *client.Client, name string, published bool) {
	if !published && !s.all {
		return
	}
	time.Sleep(settling)
	files := map[string]theme{name: dark}
	if s.all {
		files = map[string]theme{name + "-" + dark.name: dark, name + "-" + light.name: light}
	}
	for file, t := range files {
		c.Inspect(func(e *vt.Emulator) {
			if err := os.WriteFile(filepath.Join(s.dir, file+".svg"), []byte(draw(e, t)), 0o644); err != nil { //nolint:gosec // a picture is public
				log.Fatal(err)
			}
		})
	}
}

func (s *studio) player(name, command string) *client.Client {
	d := s.dial
	d.Key = client.NewKey()
	d.Run(s, "name "+name, "")
	d.Command = command
	return d.Open(s)
}

// serve starts a listener on loopback, and returns its address.
func serve(protocol func(net.Listener) error) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	go protocol(l) //nolint:errcheck // a failure shows as a client's
	return l.Addr().String()
}
