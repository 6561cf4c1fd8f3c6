// Package i18n is the catalogue of everything that the game says, in Korean and
// English, and the helpers that keep players' own words harmless.
package i18n

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Lang is a language of the catalogue.
type Lang string

// The languages. Any other value reads as Korean.
const (
	Korean  Lang = "ko"
	English Lang = "en"
)

// ParseLang reads a language code in any case.
func ParseLang(code string) (Lang, bool) {
	lang := Lang(strings.ToLower(code))
	return lang, lang == Korean || lang == English
}

// Message is one entry of the catalogue. It is also an error, so that a refusal
// can travel up to the place that knows the player's language.
type Message struct {
	ko, en string
	kind   Kind
}

// catalogue lists every Message, for the test that checks both languages.
var catalogue []*Message

func def(ko, en string) *Message {
	m := &Message{ko: ko, en: en}
	catalogue = append(catalogue, m)
	return m
}

// In formats the message as fmt.Sprintf does. An argument that is itself from
// the catalogue is put in the same language.
func (m *Message) In(lang Lang, args ...any) string {
	format := m.ko
	if lang == English {
		format = m.en
	}
	if len(args) == 0 {
		return format
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if inner, ok := arg.(error); ok {
			args[i], _ = Describe(inner, lang)
		}
	}
	return fmt.Sprintf(format, args...)
}

func (m *Message) Error() string { return m.en }

// With returns the message and its arguments as an error that still matches m
// in errors.Is, and any argument that is an error.
func (m *Message) With(args ...any) error { return &filled{m, args} }

type filled struct {
	message *Message
	args    []any
}

func (f *filled) Error() string { return f.message.In(English, f.args...) }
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
