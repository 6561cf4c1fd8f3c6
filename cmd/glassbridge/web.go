package main

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
)

const defaultWebPort = "2280"

// webAddress is what --web says.
type webAddress struct {
	address string // empty for off
	given   bool
}

func parseWebAddress(value string) (webAddress, error) {
	if value == "" {
		return webAddress{}, nil
	}
	address, err := parseAddress(value)
	return webAddress{address: address, given: true}, err
}

// defaultBeside takes the host of another listener, so that a server that is
// kept to one machine or one network stays so.
func (w *webAddress) defaultBeside(other string) {
	if !w.given {
		host, _, _ := net.SplitHostPort(other) // parseAddress has checked it
		w.address = net.JoinHostPort(host, defaultWebPort)
	}
}

// listenForWeb goes on without the default port if that is busy, since nobody asked for it.
func (s *settings) listenForWeb(open listeners) error {
	if s.web.address == "" {
		return nil
	}
	l, err := net.Listen("tcp", s.web.address)
	switch {
	case err == nil:
		open["web"] = l
	case s.web.given:
		return fmt.Errorf("--web: %w", err)
	default:
		s.Logger.Warn("browsers cannot play, since the default web port is not free; set --web to another port, or to off", "error", err)
	}
	return nil
}

// webLink returns the address to open in a browser.
func (s *settings) webLink(l net.Listener) string {
	host, port := reachedAt(l)
	link := url.URL{Scheme: "http", Host: net.JoinHostPort(cmp.Or(s.PublicHost, host), strconv.Itoa(int(port)))}
	return cmp.Or(s.PublicURL, link.String())
}
