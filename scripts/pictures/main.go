// Command pictures plays the real program over SSH into a terminal emulator and
// saves what it shows. By default it rewrites the pictures in docs; with -all it
// draws every state, on a dark and a light background, for a person to look over.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/charmbracelet/x/vt"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

const (
	// settling is long enough for an effect and for a room's updates.
	settling = 700 * time.Millisecond
	// stride keeps the times in a picture from all being zero.
	stride = 150 * time.Millisecond
)

type studio struct {
	dial playtest.Dial
	dir  string
	all  bool
}

func (*studio) Helper()                           {}
func (*studio) Cleanup(func())                    {}
func (*studio) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

func main() {
	s := &studio{dial: playtest.Dial{Term: "xterm-256color", Env: map[string]string{"COLORTERM": "truecolor"}}}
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
	srv, err := server.New(server.Config{DataDir: data, PublicHost: "play.example.org"})
	if err != nil {
		return err
	}
	defer srv.Close()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go srv.ServeSSH(l) //nolint:errcheck // a failure shows as a client's
	s.dial.Address = l.Addr().String()
	s.solo()
	s.race()
	if s.all {
		s.relay()
		s.class()
	}
	return nil
}

func (s *studio) shoot(c *playtest.Client, name string, published bool) {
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

func (s *studio) player(name, command string) *playtest.Client {
	d := s.dial
	d.Key = playtest.NewKey()
	d.Run(s, "name "+name, "")
	d.Command = command
	return d.Open(s)
}

// advance plays until a player stands in a column, or is across.
func advance(c *playtest.Client, m *playtest.Memory, column int) {
	for over := false; !over && m.Position < column; {
		time.Sleep(stride)
		over = c.Step(m)
	}
}

func (s *studio) solo() {
	c := s.player("민지", "")
	s.shoot(c.See("/lang"), "welcome", false)
	s.shoot(c.Send("/help"), "help", false)
	var m playtest.Memory
	advance(c.Send("12"), &m, 7)
	s.shoot(c, "screen", true)
	s.shoot(c.Send("u"), "error", false)
	s.shoot(c.Type(strings.Repeat(playtest.ArrowDown, 5)), "fall", false) // or once in 32 times a win
	c.Send("/daily").See("/15").CrossScreen()
	s.shoot(c, "win", false)
	s.shoot(c.Send("/top"), "top", false)
}

func (s *studio) open(mode, name string) (host *playtest.Client, code string) {
	host = s.player(name, "host "+mode).See("@play")
	return host, regexp.MustCompile(`(\w+)@play`).FindStringSubmatch(host.Screen())[1]
}

func (s *studio) race() {
	host, code := s.open("race", "서준")
	racers := []*playtest.Client{host}
	for _, name := range []string{"하은", "Alex", "도윤", "Maya", "지우"} {
		racers = append(racers, s.player(name, "join "+code).See(code))
	}
	s.shoot(host, "lobby", false)
	s.shoot(host.Send("/start"), "countdown", false)
	memories := make([]playtest.Memory, len(racers))
	for i, c := range racers {
		advance(c, &memories[i], []int{6, 8, 4, 10, 3, 7}[i])
	}
	s.shoot(host, "race", true)
	for i, c := range racers[:3] {
		advance(c, &memories[i], 10)
	}
	s.shoot(host.Send("/stop"), "podium", false)
}

func (s *studio) relay() {
	host, code := s.open("relay", "유나")
	second := s.player("Sam", "join "+code).See(code)
	host.Send("/start").See(">>").Type(playtest.ArrowUp)
	s.shoot(second.See(">>").Send("/say 위로 갈까요?"), "turn", false)
	s.shoot(host, "no-turn", false)
}

func (s *studio) class() {
	teacher, code := s.open("class", "선생님")
	var students []*playtest.Client
	for i := range 60 {
		d := playtest.Dial{Address: s.dial.Address, Command: fmt.Sprintf("join %s 학생%d", code, i+1)}
		students = append(students, d.Open(s).Expect(code))
	}
	s.shoot(teacher, "projector", false)
	teacher.Send("/start")
	for _, c := range students[:25] {
		c.Cross()
	}
	s.shoot(teacher, "students", false)
	for _, c := range students[25:55] {
		c.Cross()
	}
	s.shoot(teacher.Send("/stop"), "histogram", false)
}
