package command

import (
	"strings"
	"unicode"

	"glassbridge/internal/answer"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
)

// Phones turn two hyphens into a dash.
var dashes = strings.NewReplacer("—", "--", "–", "--")

// Keyword reads a word that is not the player's own, in any case and width.
func Keyword(word string) string { return strings.ToLower(dashes.Replace(answer.Fold(word))) }

// Parse finds the command of a line, given without its slash.
func (t Table[C]) Parse(line string, access Access) (*Command[C], Args, error) {
	if len(line) > term.MaxLine {
		return nil, Args{}, i18n.LineTooLong
	}
	first, afterFirst := cutKeyword(line)
	second, afterSecond := cutKeyword(afterFirst)
	var family []string // the second words that would make a command of the first
	for i := range t {
		c := &t[i]
		head, sub, _ := strings.Cut(c.Name, " ")
		switch {
		case head != first:
		case c.Audience == Online && !access.Server:
			return nil, Args{}, i18n.NeedsServer
		case !access.allows(c.Audience):
		case sub == "":
			return c.bind(afterFirst)
		case sub == second:
			return c.bind(afterSecond)
		default:
			family = append(family, sub)
		}
	}
	if family != nil {
		return nil, Args{}, i18n.Usage.With(first + " " + strings.Join(family, "|"))
	}
	return nil, Args{}, i18n.UnknownCommand
}

func cutKeyword(line string) (keyword, rest string) {
	line = answer.Trim(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return Keyword(line[:i]), line[i:]
	}
	return Keyword(line), ""
}
