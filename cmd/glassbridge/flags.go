package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"glassbridge/internal/i18n"
)

var errNoData = usageError{errors.New("there is no home directory to keep data in; set --data")}

func newFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("glassbridge", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// define adds a flag whose values, the default included, go through parse.
func define[T any](flags *flag.FlagSet, target *T, name, initial string, parse func(string) (T, error), usage string) {
	set := func(value string) (err error) {
		*target, err = parse(strings.TrimSpace(value))
		return err
	}
	flags.Func(name, usage, set)
	flags.Lookup(name).DefValue = initial
	_ = set(initial) // a test starts the server with every default
}

// parse reads the arguments and then, for flags that they did not set, the
// environment. It returns the named operands, which may come between flags.
func (p process) parse(flags *flag.FlagSet, args []string, names ...string) (operands []string, err error) {
	operands, err = parseArguments(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return nil, err
	case err != nil:
		return nil, usageError{errors.New(oneDash.ReplaceAllString(err.Error(), "$1 --"))}
	case len(operands) > len(names):
		return nil, usageError{fmt.Errorf("unexpected argument %q; see glassbridge help", operands[len(names)])}
	case len(operands) < len(names):
		return nil, usageError{fmt.Errorf("%s is missing; see glassbridge help", names[len(operands)])}
	}
	return operands, p.parseEnvironment(flags)
}

// oneDash finds where package flag writes a flag's name with one dash.
var oneDash = regexp.MustCompile(`(flag|defined:|argument:) -`)

func parseArguments(flags *flag.FlagSet, args []string) (operands []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return operands, nil
		}
		operands = append(operands, flags.Arg(0))
		args = flags.Args()[1:]
	}
}

func (p process) home() string { return cmp.Or(p.env["HOME"], p.env["USERPROFILE"]) }

func (p process) defineData(flags *flag.FlagSet, dir *string) {
	var initial string
	if base := p.env["XDG_DATA_HOME"]; filepath.IsAbs(base) {
		initial = filepath.Join(base, "glassbridge")
	} else if p.home() != "" {
		initial = filepath.Join(p.home(), ".local", "share", "glassbridge")
	}
	define(flags, dir, "data", initial, p.parsePath, "the `DIR` for the database, host keys and certificates")
}

// parsePath expands the ~ that a shell leaves alone after an equals sign.
func (p process) parsePath(value string) (string, error) {
	if rest, ok := strings.CutPrefix(value, "~/"); ok && p.home() != "" {
		return filepath.Join(p.home(), rest), nil
	}
	return value, nil
}

func parsePort(value string) (port, error) {
	if strings.EqualFold(value, "off") {
		return port{given: true}, nil
	}
	if !strings.Contains(value, ":") {
		value = ":" + value
	}
	_, number, err := net.SplitHostPort(value)
	if err == nil {
		_, err = strconv.ParseUint(number, 10, 16)
	}
	if err != nil {
		return port{}, errors.New("want HOST:PORT, a port from 0 to 65535, or off")
	}
	return port{address: value, given: true}, nil
}

// parseOptionalPort is parsePort for a flag whose default depends on other flags.
func parseOptionalPort(value string) (port, error) {
	if value == "" {
		return port{}, nil
	}
	return parsePort(value)
}

func parseDirectoryURL(value string) (string, error) {
	u, err := url.Parse(value)
	if value != "" && (err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http") {
		return "", errors.New("want a URL such as https://ca.example.org/directory")
	}
	return value, nil
}

// languages lists the codes that --lang accepts.
func languages() string {
	var codes []string
	for _, lang := range i18n.Languages() {
		codes = append(codes, string(lang))
	}
	return strings.Join(codes, " or ")
}

// parsePublicPort returns 0, which stands for the listener's port, for an empty value.
func parsePublicPort(value string) (uint16, error) {
	if value == "" {
		return 0, nil
	}
	number, err := strconv.ParseUint(strings.TrimPrefix(value, ":"), 10, 16)
	if err != nil || number == 0 {
		return 0, errors.New("want a port from 1 to 65535")
	}
	return uint16(number), nil
}

func parseLang(value string) (i18n.Lang, error) {
	lang, ok := i18n.ParseLang(value)
	if !ok {
		return "", errors.New("want " + languages())
	}
	return lang, nil
}

// parseLogFormat reports whether the format is JSON.
func parseLogFormat(value string) (bool, error) {
	if !strings.EqualFold(value, "text") && !strings.EqualFold(value, "json") {
		return false, errors.New("want text or json")
	}
	return strings.EqualFold(value, "json"), nil
}

func parseZone(value string) (*time.Location, error) {
	zone, err := time.LoadLocation(value)
	if err != nil || value == "" {
		return nil, errors.New("want an IANA name such as Asia/Seoul")
	}
	return zone, nil
}

func parseHost(value string) (string, error) {
	if address, err := netip.ParseAddr(strings.Trim(value, "[]")); err == nil {
		return address.String(), nil
	}
	if !regexp.MustCompile(`^([\pL\pN][\pL\pN._-]*)?$`).MatchString(value) {
		return "", errors.New("want a host name or address, with no port")
	}
	return value, nil
}

func parseCount(value string) (int, error) {
	count, err := strconv.ParseUint(value, 10, 31)
	if err != nil {
		return 0, errors.New("want a whole number, or 0 for no limit")
	}
	return int(count), nil
}

func parseDuration(value string) (time.Duration, error) {
	d, err := time.ParseDuration(value)
	if err != nil || d < 0 {
		return 0, errors.New("want a duration with its unit, such as 30s or 15m")
	}
	return d, nil
}

func parseTimeout(value string) (time.Duration, error) {
	d, err := parseDuration(value)
	if err == nil && d == 0 {
		return 0, errors.New("want more than 0")
	}
	return d, err
}
