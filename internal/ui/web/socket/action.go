package socket

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// In JSON an action is its Go type's name and its fields in snake case, as in
// {"type":"JoinRoom","code":"7KQ2MX","ask_who":true}. Zero fields are left out.
const (
	typeKey = "type"
	fillKey = "fill" // the answer to an offer's question
)

// actionType is a type of action, and the index of each of its fields by JSON name.
type actionType struct {
	reflect.Type
	fields map[string][]int
}

var actionTypes = indexActions()

func indexActions() map[string]actionType {
	wordStart := regexp.MustCompile(`([a-z])([A-Z])`)
	types := map[string]actionType{}
	for _, action := range model.ClientActions() {
		t := actionType{reflect.TypeOf(action), map[string][]int{}}
		for _, field := range reflect.VisibleFields(t.Type) {
			if field.IsExported() {
				t.fields[strings.ToLower(wordStart.ReplaceAllString(field.Name, "${1}_$2"))] = field.Index
			}
		}
		types[t.Name()] = t
	}
	return types
}

// encodeAction returns nil for an action that no client may send.
func encodeAction(action model.Action) map[string]any {
	if action == nil {
		return nil
	}
	value := reflect.ValueOf(action)
	t, ok := actionTypes[value.Type().Name()]
	if !ok {
		return nil
	}
	object := map[string]any{typeKey: t.Name()}
	for name, index := range t.fields {
		field := value.FieldByIndex(index)
		if field.IsZero() {
			continue
		}
		object[name] = field.Interface()
		if side, ok := object[name].(game.Side); ok {
			object[name] = side.String()
		}
	}
	return object
}

func decodeAction(text []byte) (model.Action, error) {
	var object map[string]json.RawMessage
	var name string
	if json.Unmarshal(text, &object) != nil || json.Unmarshal(object[typeKey], &name) != nil {
		return nil, i18n.ActionSyntax
	}
	t, ok := actionTypes[name]
	if !ok {
		return nil, i18n.ActionUnknown
	}
	value := reflect.New(t.Type).Elem()
	for _, key := range slices.Sorted(maps.Keys(object)) {
		index, known := t.fields[key]
		switch {
		case key == typeKey, key == fillKey:
		case !known:
			return nil, i18n.ActionFields.With(name, strings.Join(append([]string{typeKey}, slices.Sorted(maps.Keys(t.fields))...), ", "))
		case !decodeField(object[key], value.FieldByIndex(index).Addr().Interface()):
			return nil, i18n.ActionValue.With(name, key)
		}
	}
	action := value.Interface().(model.Action)
	if step, ok := action.(model.Step); ok && step.Side == 0 {
		return nil, i18n.ActionValue.With(name, "side")
	}
	if raw, asked := object[fillKey]; asked {
		var answer string
		if !decodeField(raw, &answer) {
			return nil, i18n.ActionValue.With(name, fillKey)
		}
		action = model.Fill(action, answer)
	}
	return action, nil
}

// decodeField reports whether the JSON is a value that a typed command could have given the field.
func decodeField(raw json.RawMessage, field any) bool {
	switch field := field.(type) {
	case *game.Side:
		var letter string
		if !decodeOneOf(raw, &letter, game.Up.String(), game.Down.String()) {
			return false
		}
		*field = game.Side(letter[0])
		return true
	case *model.Mode:
		return decodeOneOf(raw, field, model.RoomModes()...)
	case *model.Period:
		return decodeOneOf(raw, field, model.Today, model.Yesterday, model.Week, model.AllTime)
	case *model.Format:
		return decodeOneOf(raw, field, model.JSON, model.CSV)
	case *i18n.Lang:
		return decodeOneOf(raw, field, i18n.Languages()...)
	case *string:
		err := json.Unmarshal(raw, field)
		*field = asTyped(*field)
		return err == nil
	case *model.Who:
		err := json.Unmarshal(raw, field)
		field.Name = asTyped(field.Name)
		return err == nil
	}
	return json.Unmarshal(raw, field) == nil
}

func decodeOneOf[T comparable](raw json.RawMessage, field *T, allowed ...T) bool {
	return json.Unmarshal(raw, field) == nil && slices.Contains(allowed, *field)
}

type offer struct {
	Action  map[string]any `json:"action"`
	Group   model.Group    `json:"group,omitempty"`
	Label   string         `json:"label"`
	Detail  string         `json:"detail,omitempty"`
	Command string         `json:"command,omitempty"`
	Default bool           `json:"default,omitempty"`
	Ask     string         `json:"ask,omitempty"`
	Confirm string         `json:"confirm,omitempty"`
}

// offersOf leaves out what only a terminal can do.
func offersOf(from []model.Offer) []offer {
	offers := []offer{}
	for _, o := range from {
		if action := encodeAction(o.Action); action != nil {
			offers = append(offers, offer{
				Action: action, Group: o.Group, Label: o.Label, Detail: o.Detail,
				Command: o.Command, Default: o.Default, Ask: o.Ask, Confirm: o.Confirm,
			})
		}
	}
	return offers
}
