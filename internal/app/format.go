package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/model"
)

// moves are the actions that are typed as one letter.
var moves = map[byte]model.Action{
	'U': model.Step{Side: game.Up}, 'D': model.Step{Side: game.Down}, 'W': model.Wait{}, 'R': model.Retry{}, 'Q': model.GiveUp{},
}

// lineFor returns what a player types at a prompt to do an action, or nothing if it cannot be typed.
func lineFor(action model.Action) string {
	switch a := action.(type) {
	case model.Step:
		return a.Side.String()
	case model.Wait:
		return "W"
	case model.Retry:
		return "R"
	case model.GiveUp:
		return "Q"
	case model.NewGame:
		return strconv.Itoa(a.Length)
	}
	if command := commandFor(action); command != "" {
		return "/" + command
	}
	return ""
}

// commandFor is the reverse of parseCommand, for the actions that are offered or suggested.
func commandFor(action model.Action) string {
	switch a := action.(type) {
	case model.PlayDaily:
		return "daily"
	case model.PlayPractice:
		return "practice"
	case model.RaceGhosts:
		return spaced("ghost", a.ID)
	case model.Resume:
		return spaced("resume", a.ID)
	case model.GoHome:
		return "home"

	case model.JoinPublic:
		return string(a.Mode)
	case model.OpenRoom:
		return spaced("host", string(a.Mode), unlessZero(a.Length))
	case model.JoinRoom:
		return spaced(pick(a.Watch, "watch", "join"), cmp.Or(a.Code, "CODE"), a.Name, a.PIN)
	case model.LeaveRoom:
		return "leave"
	case model.Say:
		return "say TEXT"

	case model.StartRound:
		return "start"
	case model.StopRound:
		return "stop"
	case model.SetPlan:
		return spaced("next", string(a.Mode), unlessZero(a.Length))
	case model.SetLock:
		return pick(a.On, "lock", "unlock")
	case model.SetChat:
		return pick(a.On, "chat on", "chat off")
	case model.Readmit:
		return "readmit"
	case model.Finale:
		return "finale"
	case model.EraseRound:
		return spaced("erase round", unlessZero(a.Round))
	case model.EraseRoom:
		return spaced("erase room", a.Code)

	case model.ShowHelp:
		return spaced("help", a.Topic)
	case model.ShowProfile:
		return "me"
	case model.ShowTop:
		return spaced("top", string(a.Period), pick(a.Bots, "bots", ""))
	case model.ShowHistory:
		return pick(a.All, "history --all", "history")
	case model.ShowReplay:
		return spaced("replay", a.ID)
	case model.ShowShare:
		return spaced("share", a.ID)
	case model.ShowRoom:
		return "room"
	case model.ShowPeople:
		return "people"
	case model.ShowResults:
		return spaced("results", a.Code)
	case model.ShowScores:
		return spaced("scores", a.Code)
	case model.ShowChart:
		return spaced("chart", a.Code, unlessZero(a.Length))
	case model.ShowRooms:
		return "rooms"
	case model.ShowDevices:
		return "devices"

	case model.SetName:
		return "name NAME"
	case model.OfferLink:
		return "link"
	case model.UseLink:
		return spaced("link", cmp.Or(a.Code, "CODE"), pick(a.Merge, "--merge", ""))
	case model.Unlink:
		return spaced("unlink", a.ID)
	case model.SetBot:
		return pick(a.On, "bot on", "bot off")
	case model.Forget:
		return spaced("forget", cmp.Or(a.Name, "NAME"))
	case model.SetLanguage:
		return spaced("lang", string(a.Lang))
	case model.SetPlain:
		return pick(a.On, "plain", "screen")
	case model.SetAnimation:
		return pick(a.On, "animation on", "animation off")
	case model.Quit:
		return "quit"
	}
	return ""
}

// spaced joins the words that are not empty.
func spaced(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func unlessZero(n int) string { return pick(n == 0, "", strconv.Itoa(n)) }
