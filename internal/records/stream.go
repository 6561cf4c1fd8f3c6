package records

import (
	"cmp"
	"encoding/json"
	"iter"

	"glassbridge/internal/model"
)

// withMenu returns a stream of events, followed by the offers if there are any.
func withMenu(offers []model.Offer, events ...model.Event) model.Stream {
	if len(offers) > 0 {
		events = append(events, model.Menu{Offers: offers})
	}
	return model.StreamOf(events...)
}

// concat returns the events of one stream and then, unless that fails, those of another.
func concat(first, second model.Stream) model.Stream {
	return func(yield func(model.Event, error) bool) {
		for event, err := range first {
			if !yield(event, err) || err != nil {
				return
			}
		}
		second(yield)
	}
}

// pages is a long list, read a part at a time. No page is empty, and an error is the last item.
type pages[T any] iter.Seq2[[]T, error]

// jsonArray streams a list as one line of JSON.
func jsonArray[T, J any](list pages[T], convert func(T) J) model.Stream {
	return func(yield func(model.Event, error) bool) {
		send := func(part string) bool { return yield(model.Data{Format: model.JSON, Bytes: []byte(part)}, nil) }
		before, end := "[", "[]\n"
		for page, err := range list {
			encoded, errEncoding := json.Marshal(convertAll(page, convert))
			if err = cmp.Or(err, errEncoding); err != nil {
				// The error gets a line of its own, and the array stays unclosed.
				if before == "[" || send("\n") {
					yield(nil, err)
				}
				return
			}
			if !send(before + string(encoded[1:len(encoded)-1])) {
				return
			}
			before, end = ",", "]\n"
		}
		send(end)
	}
}

// convertAll never returns nil, so that an empty list is [] in JSON.
func convertAll[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
