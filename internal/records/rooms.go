package records

import (
	"cmp"
	"strconv"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// Room is the records of one room, open or closed, as one asker may read them.
type Room struct {
	room.Info
	Owner bool
	// Incomplete says that the disk is failing, and the latest rounds are missing.
	Incomplete bool

	stored  *room.Records
	service *Service
	asker   Asker
	typed   string // the asker's code or host code, or empty for the room that they are in
}

// Lookup finds a room by a code that someone typed, and reads none of its records.
// A wrong code counts against the asker's address.
func (s *Service) Lookup(asker Asker, typed string) (info room.Info, err error) {
	err = s.Codes.TryRoom(asker.Address, typed, func(code, _ string) (err error) {
		info, err = s.Rooms.Lookup(code)
		return err
	})
	return info, err
}

// FindRoom returns the records of a room, given its code or its host code. An empty
// code means the room that the asker is in. A wrong one counts against their address.
func (s *Service) FindRoom(asker Asker, typed string) (*Room, error) {
	r := &Room{service: s, asker: asker, typed: i18n.Fold(typed)}
	find := func(code, _ string) (err error) {
		if r.Info, err = s.Rooms.Lookup(code); err != nil {
			return err
		}
		return r.read()
	}
	switch {
	case typed != "":
		return r, s.Codes.TryRoom(asker.Address, typed, find)
	case asker.Room != nil && asker.Room.Code != "":
		return r, find(asker.Room.Code, "")
	}
	return nil, i18n.WhichRoom
}

func (r *Room) read() error {
	read := func() error {
		reader := room.Reader{Player: r.asker.Player.ID, Session: r.asker.Session, PIN: r.asker.PINs[r.Code]}
		stored, err := r.service.Rooms.Records(r.asker.Context, reader, cmp.Or(r.typed, r.Code))
		if err == nil {
			r.stored, r.Info, r.Owner, r.Incomplete = stored, stored.Info, stored.Owner, stored.Incomplete
		}
		return err
	}
	if r.Open {
		return read() // it is in memory
	}
	return r.within(building, read)
}

// MayRead reports whether the asker may read any of the results. Anyone may read the charts.
func (r *Room) MayRead() bool { return r.stored.MayRead() == nil }

// present reports whether the asker is in the room.
func (r *Room) present() bool { return r.asker.Room != nil && r.asker.Room.Code == r.Code }

// notes say what the asker is not shown, or why there is nothing to show.
func (r *Room) notes() (notes []string) {
	switch {
	case r.stored.Rounds() == 0:
		notes = append(notes, i18n.NoResults.In(r.asker.Lang))
	case r.stored.Rows() == 0:
		notes = append(notes, i18n.NoOwnResults.In(r.asker.Lang))
	case r.stored.Private && !r.Owner:
		notes = append(notes, i18n.OwnResultsOnly.In(r.asker.Lang))
	}
	if r.Incomplete {
		notes = append(notes, i18n.ResultsIncomplete.In(r.asker.Lang))
	}
	return notes
}

// endReport adds what follows a report of results or scores: for people the notes
// and offers, and for a script an error if rounds are missing.
func (r *Room) endReport(events model.Stream, format model.Format, shown model.Action) model.Stream {
	switch {
	case format == "":
		notes := convertAll(r.notes(), func(note string) model.Event { return model.ReplyText(note) })
		return concat(events, withMenu(r.offers(shown), notes...))
	case r.Incomplete:
		return concat(events, func(yield func(model.Event, error) bool) { yield(nil, i18n.ResultsIncomplete) })
	}
	return events
}

// offers returns the room's reports that the asker may read, except the one that is shown.
func (r *Room) offers(shown model.Action) (offers []model.Offer) {
	add := func(action model.Action, label *i18n.Message, args ...any) {
		if action != shown {
			offers = append(offers, r.asker.offer(action, label, args...))
		}
	}
	if r.MayRead() && r.stored.Rounds() > 0 {
		add(model.ShowResults{Code: r.offerCode()}, i18n.OfferResults)
		add(model.ShowScores{Code: r.offerCode()}, i18n.OfferScores)
	}
	for _, chart := range r.stored.Charts() {
		add(model.ShowChart{Code: r.offerCode(), Length: chart.Length}, i18n.OfferChartOfLength, chart.Length)
	}
	return offers
}

// offerCode names the room in an offer. It repeats a host code only to someone who has just typed it.
func (r *Room) offerCode() string {
	if r.typed == "" || r.present() && r.asker.Room.You.Owner {
		return ""
	}
	return r.typed
}

// RoomOffers returns what the asker can do with a room that has ended: read it, and as its owner reopen it.
func (s *Service) RoomOffers(asker Asker, typed string) ([]model.Offer, error) {
	r, err := s.FindRoom(asker, typed)
	if err != nil {
		return nil, err
	}
	offers := r.offers(nil)
	if r.Owner && !r.Open {
		offers = append(offers, asker.offer(model.JoinRoom{Code: typed}, i18n.OfferReopenRoom))
	}
	return offers, nil
}

type ownedRoomJSON struct {
	Code     string     `json:"code"`
	Mode     model.Mode `json:"mode"`
	Open     bool       `json:"open"`
	Rounds   int        `json:"rounds"`
	OpenedAt time.Time  `json:"opened_at"`
}

// ownedRooms reports the rooms that the asker opened, the newest first.
func (s *Service) ownedRooms(asker Asker, show model.ShowRooms) (model.Stream, error) {
	var owned []store.OpenedRoom
	if !asker.Player.Guest() {
		// The latest changes may still be queued. If they cannot be saved, the rest is worth showing.
		_ = s.Store.Settle().Wait(asker.Context)
		var err error
		if owned, err = s.Store.Rooms().OpenedBy(asker.Player.ID); err != nil {
			return nil, err
		}
	}
	lang := asker.Lang
	switch {
	case show.Format == model.JSON:
		return model.JSONLine(convertAll(owned, func(r store.OpenedRoom) ownedRoomJSON {
			return ownedRoomJSON{Code: r.Code, Mode: r.Mode, Open: r.Open, Rounds: r.Rounds, OpenedAt: r.OpenedAt.In(s.Zone).Truncate(time.Second)}
		}))
	case asker.Player.Guest():
		return model.StreamOf(model.ReplyText(i18n.GuestHasNoRooms.In(lang))), nil
	case len(owned) == 0:
		return model.StreamOf(model.ReplyText(i18n.NoRoomsOpened.In(lang))), nil
	}
	table := model.NewTable(lang, i18n.ColumnCode, i18n.ColumnOpenedOn, i18n.ColumnMode, i18n.ColumnRounds, i18n.ColumnState)
	for _, r := range owned {
		state := i18n.MarkClosed
		if r.Open {
			state = i18n.MarkOpen
		}
		table.Rows = append(table.Rows, model.Row{
			Cells:  []string{r.Code, s.dayOf(r.OpenedAt).String(), r.Mode.Title().In(lang), strconv.Itoa(r.Rounds), state.In(lang)},
			Offers: ownerOffers(asker, r),
		})
	}
	return model.StreamOf(table), nil
}

func ownerOffers(asker Asker, r store.OpenedRoom) (offers []model.Offer) {
	if r.Rounds > 0 {
		offers = append(offers, asker.offer(model.ShowResults{Code: r.Code}, i18n.OfferResults))
	}
	if asker.free() {
		label := i18n.OfferReopenRoom
		if r.Open {
			label = i18n.OfferEnterRoom
		}
		offers = append(offers, asker.offer(model.JoinRoom{Code: r.Code}, label))
	}
	erase := asker.offer(model.EraseRoom{Code: r.Code}, i18n.OfferDeleteRoom)
	erase.Confirm = i18n.ConfirmDeleteRoom.In(asker.Lang, r.Code)
	return append(offers, erase)
}
