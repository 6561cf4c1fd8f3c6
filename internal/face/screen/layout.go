package screen

import (
	"slices"
	"strings"
	"unicode/utf8"

	"glassbridge/internal/term"
)

// need says how much a line is needed. When there is too little height, the
// least needed go first.
type need uint8

const (
	vital need = iota
	wanted
	useful
	decor
	spare
)

type line struct {
	s    string
	need need
}

// block is a list of lines under construction.
type block []line

func (b *block) add(n need, lines ...string) {
	for _, s := range lines {
		*b = append(*b, line{s, n})
	}
}

// count returns the lines that are needed at least as much as n.
func (b *block) count(n need) (count int) {
	for _, l := range *b {
		if l.need <= n {
			count++
		}
	}
	return count
}

// fit drops lines, the later before the earlier, until height are left.
func (b *block) fit(height int) {
	for n := int(spare); n >= 0; n-- {
		for i := len(*b) - 1; i >= 0 && len(*b) > max(height, 0); i-- {
			if int((*b)[i].need) == n {
				*b = slices.Delete(*b, i, i+1)
			}
		}
	}
}

// place puts the lines into rows, indented and cut to a width.
func (b *block) place(rows []string, indent, width int) {
	for i, l := range *b {
		if l.s != "" {
			rows[i] = spaces(indent) + clip(l.s, width)
		}
	}
}

var blanks = strings.Repeat(" ", term.MaxWidth)

func spaces(n int) string           { return blanks[:min(max(n, 0), len(blanks))] }
func repeat(s string, n int) string { return strings.Repeat(s, max(n, 0)) }

// measure walks s for at most limit cells, and returns the cells and bytes that it covered.
func measure(s string, limit int) (cells, size int) {
	for size < len(s) {
		r, n, w := rune(s[size]), 1, 1
		switch {
		case r == '\x1b':
			n, w = max(strings.IndexByte(s[size:], 'm'), 0)+1, 0
		case r >= utf8.RuneSelf:
			r, n = utf8.DecodeRuneInString(s[size:])
			w = term.RuneWidth(r)
		}
		if cells+w > limit {
			break
		}
		cells, size = cells+w, size+n
	}
	return cells, size
}

// cells returns the width of s, which may hold styles.
func cells(s string) int {
	n, _ := measure(s, len(s))
	return n
}

// clip cuts s to a width.
func clip(s string, width int) string {
	if len(s) <= width {
		return s
	}
	_, size := measure(s, width)
	if size < len(s) && strings.IndexByte(s[:size], '\x1b') >= 0 {
		return s[:size] + reset
	}
	return s[:size]
}

// pad cuts or fills s to a width.
func pad(s string, width int) string {
	s = clip(s, width)
	return s + spaces(width-cells(s))
}

func center(s string, width int) string { return spaces((width-cells(s))/2) + s }

// wrapped is term.Wrap in a style.
func (st style) wrapped(s string, width int) []string {
	if s == "" {
		return nil
	}
	lines := term.Wrap(s, width)
	for i, l := range lines {
		lines[i] = st.on(l)
	}
	return lines
}

// centered is wrapped, with each line in the middle.
func (st style) centered(s string, width int) []string {
	if s == "" {
		return nil
	}
	lines := term.Wrap(s, width)
	for i, l := range lines {
		lines[i] = center(st.on(strings.TrimLeft(l, " ")), width)
	}
	return lines
}
