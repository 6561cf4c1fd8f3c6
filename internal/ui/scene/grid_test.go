package scene

import "testing"

func TestText(t *testing.T) {
	type write struct {
		x    int
		text string
	}
	for name, test := range map[string]struct {
		writes []write
		wide   bool
		want   string
	}{
		"wide characters":        {writes: []write{{0, "a다리b"}}, want: "a다리b"},
		"cut at the right":       {writes: []write{{3, "다리"}}, want: "   다 "},
		"cut at the left":        {writes: []write{{-1, "다리"}}, want: " 리   "},
		"over a left half":       {writes: []write{{0, "다리"}, {2, "x"}}, want: "다x   "},
		"over a right half":      {writes: []write{{0, "다리"}, {1, "x"}}, want: " x리  "},
		"over two halves":        {writes: []write{{0, "다리"}, {1, "강"}}, want: " 강   "},
		"controls are left out":  {writes: []write{{0, "a\x1b\n\u009b\u202eb"}}, want: "ab    "},
		"marks join their base":  {writes: []write{{0, "e\u0301น้ำ"}}, want: "e\u0301น้ำ   "},
		"a mark without a base":  {writes: []write{{0, "\u0301a"}}, want: "a     "},
		"ambiguous width narrow": {writes: []write{{0, "●●"}}, want: "●●    "},
		"ambiguous width wide":   {writes: []write{{0, "●●"}}, wide: true, want: "●●  "},
	} {
		t.Run(name, func(t *testing.T) {
			grid := Grid{AmbiguousWide: test.wide}
			grid.Reset(6, 1)
			for _, w := range test.writes {
				if end := grid.Text(w.x, 0, w.text, Style{}); end != w.x+grid.TextWidth(w.text) {
					t.Errorf("%q ends at %d, which is not its width", w.text, end)
				}
			}
			if got := text(&grid); got != test.want+"\n" {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
