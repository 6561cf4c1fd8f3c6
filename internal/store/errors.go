package store

import (
	"errors"

	"modernc.org/sqlite"
)

// ErrBacklog fails a write for which the queue had no room. Unlike a game that
// fails for any other reason, it is not tried again.
var ErrBacklog = errors.New("too many writes are waiting, so one was dropped")

var errClosed = errors.New("the database is closed")

// refusal is the kind of error that a sound database answers with. Any other
// error is a failure.
type refusal string

func (r refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrNameTaken      = refusal("another player has that name")
	ErrDailyUsed      = refusal("the day's ranked run is used")
	ErrNoGame         = refusal("there is no such game")
	ErrNoPlayer       = refusal("the player was forgotten, or never stored")
	ErrAlreadyLinked  = refusal("the device is that player's already")
	ErrHasRecords     = refusal("the device has records of its own")
	ErrTooManyDevices = refusal("the player would have too many devices")
	ErrNoDevice       = refusal("the player has no such device")
	ErrLastDevice     = refusal("that is the player's last device")
)

// Refused reports whether err is an answer, and not a failure.
func Refused(err error) bool {
	_, ok := errors.AsType[refusal](err)
	return ok
}

// hasCode reports whether err is SQLite's, with a primary result code.
func hasCode(err error, code int) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && cause.Code()&0xff == code
}
