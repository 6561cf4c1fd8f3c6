package keys

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"
)

// rule is what the options of one authorized_keys line say.
type rule struct {
	from          addressList // nil for any address
	fromErr       error       // set if from= could not be read
	expiries      []time.Time
	touchOptional bool
	// refusal is set if the line restricts its key in a way that this server
	// cannot enforce. The key is then refused, even if a later line allows it.
	refusal error
}

// ignoredFlags control features that the server does not offer.
var ignoredFlags = []string{
	"restrict", "pty", "no-pty", "user-rc", "no-user-rc", "no-verify-required",
	"agent-forwarding", "no-agent-forwarding", "port-forwarding", "no-port-forwarding", "x11-forwarding", "no-x11-forwarding",
}

const (
	hostPattern = `(\[[^\]]+\]|[^:/\[\]]+)`
	portPattern = `(\*|[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])`
)

// ignoredSettings are the same, but take a value. It must match the pattern, as in sshd.
var ignoredSettings = map[string]*regexp.Regexp{
	"environment":  regexp.MustCompile(`^\w+=`),
	"permitopen":   regexp.MustCompile(`^` + hostPattern + `:` + portPattern + `$`),
	"permitlisten": regexp.MustCompile(`^(` + hostPattern + `:)?` + portPattern + `$`),
	"tunnel":       regexp.MustCompile(`^(any|\d{1,9})$`),
}

var (
	quotedValue = regexp.MustCompile(`^"((?:\\"|[^"])*)"$`)
	expiryValue = regexp.MustCompile(`^(\d{8}|\d{12}|\d{14})(Z|UTC)?$`)
)

// parseRule returns an error for a line that sshd would skip.
func parseRule(options []string) (rule, error) {
	var r rule
	for _, option := range options {
		name, value, hasValue := strings.Cut(option, "=")
		name = strings.ToLower(name)
		var err error
		if hasValue {
			err = r.addSetting(name, value)
		} else {
			err = r.addFlag(name)
		}
		if err != nil {
			return rule{}, err
		}
	}
	// A line with a refusal and an invalid from= is kept, and applies to every
	// address, since it is unknown which addresses sshd would match.
	if r.fromErr != nil && r.refusal == nil {
		return rule{}, fmt.Errorf("from=: %w", r.fromErr)
	}
	return r, nil
}

func (r *rule) addFlag(name string) error {
	switch name {
	case "no-touch-required":
		r.touchOptional = true
	case "touch-required":
		r.touchOptional = false
	case "verify-required":
		r.refusal = errors.New("verify-required cannot be checked here")
	case "cert-authority":
		return errors.New("cert-authority is not supported; list each key")
	default:
		if !slices.Contains(ignoredFlags, name) {
			return fmt.Errorf("unknown option %.40q", name)
		}
	}
	return nil
}

func (r *rule) addSetting(name, quoted string) error {
	match := quotedValue.FindStringSubmatch(quoted)
	if match == nil {
		return fmt.Errorf("the value of %.40q is not in double quotes", name)
	}
	value := match[1]
	switch name {
	case "from":
		return r.addFrom(value)
	case "expiry-time":
		return r.addExpiry(value)
	case "command":
		r.refusal = errors.New("command= restricts this key to one command")
		return nil
	case "principals":
		return errors.New("principals= is for certificates, which are not supported")
	}
	form, known := ignoredSettings[name]
	if !known {
		return fmt.Errorf("unknown option %.40q", name+"=")
	}
	if !form.MatchString(value) {
		// sshd knows rarer forms, such as a port's name, so it may still apply this line.
		r.refusal = fmt.Errorf("%s= has the unknown value %.40q", name, value)
	}
	return nil
}

func (r *rule) addFrom(value string) error {
	if r.from != nil || r.fromErr != nil {
		return errors.New("from= is given twice")
	}
	r.from, r.fromErr = parseAddressList(value)
	return nil
}

func (r *rule) addExpiry(value string) error {
	malformed := errors.New("expiry-time is not YYYYMMDD[HHMM[SS]][Z]")
	match := expiryValue.FindStringSubmatch(strings.ToUpper(value))
	if match == nil {
		return malformed
	}
	digits := match[1]
	zone := time.Local
	if match[2] != "" {
		zone = time.UTC
	}
	expiry, err := time.ParseInLocation("20060102150405"[:len(digits)], digits, zone)
	if err != nil {
		return malformed
	}
	r.expiries = append(r.expiries, expiry)
	return nil
}

// applies reports whether the line is meant for a client at this address and time.
func (r rule) applies(from netip.Addr, now time.Time) bool {
	for _, expiry := range r.expiries {
		if !now.Before(expiry) {
			return false
		}
	}
	return r.from == nil || r.from.contains(from)
}
