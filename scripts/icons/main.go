// Command icons draws the page's home-screen icons and its preview picture from the terminal's art.
// Run it from the repository's root after changing internal/ui/scene/art:
//
//	go run ./scripts/icons
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"glassbridge/internal/ui/scene"
)

var look = scene.Look{Depth: scene.TrueColor}

func main() {
	bridge := scene.Scene{Length: 7, Player: scene.Place{Column: 3, Side: 'U'}}
	copy(bridge.Columns[:], []scene.Column{{Up: scene.Holds}, {Up: scene.Broken, Down: scene.Holds}, {Up: scene.Holds}})
	icon := draw(150, 32, bridge)
	centre := image.Pt(59, 30) // of the character
	bridge.Logo, bridge.Choosing = true, true
	preview := draw(120, 32, bridge)

	for name, picture := range map[string]image.Image{
		"icon-180": enlarge(icon, centre, 180, 180, 6),
		"icon-192": enlarge(icon, centre, 192, 192, 6),
		"icon-512": enlarge(icon, centre, 512, 512, 16),
		"preview":  enlarge(preview, image.Pt(60, 32), 1200, 630, 10),
	} {
		var file bytes.Buffer
		encoder := png.Encoder{CompressionLevel: png.BestCompression}
		if err := encoder.Encode(&file, picture); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile("internal/ui/web/assets/"+name+".png", file.Bytes(), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}

func draw(width, height int, s scene.Scene) *scene.Grid {
	var grid scene.Grid
	grid.Reset(width, height)
	scene.Draw(&grid, grid.Bounds(), look, s)
	return &grid
}

// enlarge returns the grid's half cells around a centre, each as a square of scale pixels.
func enlarge(grid *scene.Grid, centre image.Point, width, height, scale int) image.Image {
	picture := image.NewPaletted(image.Rect(0, 0, width, height), nil)
	corner := centre.Sub(image.Pt(width, height).Div(2 * scale))
	var used []scene.Color
	for y := range height {
		for x := range width {
			at := corner.Add(image.Pt(x, y).Div(scale))
			cell := grid.Row(at.Y / 2)[at.X]
			half := cell.Bg
			if cell.Rune != ' ' && at.Y%2 == 1 {
				half = cell.Fg
			}
			if !slices.Contains(used, half) {
				used = append(used, half)
				picture.Palette = append(picture.Palette, rgb(look.Background(half)))
			}
			picture.SetColorIndex(x, y, uint8(slices.Index(used, half)))
		}
	}
	return picture
}

// rgb returns the colour that SGR parameters select.
func rgb(sgr string) color.Color {
	c := color.RGBA{A: 255}
	if _, err := fmt.Sscanf(sgr, "48;2;%d;%d;%d", &c.R, &c.G, &c.B); err == nil {
		return c
	}
	var n uint8
	if _, err := fmt.Sscanf(sgr, "48;5;%d", &n); err != nil {
		log.Fatalf("unexpected colour %q", sgr)
	}
	return ansi.IndexedColor(n)
}
