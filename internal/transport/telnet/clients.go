package telnet

import (
	"slices"
	"strings"
)

// maxNames is how far a client's list of terminal names is followed. A MUD
// client gives its own name, a terminal's, and then "MTTS".
const maxNames = 3

// clientKind is the kind of client that its terminal names suggest.
type clientKind uint8

const (
	undecided clientKind = iota
	// A terminal sends each key and shows what the server echoes.
	terminalClient
	// A MUD client edits lines itself and takes WILL ECHO for a password prompt.
	// Anything unknown counts as one, since line mode also works on a terminal.
	lineClient
)

var (
	mudWords = []string{"mtts", "mud", "tintin", "mush", "tinyfugue", "blowtorch"}
	// terminalFamilies are names without their number or variant: vt stands for vt100 and vt220-8bit.
	terminalFamilies = strings.Fields(`aixterm alacritty ansi cons contour cygwin dec dtterm dumb dvtm eterm fbterm foot
		ghostty gnome hterm iterm kitty konsole kterm linux mintty mlterm ms network nsterm pcansi putty rio rxvt scoansi
		screen st stterm sun syncterm teraterm terminator terminology termite tmux unknown vt vte vtnt wezterm wsvt xfce xterm`)
	// terminalWords mark a terminal of another family, unless a later name reveals a MUD client.
	terminalWords = []string{"term", "color", "-direct"}
)

// kindOf classifies the names that a client has given so far, in lower case.
func kindOf(names []string) clientKind {
	first := names[0]
	last := names[len(names)-1]
	listEnded := len(names) == maxNames || slices.Contains(names[:len(names)-1], last)
	switch {
	case containsAny(last, mudWords):
		return lineClient
	case slices.Contains(terminalFamilies, family(first)):
		return terminalClient
	case !listEnded:
		return undecided
	case containsAny(first, terminalWords):
		return terminalClient
	}
	return lineClient
}

// family returns the letters that a name starts with.
func family(name string) string {
	if end := strings.IndexFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }); end >= 0 {
		return name[:end]
	}
	return name
}

func containsAny(name string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}
