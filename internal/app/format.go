package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"glassbridge/game"
	"glassbridge/internal/model"
)

// moves are the actions that are typed as one letter.
var moves = map[byte]model.Action{
	'U': model.Step{Side: game.Up}, 'D': model.Step{Side: game.Down}, 'W': model.Wait{}, 'R': model.Retry{}, 'Q': model.GiveUp{},
}

// lineFor returns what a player types at a prompt to do an action, or nothing if it cannot be typed.
func lineFor(action model.Action) string {
	if game, ok := action.(model.NewGame); ok {
		return strconv.Itoa(game.Length)
	}
	for letter, move := range moves {
		if move == action {
			return string(letter)
		}
	}
	if command := commandFor(action); command != "" {
		return "/" + command
	}
	return ""
}

// fixedCommands has the command for each action that takes no argument, or only on or off.
var fixedCommands = sync.OnceValue(func() map[model.Action]string {
	names := map[model.Action]string{}
	for _, c := range playerCommands() {
		arguments := []string{""}
		if c.usage == "on|off" {
			arguments = []string{"on", "off"}
		}
		for _, argument := range arguments {
			if action, err := c.parse(argument); err == nil {
				names[action] = spaced(c.name, argument)
			}
		}
	}
	return names
})

// commandFor is the reverse of parseCommand, for the actions that are offered or suggested.
func commandFor(action model.Action) string {
	switch a := action.(type) {
	case model.PlayDaily:
		return "daily"
	case model.RaceGhosts:
		return spaced("ghost", a.ID)
	case model.Resume:
		return spaced("resume", a.ID)

	case model.OpenRoom:
		return spaced("host", string(a.Mode), unlessZero(a.Length))
	case model.JoinRoom:
		return spaced(pick(a.Watch, "watch", "join"), cmp.Or(a.Code, "CODE"), a.Name, a.PIN)
	case model.Say:
		return "say TEXT"
	case model.SetPlan:
		return spaced("next", string(a.Mode), unlessZero(a.Length))

	case model.ShowTop:
		return spaced("top", string(a.Period), pick(a.Bots, "bots", ""))
	case model.ShowReplay:
		return spaced("replay", a.ID)
	case model.ShowShare:
		return spaced("share", a.ID)
	case model.ShowResults:
		return spaced("results", a.Code)
	case model.ShowScores:
		return spaced("scores", a.Code)
	case model.ShowChart:
		return spaced("chart", a.Code, unlessZero(a.Length))

	case model.SetName:
		return "name NAME"
	case model.UseLink:
		return spaced("link", cmp.Or(a.Code, "CODE"), pick(a.Merge, "--merge", ""))
	case model.Unlink:
		return spaced("unlink", a.ID)
	case model.Forget:
		return spaced("forget", cmp.Or(a.Name, "NAME"))
	case model.SetLanguage:
		return spaced("lang", string(a.Lang))
	}
	return fixedCommands()[action]
}

// spaced joins the words that are not empty.
func spaced(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
