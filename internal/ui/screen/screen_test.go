package screen

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
	"glassbridge/internal/ui/term"
)

var stepUp, stepDown = model.Step{Side: game.Up}, model.Step{Side: game.Down}

func TestArrowsAndEnterTakeAWayToPlay(t *testing.T) {
	t.Parallel()
	run(t, showing(homeState()), func(w *window) {
		w.see("Enter the length", "3 online", "One bridge, one crowd.", "/lang ko")
		w.press(enter).did(model.NewGame{Length: 5})
		w.press(up, down, enter).did(model.JoinPublic{Mode: model.Survival})
		w.press("7", enter).did(model.Say{Text: "7"})
		w.click("Daily challenge").did(model.PlayDaily{})
	})
}

func TestASelectionStaysOnItsOfferWhenTheListChanges(t *testing.T) {
	t.Parallel()
	run(t, showing(homeState()), func(w *window) {
		w.press(down)
		state := homeState()
		state.Offers = append([]model.Offer{{Action: model.Resume{}, Group: model.MainGroup, Label: "Continue"}}, state.Offers...)
		w.tell(state).press(enter).did(model.JoinPublic{Mode: model.Survival})
	})
}

func TestTheMenuIsReachedFromEverywhere(t *testing.T) {
	t.Parallel()
	for name := range everyState() {
		t.Run(name, func(t *testing.T) {
			run(t, showing(everyState()[name]), func(w *window) {
				w.press(left)
				for range 3 {
					if !strings.Contains(w.emulator.String(), "History") {
						w.press(right)
					}
				}
				w.press(enter).did(model.ShowHistory{}).seeNo("History")
			})
		})
	}
}

func TestAConfirmationIsDeclinedByASecondEnter(t *testing.T) {
	t.Parallel()
	run(t, showing(homeState()), func(w *window) {
		w.press(left, right, down, enter).see("Your records would be lost.")
		w.press(enter).did().seeNo("Your records")
		w.press(left, right, down, enter, right, enter).did(model.Unlink{ID: "a"})
	})
}

func TestAFieldKeepsItsTextThroughARefusalAndARoundsStart(t *testing.T) {
	t.Parallel()
	run(t, showing(roomState(model.Race, model.PhaseWaiting, 3)), func(w *window) {
		w.press(left).click("Account").click("Set your name").see("Your name?").press("Uma")
		w.tell(roomState(model.Race, model.PhasePlaying, 3)).press("D", up).did().see("> UmaD")
		w.answer = func(model.Action) { w.next.Events = []model.Event{model.Failure{Text: "Taken."}} }
		w.press(enter).did(model.SetName{Name: "UmaD"}).see("[ERROR] Taken.", "> UmaD")
		w.answer = nil
		w.press("2", enter).did(model.SetName{Name: "UmaD2"}).seeNo("UmaD", "[ERROR]")
	})
}

func TestEachKeyTypedAheadMeetsItsOwnState(t *testing.T) {
	t.Parallel()
	run(t, playing("UDU"), func(w *window) {
		w.press(down+down+up+enter+"U\r"+down+"U\r").did(stepDown, model.Retry{}, stepUp, stepDown, stepUp)
		w.see("[ O |   | O ]", "[   | O |   ]", "Result: success", "Total attempts: 2")
		w.press(enter).did(model.NewGame{Length: 3})
	})
}

func TestAnAnnouncedUpdateComesBeforeTheNextKey(t *testing.T) {
	t.Parallel()
	fake := showing(homeState())
	run(t, fake, func(w *window) {
		w.answer = func(model.Action) {
			assert.Equal(t, w.next.More, false)
			w.next.More = true
		}
		w.press("a\rb\r").did(model.Say{Text: "a"}, model.Say{Text: "b"})
	})
}

func TestEnterSpaceOrRightRetries(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		for _, key := range []string{enter, " ", right} {
			w.press(down, key).did(stepDown, model.Retry{})
		}
		w.press(right, " ", "/x\x15/x", up).did()
	})
}

func TestATimedGameShowsItsClockAndIgnoresTheWheel(t *testing.T) {
	t.Parallel()
	run(t, showing(soloState(statusAfter("UUU", "U"))), func(w *window) {
		assert.Equal(t, w.mouseIsOn(), false)
		assert.Equal(t, w.pass(time.Hour), "")
		state := soloState(statusAfter("UUU", "U"))
		state.Game.ClockStart = time.Now().Add(-61 * time.Second)
		w.tell(state).see("1:01")
		assert.Equal(t, w.mouseIsOn(), true)
		w.press("\x1b[<64;9;9M\x1b[<65;9;9M").did()
		if sent := w.pass(time.Second); len(sent) > 50 {
			t.Errorf("a second sent %q", sent)
		}
		w.see("1:02")
	})
}

func TestAStepCostsAtMost2500Bytes(t *testing.T) {
	t.Parallel()
	for _, colors := range []term.Colors{term.NoColors, term.Colors16, term.Colors256, term.TrueColors} {
		for _, length := range []int{3, 5, 10, 15, 20} {
			terminal, bridge := usualTerminal, strings.Repeat("UDDU", 5)[:length]
			terminal.Colors = colors
			runOn(t, terminal, playing(bridge), func(w *window) {
				keys := map[rune]string{'U': up, 'D': down, 'R': enter}
				wrong := map[byte]string{'U': "D", 'D': "U"}[bridge[length-1]]
				for i, key := range "DR" + bridge[:length-1] + wrong + "R" + bridge {
					before := w.sent.Len()
					w.press(keys[key]).pass(5 * time.Second)
					if cost := w.sent.Len() - before; cost > 2500 {
						t.Errorf("key %d on %d columns in depth %d cost %d bytes", i, length, colors, cost)
					}
				}
				assert.Equal(t, w.see("Result: success").pass(time.Hour), "")
			})
		}
	}
}

func TestAKeyIsAnsweredInTheFirstFrameAndCutsTheAnimationShort(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		w.press(down).see("[ X ]", "Try again?")
		if w.pass(scene.Fall.FrameTime()*3) == "" {
			t.Error("the fall was not animated")
		}
		assert.Equal(t, w.press("Q").pass(time.Minute), "")
	})
}

func TestALateFrameSuspendsAnimation(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		session := playing("UUUUUU")
		s := newScreen(configOf(session, nil), func() {}, session.Update())
		stepIsAnimated := func(frameDelay time.Duration) bool {
			s.Update(term.Key{Code: term.KeyUp})
			animated := s.animation.effect == scene.Hop
			time.Sleep(scene.Hop.FrameTime() + frameDelay)
			s.Update(refreshMsg{})
			return animated
		}
		assert.Equal(t, stepIsAnimated(time.Millisecond), true)
		assert.Equal(t, stepIsAnimated(20*time.Millisecond), true)
		assert.Equal(t, stepIsAnimated(5*time.Second), false)
		assert.Equal(t, stepIsAnimated(0), true)
	})
}

func TestAnimationCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		state := soloState(statusAfter("UUU", "D"))
		state.Settings.Animation = false
		assert.Equal(t, w.tell(state).see("[ X ]").pass(time.Minute), "")
	})
}

func TestTheTerminalsReportsChangeTheLookAndAreNeverTyped(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		w.press("\x1b[2;2R").see("▄", "↑")
		before := w.sent.Len()
		w.press("\x1b]11;rgb:ffff/ffff/ffff\a")
		assert.Contains(t, w.sent.String()[before:], clearScreen)
		w.press("\x1b[2;3R").seeNo("▄", "▀", "↑", "rgb", "2;3R").press(enter).did(model.Say{})
	})
}

func TestNoticesShowWhileTheyAreInTheState(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		state := soloState(statusAfter("UUU", "U"))
		join := model.Offer{Action: model.JoinPublic{Mode: model.Race}, Label: "Join them"}
		state.Notices = []model.Notice{{Kind: model.RivalWaiting, Text: "A rival is waiting.", Offers: []model.Offer{join}}}
		w.game = nil
		w.tell(state).press(up).did(stepUp).see("A rival is waiting.", "[ O ]")
		w.press(left, enter).did(join.Action)
		w.tell(soloState(statusAfter("UUU", "U"))).seeNo("rival")
	})
}

func TestRunReturnsTheLastUpdateUnshownAndRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(w *window){
		"Ctrl+C": func(w *window) { assert.Equal(w, w.press("x\x03").did(model.Quit{}).last.Ended, true) },
		"Ctrl+D": func(w *window) { assert.Equal(w, w.press("\x04").last.Ended, true) },
		"plain": func(w *window) {
			w.tell(model.State{Settings: model.Settings{View: model.PlainView}, Question: "unshown"})
			assert.Equal(w, w.last.State.Question, "unshown")
			assert.Lacks(w, w.sent.String(), "unshown")
		},
		"end of input": func(w *window) {
			assert.NoError(w, w.keyboard.Close())
			w.pass(0)
			assert.Equal(w, errors.Is(w.err, io.EOF), true)
		},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, showing(homeState()), func(w *window) {
				leave(w)
				assert.Equal(t, w.emulator.IsAltScreen() || w.mouseIsOn(), false)
			})
		})
	}
}

func TestEscDismissesANotice(t *testing.T) {
	t.Parallel()
	state := homeState()
	state.Notices = []model.Notice{{Kind: model.ServerStopping}, {Kind: model.Announcement, Text: "Hello"}}
	run(t, showing(state), func(w *window) { w.press(escape).did(model.Dismiss{Kind: model.Announcement}) })
}

func TestEveryStateFitsEveryTerminal(t *testing.T) {
	t.Parallel()
	for name, state := range everyState() {
		for i, size := range [][2]int{{40, 12}, {41, 30}, {66, 15}, {80, 24}, {120, 35}, {200, 13}, {300, 100}} {
			s := newScreen(configOf(showing(state), nil), func() {}, model.Update{State: state})
			s.display.terminal = term.Terminal{Colors: term.Colors(i % 4)}.Resized(size[0], size[1])
			s.wideBlocks = i%3 == 2
			shown := textOf(s.draw())
			wanted := strings.Fields(state.Question)
			if state.Summary != nil {
				wanted = append(wanted, "Final result", "Result: success", "Total attempts: 1")
			} else if state.Game != nil && len(state.Game.Steps) > 0 {
				wanted = append(wanted, "[ O |   |", "[   | O |")
			}
			for _, text := range wanted {
				if !strings.Contains(shown, text) {
					t.Errorf("%s at %v lacks %q:\n%s", name, size, text, shown)
				}
			}
			assert.Lacks(t, shown, hostCode, "<no value>")
			s.openMenu()
			assert.Contains(t, textOf(s.draw()), english(i18n.ScreenTabRecords))
		}
	}
}

func textOf(f *frame) string {
	var text []byte
	for y := range f.Height {
		for _, cell := range f.Row(y) {
			text = f.AppendGlyph(text, cell)
		}
		text = append(text, '\n')
	}
	return string(text)
}
