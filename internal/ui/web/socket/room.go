package socket

import (
	"slices"

	"glassbridge/game"
	"glassbridge/internal/model"
)

// A list of up to wholeList entries is sent to everyone. Of a longer one, a player
// gets excerptLength entries and their own: a phone has room for no more, and a
// whole class would take 40 KiB a second of its link.
const (
	wholeList     = 16
	excerptLength = 5
)

func addRoomFields(fields map[string]any, s model.State, projector bool) {
	r := s.Room
	if r == nil {
		for _, name := range []string{
			"room", "progress", "seats", "standings", "totals", "chart", "champions", "path", "round_clock", "beat", "reveal",
		} {
			fields[name] = nil
		}
		return
	}
	l := lists{Room: r, whole: projector || r.You.Host}
	fields["room"] = roomOf(s)
	fields["progress"] = progressOf(r)
	fields["seats"] = l.seats()
	fields["standings"] = l.standings()
	fields["totals"] = l.scores(r.Totals)
	fields["champions"] = l.scores(r.Champions)
	fields["chart"] = r.Chart
	fields["path"] = pathOf(r)
	fields["round_clock"] = nil
	if r.Phase == model.PhasePlaying && r.Beat == nil && !r.Started.IsZero() {
		fields["round_clock"] = millisBetween(r.Started, s.Now)
	}
	fields["beat"] = beatOf(s)
	fields["reveal"] = l.reveal(s)
}

type room struct {
	Code       string              `json:"code"`
	Mode       model.Mode          `json:"mode"`
	ModeTitle  string              `json:"mode_title"`
	About      string              `json:"about"`
	Length     int                 `json:"length"`
	Team       bool                `json:"team"`
	Led        bool                `json:"led"`
	Public     bool                `json:"public"`
	Locked     bool                `json:"locked"`
	ChatOff    bool                `json:"chat_off"`
	Kicked     int                 `json:"kicked"`
	NextMode   model.Mode          `json:"next_mode"`
	NextLength int                 `json:"next_length"`
	State      model.Phase         `json:"state"`
	Round      int                 `json:"round"`
	You        string              `json:"you"`
	YourID     model.ParticipantID `json:"your_id"`
	PIN        string              `json:"pin,omitempty"`
	Host       bool                `json:"host"`
	Owner      bool                `json:"owner"`
	Teacher    bool                `json:"teacher"`
	Muted      bool                `json:"muted"`
	Link       string              `json:"link"`
	Invites    []string            `json:"invites"`
	Column     int                 `json:"column,omitempty"`
	Pushed     string              `json:"pushed,omitempty"`
}

func roomOf(s model.State) room {
	r := s.Room
	shown := room{
		Code: r.Code, Mode: r.Mode, ModeTitle: r.Mode.Title().In(s.Lang), Length: r.Length,
		Team: r.Mode == model.Relay, Led: r.Mode == model.Class, Public: r.Public, Locked: r.Locked, ChatOff: r.ChatOff,
		Kicked: r.Kicked, NextMode: r.NextPlan.Mode, NextLength: r.NextPlan.Length, State: r.Phase, Round: r.Round,
		YourID: r.You.ID, PIN: r.You.PIN, Host: r.You.Host, Owner: r.You.Owner, Teacher: r.You.Teacher, Muted: r.You.Muted,
		Link: r.Link, Invites: orEmpty(r.Invites),
	}
	if about := r.Mode.About(); about != nil {
		shown.About = about.In(s.Lang)
	}
	if !r.You.Watching {
		shown.You = r.You.Name
	}
	if r.Beat != nil {
		shown.Column, shown.Pushed = r.Beat.Column, r.Beat.Pushed.Name
	}
	return shown
}

type progress struct {
	StartsIn int    `json:"starts_in"`
	Playing  bool   `json:"playing"`
	MayMove  bool   `json:"may_move"`
	Turn     string `json:"turn"`
	Next     string `json:"next"`
	TurnLeft int    `json:"turn_left"`
	Status   string `json:"status"`
	Seats    int    `json:"seats"`
	Watchers int    `json:"watchers"`
	Entrants int    `json:"entrants"`
	Finished int    `json:"finished"`
	Place    int    `json:"place"`
	Own      int    `json:"own"`
}

func progressOf(r *model.Room) progress {
	p := progress{
		StartsIn: r.StartsIn, Playing: r.You.Playing, MayMove: r.You.MayMove, Turn: r.Turn, Next: r.Next, TurnLeft: r.TurnLeft,
		Status: r.Status, Seats: len(r.Seats), Watchers: r.Watchers, Entrants: len(r.Standings), Own: r.You.Bin,
	}
	for i, s := range r.Standings {
		if s.Finished {
			p.Finished++
		}
		if isOwn(r, s) {
			p.Place = i + 1
		}
	}
	return p
}

func isOwn(r *model.Room, s model.Standing) bool { return s.ID == r.You.ID && !s.Ghost && !s.Computer }

// path is the steps that a watcher is shown: the leader's in a race, and the crowd's in survival.
type path struct {
	Sides string `json:"sides"`
	Fell  bool   `json:"fell"` // at the last step
}

func pathOf(r *model.Room) *path {
	var steps []game.Step
	switch {
	case r.Beat != nil:
		steps = r.Beat.Path
	case r.Mode == model.Race && r.Phase == model.PhasePlaying && !r.You.Playing:
		steps = r.Leader
	default:
		return nil
	}
	p := &path{}
	for _, step := range steps {
		p.Sides += step.Side.String()
		p.Fell = !step.Held
	}
	return p
}

// lists makes the lists of a room for one member.
type lists struct {
	*model.Room
	whole bool // they get no excerpts
}

// shown returns how many entries of a list are sent besides the member's own.
func (l lists) shown(length int) int {
	if l.whole || length <= wholeList {
		return length
	}
	return excerptLength
}

type seat struct {
	ID    model.ParticipantID `json:"id"`
	Name  string              `json:"name"`
	Host  bool                `json:"host,omitempty"`
	Away  bool                `json:"away,omitempty"`
	Muted bool                `json:"muted,omitempty"`
}

func (l lists) seats() []seat {
	seats := []seat{}
	first := len(l.Seats) - l.shown(len(l.Seats))
	for i, p := range l.Seats {
		if i >= first || p.ID == l.You.ID {
			seats = append(seats, seat{ID: p.ID, Name: p.Name, Host: p.Host, Away: p.Away, Muted: p.Muted})
		}
	}
	return seats
}

type standing struct {
	Place    int                 `json:"place"`
	ID       model.ParticipantID `json:"id,omitempty"`
	Name     string              `json:"name"`
	Position int                 `json:"position,omitempty"`
	Reached  int                 `json:"reached,omitempty"`
	Attempts int                 `json:"attempts,omitempty"`
	Slips    int                 `json:"slips,omitempty"`
	Millis   int64               `json:"millis,omitempty"`
	Finished bool                `json:"finished,omitempty"`
	Success  bool                `json:"success,omitempty"`
	Rank     int                 `json:"rank,omitempty"`
	Away     bool                `json:"away,omitempty"`
	Ghost    bool                `json:"ghost,omitempty"`
	Bot      bool                `json:"bot,omitempty"`
	*survivor
}

// survivor is a standing's part in survival, where 0 lives is worth saying.
type survivor struct {
	Lives    int  `json:"lives"`
	Prize    int  `json:"prize"`
	Computer bool `json:"computer"`
}

func (l lists) standings() []standing {
	standings := []standing{}
	count := l.shown(len(l.Standings))
	for i, s := range l.Standings {
		if i >= count && !isOwn(l.Room, s) {
			continue
		}
		shown := standing{
			Place: i + 1, ID: s.ID, Name: s.Name, Position: s.Position, Reached: s.Reached, Attempts: s.Attempts, Slips: s.Slips,
			Finished: s.Finished, Success: s.Success, Rank: s.Rank, Away: s.Away, Ghost: s.Ghost, Bot: s.Bot,
		}
		if s.Finished {
			shown.Millis = s.Millis
		}
		if l.Mode == model.Survival {
			shown.survivor = &survivor{Lives: s.Lives, Prize: s.Prize, Computer: s.Computer}
		}
		standings = append(standings, shown)
	}
	return standings
}

func (l lists) scores(all []model.Score) []model.Score {
	return excerpt(l, all, func(score model.Score) bool { return score.ID == l.You.ID })
}

// excerpt returns the first entries of a list, and the member's own.
func excerpt[T any](l lists, all []T, isOwn func(T) bool) []T {
	count := l.shown(len(all))
	return orEmpty(slices.Concat(all[:count], filter(all[count:], isOwn)))
}

type beat struct {
	Column int          `json:"column"`
	Prize  int          `json:"prize"`
	Left   *int64       `json:"left"` // milliseconds
	Alive  int          `json:"alive"`
	Chosen int          `json:"chosen"`
	Pushed model.Jumper `json:"pushed"`
	Choice string       `json:"choice"` // the member's own
}

func beatOf(s model.State) *beat {
	b := s.Room.Beat
	if b == nil || s.Room.Phase != model.PhasePlaying {
		return nil
	}
	shown := &beat{
		Column: b.Column, Prize: b.Prize, Left: millisBetween(s.Now, b.Ends), Alive: b.Alive, Chosen: b.Chosen, Pushed: b.Pushed,
	}
	if choice := s.Room.You.Choice; choice != 0 {
		shown.Choice = choice.String()
	}
	return shown
}

type reveal struct {
	Column  int     `json:"column"`
	Holds   string  `json:"holds"`
	Share   int     `json:"share"`
	Pushed  bool    `json:"pushed"`
	Winners jumpers `json:"winners"`
	Fallen  jumpers `json:"fallen"`
	Text    string  `json:"text"`
}

type jumpers struct {
	Count int            `json:"count"`
	Named []model.Jumper `json:"named"`
}

func (l lists) reveal(s model.State) *reveal {
	if l.Beat == nil || l.Beat.Reveal == nil {
		return nil
	}
	r := l.Beat.Reveal
	return &reveal{
		Column: r.Column, Holds: r.Holds.String(), Share: r.Share, Pushed: r.Pushed,
		Winners: l.jumpers(r.Winners), Fallen: l.jumpers(r.Fallen), Text: r.Describe(s.Lang),
	}
}

func (l lists) jumpers(all []model.Jumper) jumpers {
	return jumpers{Count: len(all), Named: excerpt(l, all, func(j model.Jumper) bool { return j.ID == l.You.ID })}
}
