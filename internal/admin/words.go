package admin

import (
	"slices"
	"strings"
	"sync/atomic"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// BlockedWords holds the words that no new name or chat line may contain. The zero
// value blocks nothing, and it is safe for concurrent use.
type BlockedWords struct{ words atomic.Pointer[[]string] }

// normalize folds case and width as for names, and treats an underscore as a space.
func normalize(s string) string {
	return strings.ReplaceAll(model.NameKey(i18n.Clean(s)), "_", " ")
}

// Set replaces the words with the lines of a file.
func (b *BlockedWords) Set(file string) {
	var words []string
	for line := range strings.Lines(file) {
		if word := normalize(line); strings.TrimSpace(word) != "" {
			words = append(words, word)
		}
	}
	b.words.Store(&words)
}

// Check returns i18n.BlockedWord if text contains one of the words.
func (b *BlockedWords) Check(text string) error {
	text = normalize(text)
	contained := func(word string) bool { return strings.Contains(text, word) }
	if words := b.words.Load(); words != nil && slices.ContainsFunc(*words, contained) {
		return i18n.BlockedWord
	}
	return nil
}
