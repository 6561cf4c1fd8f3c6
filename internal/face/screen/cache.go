package screen

import (
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// rowCache is the rows that a move does not change. Laying them out again would be
// most of a key's cost. It is emptied when the terminal changes.
type rowCache struct {
	header   memo[headerKey, string]
	footer   memo[footerKey, string]
	news     memo[newsKey, []string]
	rivals   memo[rivalsKey, []string]
	gorge    memo[gorgeKey, []string]
	question memo[textKey, []string]
	report   memo[int, []string]
}

type textKey struct {
	words string
	width int
}

type newsKey struct{ heard, held, rows, width int }

type rivalsKey struct {
	snapshot *view.Snapshot
	lang     text.Lang
	rows     int
}

type headerKey struct {
	lang          text.Lang
	title, player string
}

type footerKey struct {
	lang  text.Lang
	width int
	keys  [3]*text.Message
}

type gorgeKey struct {
	span   span
	lang   text.Lang
	fall   int // the column, or 0
	effect bool
}

// memo holds the value for the last key. The zero key has the zero value.
type memo[K comparable, V any] struct {
	key   K
	value V
}

func (m *memo[K, V]) get(key K, lay func() V) V {
	if key != m.key {
		m.key, m.value = key, lay()
	}
	return m.value
}
