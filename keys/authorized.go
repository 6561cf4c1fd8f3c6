package keys

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxAuthorizedSize fits over a thousand of the largest keys.
const maxAuthorizedSize = 4 << 20

// Authorized is the content of an authorized_keys file. No line grants more
// than it would in sshd.
//
// Of a key's options, from= (addresses only), expiry-time= and no-touch-required
// are enforced. Those about terminals, forwarding and the environment are
// ignored. A line with any other option, such as command=, grants nothing.
type Authorized struct {
	rules   map[string][]rule // by fingerprint, in the file's order
	skipped []error
}

// ReadAuthorized reads an authorized_keys file in UTF-8 or UTF-16, with any
// line ends. A line that holds no public key suggests a damaged or a wrong file,
// so it is an error, which gives its number. A key whose options cannot be
// honoured only disables its own line: see Skipped.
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

// decodeText converts text to UTF-8 with LF line ends, and without byte order marks
// or no-break spaces. Like sshd, it accepts invalid bytes, which a comment may have.
func decodeText(data []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad bytes are replaced
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ").Replace(string(decoded))
}

func parseAuthorized(data []byte) (*Authorized, error) {
	authorized := &Authorized{rules: map[string][]rule{}}
	for i, line := range strings.Split(decodeText(data), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, options, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		if err := authorized.add(key, options); err != nil {
			authorized.skipped = append(authorized.skipped, fmt.Errorf("line %d: %w", i+1, err))
		}
	}
	return authorized, nil
}

func parseLine(line string) (key ssh.PublicKey, options []string, err error) {
	key, _, options, _, err = ssh.ParseAuthorizedKey([]byte(line))
	switch {
	case err == nil:
		return key, options, nil
	case strings.Contains(line, "PRIVATE KEY"):
		return nil, nil, errors.New("this is a private key; use the line in its .pub file")
	}
	return nil, nil, errors.New(`not a public key; expected one line like "ssh-ed25519 AAAA... comment"`)
}

// add records a line, and returns the reason if it grants nothing.
func (a *Authorized) add(key ssh.PublicKey, options []string) error {
	if _, ok := key.(*ssh.Certificate); ok {
		return errors.New("this is a certificate; list the key itself")
	}
	if key.Type() == "ssh-dss" {
		return errors.New("DSA keys are too weak")
	}
	r, err := parseRule(options)
	if err != nil {
		return err
	}
	fingerprint := Fingerprint(key)
	a.rules[fingerprint] = append(a.rules[fingerprint], r)
	return r.refusal
}

// Len returns the number of distinct keys that are granted access.
func (a *Authorized) Len() int {
	count := 0
	for _, rules := range a.rules {
		if slices.ContainsFunc(rules, func(r rule) bool { return r.refusal == nil }) {
			count++
		}
	}
	return count
}

// Skipped returns an error for each line that grants nothing, with its number and the reason.
func (a *Authorized) Skipped() []error { return slices.Clone(a.skipped) }

// Allows reports whether the key with this fingerprint is listed for a client
// at the address from, at the time now. A security key must have been touched.
func (a *Authorized) Allows(fingerprint string, from netip.Addr, now time.Time) bool {
	_, granted := a.decide(fingerprint, from, now)
	return granted
}

// AllowsUntouched is Allows for a security key that may have signed without
// being touched. Its line must say no-touch-required.
func (a *Authorized) AllowsUntouched(fingerprint string, from netip.Addr, now time.Time) bool {
	r, granted := a.decide(fingerprint, from, now)
	return granted && r.touchOptional
}

// decide finds the first line that applies. As in sshd, later lines are ignored.
func (a *Authorized) decide(fingerprint string, from netip.Addr, now time.Time) (r rule, granted bool) {
	for _, r := range a.rules[fingerprint] {
		if r.applies(from, now) {
			return r, r.refusal == nil
		}
	}
	return rule{}, false
}
