package command

import (
	"slices"
	"strings"
)

// Complete returns the lines that Tab could make of a command's beginning.
func (t Table[C]) Complete(caller C, line string, access Access) []string {
	line = strings.ToLower(line)
	var lines []string
	for _, c := range t {
		if !access.allows(c.Audience) {
			continue
		}
		lines = append(lines, "/"+c.Name)
		if strings.HasPrefix(line, "/"+c.Name+" ") {
			lines = append(lines, c.nextWords(caller, line)...)
		}
	}
	return slices.DeleteFunc(lines, func(whole string) bool { return !strings.HasPrefix(strings.ToLower(whole), line) })
}

// nextWords returns line with each word that could be its last.
func (c *Command[C]) nextWords(caller C, line string) (lines []string) {
	typed := line[:strings.LastIndexByte(line, ' ')+1]
	first := typed == "/"+c.Name+" "
	if first && c.Suggest != nil {
		for _, word := range c.Suggest(caller) {
			lines = append(lines, typed+word)
		}
	}
	for i, p := range parameters(c.Usage) {
		given := slices.ContainsFunc(p.choices, func(choice string) bool { return strings.Contains(typed, " "+choice+" ") })
		if given || !p.optional && (i > 0 || !first) {
			continue
		}
		for _, choice := range p.choices {
			lines = append(lines, typed+choice)
		}
	}
	return lines
}
