package keys

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxAuthorizedSize holds over a thousand of the largest keys.
const maxAuthorizedSize = 4 << 20

// Authorized is the content of an authorized_keys file. Of a key's options,
// from= (addresses only) and expiry-time= are enforced. The others restrict
// things that this server never offers, and are ignored.
type Authorized struct {
	grants map[string][]grant // by fingerprint
}

type grant struct {
	from    []string
	expires time.Time
}

// ReadAuthorized reads an authorized_keys file in UTF-8 or UTF-16, with any
// line ends. Unlike sshd it skips no bad line: the error gives its number.
func ReadAuthorized(file string) (*Authorized, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxAuthorizedSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxAuthorizedSize {
		return nil, fmt.Errorf("%s: larger than 4 MiB", file)
	}
	authorized, err := parseAuthorized(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return authorized, nil
}

// decodeText undoes what editors do: byte order marks, UTF-16, other line ends
// and no-break spaces.
func decodeText(data []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad bytes are replaced
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ").Replace(string(decoded))
}

func parseAuthorized(data []byte) (*Authorized, error) {
	authorized := &Authorized{grants: map[string][]grant{}}
	for i, line := range strings.Split(decodeText(data), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if err := authorized.add(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return authorized, nil
}

func (a *Authorized) add(line string) error {
	key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	switch {
	case err != nil && strings.Contains(line, "PRIVATE KEY"):
		return errors.New("this is a private key; use the line in its .pub file")
	case err != nil:
		return errors.New(`not a public key; expected one line like "ssh-ed25519 AAAA... comment"`)
	}
	var g grant
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		switch value = strings.Trim(value, `"`); strings.ToLower(name) {
		case "cert-authority":
			return errors.New("cert-authority is not supported; list each key")
		case "from":
			g.from = strings.Split(value, ",")
		case "expiry-time":
			if g.expires, err = parseExpiry(value); err != nil {
				return err
			}
		}
	}
	a.grants[Fingerprint(key)] = append(a.grants[Fingerprint(key)], g)
	return nil
}

func parseExpiry(value string) (time.Time, error) {
	zone := time.Local
	if utc, ok := strings.CutSuffix(strings.ToUpper(value), "Z"); ok {
		value, zone = utc, time.UTC
	}
	for _, layout := range []string{"20060102", "200601021504", "20060102150405"} {
		if expires, err := time.ParseInLocation(layout, value, zone); err == nil {
			return expires, nil
		}
	}
	return time.Time{}, errors.New("expiry-time is not YYYYMMDD[HHMM[SS]][Z]")
}

// Len returns the number of different keys.
func (a *Authorized) Len() int { return len(a.grants) }

// Allows reports whether the key with this fingerprint is listed for a client
// at the address from, at the time now.
func (a *Authorized) Allows(fingerprint string, from netip.Addr, now time.Time) bool {
	return slices.ContainsFunc(a.grants[fingerprint], func(g grant) bool {
		return (g.expires.IsZero() || now.Before(g.expires)) && g.admits(from.Unmap())
	})
}

func (g grant) admits(address netip.Addr) bool {
	admitted := g.from == nil
	for _, pattern := range g.from {
		pattern, negated := strings.CutPrefix(strings.TrimSpace(pattern), "!")
		matches, _ := path.Match(pattern, address.String()) // a bad pattern matches nothing
		if prefix, err := netip.ParsePrefix(pattern); err == nil {
			matches = prefix.Contains(address)
		}
		if matches && negated {
			return false
		}
		admitted = admitted || matches
	}
	return admitted
}
