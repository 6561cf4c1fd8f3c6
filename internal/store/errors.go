package store

import (
	"errors"

	"modernc.org/sqlite"
)

// ErrBacklog means that the queue was full. The write is not retried.
var ErrBacklog = errors.New("too many writes are waiting, so one was dropped")

var errClosed = errors.New("the database is closed")

// refusal is an error about the request itself. Any other error is a failure of the store.
type refusal string

func (r refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrNameTaken      = refusal("another player has that name")
	ErrDailyUsed      = refusal("the day's ranked run has been used")
	ErrNoGame         = refusal("there is no such game")
	ErrNoPlayer       = refusal("the player was forgotten, or never stored")
	ErrAlreadyLinked  = refusal("the device already belongs to that player")
	ErrHasRecords     = refusal("the device has records of its own")
	ErrTooManyDevices = refusal("the player would have too many devices")
	ErrNoDevice       = refusal("the player has no such device")
	ErrLastDevice     = refusal("that is the player's last device")
)

// Refused reports whether err is one of the refusals, and not a failure of the store.
func Refused(err error) bool {
	_, ok := errors.AsType[refusal](err)
	return ok
}

// hasCode reports whether err is SQLite's, with a primary result code.
func hasCode(err error, code int) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && cause.Code()&0xff == code
}
