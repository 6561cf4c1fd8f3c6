//go:build linux

package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// profilePrefix returns how the names of a load's profiles begin.
func (o options) profilePrefix(suite string, l load) string {
	words := strings.FieldsFunc(strings.ToLower(l.name), func(r rune) bool { return r == ' ' || r == '-' })
	return filepath.Join(o.profiles, suite+"-"+strings.Join(words, "-"))
}

// startProfiles profiles a phase, if the server was built for that. The heap is
// taken before and after, so that the difference is what the phase allocated.
func (p *process) startProfiles(prefix string, phase time.Duration) (finish func() error) {
	if !p.profiled {
		return func() error { return nil }
	}
	errBefore := p.saveProfile("heap?gc=1", prefix+".before.heap")
	errCPU := make(chan error, 1)
	go func() {
		errCPU <- p.saveProfile(fmt.Sprintf("profile?seconds=%.0f", max(phase.Seconds(), 1)), prefix+".cpu")
	}()
	return func() error {
		return errors.Join(errBefore, <-errCPU, p.saveProfile("heap?gc=1", prefix+".after.heap"))
	}
}

func (p *process) saveProfile(query, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	err = download(http.DefaultClient, "http://"+p.profiles+"/debug/pprof/"+query, file)
	return errors.Join(err, file.Close())
}
