package qr

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const link = "https://play.example.org/bridge/r/2MWXYQ"

func scan(t *testing.T, picture []byte) string {
	t.Helper()
	if _, err := exec.LookPath("zbarimg"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("zbarimg is not installed")
	}
	file := filepath.Join(t.TempDir(), "code.png")
	if err := os.WriteFile(file, picture, 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := exec.CommandContext(t.Context(), "zbarimg", "--quiet", "--raw", file).Output()
	if err != nil {
		t.Fatalf("zbarimg: %v", err)
	}
	return strings.TrimSpace(string(read))
}

// photograph draws rows as a dark terminal does, with a border of its background.
func photograph(t *testing.T, rows []string) []byte {
	t.Helper()
	const half, border = 6, 30
	side := 2*half*len(rows) + 2*border
	picture := image.NewGray(image.Rect(0, 0, side, side))
	for y := range 2 * half * len(rows) {
		lit := "█▀"
		if y/half%2 == 1 {
			lit = "█▄"
		}
		cells := []rune(rows[y/half/2])
		for x := range half * len(cells) {
			if strings.ContainsRune(lit, cells[x/half]) {
				picture.SetGray(border+x, border+y, color.Gray{Y: 255})
			}
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func TestBothFormsScanAsTheLink(t *testing.T) {
	t.Parallel()
	code, err := New(link)
	if err != nil {
		t.Fatal(err)
	}
	for form, picture := range map[string][]byte{"PNG": code.PNG(), "text": photograph(t, code.Rows())} {
		if read := scan(t, picture); read != link {
			t.Errorf("the %s scans as %q", form, read)
		}
	}
}

func TestALinkThatIsTooLongIsAnError(t *testing.T) {
	t.Parallel()
	if _, err := New(strings.Repeat(link, 100)); err == nil {
		t.Error("4,000 bytes were encoded")
	}
}
