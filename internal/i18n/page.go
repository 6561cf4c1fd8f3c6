package i18n

import (
	"fmt"
	"maps"
	"slices"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
)

// pagePrefix starts the ID of a message that scripts and templates use. Such a
// message has no Go declaration, and its key is the rest of the ID.
const pagePrefix = "web_"

// Forms is a message's text by CLDR plural category, as Intl.PluralRules names
// them. It always has "other". Placeholders look like {{.Name}}.
type Forms map[string]string

func formsOf(m *goi18n.Message) Forms {
	forms := Forms{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other}
	maps.DeleteFunc(forms, func(_, text string) bool { return text == "" })
	return forms
}

// PageMessages returns a language's page messages by key, for scripts. The
// result is shared and must not be changed.
func PageMessages(lang Lang) map[string]Forms { return translationFor(lang).page }

// PageText returns a page message for a template. Its arguments alternate
// between a placeholder's name and its value.
func PageText(lang Lang, key string, pairs ...any) (string, error) {
	t := translationFor(lang)
	forms, ok := t.page[key]
	switch {
	case !ok:
		return "", fmt.Errorf("no page message %q", key)
	case len(pairs)%2 != 0:
		return "", fmt.Errorf("page message %q: arguments must be pairs of name and value", key)
	case len(pairs) == 0:
		return forms["other"], nil
	}
	data := map[string]any{}
	for pair := range slices.Chunk(pairs, 2) {
		data[fmt.Sprint(pair[0])] = pair[1]
	}
	return t.render(pagePrefix+key, data), nil
}
