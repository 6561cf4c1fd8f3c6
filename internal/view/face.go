// Package view is what a face is given: the state of a session, and entries of
// output that carry a value beside their words. Nothing here holds an unplayed
// pane or anybody else's secret, so a face may send all of it to its client.
package view

import (
	"context"

	"glassbridge/internal/ui/term"
)

// The errors of Face.ReadLine, besides io.EOF and those of the catalogue.
var (
	// ErrWoken interrupts a read. What was half typed is kept.
	ErrWoken = term.ErrWoken
	// ErrQuit means that the player has nothing more to do here.
	ErrQuit = term.ErrQuit
	// ErrLineTooLong drops one line, and the session goes on.
	ErrLineTooLong = term.ErrLineTooLong
)

// Face is one way to show a session and to read its player. Wake may be called
// from any goroutine; the rest belongs to the session's own. A failed write is
// permanent, and ends the session at its next read.
//
// A State is valid only during the call that it is given to.
type Face interface {
	Writer
	// Open begins a dialogue. Before it, the face only prints a command's answer.
	Open(Options)
	// Show sends what was put, and the state. ReadLine does so before it waits.
	Show(*State) error
	// ReadLine returns the next answer or command.
	ReadLine(context.Context, *State) (string, error)
	// Wake makes the current or the next ReadLine return ErrWoken. It never blocks.
	Wake()
	// Restyle changes how the face looks, or returns why it cannot.
	Restyle(Style) error
	// Blank reports, once, that the face has lost what it showed and must be told again.
	Blank() bool
	// Graphical reports whether the face draws the state, and does not just print entries.
	Graphical() bool
	// Close ends the dialogue and gives a terminal back. Last words may follow it.
	Close()
}

// Writer takes a session's output.
type Writer interface {
	// Put queues an entry. An error says that no more of a report is wanted.
	Put(Entry) error
}

// Options is what a face needs of its session.
type Options struct {
	// Plain is the player's wish for plain mode.
	Plain bool
	// Heard is to be called whenever the player sends anything.
	Heard func()
	// Complete returns the lines that the beginning of a command could be meant as.
	Complete func(line string) []string
}

// Style is something about its looks that a player can ask of a face.
type Style uint8

// The styles. The first two exclude each other, and so do the last two.
const (
	PlainStyle Style = iota + 1
	ScreenStyle
	UTF8Style
	CP949Style
)

// NewsKeeper is a Face on which news stays in view.
type NewsKeeper interface {
	// Withdraw takes down the news and the chat so far that hold a name.
	Withdraw(name string)
}
