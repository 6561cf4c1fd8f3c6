package i18n

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Lang is a language's BCP 47 tag, as in the name of its catalogue file.
type Lang string

const (
	// Korean is the default language. A Lang without a catalogue reads as Korean.
	Korean Lang = "ko"
	// English is the language of logs and Go errors.
	English Lang = "en"
	// Fallback supplies the messages that another language lacks.
	Fallback = English
)

var languageName = define("LanguageName")

// Name returns what the language calls itself.
func (l Lang) Name() string { return languageName.In(l) }

// Languages returns the languages that have a catalogue, sorted by tag.
func Languages() []Lang { return slices.Clone(current.Load().languages) }

// ParseLang reads the tag of one of Languages, in any case.
func ParseLang(code string) (Lang, bool) {
	for _, lang := range current.Load().languages {
		if strings.EqualFold(code, string(lang)) {
			return lang, true
		}
	}
	return "", false
}

// Match returns the best language for an Accept-Language header, if any fits.
func Match(acceptLanguage string) (Lang, bool) {
	tags, _, err := language.ParseAcceptLanguage(acceptLanguage)
	if err != nil {
		return "", false
	}
	return closest(tags...)
}

// FromLocale returns the language of a POSIX locale such as ko_KR.UTF-8, if there is one.
func FromLocale(locale string) (Lang, bool) {
	if end := strings.IndexAny(locale, ".@"); end >= 0 {
		locale = locale[:end]
	}
	tag, err := language.Parse(locale)
	if err != nil {
		return "", false
	}
	return closest(tag)
}

func closest(tags ...language.Tag) (Lang, bool) {
	c := current.Load()
	_, index, confidence := c.matcher.Match(tags...)
	if confidence < language.High {
		return "", false
	}
	return c.languages[index], true
}
