package app

import (
	"golang.org/x/time/rate"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
	"glassbridge/session"
)

// A client that is refused this often is not listening, and every refusal costs memory and time.
const (
	refusalBurst      = 1000
	refusalsPerSecond = 10
)

// output writes to a face in the session's language. Most of it returns no
// error: a failed write is permanent, and ends the session at its next read.
type output struct {
	*session.OutputView
	face    view.Face
	lang    i18n.Lang
	closing *closing // of the last game that ended
	shared  string   // the latest lines to pass on
	parting []string // news for after the face has closed, where it stays in view
	// refusals is nil until the first error.
	refusals   *rate.Limiter
	refusedOut bool
}

// closing is a closing block, and what a person is shown after it.
type closing struct {
	status  game.Status
	details []error // words from the catalogue
}

func (o *output) setLanguage(lang i18n.Lang) {
	o.lang = lang
	o.SetLanguage(session.Language(lang))
}

func (o *output) say(message *i18n.Message, args ...any) string { return message.In(o.lang, args...) }

func (o *output) words(message error) string {
	words, _ := i18n.Describe(message, o.lang)
	return words
}

func (o *output) send(entry view.Entry) error {
	entry.Lang = o.lang
	if entry.Kind == view.ErrorEntry {
		o.countRefusal()
	}
	return o.face.Put(entry)
}

func (o *output) countRefusal() {
	if o.refusals == nil {
		o.refusals = rate.NewLimiter(refusalsPerSecond, refusalBurst)
	}
	o.refusedOut = o.refusedOut || !o.refusals.Allow()
}

func (o *output) put(entry view.Entry) { _ = o.send(entry) }

// tell prints a line in answer to the player.
func (o *output) tell(words string) { o.put(view.Line(view.ReportEntry, words)) }

// narrate is tell for what the state shows too.
func (o *output) narrate(words string) { o.put(view.Line(view.ReportEntry, words).Narrated()) }

func (o *output) news(words string) { o.put(view.News(words)) }

// withdraw takes the news that holds a name out of view, on a face that can.
func (o *output) withdraw(name string) {
	if keeper, ok := o.face.(view.NewsKeeper); ok {
		keeper.Withdraw(name)
	}
}

// notice says why something has ended.
func (o *output) notice(why error) {
	entry := view.News(o.words(why))
	entry.Err = why
	o.put(entry)
}

func (o *output) fail(err error) { o.put(view.Error(err, o.lang)) }

// showMap prints the map of an attempt that has begun.
func (o *output) showMap(status game.Status) {
	if len(status.Steps) > 0 {
		_ = o.PrintMap(status.Steps)
	}
}

// repeatClosing prints the last closing block, if there is one.
func (o *output) repeatClosing() {
	if o.closing == nil {
		return
	}
	_ = o.PrintResult(o.closing.status)
	for _, detail := range o.closing.details {
		o.put(view.Line(view.DetailsEntry, o.words(detail)))
	}
}

// repeatShare prints the latest lines to pass on, if there are any.
func (o *output) repeatShare() {
	if o.shared != "" {
		o.put(view.Line(view.ShareEntry, "\n"+o.shared))
	}
}
