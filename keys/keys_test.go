package keys

import (
	"bytes"
	"crypto/ed25519"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
)

func TestHostKeysAreMadeOnceAndNeverReplaced(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first, err := LoadHost(dir)
	if err != nil {
		t.Fatal(err)
	}
	second, err := LoadHost(dir)
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 2 {
		t.Fatalf("files: %v", files)
	}
	for i, path := range files {
		if Fingerprint(first[i].PublicKey()) != Fingerprint(second[i].PublicKey()) {
			t.Errorf("%s changed", path)
		}
		if info, _ := os.Stat(path); info.Mode() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		good, _ := os.ReadFile(path)
		other, _ := os.ReadFile(files[1-i])
		for _, bad := range [][]byte{{}, good[:len(good)/2], other} {
			write(t, path, bad)
			_, err := LoadHost(dir)
			if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || !bytes.Equal(kept, bad) {
				t.Errorf("a damaged %s gave %v", path, err)
			}
		}
		write(t, path, good)
	}
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func sampleKey() (line, fingerprint string) {
	key, _ := ssh.NewPublicKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)).Public())
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))), Fingerprint(key)
}

func TestAuthorizedAsPeopleSaveIt(t *testing.T) {
	key, fingerprint := sampleKey()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(key + " 관리자\r\n")
	for content, want := range map[string]bool{
		key:                                    true,
		"\ufeff" + key + "\r\n":                true,
		"# 관리자\r\r  \t" + key + " a b\r":       true,
		utf16:                                  true,
		`restrict,command="a \"b\", c" ` + key: true,
		`from="192.0.2.0/24" ` + key:           true,
		`from="192.0.2.*,!192.0.2.7" ` + key:   false,
		`from="example.org" ` + key:            false,
		`expiry-time="20270101Z" ` + key:       true,
		`expiry-time="202601011200" ` + key:    false,
		"# " + key:                             false,
		"":                                     false,
	} {
		authorized, err := parseAuthorized([]byte(content))
		if err != nil || authorized.Allows(fingerprint, netip.MustParseAddr("192.0.2.7"), time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)) != want {
			t.Errorf("%q: want %v; error %v", content, want, err)
		}
	}
}

func TestBadLinesAreReportedByNumber(t *testing.T) {
	key, _ := sampleKey()
	for line, want := range map[string]string{
		key[:40]:                              "line 3: not a public key",
		"-----BEGIN OPENSSH PRIVATE KEY-----": "line 3: this is a private key",
		"cert-authority " + key:               "line 3: cert-authority",
		`expiry-time="soon" ` + key:           "line 3: expiry-time",
		strings.Repeat("#", 4<<20):            "larger than 4 MiB",
	} {
		path := filepath.Join(t.TempDir(), "admins")
		write(t, path, []byte(key+"\r\n\r\n"+line))
		if _, err := ReadAuthorized(path); err == nil || !strings.Contains(err.Error(), path+": "+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzAuthorized(f *testing.F) {
	key, fingerprint := sampleKey()
	f.Add("\ufeff# a\r\n" + `from="!1.*,::/0",expiry-time="20300101" ` + key)
	f.Fuzz(func(t *testing.T, content string) {
		authorized, err := parseAuthorized([]byte(content))
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("no line number: %v", err)
		}
		if err == nil && authorized.Allows(fingerprint, netip.IPv6Loopback(), time.Time{}) && !strings.Contains(decodeText([]byte(content)), "AAAA") {
			t.Error("allowed a key that is not listed")
		}
	})
}
