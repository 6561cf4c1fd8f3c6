package store

import "errors"

// refusal is the kind of error that a sound database answers with. Any other
// error is a failure.
type refusal string

func (r refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrNameTaken = refusal("another player has that name")
	ErrDailyUsed = refusal("the day's ranked run is used")
	ErrNoGame    = refusal("there is no such game")
)

// Refused reports whether err is an answer, and not a failure.
func Refused(err error) bool {
	_, ok := errors.AsType[refusal](err)
	return ok
}
