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
	chat   []model.ChatLine
	qrLink string
	report *report // goes with the next state
}

var hashSeed = maphash.MakeSeed()

// send finishes the message in hand with the fields that have changed.
func (o *output) send(state model.State, ack int, end *ending) {
	changes := map[string]any{}
	if o.sent == nil {
		o.sent = map[string]uint64{}
		changes["chat"], changes["qr"] = chatChange{Lines: []chatLine{}}, ""
		if !o.inText {
			changes["text"] = []entry{}
		}
	}
	fields := fieldsOf(state, o.projector)
	fields["ack"], fields["version"] = ack, o.version
	for name, value := range fields {
		text := marshal(value)
		if hash := maphash.Bytes(hashSeed, text); hash != o.sent[name] {
			o.sent[name] = hash
			changes[name] = json.RawMessage(text)
		}
	}

	var chat []model.ChatLine
	var link string
	if state.Room != nil {
		link = state.Room.Link
		if !o.projector {
			chat = state.Room.Chat
		}
	}
	if !slices.Equal(chat, o.chat) {
		changes["chat"], o.chat = chatChangeOf(o.chat, chat), chat
	}
	if link != o.qrLink {
		changes["qr"], o.qrLink = qrDataURL(link), link
	}
	if o.report != nil {
		changes["report"], o.report = o.report, nil
	}
	if end != nil {
		changes["end"] = end
	}
	o.finish(changes)
}

// chatChange says how the recent chat has changed, since the whole of it would be
// too much to send with every line: keep the last Keep lines, and add Lines.
type chatChange struct {
	Keep  int        `json:"keep"`
	Lines []chatLine `json:"lines"`
}

type chatLine struct {
	Seq      int    `json:"seq"`
	Name     string `json:"name"`
	Watching bool   `json:"watching,omitempty"`
	Text     string `json:"text"`
}

func chatChangeOf(before, after []model.ChatLine) chatChange {
	keep := min(len(before), len(after))
	for !slices.Equal(before[len(before)-keep:], after[:keep]) {
		keep--
	}
	return chatChange{Keep: keep, Lines: convert(after[keep:], func(line model.ChatLine) chatLine {
		return chatLine{Seq: line.Seq, Name: line.Name, Watching: line.Watching, Text: line.Text}
	})}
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
