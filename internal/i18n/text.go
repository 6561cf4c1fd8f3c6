package i18n

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Clean makes one harmless line of a player's words. Controls, direction marks
// and invisible characters go, and so do runs of spaces, with which a line
// could be padded until it wraps into something that looks like the server's.
func Clean(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), r == '\u2800': // the Braille blank draws as a space
			return ' '
		case Invisible(r):
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// Invisible reports whether r draws nothing, or acts on the terminal.
func Invisible(r rune) bool {
	return !unicode.IsGraphic(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// Stopwatch writes milliseconds as m:ss.t, or h:mm:ss from an hour on.
func Stopwatch(millis int64) string {
	seconds := millis / 1000
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d.%d", seconds/60, seconds%60, millis%1000/100)
}

// Trim removes white space of any script, and byte order marks, around a line.
func Trim(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
}

// Fold trims a word and turns full-width letters and digits into ASCII.
func Fold(word string) string { return width.Fold.String(Trim(word)) }

// Phones turn two hyphens into a dash.
var dashes = strings.NewReplacer("—", "--", "–", "--")

// Keyword reads a command word or an ID, typed in any case and width.
func Keyword(word string) string { return strings.ToLower(dashes.Replace(Fold(word))) }

// WithBotMark returns a name as it is shown in a ranking.
func WithBotMark(name string, bot bool, lang Lang) string {
	if !bot {
		return name
	}
	return name + " [" + MarkBot.In(lang) + "]"
}
