package screen

import (
	"slices"
	"strings"
)

const (
	// maxNews is as many pieces of each kind as the tallest window shows.
	maxNews = 12
	// newsLife is how many answers a notice outlasts outside a room.
	newsLife = 8
)

// feed is the latest news. Chat is kept apart, so that notices never push it out.
type feed struct {
	notices, chat []news // the oldest first
	added         int
}

type news struct {
	words string
	order int // among both kinds
	age   int // in answers
}

func (f *feed) add(kind *[]news, words string) {
	f.added++
	if len(*kind) == maxNews {
		*kind = slices.Delete(*kind, 0, 1)
	}
	*kind = append(*kind, news{words: words, order: f.added})
}

// withdraw drops the pieces that hold a name.
func (f *feed) withdraw(name string) {
	holdsName := func(n news) bool {
		return slices.Contains(strings.FieldsFunc(n.words, partsNames), name)
	}
	f.notices = slices.DeleteFunc(f.notices, holdsName)
	f.chat = slices.DeleteFunc(f.chat, holdsName)
}

// partsNames reports whether a character can stand beside a name in news.
func partsNames(r rune) bool { return strings.ContainsRune(" <>~,.:!", r) }

// age counts an answer against each notice.
func (f *feed) age() {
	for i := range f.notices {
		f.notices[i].age++
	}
	f.notices = slices.DeleteFunc(f.notices, func(n news) bool { return n.age >= newsLife })
}

// draw adds about some rows of news in the order of arrival. The last piece of
// each kind is always among them, whole, and chat has the first claim on the rest.
func (f *feed) draw(b *block, rows int) {
	chat, chatRows := latest(b, f.chat, rows-min(len(f.notices), 1))
	notices, _ := latest(b, f.notices, rows-chatRows)
	for len(chat) > 0 || len(notices) > 0 {
		if len(notices) == 0 || len(chat) > 0 && chat[0].order < notices[0].order {
			b.wrapped(needOfNews(wanted, len(chat)), plainPen, chat[0].words)
			chat = chat[1:]
		} else {
			b.wrapped(needOfNews(useful, len(notices)), accentPen, notices[0].words)
			notices = notices[1:]
		}
	}
}

// needOfNews ranks a piece below the last of its kind, unless it is that one.
func needOfNews(ofLast need, remaining int) need {
	if remaining == 1 {
		return ofLast
	}
	return decor
}

// latest returns the last pieces that fit some rows, at least one, and the rows that they take.
func latest(b *block, pieces []news, rows int) (shown []news, used int) {
	for i, piece := range slices.Backward(pieces) {
		height := 1
		if !b.fitsRow(piece.words) {
			height = len(b.wrap(piece.words, b.width))
		}
		if used > 0 && used+height > rows {
			break
		}
		shown = pieces[i:]
		used += height
	}
	return shown, used
}
