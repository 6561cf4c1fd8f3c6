package hub

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"glassbridge/internal/store"
	"glassbridge/internal/text"
)

func visitor(admin bool) *visit {
	return &visit{hub: &Hub{Config: Config{Store: &store.Store{}}}, Client: &Client{Admin: func() bool { return admin }}}
}

func TestCommandsAsPeopleTypeThem(t *testing.T) {
	for line, want := range map[string]string{
		"ＴＯＰ\u3000--JSON  All ":   `top ["all"] ["--json"]`,
		"top":                     `top [""] []`,
		"encoding UTF8":           `encoding ["utf-8"] []`,
		"join 2abcde 김 민수":        `join ["2abcde" "김 민수"] []`,
		"say --json is a flag":    `say ["--json is a flag"] []`,
		"history —json --all":     `history [] ["--all" "--json"]`,
		"Admin BAN 10.0.0.0/8 1h": `admin ban ["10.0.0.0/8" "1h"] []`,
	} {
		c, err := visitor(true).parse(line)
		if err != nil || fmt.Sprintf("%s %q %q", c.name, c.args, c.flags) != want {
			t.Errorf("%q: %+v, %v", line, c, err)
		}
	}
}

func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"/re": "/resume /replay /results", "/host r": "/host race /host relay", "/top all ": "/top all --json", "/adm": "",
	} {
		if got := strings.Join(visitor(false).complete(line), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func FuzzCommands(f *testing.F) {
	for _, c := range commands {
		f.Add(c.synopsis())
	}
	f.Add("36500d")
	f.Add("[::1]:22")
	f.Fuzz(func(t *testing.T, line string) {
		c, err := visitor(false).parse(line)
		if err == nil && c.audience == admins || errors.Is(err, text.Usage) && strings.Contains(err.Error(), "admin") {
			t.Errorf("%q shows an admin command", line)
		}
		for _, choice := range visitor(true).complete("/" + line) {
			if !strings.HasPrefix(choice, strings.ToLower("/"+line)) {
				t.Errorf("%q completes to %q", line, choice)
			}
		}
		if d, ok := parseDuration(line); ok && d <= 0 {
			t.Errorf("a ban for %v", d)
		}
		if prefix, ok := parsePrefix(line); ok && (!prefix.IsValid() || prefix != prefix.Masked()) {
			t.Errorf("a ban on %v", prefix)
		}
	})
}
