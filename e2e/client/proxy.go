package client

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
)

// Proxy is a real reverse proxy with TLS on a loopback port, configured by a
// file from the deploy directory. Its address is known before the game starts.
type Proxy struct {
	// URL is the game's public URL.
	URL string
	// Transport trusts the proxy's certificate.
	Transport *http.Transport

	t       testing.TB
	dir     string
	address string
}

// NewProxy chooses a port and a certificate for a proxy.
func NewProxy(t testing.TB) *Proxy {
	t.Helper()
	p := &Proxy{t: t, dir: t.TempDir(), address: FreeAddress(t)}
	p.URL = "https://" + p.address + "/bridge"
	p.Transport = WriteCertificate(t, p.dir)
	return p
}

// RunNginx runs nginx from the file at path, in front of the game at upstream.
func (p *Proxy) RunNginx(path, upstream string) {
	p.t.Helper()
	program := Program(p.t, "nginx", "/usr/sbin/nginx")
	site := p.adapt(path,
		"listen 443", "listen "+p.address,
		"listen [::]:443 ssl;", "", // the test machine may have no IPv6
		"/etc/letsencrypt/live/play.example.org/fullchain.pem", "certificate.pem",
		"/etc/letsencrypt/live/play.example.org/privkey.pem", "key.pem",
		"127.0.0.1:2280", upstream)
	var paths strings.Builder
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		fmt.Fprintf(&paths, "%s_temp_path %s;\n", kind, p.dir)
	}
	config := p.write("nginx.conf", "daemon off; master_process off; pid nginx.pid; events {}\nhttp {\naccess_log off;\n"+paths.String()+site+"}\n")
	RunServer(p.t, exec.Command(program, "-p", p.dir, "-e", "stderr", "-c", config), p.address)
}

// RunCaddy is RunNginx for Caddy.
func (p *Proxy) RunCaddy(path, upstream string) {
	p.t.Helper()
	program := Program(p.t, "caddy")
	site := p.adapt(path,
		"play.example.org {", "https://"+p.address+" {\nbind 127.0.0.1\ntls certificate.pem key.pem",
		"127.0.0.1:2280", upstream)
	cmd := exec.Command(program, "run", "--config", p.write("Caddyfile", "{\nadmin off\nauto_https off\n}\n"+site))
	cmd.Dir = p.dir
	cmd.Env = []string{"HOME=" + p.dir}
	RunServer(p.t, cmd, p.address)
}

// adapt returns a file as a host would edit it. The replacements are pairs of old and new text.
func (p *Proxy) adapt(path string, replacements ...string) string {
	p.t.Helper()
	content, err := os.ReadFile(path)
	assert.NoError(p.t, err)
	for pair := range slices.Chunk(replacements, 2) {
		assert.Contains(p.t, string(content), pair[0])
	}
	return strings.NewReplacer(replacements...).Replace(string(content))
}

func (p *Proxy) write(name, content string) (path string) {
	p.t.Helper()
	path = filepath.Join(p.dir, name)
	assert.NoError(p.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
