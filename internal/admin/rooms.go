package admin

import (
	"strconv"

	"glassbridge/internal/answer"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
)

func (s *Service) listRooms(actor Actor, args command.Args) (view.Report, error) {
	pages := view.OnePage(s.Rooms.List())
	if args.Has("--json") {
		return pages.JSON(), nil
	}
	return pages.Tables(i18n.NoOpenRooms.In(actor.Lang), func(rooms []room.Summary) *view.Table {
		t := view.NewTable(actor.Lang, i18n.ColumnRoomCode, i18n.ColumnMode, i18n.ColumnState, i18n.ColumnSeats)
		for _, r := range rooms {
			t.Add(r.Code, room.ModeNamed(string(r.Mode)).Title.In(actor.Lang), phases[r.State].In(actor.Lang), strconv.Itoa(r.Players))
		}
		return t
	}), nil
}

var phases = map[view.Phase]*i18n.Message{
	view.Waiting: i18n.PhaseWaiting, view.Playing: i18n.PhasePlaying, view.Finished: i18n.PhaseFinished,
}

func (s *Service) closeRoom(actor Actor, args command.Args) (view.Report, error) {
	code, _, _ := room.SplitCode(answer.Fold(args.Words[0]))
	saved, err := s.Rooms.CloseRoom(code)
	if err != nil {
		return nil, err
	}
	if saved.Wait(actor.Context) != nil {
		return nil, i18n.RestrictionUnsaved
	}
	return actor.done(nil)
}
