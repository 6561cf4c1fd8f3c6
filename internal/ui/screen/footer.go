package screen

import (
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// roomyWidth is the narrowest footer that has more than the bare keys.
	roomyWidth = 60
	// firstKeyWidth holds the keys of any prompt, so that the rest stay still during a game.
	firstKeyWidth = 20
	keyGap        = 2
)

var promptKeys = map[view.Prompt]*i18n.Message{
	view.LengthPrompt: i18n.KeysLength,
	view.MovePrompt:   i18n.KeysMove,
	view.RetryPrompt:  i18n.KeysRetry,
	view.AgainPrompt:  i18n.KeysAgain,
	view.NamePrompt:   i18n.KeysName,
}

// drawFooter lists as many keys as fit, and always the way to the other language.
func (m *screenModel) drawFooter(r *row) {
	language := m.say(i18n.KeysLanguage)
	if r.limit < roomyWidth { // the command alone is the way
		_, language, _ = strings.Cut(language, " ")
	}
	end := r.limit - m.widthOf(language)

	var buffer [8]*i18n.Message
	keys := m.appendKeys(buffer[:0])
	keys = append(keys, i18n.KeysHelp, i18n.KeysQuit)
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
func (m *screenModel) appendKeys(keys []*i18n.Message) []*i18n.Message {
	switch {
	case m.secret != "":
		return append(keys, i18n.KeysProject)
	case m.playback != nil:
		return append(keys, i18n.KeysClose, i18n.KeysPause, i18n.KeysStep)
	case m.paging() && m.report.selectedGame() != "":
		return append(keys, i18n.KeysOpen)
	case m.paging() && m.report.hasGames:
		return append(keys, i18n.KeysChoose)
	case m.paging() && !m.report.scrolls():
		return append(keys, i18n.KeysClose)
	case m.paging():
		return append(keys, i18n.KeysPager)
	case m.state.Prompt == view.AgainPrompt && m.state.Share != "":
		return append(keys, i18n.KeysAgain, i18n.KeysShare)
	case m.state.Prompt != view.NoPrompt:
		return append(keys, promptKeys[m.state.Prompt])
	case m.room == nil:
		return append(keys, i18n.KeysMove) // for the moment before a closing block
	}
	return appendRoomKeys(keys, m.room)
}

func appendRoomKeys(keys []*i18n.Message, room *view.Room) []*i18n.Message {
	switch {
	case !room.Host:
	case room.Phase == view.Playing || room.StartsIn > 0:
		keys = append(keys, i18n.KeysStop)
	case room.Phase == view.Finished:
		keys = append(keys, i18n.KeysRematch, i18n.KeysNext)
	default:
		keys = append(keys, i18n.KeysStart)
	}
	if isPrivate(room) && (room.Host || !room.ChatOff) {
		keys = append(keys, i18n.KeysSay)
	}
	return append(keys, i18n.KeysLeave)
}
