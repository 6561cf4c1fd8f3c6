package screen

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

func TestALobbyHasItsJoinLinesPeopleChatAndPIN(t *testing.T) {
	t.Parallel()
	state := roomState(model.Race, model.PhaseWaiting, 200)
	state.Room.You.Host = true
	run(t, showing(state), func(w *window) {
		w.see(state.Room.Invites[0], roomLink, "Mina1 (host)", "PIN 4821", "hello 200", "hello 199", "hello 198")
		assert.Equal(t, w.mouseIsOn(), false) // the lines are there to be copied
	})
}

func TestALongChatLineIsShownWhole(t *testing.T) {
	t.Parallel()
	state := roomState(model.Race, model.PhaseWaiting, 2)
	state.Room.Chat[1].Text = strings.Repeat("word ", 20) + "END"
	runOn(t, usualTerminal.Resized(40, 14), showing(state), func(w *window) { w.see("<김민준2> word", "END") })
}

func TestTheHostCodeIsHiddenUntilAskedFor(t *testing.T) {
	t.Parallel()
	run(t, showing(homeState()), func(w *window) {
		w.tell(roomState(model.Class, model.PhaseWaiting, 3), model.Text{Role: model.Private, Text: "/join " + hostCode})
		w.see(english(i18n.ScreenHostCodeHint)).seeNo(hostCode)
		w.press(left, enter).see(hostCode).press(enter).seeNo(hostCode)
	})
}

func TestARaceShowsTheFurthestColumnAndAlwaysTheViewer(t *testing.T) {
	t.Parallel()
	state := roomState(model.Race, model.PhasePlaying, 200)
	state.Room.Standings[1].Ghost, state.Room.Standings[2].Bot = true, true
	run(t, showing(state), func(w *window) {
		w.see("┃", "8/10 ×2", "200 김민준200", "(ghost)", "(bot)", "hello 198").seeNo("brave-otter-0")
		state = asWatcher(state)
		state.Room.You.PIN = "4821"
		w.tell(state).see(english(i18n.ScreenLeader, "Mina1")).seeNo("4821")
	})
}

func TestTheScreensOfARoomTickAtDifferentMoments(t *testing.T) {
	t.Parallel()
	for viewer, delay := range map[int]time.Duration{2: 10 * time.Millisecond, 49: 245 * time.Millisecond, 51: 5 * time.Millisecond} {
		run(t, showing(homeState()), func(w *window) {
			w.tell(roomState(model.Race, model.PhasePlaying, viewer)).pass(time.Second + delay - time.Millisecond)
			w.see("0:00").pass(time.Millisecond)
			w.see("0:01")
		})
	}
}

func TestARelayShowsWhoseTurnItIs(t *testing.T) {
	t.Parallel()
	run(t, showing(roomState(model.Relay, model.PhasePlaying, 3)), func(w *window) {
		w.see(english(i18n.ScreenYourTurn, "김민준2"), english(i18n.TurnSeconds, 12))
	})
}

func TestABeatOfSurvival(t *testing.T) {
	t.Parallel()
	run(t, showing(homeState()), func(w *window) {
		first := roomState(model.Survival, model.PhasePlaying, 6)
		first.Room.Beat.Reveal, first.Room.Beat.Path = nil, first.Room.Beat.Path[:2]
		w.tell(first).see(strings.Split(english(i18n.ScreenSurvivalRule), "\n")...)
		w.see(" 6 ", english(i18n.ScreenChosen, 2, 6), english(i18n.BeatPushes, "김민준2"), "♥♥").pass(2 * time.Second)
		w.see(" 4 ").press(right, up).did(model.Wait{}, stepUp)
		w.tell(roomState(model.Survival, model.PhasePlaying, 6)).see(english(i18n.ScreenWinners, 600)+" Mina1", english(i18n.ScreenFallen)+" 김민준2")
		if len(w.pass(900*time.Millisecond)) == 0 {
			t.Error("the reveal was not animated")
		}
	})
}

func TestTheChartHasItsCountsLegendAndTheViewersBin(t *testing.T) {
	t.Parallel()
	state := roomState(model.Class, model.PhaseFinished, 6)
	runOn(t, term.Describe("vt100", nil).Resized(120, 40), showing(state), func(w *window) {
		w.see("12", "######", english(i18n.ChartAttempts), english(i18n.ChartExpected, 10), english(i18n.ScreenOwnBin, 5))
	})
}

func TestTheWallHasAPlaceForEveryPupil(t *testing.T) {
	t.Parallel()
	state := asWatcher(roomState(model.Class, model.PhasePlaying, 200))
	for i := range state.Room.Standings {
		state.Room.Standings[i].Success = true
	}
	run(t, showing(state), func(w *window) {
		assert.Equal(t, strings.Count(w.see(roomLink).emulator.String(), "OK"), 200+1) // and the footer's
	})
}

func TestTheFinaleNamesTheChampion(t *testing.T) {
	t.Parallel()
	run(t, showing(everyState()["finale"]), func(w *window) { w.see(english(i18n.ScreenChampion, "Mina1", 1000)) })
}

func TestEveryCharacterOfACodeHasItsOwnGlyph(t *testing.T) {
	t.Parallel()
	seen := map[[glyphHeight]uint32]rune{{}: ' '}
	for _, char := range model.CodeAlphabet + "01" {
		var shape [glyphHeight]uint32
		for y := range shape {
			shape[y], _ = glyphRow(char, y)
		}
		if other, taken := seen[shape]; taken {
			t.Errorf("%c looks like %q", char, other)
		}
		seen[shape] = char
	}
}

func TestQRCodesScan(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("zbarimg"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("zbarimg is not installed")
	}
	state := asWatcher(roomState(model.Class, model.PhaseWaiting, 25))
	for _, terminal := range []term.Terminal{usualTerminal, usualTerminal.Resized(200, 55), term.Describe("xterm", nil), term.Describe("vt100", nil)} {
		var photos []image.Image
		runOn(t, terminal, showing(state), func(w *window) {
			photos = append(photos, photograph(w.emulator, color.White, color.Black))
			w.press("\x1b]11;rgb:ff/ff/ff\a")
			photos = append(photos, photograph(w.emulator, color.Black, color.White))
			w.tell(homeState(), reportOf(model.OfferLink{}, model.Link{Text: "Scan this.", URL: roomLink}))
			photos = append(photos, photograph(w.emulator, color.Black, color.White))
		})
		for i, photo := range photos {
			if read := scan(t, photo); read != roomLink {
				t.Errorf("photo %d of %+v reads as %q", i, terminal, read)
			}
		}
	}
}

// photograph returns the backgrounds and half blocks of a terminal with the given default colours.
func photograph(emulator *vt.Emulator, foreground, background color.Color) image.Image {
	const pixel, reverse = 6, 1 << 5
	photo := image.NewRGBA(image.Rect(0, 0, pixel*emulator.Width(), 2*pixel*emulator.Height()))
	for y := range 2 * emulator.Height() {
		for x := range emulator.Width() {
			cell := emulator.CellAt(x, y/2)
			shade, otherwise := cell.Style.Bg, background
			if (cell.Content == "▄" && y%2 == 1) != (cell.Style.Attrs&reverse != 0) {
				shade, otherwise = cell.Style.Fg, foreground
			}
			if shade == nil {
				shade = otherwise
			}
			draw.Draw(photo, image.Rect(x*pixel, y*pixel, (x+1)*pixel, (y+1)*pixel), image.NewUniform(shade), image.Point{}, draw.Src)
		}
	}
	return photo
}

func scan(t *testing.T, photo image.Image) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "screen.png"))
	assert.NoError(t, err)
	defer file.Close()
	assert.NoError(t, png.Encode(file, photo))
	read, _ := exec.CommandContext(t.Context(), "zbarimg", "--quiet", "--raw", file.Name()).Output()
	return strings.TrimSpace(string(read))
}
