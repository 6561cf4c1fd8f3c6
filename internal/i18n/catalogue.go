package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed locales/*.toml
var locales embed.FS

// catalogue is every loaded language. It never changes; Load replaces it.
type catalogue struct {
	files        []*goi18n.MessageFile
	languages    []Lang // sorted, and indexed by matcher's results
	matcher      language.Matcher
	translations map[Lang]*translation
}

// translation is one language, with its gaps filled from Fallback.
type translation struct {
	localizer *goi18n.Localizer
	texts     map[string]string // by ID, so that a message without arguments costs one lookup
	page      map[string]Forms
}

var current atomic.Pointer[catalogue]

func init() {
	current.Store(&catalogue{})
	if err := Load(locales); err != nil {
		panic(err)
	}
}

// Load adds every LANG.toml in fsys to the catalogue, or
// nothing if one is invalid. Call it before a server starts, from one goroutine.
// LANG must have CLDR plural rules; "art" is the code for a made-up language.
func Load(fsys fs.FS) error {
	files := slices.Clone(current.Load().files)
	err := fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".toml" {
			return err
		}
		content, err := fs.ReadFile(fsys, name)
		if err != nil {
			return err
		}
		file, err := goi18n.ParseMessageFileBytes(content, name, map[string]goi18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if file.Tag.IsRoot() {
			return fmt.Errorf("%s: the file name has no language tag", name)
		}
		files = append(files, file)
		return nil
	})
	if err != nil {
		return err
	}
	loaded, err := newCatalogue(files)
	if err != nil {
		return err
	}
	current.Store(loaded)
	return nil
}

func newCatalogue(files []*goi18n.MessageFile) (*catalogue, error) {
	bundle := goi18n.NewBundle(language.Make(string(Fallback)))
	messages := map[Lang][]*goi18n.Message{}
	for _, file := range files {
		if err := bundle.AddMessages(file.Tag, file.Messages...); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		lang := Lang(file.Tag.String())
		messages[lang] = append(messages[lang], file.Messages...)
	}

	c := &catalogue{files: files, languages: slices.Sorted(maps.Keys(messages)), translations: map[Lang]*translation{}}
	var tags []language.Tag
	for _, lang := range c.languages {
		t := &translation{localizer: goi18n.NewLocalizer(bundle, string(lang)), texts: map[string]string{}, page: map[string]Forms{}}
		for _, message := range slices.Concat(messages[Fallback], messages[lang]) {
			t.texts[message.ID] = message.Other
			if key, ok := strings.CutPrefix(message.ID, pagePrefix); ok {
				t.page[key] = formsOf(message)
			}
		}
		c.translations[lang] = t
		tags = append(tags, language.Make(string(lang)))
	}
	c.matcher = language.NewMatcher(tags)
	return c, nil
}

func translationFor(lang Lang) *translation {
	translations := current.Load().translations
	if t, ok := translations[lang]; ok {
		return t
	}
	return translations[Korean]
}

// render fills in a message's placeholders. It returns the ID if the message is broken.
func (t *translation) render(id string, data map[string]any) string {
	config := goi18n.LocalizeConfig{MessageID: id, TemplateData: data}
	if count, ok := data["Count"]; ok {
		config.PluralCount = fmt.Sprint(count) // go-i18n takes no unsigned or named integers
	}
	// An error also comes with good text, after a fallback to English or to the "other" form.
	text, err := t.localizer.Localize(&config)
	if err != nil && text == "" {
		return id
	}
	return text
}
