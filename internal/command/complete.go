package command

import (
	"slices"
	"strings"
)

// Complete returns the lines that Tab could make of a command's beginning.
func (t Table[C]) Complete(line string, access Access) []string {
	line = strings.ToLower(line)
	var lines []string
	for _, c := range t {
		if !access.allows(c.Audience) {
			continue
		}
		lines = append(lines, "/"+c.Name)
		if strings.HasPrefix(line, "/"+c.Name+" ") {
			lines = append(lines, c.nextWords(line)...)
		}
	}
	return slices.DeleteFunc(lines, func(whole string) bool { return !strings.HasPrefix(whole, line) })
}

// nextWords returns line with each word that could be its last.
func (c *Command[C]) nextWords(line string) (lines []string) {
	typed := line[:strings.LastIndexByte(line, ' ')+1]
	positional, offered := parameters(c.Usage)
	if len(positional) > 0 && typed == "/"+c.Name+" " {
		offered = slices.Insert(offered, 0, positional[0])
	}
	for _, p := range offered {
		for _, choice := range p.choices {
			if !strings.Contains(typed, " "+choice+" ") {
				lines = append(lines, typed+choice)
			}
		}
	}
	return lines
}
