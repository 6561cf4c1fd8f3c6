package screen

import "glassbridge/internal/text"

// drawWelcome shows no sample map, which could be taken for a game's.
func (m *model) drawWelcome(b *block) {
	b.add(decor)
	if b.height >= 18 {
		b.add(decor)
		drawLarge(b, useful, "GLASSBRIDGE", glyphHeight)
		b.add(decor)
	}
	b.centered(vital, strongPen, m.title)
	b.add(decor)
	b.centered(wanted, plainPen, m.say(text.Rules))
	b.add(decor)
	b.centered(wanted, goldPen, m.state.Hint)
	if m.mayNeedEncoding {
		b.centered(wanted, dimPen, m.say(text.KeysEncoding))
	}
}
