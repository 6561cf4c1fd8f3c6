package admin

import (
	"strings"
	"sync/atomic"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// BlockedWords holds the words that no new name or chat line may contain. The zero
// value blocks nothing, and it is safe for concurrent use.
type BlockedWords struct{ list atomic.Pointer[wordList] }

type wordList struct {
	words   map[string]bool
	longest int // in bytes
}

// comparableForm folds a text as names are folded. An underscore can stand for a
// space in a name, so the two are the same here.
func comparableForm(s string) string {
	return strings.ReplaceAll(model.NameKey(i18n.Clean(s)), "_", " ")
}

// Set replaces the words with those of a file that has one on each line.
func (b *BlockedWords) Set(file string) {
	list := &wordList{words: map[string]bool{}}
	for line := range strings.Lines(file) {
		if word := comparableForm(line); strings.TrimSpace(word) != "" {
			list.words[word] = true
			list.longest = max(list.longest, len(word))
		}
	}
	b.list.Store(list)
}

// Check returns i18n.BlockedWord if typed contains one of the words. Its cost
// does not grow with their number.
func (b *BlockedWords) Check(typed string) error {
	list := b.list.Load()
	if list == nil {
		return nil
	}
	typed = comparableForm(typed)
	for start := range typed {
		for end := start + 1; end <= min(len(typed), start+list.longest); end++ {
			if list.words[typed[start:end]] {
				return i18n.BlockedWord
			}
		}
	}
	return nil
}
