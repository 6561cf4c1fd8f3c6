package web

import (
	"encoding/json"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

const fieldCount = 20

// state is the fields of a message, which docs/web.md describes.
type state struct {
	ack      int
	prompt   view.Prompt
	question string
	game     optional[attempt]
	clock    optional[int64]
	mode     model.Mode
	title    string
	hint     string
	result   optional[result]
	player   player
	lang     i18n.Lang
	home     optional[home]
	back     string
	version  string
	roomState
}

// field is a name, and a pointer to its value.
type field struct {
	name  string
	value any
}

func (s *state) fields() [fieldCount]field {
	return [...]field{
		{"ack", &s.ack},
		{"prompt", &s.prompt},
		{"question", &s.question},
		{"game", &s.game.shown},
		{"clock", &s.clock.shown},
		{"mode", &s.mode},
		{"title", &s.title},
		{"hint", &s.hint},
		{"result", &s.result.shown},
		{"player", &s.player},
		{"lang", &s.lang},
		{"home", &s.home.shown},
		{"room", &s.room.shown},
		{"progress", &s.progress.shown},
		{"seats", &s.seats.shown},
		{"standings", &s.standings.shown},
		{"totals", &s.totals.shown},
		{"chart", &s.chart},
		{"back", &s.back},
		{"version", &s.version},
	}
}

// optional is a value or null. It keeps the value's memory for the next message.
type optional[T any] struct {
	shown *T
	value T
}

func (o *optional[T]) set(value T) {
	o.value = value
	o.shown = &o.value
}

func (o *optional[T]) clear() { o.shown = nil }

// emptied returns a list with nothing in it, which is not null, on the memory of an old one.
func emptied[T any](list []T) []T { return orEmpty(list)[:0] }

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

type attempt struct {
	Length   int    `json:"length"`
	Attempts int    `json:"attempts"`
	Slips    int    `json:"slips"`
	Steps    []step `json:"steps"`
	Over     bool   `json:"over"`
	Success  bool   `json:"success"`
}

type step struct {
	Input string `json:"input"`
	Held  bool   `json:"held"`
}

type result struct {
	ID      string   `json:"id"`
	Lines   []string `json:"lines"`
	Details []string `json:"details"`
	Share   string   `json:"share"`
}

type player struct {
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
	Bot   bool   `json:"bot"`
}

type home struct {
	Returning  bool            `json:"returning"`
	Named      bool            `json:"named"`
	Streak     int             `json:"streak"`
	Daily      view.DailyState `json:"daily"`
	Unfinished bool            `json:"unfinished"`
	Leader     *leader         `json:"leader"`
	Online     int             `json:"online"`
	NextDaily  int             `json:"next_daily"`
	News       []string        `json:"news"`
	Ways       []way           `json:"ways"`
}

type leader struct {
	Name   string `json:"name"`
	ID     string `json:"id"`
	Slips  int    `json:"slips"`
	Millis int64  `json:"millis"`
}

type way struct {
	Command string `json:"command"`
	Label   string `json:"label"`
}

var questions = map[view.Prompt]*i18n.Message{
	view.LengthPrompt: i18n.AskLength,
	view.MovePrompt:   i18n.AskMove,
	view.RetryPrompt:  i18n.AskRetry,
	view.AgainPrompt:  i18n.AskAgain,
	view.NamePrompt:   i18n.AskName,
}

var inputs = map[game.Side]string{game.Up: "U", game.Down: "D"}

// describe sets every field, since the last user of s was another socket.
func (s *state) describe(from *view.State, o *output) {
	s.ack = o.ack
	s.prompt = from.Prompt
	s.question = ""
	if question := questions[from.Prompt]; question != nil {
		s.question = question.In(from.Lang)
	}
	s.mode = from.Mode
	s.title = from.Title
	s.hint = from.Hint
	s.player = player{Name: from.Name, Guest: from.Guest, Bot: from.Bot}
	s.lang = from.Lang
	s.back = o.wayBack.lineFor(from)
	s.version = assets().version
	s.describeGame(from)
	s.describeClock(from)
	s.describeResult(from, o.closing)
	s.describeHome(from.Home)
	s.describeRoom(from, o.projector)
}

func (s *state) describeGame(from *view.State) {
	status := from.Game
	if status.Size == 0 {
		s.game.clear()
		return
	}
	steps := emptied(s.game.value.Steps)
	for _, taken := range status.Steps {
		steps = append(steps, step{Input: inputs[taken.Side], Held: taken.Held})
	}
	s.game.set(attempt{
		Length: status.Size, Attempts: status.Attempts, Slips: status.Slips, Steps: steps,
		// A game that the end of its round cut short is over too.
		Over: status.Over() || from.Closed, Success: status.State == game.Won,
	})
}

func (s *state) describeClock(from *view.State) {
	s.clock.clear()
	if from.Timed {
		s.clock.set(from.Millis)
	}
}

func (s *state) describeResult(from *view.State, words closing) {
	if !from.Closed {
		s.result.clear()
		return
	}
	shown := result{Lines: orEmpty(words.lines), Details: orEmpty(words.details), Share: from.Share}
	if from.Stored {
		shown.ID = from.GameID
	}
	s.result.set(shown)
}

func (s *state) describeHome(from *view.Home) {
	if from == nil {
		s.home.clear()
		return
	}
	shown := home{
		Returning: from.Returning, Named: from.Named, Streak: from.Streak, Daily: from.Daily, Unfinished: from.Unfinished,
		Online: from.Online, NextDaily: int(from.NextDaily / time.Second), News: orEmpty(from.News), Ways: []way{},
	}
	if first := from.Leader; first != nil {
		shown.Leader = &leader{Name: first.Name, ID: first.ID, Slips: first.Slips, Millis: first.Millis}
	}
	for _, offered := range from.Ways {
		shown.Ways = append(shown.Ways, way{Command: offered.Command, Label: offered.Label})
	}
	s.home.set(shown)
}

// encoded returns a value as the socket would send it, for a page's script.
func encoded[T any](value *T) (string, error) {
	if value == nil {
		return "", nil
	}
	bytes, err := json.Marshal(value)
	return string(bytes), err
}
