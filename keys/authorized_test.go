package keys

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
)

var (
	clientAddress = netip.MustParseAddr("192.0.2.7")
	midsummer     = time.Date(2026, 6, 21, 0, 0, 0, 0, time.UTC)
)

func sampleSigner(seed byte) ssh.Signer {
	signer, _ := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize)))
	return signer
}

func sampleKey(seed byte) (line, fingerprint string) {
	key := sampleSigner(seed).PublicKey()
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))), Fingerprint(key)
}

func mustParse(t *testing.T, content string) *Authorized {
	t.Helper()
	authorized, err := parseAuthorized([]byte(content))
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return authorized
}

func TestAuthorizedInEachEncoding(t *testing.T) {
	t.Parallel()
	key, fingerprint := sampleKey(0)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(key + " 관리자\r\n")
	for content, want := range map[string]bool{
		key:                              true,
		"\ufeff" + key + "\r\n":          true,
		"# 관리자\r\r  \t" + key + " a b\r": true,
		utf16:                            true,
		"# " + key:                       false,
		"":                               false,
	} {
		if got := mustParse(t, content).Allows(fingerprint, clientAddress, midsummer); got != want {
			t.Errorf("%q: allowed is %v", content, got)
		}
	}
}

func TestOptionsThatAreEnforcedOrIgnored(t *testing.T) {
	t.Parallel()
	key, fingerprint := sampleKey(0)
	for options, want := range map[string]bool{
		`restrict,pty`: true,
		`No-Port-Forwarding,no-X11-forwarding,no-agent-forwarding,no-user-rc`:         true,
		`environment="A=\"b\", c",permitopen="[::1]:80",permitlisten="80",tunnel="0"`: true,

		`from="192.0.2.0/24"`:          true,
		`from="example.org,192.0.2.?"`: true,
		`from="192.0.2.*,!192.0.2.7"`:  false,
		`from="!192.0.2.0/28,*"`:       false,
		`FROM="198.51.100.1"`:          false,

		`expiry-time="20270101Z"`:                       true,
		`expiry-time="202601011200"`:                    false,
		`expiry-time="00010101Z"`:                       false,
		`expiry-time="20260101",expiry-time="20990101"`: false,
	} {
		authorized := mustParse(t, options+" "+key)
		if got := authorized.Allows(fingerprint, clientAddress, midsummer); got != want || len(authorized.Skipped()) > 0 {
			t.Errorf("%s: allowed is %v, skipped %v", options, got, authorized.Skipped())
		}
	}
}

func TestAnAddressIsExcludedHoweverItIsSpelt(t *testing.T) {
	t.Parallel()
	key, fingerprint := sampleKey(0)
	for pattern, address := range map[string]string{
		"2001:DB8:0::0001": "2001:db8::1", "2001:DB8:*": "2001:db8::1", "fe80::/10": "fe80::1%eth0", "192.0.2.7": "::ffff:192.0.2.7",
	} {
		authorized := mustParse(t, `from="*,!`+pattern+`" `+key)
		if authorized.Allows(fingerprint, netip.MustParseAddr(address), midsummer) || !authorized.Allows(fingerprint, netip.IPv6Loopback(), midsummer) {
			t.Errorf("!%s does not exclude just %s", pattern, address)
		}
	}
}

func TestAnUnsupportedLineDoesNotAffectOtherLines(t *testing.T) {
	t.Parallel()
	key, fingerprint := sampleKey(0)
	other, otherFingerprint := sampleKey(1)
	certificate := &ssh.Certificate{Key: sampleSigner(0).PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{"root"}}
	if err := certificate.SignCert(rand.Reader, sampleSigner(1)); err != nil {
		t.Fatal(err)
	}
	lines := map[string]string{string(ssh.MarshalAuthorizedKey(certificate)): "certificate"}
	for options, reason := range map[string]string{
		`command="/usr/bin/backup",restrict`: "one command",
		`command=""`:                         "one command",
		`form="192.0.2.1"`:                   `unknown option "form="`,
		`restricted`:                         `unknown option "restricted"`,
		`restrict="yes"`:                     `unknown option "restrict="`,
		`from`:                               `unknown option "from"`,
		`from=192.0.2.7`:                     "double quotes",
		`from="10.0.0.1",from="192.0.2.7"`:   "twice",
		`from=""`:                            "not an address",
		`from="10.0.0.1, 192.0.2.7"`:         "not an address",
		`from="192.0.2.[0-9]"`:               "not an address",
		`from="*,!*.example.org"`:            "not an address",
		`from="192.0.2.1/24"`:                "the network is 192.0.2.0/24",
		`from="example.org"`:                 "host names",
		`expiry-time="soon"`:                 "expiry-time",
		`expiry-time="20991301"`:             "expiry-time",
		`verify-required`:                    "verify-required",
		`cert-authority`:                     "cert-authority",
		`principals="root"`:                  "principals",
		`permitopen="host:65536"`:            "permitopen",
		`environment="A"`:                    "environment",
	} {
		lines[options+" "+key] = reason
	}
	for line, reason := range lines {
		authorized := mustParse(t, other+"\n\n"+line)
		if authorized.Allows(fingerprint, clientAddress, midsummer) || authorized.Len() != 1 {
			t.Errorf("%s: it grants something", line)
		}
		if !authorized.Allows(otherFingerprint, clientAddress, midsummer) {
			t.Errorf("%s: the other key is lost", line)
		}
		skipped := authorized.Skipped()
		if len(skipped) != 1 || !strings.HasPrefix(skipped[0].Error(), "line 3: ") || !strings.Contains(skipped[0].Error(), reason) {
			t.Errorf("%s: skipped %v, want %s", line, skipped, reason)
		}
	}
}

func TestTheFirstLineThatAppliesDecides(t *testing.T) {
	t.Parallel()
	key, fingerprint := sampleKey(0)
	for first, want := range map[string]bool{
		`command="backup"`:                     false,
		`command="backup",from="example.org"`:  false,
		`command="backup",from="198.51.100.1"`: true,
		`expiry-time="20200101"`:               true,
		`from="example.org"`:                   true,
		`misspelt`:                             true,
	} {
		if got := mustParse(t, first+" "+key+"\n"+key).Allows(fingerprint, clientAddress, midsummer); got != want {
			t.Errorf("after %s: allowed is %v", first, got)
		}
	}
}

func TestOnlyNoTouchRequiredWaivesTheTouch(t *testing.T) {
	t.Parallel()
	key, fingerprint := sampleKey(0)
	for options, want := range map[string]bool{
		"restrict": false, "no-touch-required": true, "no-touch-required,touch-required": false, `no-touch-required,command="a"`: false,
	} {
		if got := mustParse(t, options+" "+key).AllowsUntouched(fingerprint, clientAddress, midsummer); got != want {
			t.Errorf("%s: allowed is %v", options, got)
		}
	}
}

func TestAFileThatIsNotAListOfKeysIsRefused(t *testing.T) {
	t.Parallel()
	key, _ := sampleKey(0)
	for line, want := range map[string]string{
		key[:40]:                              "line 3: not a public key",
		"-----BEGIN OPENSSH PRIVATE KEY-----": "line 3: this is a private key",
		strings.Repeat("#", 4<<20):            "larger than 4 MiB",
	} {
		path := filepath.Join(t.TempDir(), "admins")
		if err := os.WriteFile(path, []byte(key+"\r\n\r\n"+line), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadAuthorized(path); err == nil || !strings.Contains(err.Error(), path+": "+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzAuthorized(f *testing.F) {
	key, fingerprint := sampleKey(0)
	f.Add("\ufeff# a\r\n" + `from="!1.*,::/0",expiry-time="20300101" ` + key)
	f.Add(`command="a \"b\"",permitopen="a:1" ` + key)
	f.Fuzz(func(t *testing.T, content string) {
		authorized, err := parseAuthorized([]byte(content))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("no line number: %v", err)
			}
			return
		}
		if !authorized.Allows(fingerprint, netip.IPv6Loopback(), midsummer) {
			return
		}
		decoded := decodeText([]byte(content))
		if !strings.Contains(decoded, "AAAA") {
			t.Error("allowed a key that is not listed")
		}
		if !strings.Contains(decoded, "\n") && len(authorized.Skipped()) > 0 {
			t.Error("the only line was skipped, and still grants")
		}
	})
}
