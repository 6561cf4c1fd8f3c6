package app

import (
	"glassbridge/game"
	"glassbridge/internal/answer"
	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
	"glassbridge/session"
)

// lengthActivity is the first prompt, to which a session comes back between
// games and rooms. It is a session.Game that has only begun.
type lengthActivity struct {
	session *Session
	first   bool       // of the session
	home    *view.Home // nil until the prompt has been sent
}

func (*lengthActivity) Prompt() session.Prompt { return session.LengthPrompt }

func (a *lengthActivity) Begin(size int) error { return beginSolo(a.session, size) }

func (*lengthActivity) Move(game.Side) (game.Status, error) {
	return game.Status{}, answer.Wrong(i18n.BadLength)
}

func (*lengthActivity) Decide(session.GameCommand) error { return answer.Wrong(i18n.BadLength) }

func (a *lengthActivity) step() error { return a.session.dialogue.Step(a) }

// prepare fills in the first screen once its prompt is out, so that the prompt
// never waits for the database.
func (a *lengthActivity) prepare() {
	s := a.session
	if a.home != nil || s.service.local() {
		return
	}
	_ = s.face.Show(s.describe()) // the read that follows reports an error
	a.home = loadHome(s)
	if a.first {
		welcome(&s.out, a.home)
	}
	a.first = false
}

func (a *lengthActivity) describe(state *view.State) {
	state.Hint = a.session.out.say(i18n.LengthRange)
	state.Home = a.home
}

// refresh has the first screen gathered again.
func (a *lengthActivity) refresh() { a.home = nil }

// busy counts the first length prompt as part of the first game.
func (a *lengthActivity) busy() bool { return a.session.out.closing == nil }

func (*lengthActivity) asks() view.Prompt { return view.LengthPrompt }
func (*lengthActivity) recap()            {}
func (*lengthActivity) leave(bool)        {}
