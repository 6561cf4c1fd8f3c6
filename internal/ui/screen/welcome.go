package screen

import (
	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	logoWord = "GLASSBRIDGE"
	// logoSceneryRows is the walkway above the logo's letters and the water below them.
	logoSceneryRows = 2
	logoCliff       = 6
	// welcomeRows are kept from the logo for words. The number is fixed, so that
	// the logo stays as it is when the player's news arrives a moment later.
	welcomeRows = 9
)

// logoPens shade the letters from the top down, like glass in the light.
var logoPens = [glyphHeight]pen{glassPen, glassPen, skyPen, skyPen, inkPen}

// drawWelcome shows no sample map, which could be taken for a game's.
func (m *screenModel) drawWelcome(b *block) {
	b.addMargin()
	drawLogo(b, min(b.height-welcomeRows, b.height/2))
	b.add(decor)
	b.centered(vital, strongPen, m.title)
	home := m.state.Home
	if home == nil || !home.Returning {
		b.centered(useful, plainPen, m.say(i18n.Rules))
	}
	b.add(spare)
	b.centered(wanted, goldPen, m.state.Hint)
	if m.mayNeedEncoding {
		b.centered(wanted, dimPen, m.say(i18n.KeysEncoding))
	}
	if home != nil {
		drawHome(b, home)
	}
}

// drawLogo adds the game's name as a bridge between two cliffs, if some rows have room for it.
func drawLogo(b *block, rows int) {
	letters, fits := fitLettering(logoWord, b.width-2*(logoCliff+1), rows-logoSceneryRows)
	if !fits {
		drawLarge(b, vital, logoWord, rows)
		return
	}
	scene := b.newBlock(letters.width+2*(logoCliff+1), 0)
	walkway := scene.add(vital)
	walkway.skip(logoCliff - 2)
	walkway.write(heldPen, b.say(i18n.Figure))
	walkway.padTo(scene.width - len(goalFlag))
	walkway.write(goldPen, goalFlag)
	for y := range letters.height() + 1 {
		r := scene.add(vital)
		r.fill(rockPen, logoCliff)
		if y < letters.height() {
			r.skip(1)
			letters.writeRow(r, logoPens[y/letters.pixelHeight], y)
			r.skip(1)
		} else {
			r.repeat(accentPen, '~', letters.width+2)
		}
		r.fill(rockPen, logoCliff)
	}
	b.append(scene)
}

// drawHome adds what is new for this player, and the ways to go from here.
func drawHome(b *block, home *view.Home) {
	news := b.newBlock(b.textWidth(), 0)
	drawNews(news, home.News)
	b.append(news)
	b.add(decor)
	if b.left(useful) >= len(home.Ways) {
		drawWays(b, home.Ways)
		return
	}
	drawList(b, vital, len(home.Ways), 2, func(r *row, i int) { writeCommand(r, home.Ways[i]) })
}

// drawNews adds short lines side by side, as many to a row as fit.
func drawNews(b *block, lines []string) {
	const separator = "  |  "
	var r *row
	for _, line := range lines {
		switch {
		case !b.fitsRow(line):
			b.centered(wanted, accentPen, line)
			r = nil
			continue
		case r != nil && len(separator)+b.widthOf(line) <= r.limit-r.width:
			r.indent = 0
			r.write(dimPen, separator)
		default:
			r = b.add(wanted)
		}
		r.write(accentPen, line)
		r.center()
	}
}

// drawWays adds a row for each way, with the commands in one column and what they do in another.
func drawWays(b *block, ways []view.Way) {
	commandWidth, labelWidth := 0, 0
	for _, way := range ways {
		commandWidth = max(commandWidth, len("/")+b.widthOf(way.Command)+itemGap)
		labelWidth = max(labelWidth, b.widthOf(way.Label))
	}
	for _, way := range ways {
		r := b.add(wanted)
		r.indent = max(b.width-commandWidth-labelWidth, 0) / 2
		writeCommand(r, way)
		r.padTo(commandWidth)
		for i, line := range b.wrap(way.Label, r.free()) {
			if i > 0 {
				indent := r.indent
				r = b.add(useful)
				r.indent = indent + commandWidth
			}
			r.write(plainPen, line)
		}
	}
}

func writeCommand(r *row, way view.Way) {
	if way.Command != "" {
		r.write(goldPen, "/")
		r.write(goldPen, way.Command)
	}
}
