package admin

import (
	"strconv"

	"glassbridge/internal/answer"
	"glassbridge/internal/command"
	"glassbridge/internal/room"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

func (s *Service) listRooms(actor Actor, args command.Args) (view.Report, error) {
	pages := view.OnePage(s.Rooms.List())
	if args.Has("--json") {
		return pages.JSON(), nil
	}
	return pages.Tables(text.NoOpenRooms.In(actor.Lang), func(rooms []room.Summary) *view.Table {
		t := view.NewTable(actor.Lang, text.ColumnRoomCode, text.ColumnMode, text.ColumnState, text.ColumnSeats)
		for _, r := range rooms {
			t.Add(r.Code, room.ModeNamed(string(r.Mode)).Title.In(actor.Lang), phases[r.State].In(actor.Lang), strconv.Itoa(r.Players))
		}
		return t
	}), nil
}

var phases = map[view.Phase]*text.Message{
	view.Waiting: text.PhaseWaiting, view.Playing: text.PhasePlaying, view.Finished: text.PhaseFinished,
}

func (s *Service) closeRoom(actor Actor, args command.Args) (view.Report, error) {
	code, _, _ := room.SplitCode(answer.Fold(args.Words[0]))
	saved, err := s.Rooms.CloseRoom(code)
	if err != nil {
		return nil, err
	}
	if saved.Wait(actor.Context) != nil {
		return nil, text.RestrictionUnsaved
	}
	return actor.done(nil)
}
