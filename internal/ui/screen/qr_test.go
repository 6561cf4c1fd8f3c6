package screen

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"glassbridge/e2e/client"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

const roomLink = "http://192.168.0.10:2280/r/2MWXYQ"

// photograph paints a window on a terminal with its own two colours, and returns its fills and half blocks.
func photograph(w *window, foreground, background color.Color) image.Image {
	const cellWidth, cellHeight = 6, 12
	emulator := vt.NewEmulator(w.terminal.Width, w.terminal.Height)
	_, _ = io.WriteString(emulator, enter+setModes)
	new(painter).paint(emulator, w.draw())
	photo := image.NewRGBA(image.Rect(0, 0, cellWidth*emulator.Width(), cellHeight*emulator.Height()))
	for y := range 2 * emulator.Height() {
		for x := range emulator.Width() {
			cell := emulator.CellAt(x, y/2)
			shade, otherwise := cell.Style.Bg, background
			if cell.Content == "█" || cell.Content == []string{"▀", "▄"}[y%2] {
				shade, otherwise = cell.Style.Fg, foreground
			}
			if shade == nil {
				shade = otherwise
			}
			half := image.Rect(0, 0, cellWidth, cellHeight/2).Add(image.Pt(x*cellWidth, y*cellHeight/2))
			draw.Draw(photo, half, image.NewUniform(shade), image.Point{}, draw.Src)
		}
	}
	return photo
}

func scan(t *testing.T, photo image.Image) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "screen.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, photo); err != nil {
		t.Fatal(err)
	}
	read, _ := exec.CommandContext(t.Context(), client.Program(t, "zbarimg"), "--quiet", "--raw", file.Name()).Output()
	return strings.TrimSpace(string(read))
}

func projectedLobby() view.State {
	state := asTeacher(roomOf(class, view.Waiting, 25))
	state.Room.Link = roomLink
	return state
}

func TestTheProjectedQRCodeScansOnLightAndDarkTerminals(t *testing.T) {
	t.Parallel()
	for _, size := range sizes[1:] {
		for _, colors := range []term.Colors{term.NoColors, term.Colors16, term.Colors256} {
			w := openWindow(t, size[0], size[1]).show(projectedLobby(), view.News("Joined: p25"))
			w.shows(roomLink, invite, "p1 ", "#")
			w.terminal.Colors = colors
			if read := scan(t, photograph(w, color.White, color.Black)); read != roomLink {
				t.Errorf("on a dark terminal, %+v scans as %q", w.terminal, read)
			}
			if colors == term.NoColors {
				continue // it cannot tell which of its two colours is the light one
			}
			if read := scan(t, photograph(w, color.Black, color.White)); read != roomLink {
				t.Errorf("on a light terminal, %+v scans as %q", w.terminal, read)
			}
		}
	}
}

func TestTheLinkStaysWhereAQRCodeCannotBeShown(t *testing.T) {
	t.Parallel()
	openWindow(t, 40, 12).show(projectedLobby()).shows(roomLink, invite, "#").hides("▄")
	w := openWindow(t, 80, 24).show(projectedLobby()).shows("▄")
	w.encoding = term.CP949
	w.shows(roomLink).hides("▄")
}
