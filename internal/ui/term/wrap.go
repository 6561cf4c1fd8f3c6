package term

import "strings"

// Wrap is Encoding.Wrap for a UTF-8 terminal.
func Wrap(s string, width int) []string { return UTF8.Wrap(s, width) }

// Wrap breaks unstyled text into lines, at spaces where it can. The rest of a
// broken line is indented, so a player's words never start a line of their own.
func (e Encoding) Wrap(s string, width int) (lines []string) {
	for rest := range strings.SplitSeq(s, "\n") {
		for indent := ""; ; indent = "  " {
			size := e.fitting(rest, max(width-len(indent), 2))
			if size == len(rest) {
				lines = append(lines, indent+rest)
				break
			}
			size = breakAt(rest, size)
			lines = append(lines, indent+rest[:size])
			rest = strings.TrimLeft(rest[size:], " ")
		}
	}
	return lines
}

// fitting returns how many bytes of s fit a width.
func (e Encoding) fitting(s string, width int) int {
	for i, r := range s {
		width -= e.RuneWidth(r)
		if width < 0 {
			return i
		}
	}
	return len(s)
}

// breakAt returns the best place to end a line of which size bytes fit.
func breakAt(s string, size int) int {
	bracket := strings.LastIndex(s[:size], " (")
	space := strings.LastIndexByte(s[:size+1], ' ')
	comma := strings.LastIndexByte(s[:size], ',')
	switch {
	case bracket > size/3 && !strings.Contains(s[bracket:size], ")"):
		return bracket // a prompt's choices stay together
	case space > size/3:
		return space
	case comma > size/3:
		return comma + 1 // JSON has no spaces
	}
	return size
}
