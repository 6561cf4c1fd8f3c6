package client

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"glassbridge/e2e/assert"
)

// ProxyT is the part of a testing.T that a Proxy needs.
type ProxyT interface {
	Skipper
	TempDir() string
}

// Proxy is a real reverse proxy with TLS on a loopback port, which runs a file
// of the deploy directory. Its address is known before the server starts.
type Proxy struct {
	// URL is the server's public URL.
	URL string
	// Transport trusts the proxy's certificate.
	Transport *http.Transport

	t                ProxyT
	dir              string
	reserved         net.Listener
	certificate, key string // paths
}

// NewProxy reserves a port for a proxy.
func NewProxy(t ProxyT) *Proxy {
	t.Helper()
	// It lends its certificate for 127.0.0.1.
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	p := &Proxy{t: t, dir: t.TempDir()}
	reserved, err := net.Listen("tcp", "127.0.0.1:0")
	p.check(err)
	t.Cleanup(func() { _ = reserved.Close() }) // run has closed it, unless the test was skipped
	p.reserved = reserved
	p.URL = "https://" + reserved.Addr().String() + "/bridge"

	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	p.check(err)
	p.key = p.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	p.certificate = p.write("certificate.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	trusted := x509.NewCertPool()
	trusted.AddCert(lender.Certificate())
	p.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}
	t.Cleanup(p.Transport.CloseIdleConnections)
	return p
}

// RunNginx runs nginx from the file at path, in front of the server at upstream.
func (p *Proxy) RunNginx(path, upstream string) {
	p.t.Helper()
	program := Program(p.t, "nginx", "/usr/sbin/nginx")
	site := p.adapt(path,
		"listen 443", "listen "+p.reserved.Addr().String(),
		"/etc/letsencrypt/live/play.example.org/fullchain.pem", p.certificate,
		"/etc/letsencrypt/live/play.example.org/privkey.pem", p.key,
		"127.0.0.1:2280", upstream)
	var paths strings.Builder
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		fmt.Fprintf(&paths, "%s_temp_path %s;\n", kind, p.dir)
	}
	config := p.write("nginx.conf", "daemon off; master_process off; pid nginx.pid; events {}\nhttp {\naccess_log off;\n"+paths.String()+site+"}\n")
	p.run(exec.Command(program, "-p", p.dir, "-e", "stderr", "-c", config))
}

// RunCaddy is RunNginx for Caddy.
func (p *Proxy) RunCaddy(path, upstream string) {
	p.t.Helper()
	program := Program(p.t, "caddy")
	site := p.adapt(path,
		"play.example.org {", fmt.Sprintf("https://%s {\nbind 127.0.0.1\ntls %s %s", p.reserved.Addr(), p.certificate, p.key),
		"127.0.0.1:2280", upstream)
	config := p.write("Caddyfile", "{\nadmin off\nauto_https off\n}\n"+site)
	cmd := exec.Command(program, "run", "--config", config)
	cmd.Env = []string{"HOME=" + p.dir}
	p.run(cmd)
}

// adapt returns a file with what a host would change in it changed: each old text is followed by its new one.
func (p *Proxy) adapt(path string, replacements ...string) string {
	p.t.Helper()
	content, err := os.ReadFile(path)
	p.check(err)
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(string(content), replacements[i]) {
			p.t.Fatalf("%s has no %q", path, replacements[i])
		}
	}
	return strings.NewReplacer(replacements...).Replace(string(content))
}

func (p *Proxy) run(cmd *exec.Cmd) {
	p.t.Helper()
	log := &assert.Log{}
	cmd.Stderr = log
	p.check(p.reserved.Close())
	p.check(cmd.Start())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	p.t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		<-exited
	})
	assert.Eventually(p.t, "the proxy's port", func() bool {
		if len(exited) > 0 {
			p.t.Fatalf("the proxy ended:\n%s", log)
		}
		conn, err := net.Dial("tcp", p.reserved.Addr().String())
		return err == nil && conn.Close() == nil
	})
}

func (p *Proxy) write(name, content string) (path string) {
	p.t.Helper()
	path = filepath.Join(p.dir, name)
	p.check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (p *Proxy) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("setting up a proxy: %v", err)
	}
}
