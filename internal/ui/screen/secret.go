package screen

import (
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// placeSecret shows a teacher who has just opened a room their way back, before
// they project it. Any other screen may be on a wall or in a photograph already,
// and only says where to look.
func (m *screenModel) placeSecret(secret *view.Entry) {
	switch {
	case m.justEntered && m.onProjector() && len(m.room.Players) == 0:
		m.secret = strings.Trim(secret.Text, "\n")
	case secret.Unasked, m.onProjector():
		m.remindOfSecret()
	default:
		hint := view.Line(view.ReportEntry, m.say(i18n.HostCodeHint))
		m.addToReport(&hint)
	}
}

func (m *screenModel) remindOfSecret() {
	reminder := view.News(m.say(i18n.HostCodeHint))
	m.place(&reminder)
}

func (m *screenModel) dismissSecret() {
	m.secret = ""
	m.remindOfSecret()
}

// drawSecretPage stands in for the projector's view, which is for other eyes.
func (m *screenModel) drawSecretPage(b *block) {
	b.addMargin()
	b.add(decor)
	drawBanner(b, m.say(i18n.SecretTitle))
	b.add(useful)
	b.centered(vital, goldPen, strings.Replace(m.secret, " /", "\n/", 1)) // the command stays in one piece
	b.add(useful)
	b.centered(vital, strongPen, m.say(i18n.SecretThen))
	b.add(decor)
	for _, invite := range m.room.Invites {
		b.centered(useful, dimPen, invite)
	}
	b.centered(useful, dimPen, i18n.RoomCount.In(b.lang, len(m.room.Players), m.room.Watchers))
}
