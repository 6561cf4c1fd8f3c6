package client

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/creack/pty"

	"glassbridge/e2e/assert"
)

// Program returns the path of the first of these programs that is installed.
// If none is, the test is skipped, except in CI, where it fails.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// OnTerminal runs a program on an 80×24 terminal that answers no query.
func OnTerminal(t testing.TB, cmd *exec.Cmd) *Client {
	t.Helper()
	d := Dial{Term: "xterm-256color", Width: 80, Height: 24}
	cmd.Env = append(cmd.Env, "TERM="+d.Term, "LANG=C.UTF-8", "PATH="+os.Getenv("PATH"))
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Skipf("no terminal: %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		_ = cmd.Wait()
		_ = terminal.Close()
	})
	return d.Follow(t, &Wire{Reader: terminal, Writer: terminal})
}

// RunServer starts a program and waits until it listens at address. It is
// stopped by the function that is returned, or at the end of the test.
func RunServer(t testing.TB, cmd *exec.Cmd, address string) (stop func()) {
	t.Helper()
	log := &assert.Log{}
	cmd.Stdout = log
	cmd.Stderr = log
	assert.NoError(t, cmd.Start())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended already
		<-exited
		if t.Failed() {
			t.Logf("%s:\n%s", cmd.Path, log)
		}
	})
	t.Cleanup(stop)
	assert.Eventually(t, cmd.Path+" to listen", func() bool {
		if len(exited) > 0 {
			t.Fatalf("%s has ended", cmd.Path)
		}
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return stop
}

// FreeAddress returns a loopback address for a program that must be told its
// port in advance. The port is below the range that the system hands out by
// itself, so no other test's connection takes it meanwhile.
func FreeAddress(t testing.TB) string {
	t.Helper()
	var err error
	for range 100 {
		var l net.Listener
		if l, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", 15000+rand.N(15000))); err == nil {
			assert.NoError(t, l.Close())
			return l.Addr().String()
		}
	}
	t.Fatalf("no free port: %v", err)
	return ""
}

// WriteCertificate writes certificate.pem and key.pem for 127.0.0.1 into dir,
// and returns a transport that trusts them.
func WriteCertificate(t testing.TB, dir string) *http.Transport {
	t.Helper()
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	assert.NoError(t, err)
	for name, block := range map[string]*pem.Block{
		"key.pem":         {Type: "PRIVATE KEY", Bytes: key},
		"certificate.pem": {Type: "CERTIFICATE", Bytes: source.Certificate().Raw},
	} {
		assert.NoError(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
	transport := source.Client().Transport.(*http.Transport)
	t.Cleanup(transport.CloseIdleConnections)
	return transport
}
