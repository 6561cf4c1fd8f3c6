package app

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"glassbridge/internal/account"
	"glassbridge/internal/admin"
	"glassbridge/internal/clock"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/records"
)

var (
	table         = allCommands(&records.Service{}, &admin.Service{})
	anyone        = command.Access{Server: true}
	administrator = command.Access{Server: true, Admin: true}
)

func TestCommandsAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"ＴＯＰ\u3000--JSON  All ":   `top ["all" ""] ["--json"]`,
		"top":                     `top ["" ""] []`,
		"encoding UTF8":           `encoding ["utf-8"] []`,
		"join 2abcde 김 민수":        `join ["2abcde" "김 민수"] []`,
		"say --json is a flag":    `say ["--json is a flag"] []`,
		"history —json --all":     `history [] ["--all" "--json"]`,
		"Admin BAN 10.0.0.0/8 1h": `admin ban ["10.0.0.0/8" "1h"] []`,
	} {
		c, args, err := table.Parse(line, administrator)
		if err != nil {
			t.Errorf("%q: %v", line, err)
			continue
		}
		flags := slices.DeleteFunc([]string{"--all", "--json"}, func(flag string) bool { return !args.Has(flag) })
		if got := fmt.Sprintf("%s %q %q", c.Name, args.Words, flags); got != want {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"/res":      "/resume /results",
		"/host r":   "/host race /host relay",
		"/history ": "/history --all /history --json",
		"/adm":      "",
	} {
		if got := strings.Join(table.Complete(&Session{}, line, anyone), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func FuzzCommands(f *testing.F) {
	login, _, _ := account.NewDirectory(nil, clock.System{}).LogIn("", netip.Addr{}, func() {})
	guest := &Session{login: login}
	for _, c := range table {
		f.Add(c.Synopsis())
	}
	f.Fuzz(func(t *testing.T, line string) {
		c, _, err := table.Parse(line, anyone)
		if err == nil && c.Audience == command.Admins || errors.Is(err, i18n.Usage) && strings.Contains(err.Error(), "admin") {
			t.Errorf("%q shows an admin command", line)
		}
		for _, choice := range table.Complete(guest, "/"+line, administrator) {
			if !strings.HasPrefix(strings.ToLower(choice), strings.ToLower("/"+line)) {
				t.Errorf("%q completes to %q", line, choice)
			}
		}
	})
}

func TestEveryExampleInHelpIsItsOwnCommand(t *testing.T) {
	t.Parallel()
	for _, c := range table {
		parsed, _, err := table.Parse(c.Name+" "+c.Example, administrator)
		if err != nil || parsed.Name != c.Name {
			t.Errorf("%s %s: %v", c.Name, c.Example, err)
		}
	}
}

func TestAFlagIsNeverTakenForAValue(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"host race --json", "replay --csv", "watch --json", "admin ban x --json", "top --all"} {
		if _, _, err := table.Parse(line, administrator); !errors.Is(err, i18n.Usage) {
			t.Errorf("%q: %v", line, err)
		}
	}
}
