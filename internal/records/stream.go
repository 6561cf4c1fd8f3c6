package records

import (
	"encoding/json"
	"iter"
	"slices"

	"glassbridge/internal/model"
)

func reply(text string) model.Text { return model.Text{Role: model.Reply, Text: text} }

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

func jsonPart(parts ...[]byte) model.Data {
	return model.Data{Format: model.JSON, Bytes: slices.Concat(parts...)}
}

// jsonLine returns a value as one line of JSON.
func jsonLine[T any](value T) (model.Stream, error) {
	encoded, err := json.Marshal(value)
	return model.StreamOf(jsonPart(encoded, []byte("\n"))), err
}

// pages is a long list, read a part at a time. No page is empty, and an error is the last item.
type pages[T any] iter.Seq2[[]T, error]

// jsonArray streams a list as one line of JSON.
func jsonArray[T, J any](list pages[T], convert func(T) J) model.Stream {
	return func(yield func(model.Event, error) bool) {
		opened := false
		for page, err := range list {
			var encoded []byte
			if err == nil {
				encoded, err = json.Marshal(convertAll(page, convert))
			}
			if err != nil {
				// The error gets a line of its own, and the array stays unclosed.
				if !opened || yield(jsonPart([]byte("\n")), nil) {
					yield(nil, err)
				}
				return
			}
			if opened {
				encoded[0] = ','
			}
			opened = true
			if !yield(jsonPart(encoded[:len(encoded)-1]), nil) {
				return
			}
		}
		end := "[]\n"
		if opened {
			end = "]\n"
		}
		yield(jsonPart([]byte(end)), nil)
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
