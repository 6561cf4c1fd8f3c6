// Package i18n holds everything that the game says, and the helpers that keep
// players' own text harmless. The messages are go-i18n files in locales, and
// the languages are whichever have a file there.
package i18n

import "errors"

// Message is one entry of the catalogue. It is also an error, so that a refusal
// can travel up to the place that knows the player's language.
type Message struct {
	id     string
	params []string
	kind   Kind
}

// define declares a message and names its arguments, in the order that In and
// With take them. The one named Count picks the plural form.
func define(id string, params ...string) *Message { return &Message{id: id, params: params} }

// ID returns the message's key in the catalogue files.
func (m *Message) ID() string { return m.id }

// In returns the message in a language. An argument that is itself from the
// catalogue is put in the same language.
func (m *Message) In(lang Lang, args ...any) string {
	if len(args) == 0 {
		return translationFor(lang).texts[m.id]
	}
	data := make(map[string]any, len(args))
	for i, arg := range args[:min(len(args), len(m.params))] {
		if inner, ok := arg.(error); ok {
			arg, _ = Describe(inner, lang)
		}
		data[m.params[i]] = arg
	}
	return translationFor(lang).render(m.id, data)
}

func (m *Message) Error() string { return m.In(Fallback) }

// With returns the message and its arguments as an error that still matches m
// in errors.Is, and any argument that is an error.
func (m *Message) With(args ...any) error { return &filled{m, args} }

type filled struct {
	message *Message
	args    []any
}

func (f *filled) Error() string { return f.message.In(Fallback, f.args...) }
func (f *filled) Unwrap() []error {
	wrapped := []error{f.message}
	for _, arg := range f.args {
		if inner, ok := arg.(error); ok {
			wrapped = append(wrapped, inner)
		}
	}
	return wrapped
}

// Describe returns the catalogue's words for err. It reports false, with the
// error's own text, when err was not meant for players.
func Describe(err error, lang Lang) (string, bool) {
	if f, ok := errors.AsType[*filled](err); ok {
		return f.message.In(lang, f.args...), true
	}
	if m, ok := errors.AsType[*Message](err); ok {
		return m.In(lang), true
	}
	return err.Error(), false
}
