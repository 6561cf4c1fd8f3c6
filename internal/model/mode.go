package model

import (
	"cmp"

	"glassbridge/internal/i18n"
)

// Mode is a way to play.
type Mode string

// The modes of a game of one's own.
const (
	Solo     Mode = "solo"
	Daily    Mode = "daily"
	Practice Mode = "practice"
	Ghost    Mode = "ghost"
)

// The modes of a room.
const (
	Race     Mode = "race"
	Relay    Mode = "relay"
	Class    Mode = "class"
	Survival Mode = "survival"
)

// RoomModes returns the modes that a host can choose.
func RoomModes() []Mode { return []Mode{Survival, Race, Relay, Class} }

var modeWords = map[Mode]struct{ title, about *i18n.Message }{
	Solo:     {title: i18n.ModeSolo},
	Daily:    {title: i18n.ModeDaily},
	Practice: {title: i18n.ModePractice},
	Ghost:    {i18n.ModeGhost, i18n.AboutGhost},
	Race:     {i18n.ModeRace, i18n.AboutRace},
	Relay:    {i18n.ModeRelay, i18n.AboutRelay},
	Class:    {i18n.ModeClass, i18n.AboutClass},
	Survival: {i18n.ModeSurvival, i18n.AboutSurvival},
}

// Title returns what players call the mode.
func (m Mode) Title() *i18n.Message { return cmp.Or(modeWords[m].title, i18n.ModeSolo) }

// About explains the mode of a room or a ghost race in one line.
func (m Mode) About() *i18n.Message { return modeWords[m].about }
