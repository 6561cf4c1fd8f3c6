package screen

import (
	"strings"

	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	// roomyWidth is the narrowest footer that has more than the bare keys.
	roomyWidth = 60
	// firstKeyWidth holds the keys of any prompt, so that the rest stay still during a game.
	firstKeyWidth = 20
	keyGap        = 2
)

var promptKeys = map[view.Prompt]*text.Message{
	view.LengthPrompt: text.KeysLength,
	view.MovePrompt:   text.KeysMove,
	view.RetryPrompt:  text.KeysRetry,
	view.AgainPrompt:  text.KeysAgain,
	view.NamePrompt:   text.KeysName,
}

// drawFooter lists as many keys as fit, and always the way to the other language.
func (m *model) drawFooter(r *row) {
	language := m.say(text.KeysLanguage)
	if r.limit < roomyWidth { // the command alone is the way
		_, language, _ = strings.Cut(language, " ")
	}
	end := r.limit - m.widthOf(language)

	var buffer [8]*text.Message
	keys := m.appendKeys(buffer[:0])
	keys = append(keys, text.KeysHelp, text.KeysQuit)
	r.writeAtMost(dimPen, m.say(keys[0]), end-1)
	if r.limit >= roomyWidth && keys[0] == promptKeys[m.state.Prompt] {
		r.padTo(firstKeyWidth)
	}
	for _, key := range keys[1:] {
		if words := m.say(key); r.width+m.widthOf(words)+2*keyGap <= end {
			r.skip(keyGap)
			r.write(dimPen, words)
		}
	}
	r.padTo(end)
	r.write(dimPen, language)
}

// appendKeys appends what can be pressed now, the most useful first.
func (m *model) appendKeys(keys []*text.Message) []*text.Message {
	switch {
	case m.secret != "":
		return append(keys, text.KeysProject)
	case m.playback != nil:
		return append(keys, text.KeysClose, text.KeysPause, text.KeysStep)
	case m.paging() && m.report.selectedGame() != "":
		return append(keys, text.KeysOpen)
	case m.paging() && m.report.hasGames:
		return append(keys, text.KeysChoose)
	case m.paging() && !m.report.scrolls():
		return append(keys, text.KeysClose)
	case m.paging():
		return append(keys, text.KeysPager)
	case m.state.Prompt == view.AgainPrompt && m.state.Share != "":
		return append(keys, text.KeysAgain, text.KeysShare)
	case m.state.Prompt != view.NoPrompt:
		return append(keys, promptKeys[m.state.Prompt])
	case m.room == nil:
		return append(keys, text.KeysMove) // for the moment before a closing block
	}
	return appendRoomKeys(keys, m.room)
}

func appendRoomKeys(keys []*text.Message, room *view.Room) []*text.Message {
	switch {
	case !room.Host:
	case room.Phase == view.Playing || room.StartsIn > 0:
		keys = append(keys, text.KeysStop)
	case room.Phase == view.Finished:
		keys = append(keys, text.KeysRematch, text.KeysNext)
	default:
		keys = append(keys, text.KeysStart)
	}
	if isPrivate(room) && (room.Host || !room.ChatOff) {
		keys = append(keys, text.KeysSay)
	}
	return append(keys, text.KeysLeave)
}
