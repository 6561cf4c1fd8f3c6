package screen

import (
	"strings"

	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// placeSecret shows a host their way back until they press a key, if they have
// only just come in. Later the screen may be on a wall, and only says where to look.
func (m *model) placeSecret(secret *view.Entry) {
	switch {
	case m.justEntered && !secret.Unasked:
		m.secret = strings.Trim(secret.Text, "\n")
	case secret.Unasked:
		m.remindOfSecret()
	default:
		hint := view.Line(view.ReportEntry, m.say(text.HostCodeHint))
		m.addToReport(&hint)
	}
}

func (m *model) remindOfSecret() {
	reminder := view.News(m.say(text.HostCodeHint))
	m.place(&reminder)
}

// dismissSecret reports whether that was all that the key was for. What is typed is not lost.
func (m *model) dismissSecret(key term.Key) bool {
	m.secret = ""
	if m.onProjector() {
		m.remindOfSecret()
	}
	return m.editor.Empty() && (key.Code == term.KeyEnter || key.Rune == ' ')
}

// drawSecretPage stands in for the projector's view, which is for other eyes.
func (m *model) drawSecretPage(b *block) {
	b.add(spare)
	b.add(decor)
	drawBanner(b, m.say(text.SecretTitle))
	b.add(useful)
	b.centered(vital, goldPen, m.secret)
	b.add(useful)
	b.centered(vital, strongPen, m.say(text.SecretThen))
	b.add(decor)
	for _, invite := range m.room.Invites {
		b.centered(useful, dimPen, invite)
	}
}
