package transport

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

const (
	// autocert remembers a failure for a minute, and Let's Encrypt allows five an hour.
	minCertificateRetry = 2 * time.Minute
	maxCertificateRetry = time.Hour
	// expiryCheck is how often the certificate is checked, since autocert does
	// not report a failed renewal.
	expiryCheck = 12 * time.Hour
	// certificateWait is how long a browser that arrives during the first attempt waits for it.
	certificateWait = 10 * time.Second
)

// HTTPS serves a site under one domain, with a certificate from an ACME server.
type HTTPS struct {
	server  *Server
	domain  string
	manager *autocert.Manager
	// challenges answers the CA over plain HTTP, and redirects everyone else.
	challenges http.Handler

	start    sync.Once
	tried    chan struct{} // closed after the first attempt
	obtained atomic.Bool
}

// NewHTTPS keeps the certificate and the ACME account in dir. It contacts
// nobody until Serve is called.
func (s *Server) NewHTTPS(domain, directoryURL, dir string) *HTTPS {
	h := &HTTPS{server: s, domain: domain, tried: make(chan struct{})}
	h.manager = &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		Cache:  autocert.DirCache(dir),
		// No HostPolicy is needed: getCertificate never passes on a client's choice of name.
		Client: &acme.Client{DirectoryURL: directoryURL, HTTPClient: &http.Client{Transport: untilStopped{s.ctx}}, RetryBackoff: retryACME},
	}
	h.challenges = h.manager.HTTPHandler(http.HandlerFunc(h.redirect))
	return h
}

// Serve serves handler over HTTPS on l. Handshakes fail until there is a certificate.
func (h *HTTPS) Serve(l net.Listener, handler http.Handler) error {
	h.start.Do(func() {
		if done, err := h.server.Track(); err == nil {
			go func() {
				defer done()
				h.maintain()
			}()
		}
	})
	return h.server.ServeWeb(l, handler, &tls.Config{
		GetCertificate: h.getCertificate,
		NextProtos:     []string{"http/1.1", acme.ALPNProto}, // the limits assume one request per connection at a time
	})
}

// ServePlain serves plain HTTP on l: the CA's challenges, and redirects to HTTPS.
func (h *HTTPS) ServePlain(l net.Listener) error { return h.server.ServeWeb(l, h.challenges, nil) }

func (h *HTTPS) redirect(w http.ResponseWriter, r *http.Request) {
	target, _ := url.Parse(h.server.Public.URL) // it has been validated
	target.Path = r.URL.Path
	target.RawQuery = r.URL.RawQuery
	http.Redirect(w, r, target.String(), http.StatusFound)
}

// getCertificate never places an order, or scanners could use up the CA's rate limit.
func (h *HTTPS) getCertificate(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) {
		return h.manager.GetCertificate(hello) // the CA's challenge
	}
	select {
	case <-h.tried:
	case <-h.server.ctx.Done():
	case <-time.After(certificateWait):
	}
	if !h.obtained.Load() {
		return nil, errors.New("there is no certificate yet")
	}
	return h.certificate()
}

// certificate returns the domain's ECDSA certificate from memory, from disk or from the CA.
func (h *HTTPS) certificate() (*tls.Certificate, error) {
	return h.manager.GetCertificate(&tls.ClientHelloInfo{
		ServerName:   h.domain,
		CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// maintain obtains the certificate and then watches its expiry, until the server stops.
func (h *HTTPS) maintain() {
	s := h.server
	log := s.Log.With("domain", h.domain)
	log.Info("using HTTPS, which accepts the certificate authority's terms of service", "directory", h.manager.Client.DirectoryURL)
	markTried := sync.OnceFunc(func() { close(h.tried) })
	for retry := minCertificateRetry; ; {
		leaf, err := h.fetch()
		pause := expiryCheck
		switch {
		case s.ctx.Err() != nil:
			return
		case err != nil:
			pause = retry
			retry = min(2*retry, maxCertificateRetry)
			log.Error("no certificate, so browsers cannot connect; the domain must point to this machine, "+
				"and port 443 or 80 must be open to the Internet", "error", err, "retry_in", pause.String())
		case !h.obtained.Swap(true):
			log.Info("certificate ready", "expires", leaf.NotAfter)
		case leaf.NotAfter.Sub(s.Clock.Now()) < leaf.NotAfter.Sub(leaf.NotBefore)/5:
			log.Error("the certificate has not been renewed; check that the CA can reach this machine", "expires", leaf.NotAfter)
		}
		markTried()
		due := make(chan struct{})
		timer := s.Clock.AfterFunc(pause, func() { close(due) })
		select {
		case <-due:
		case <-s.ctx.Done():
			timer.Stop()
			return
		}
	}
}

// fetch is certificate, but returns when the server stops. autocert takes no
// context, so the abandoned call ends only when its next request fails.
func (h *HTTPS) fetch() (*x509.Certificate, error) {
	var certificate *tls.Certificate
	result := make(chan error, 1)
	go func() {
		var err error
		certificate, err = h.certificate()
		result <- err
	}()
	select {
	case <-h.server.ctx.Done():
		return nil, ErrClosed
	case err := <-result:
		if err != nil {
			return nil, err
		}
		return certificate.Leaf, nil
	}
}

// retryACME retries a failed request a few times. The default would go on for
// five minutes before the operator saw an error.
func retryACME(attempt int, _ *http.Request, response *http.Response) time.Duration {
	if attempt > 5 || response.StatusCode == http.StatusTooManyRequests {
		return 0
	}
	return time.Duration(attempt) * 200 * time.Millisecond
}

// untilStopped is an HTTP transport whose requests end with the server.
type untilStopped struct{ ctx context.Context }

func (u untilStopped) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(u.ctx)
	context.AfterFunc(r.Context(), cancel)
	r = r.WithContext(ctx)
	r.Close = true // the next request may be two months away
	return http.DefaultTransport.RoundTrip(r)
}
