package socket

import (
	"encoding/json"
	"hash/maphash"
	"slices"

	"glassbridge/internal/model"
)

// output turns events and states into messages, and knows what the client has.
type output struct {
	message
	version   string
	projector bool

	sent   map[string]uint64 // a hash of each field, which is far less to keep than its value
	last   model.State       // that was sent
	menu   []model.Offer     // that was sent
	report *report           // goes with the next state
}

var hashSeed = maphash.MakeSeed()

// send completes the current message with the fields that have changed.
func (o *output) send(state model.State, menu []model.Offer, ack int, end *ending) {
	if o.projector {
		state = forProjector(state)
	}
	first := o.sent == nil
	changes := map[string]any{}
	if first {
		o.sent = map[string]uint64{}
		if !o.inText {
			changes["text"] = []entry{}
		}
	}
	fields := fieldsOf(state, o.projector)
	fields["ack"], fields["version"] = ack, o.version
	// These take longer to encode than all the rest, and seldom change.
	if first || !slices.Equal(state.Offers, o.last.Offers) || !slices.Equal(menu, o.menu) {
		fields["offers"], fields["menu"] = splitOffers(slices.Concat(state.Offers, menu))
	}
	link, chat := linkAndChat(state)
	lastLink, lastChat := linkAndChat(o.last)
	if first || link != lastLink {
		fields["qr"] = qrDataURL(link)
	}
	for name, value := range fields {
		text := marshal(value)
		if hash := maphash.Bytes(hashSeed, text); hash != o.sent[name] {
			o.sent[name] = hash
			changes[name] = json.RawMessage(text)
		}
	}

	if first || !slices.Equal(chat, lastChat) {
		changes["chat"] = chatChangeOf(lastChat, chat)
	}
	if o.report != nil {
		changes["report"] = o.report
	}
	if end != nil {
		changes["end"] = end
	}
	o.last, o.menu, o.report = state, menu, nil
	o.finish(changes)
}

// forProjector leaves out the chat and the member's own part. A projector often has the
// host's cookie, and must not show a PIN, the host code or a choice in survival.
func forProjector(state model.State) model.State {
	if state.Room != nil {
		room, snapshot := *state.Room, *state.Room.Snapshot
		snapshot.Chat = nil
		room.Snapshot, room.You = &snapshot, model.Self{Watching: true}
		state.Room = &room
		state.Back = model.Offer{Action: model.JoinRoom{Code: room.Code, Watch: true}, Command: "/watch " + room.Code}
	}
	return state
}

func linkAndChat(state model.State) (string, []model.ChatLine) {
	if state.Room == nil {
		return "", nil
	}
	return state.Room.Link, state.Room.Chat
}

// chatChange says how the recent chat has changed, since the whole of it would be
// too much to send with every line: keep the last Keep lines, and add Lines.
type chatChange struct {
	Keep  int              `json:"keep"`
	Lines []model.ChatLine `json:"lines"`
}

func chatChangeOf(before, after []model.ChatLine) chatChange {
	keep := min(len(before), len(after))
	for !slices.Equal(before[len(before)-keep:], after[:keep]) {
		keep--
	}
	return chatChange{Keep: keep, Lines: orEmpty(after[keep:])}
}

// convert maps a list to one that is never null in JSON.
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = each(item)
	}
	return converted
}

// orEmpty returns a list that is never null in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
