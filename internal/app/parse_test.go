package app

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func TestCommandsAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]model.Action{
		"ＴＯＰ\u3000--JSON  All ":    model.ShowTop{Period: model.AllTime, Format: model.JSON},
		"top bots":                 model.ShowTop{Bots: true},
		"encoding UTF8":            model.SetCP949{},
		"join 2abcde 김 민수":         model.JoinRoom{Code: "2abcde", Name: "김 민수"},
		"join 2abcde 김 민수 ０１２３":    model.JoinRoom{Code: "2abcde", Name: "김 민수", PIN: "0123"},
		"join 2abcde 2024":         model.JoinRoom{Code: "2abcde", Name: "2024"},
		"say --json is a flag":     model.Say{Text: "--json is a flag"},
		"history —json --all":      model.ShowHistory{All: true, Format: model.JSON},
		"chart 4":                  model.ShowChart{Length: 4},
		"chart 2abcde 4 --json":    model.ShowChart{Code: "2abcde", Length: 4, Format: model.JSON},
		"rename a b c --merge":     model.Rename{Who: model.Who{Name: "a"}, Name: "b c", Merge: true},
		"erase person Ben Lee":     model.ErasePerson{Who: model.Who{Name: "Ben Lee"}},
		"Admin BAN 10.0.0.0/8 1h":  model.Administer{Command: "ban", Target: "10.0.0.0/8", Duration: time.Hour},
		"admin ban x --reason a b": model.Administer{Command: "ban", Target: "x", Text: "a b"},
	} {
		if got, err := parseCommand(line, allCommands()); err != nil || got != want {
			t.Errorf("%q: got %#v, %v", line, got, err)
		}
	}
}

func TestWrongArgumentsShowTheUsage(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"host race --json", "replay --csv", "watch --json", "admin ban x --json", "admin ban x soon", "top --all",
		"erase", "erase round 0", "link --merge", "lang fr",
	} {
		_, err := parseCommand(line, allCommands())
		if first, _ := cutKeyword(line); !errors.Is(err, i18n.Usage) || !strings.Contains(err.Error(), first) {
			t.Errorf("%q: %v", line, err)
		}
	}
}

func TestEveryExampleParsesAndIsWrittenBackAsTheSameCommand(t *testing.T) {
	t.Parallel()
	for _, c := range allCommands() {
		action, err := parseCommand(c.name+" "+c.example, allCommands())
		assert.NoError(t, err)
		if written := commandFor(action); written != "" {
			again, err := parseCommand(written, allCommands())
			if err != nil || reflect.TypeOf(again) != reflect.TypeOf(action) || commandFor(again) != written {
				t.Errorf("%s: %#v became %q, which is %#v, %v", c.name, action, written, again, err)
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	w := newWorld(t)
	host := w.connect(model.Display, Client{}).types("/host race")
	w.browser("a").types("/join " + host.state.Room.Code + " Mina")
	host.await("Mina", func(s model.State) bool { return len(s.Room.Seats) == 2 })
	for line, want := range map[string]string{
		"/res":      "/resume /results",
		"/host r":   "/host race /host relay",
		"/history ": "/history --all /history --json",
		"/kick m":   "/kick Mina",
		"/adm":      "",
	} {
		assert.Equal(t, strings.Join(host.session.Complete(line), " "), want)
	}
}

func FuzzCommands(f *testing.F) {
	for _, c := range allCommands() {
		f.Add(c.synopsis())
	}
	f.Fuzz(func(t *testing.T, line string) {
		action, err := parseCommand(line, playerCommands())
		if _, admin := action.(model.Administer); admin || errors.Is(err, i18n.Usage) && strings.Contains(err.Error(), "admin") {
			t.Errorf("%q shows an admin command", line)
		}
		if _, err := parseCommand(line, allCommands()); err != nil && i18n.KindOf(err) == i18n.Fault {
			t.Errorf("%q has no error for a player: %v", line, err)
		}
	})
}
