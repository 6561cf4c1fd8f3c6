package term

import "testing"

func TestDescribe(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, env string
		want      Terminal
	}{
		{"dumb", "", Terminal{Kind: Teletype}},
		{"XTERM", "", Terminal{Display, Colors16, 80, 24}},
		{"vt100", "", Terminal{Display, NoColors, 80, 24}},
		{"tmux-256color", "NO_COLOR=", Terminal{Display, Colors256, 80, 24}},
		{"xterm", "COLORTERM=truecolor", Terminal{Display, TrueColors, 80, 24}},
		{"xterm-kitty", "NO_COLOR=1", Terminal{Display, NoColors, 80, 24}},
	} {
		if got := Describe(c.name, []string{c.env}); got != c.want {
			t.Errorf("%s %s: got %+v", c.name, c.env, got)
		}
	}
	if got := (Terminal{}).Resized(1<<30, 65535); got.Width != 300 || got.Height != 100 {
		t.Errorf("a huge size became %+v", got)
	}
}
