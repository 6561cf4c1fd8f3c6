package records

import (
	"context"
	"net/netip"
	"strconv"
	"time"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// RoomCommands returns the commands that report rooms' records.
func (s *Service) RoomCommands() command.Table[Asker] {
	return command.Table[Asker]{
		{Name: "results", Usage: "[CODE] [--json|--csv|--xlsx]", Example: "7KQ2MX --csv", Help: i18n.HelpResults, Costly: true, Run: s.aboutRoom(reportResults)},
		{Name: "scores", Usage: "[CODE] [--json]", Example: "7KQ2MX", Help: i18n.HelpScores, Costly: true, Run: s.aboutRoom(reportScores)},
		{Name: "chart", Usage: "[CODE] [--json]", Example: "7KQ2MX", Help: i18n.HelpChart, Costly: true, Run: s.aboutRoom(reportChart)},
		{Name: "rooms", Usage: "[--json]", Help: i18n.HelpRooms, Costly: true, Run: s.reportRooms},
	}.In(command.Records)
}

// Room is the records of one room, open or closed. It serves one request, whose context it keeps.
type Room struct {
	Code   string
	Mode   model.Mode // of the coming rounds; empty for a room of format 1
	Length int
	Open   bool

	service *Service
	ctx     context.Context
}

// Room finds a room by a typed code. Every round that has ended is then on disk,
// or else there is an error. A wrong code counts against the address that it came from.
func (s *Service) Room(ctx context.Context, from netip.Addr, typedCode string) (found *Room, err error) {
	err = s.Codes.TryRoom(from, typedCode, func(code, _ string) (err error) {
		found, err = s.findRoom(ctx, code)
		return err
	})
	return found, err
}

func (s *Service) findRoom(ctx context.Context, code string) (*Room, error) {
	rooms := s.Store.Rooms()
	open := s.Rooms.Find(code) != nil
	if err := rooms.Flush(code).Wait(ctx); err != nil {
		return nil, err
	}
	hasResults, err := rooms.HasResults(code)
	if err != nil {
		return nil, err
	}
	if !open && !hasResults {
		return nil, i18n.NoSuchRoom
	}
	stored, _, err := rooms.Find(code)
	if err != nil {
		return nil, err
	}
	return &Room{Code: code, Mode: stored.Mode, Length: stored.Length, Open: open, service: s, ctx: ctx}, nil
}

// aboutRoom makes a handler of a report on the room that is named, or else on the asker's own.
func (s *Service) aboutRoom(report func(*Room, Asker, command.Args) (view.Report, error)) func(Asker, command.Args) (view.Report, error) {
	return func(asker Asker, args command.Args) (view.Report, error) {
		typed := args.Words[0]
		var found *Room
		var err error
		switch {
		case typed != "":
			found, err = s.Room(asker.Context, asker.Address, typed)
		case asker.Room != nil:
			found, err = s.findRoom(asker.Context, asker.Room.Code)
		default:
			return nil, i18n.WhichRoom
		}
		if err != nil {
			return nil, err
		}
		return report(found, asker, args)
	}
}

type openedRoomJSON struct {
	Code   string     `json:"code"`
	Mode   model.Mode `json:"mode"`
	Open   bool       `json:"open"`
	Rounds int        `json:"rounds"`
}

// OpenedRooms returns the rooms that a player opened, the newest first.
func (s *Service) OpenedRooms(asker Asker) ([]store.OpenedRoom, error) {
	player := asker.Login.Player()
	if player.Guest() {
		return nil, nil
	}
	// A room that has just closed, or whose round has just ended, is still on its way to the disk.
	if err := s.Store.Settle().Wait(asker.Context); err != nil {
		return nil, err
	}
	return s.Store.Rooms().OpenedBy(player.ID)
}

func (s *Service) reportRooms(asker Asker, args command.Args) (view.Report, error) {
	opened, err := s.OpenedRooms(asker)
	lang := asker.Lang
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		rows := make([]openedRoomJSON, len(opened))
		for i, r := range opened {
			rows[i] = openedRoomJSON{Code: r.Code, Mode: r.Mode, Open: r.Open, Rounds: r.Rounds}
		}
		return view.JSON(rows), nil
	case asker.Login.Player().Guest():
		return view.Say(i18n.GuestHasNoRooms.In(lang)), nil
	case len(opened) == 0:
		return view.Say(i18n.NoRoomsOpened.In(lang)), nil
	}
	t := view.NewTable(lang, i18n.ColumnCode, i18n.ColumnMode, i18n.ColumnState, i18n.ColumnRounds, i18n.ColumnOpenedOn)
	for _, r := range opened {
		state := i18n.MarkClosed
		if r.Open {
			state = i18n.MarkOpen
		}
		t.Add(r.Code, ModeTitle(r.Mode).In(lang), state.In(lang), strconv.Itoa(r.Rounds), r.OpenedAt.In(s.Zone).Format(time.DateOnly))
	}
	return view.Entries(t.Entry(), view.Line(view.ReportEntry, i18n.ReopenHint.In(lang))), nil
}
