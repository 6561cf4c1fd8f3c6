package i18n

import "errors"

// Kind is what an error means for whoever meets it.
type Kind uint8

// The kinds.
const (
	Refusal Kind = iota // what the player asked for cannot be done
	Misuse              // a command is unknown, or its arguments are wrong
	Notice              // the session ends, although the player did nothing wrong just now
	Fault               // it is not from the catalogue, and has no words for a player
)

// errMisused marks a refusal as a misuse.
var errMisused = errors.New("wrong arguments")

// AsMisuse makes the refusal of an argument a wrong use of its command.
func AsMisuse(refusal error) error { return errors.Join(refusal, errMisused) }

// KindOf returns the kind of an error that is not nil.
func KindOf(err error) Kind {
	message, ok := errors.AsType[*Message](err)
	switch {
	case !ok:
		return Fault
	case errors.Is(err, errMisused):
		return Misuse
	}
	return message.kind
}

// as sets the kind of a message that is being defined.
func (m *Message) as(kind Kind) *Message {
	m.kind = kind
	return m
}
