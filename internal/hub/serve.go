package hub

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"glassbridge/internal/names"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/session"
)

// grace is how long a session that must end has for its last words.
const grace = 2 * time.Second

// Exit statuses.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// errOver ends a session that has done what it came for.
var errOver = errors.New("finished")

// errMisused marks an error about an argument as a wrong use of the command.
var errMisused = errors.New("wrong arguments")

// commandFailed is the error of the command that a session was opened with.
type commandFailed struct{ error }

func (c commandFailed) Unwrap() error { return c.error }

// Serve runs one session and returns its exit status. The session ends when ctx
// does, and if the cause is from the catalogue, the player is told.
//
// The functions between here and a prompt keep their frames small. A session
// waits in them, and below 3 KiB its stack shrinks from 16 KiB to 8.
func (h *Hub) Serve(ctx context.Context, client *Client) (status int) {
	v := h.newVisit(ctx, client)
	defer v.end(nil)
	done := make(chan struct{})
	defer close(done)
	defer context.AfterFunc(v.ctx, func() {
		select {
		case <-done:
		case <-time.After(grace):
			client.Hangup()
		}
	})()
	if err := h.arrive(v); err != nil {
		return v.farewell(commandFailed{err})
	}
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			h.panicked(cause)
			err = text.Internal
		}
		defer h.depart(v)
		status = v.farewell(err)
		h.Log.Info("left", "session", v.id, "status", status, "reason", reason(err),
			"seconds", float64(h.Clock.Now().Sub(v.began).Milliseconds())/1000)
	}()
	if err = v.start(); err == nil {
		err = v.loop()
	}
	return status
}

func (h *Hub) newVisit(ctx context.Context, client *Client) *visit {
	v := &visit{hub: h, Client: client, began: h.Clock.Now()}
	v.ctx, v.end = context.WithCancelCause(ctx)
	v.out = session.NewOutputView(v)
	v.dialogue = session.NewDialogue(session.NewInputView(&term.LineSource{Next: v.readLine}), v.out)
	v.editor.Complete = v.complete
	v.Conn.OnAnswered = h.Metrics.Answered
	v.setMode(lineMode)
	return v
}

// reason is for the log, which never holds what a player typed.
func reason(err error) string {
	if _, ok := errors.AsType[commandFailed](err); ok {
		return "the command failed"
	}
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return "disconnected"
	}
	return err.Error()
}

// identify looks the player up and picks the language. With a failing store, they still play.
func (h *Hub) identify(v *visit) (player store.Player) {
	if v.Key != "" {
		var err error
		player, err = h.Store.Player(v.Key)
		_ = h.stored(err)
	}
	lang, chosen := text.ParseLang(v.User)
	if !chosen {
		lang = cmp.Or(player.Lang, h.Lang)
	}
	v.setLanguage(lang)
	v.wantsPlain, v.known = player.Plain || strings.EqualFold(v.User, "plain"), player.Stored
	return player
}

func (h *Hub) arrive(v *visit) error {
	if err := h.register(v, h.identify(v).Name); err != nil {
		return err
	}
	h.Log.Info("arrived", "session", v.id, "protocol", v.Protocol, "address", v.Address.String(), "key", v.Key)
	return nil
}

func (h *Hub) register(v *visit, name string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.draining.Load() {
		return text.Stopped
	}
	if err := h.Banned(v.Key, v.Address.Addr()); err != nil {
		return err
	}
	h.lastID++
	v.id, h.visits[h.lastID] = h.lastID, v
	h.Metrics.Arrived(v.Protocol)
	if v.Key == "" {
		v.account = &account{ledger: &memoryLedger{}}
		h.nameGuest(v.account, "")
		return nil
	}
	if h.accounts[v.Key] == nil {
		h.accounts[v.Key] = &account{ledger: storedLedger{h.Store, v.Key}}
		h.accounts[v.Key].setName(name)
	}
	v.account = h.accounts[v.Key]
	v.account.visits++
	return nil
}

func (h *Hub) depart(v *visit) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.visits, v.id)
	h.Metrics.Left(v.Protocol)
	if v.Key == "" {
		delete(h.guests, names.Key(v.account.name()))
	} else if v.account.visits--; v.account.visits == 0 {
		delete(h.accounts, v.Key)
	}
	if h.draining.Load() && len(h.visits) == 0 {
		close(h.empty)
	}
}

// start does what the client came for, up to the first prompt. A command that
// only reports ends the session here.
func (v *visit) start() error {
	var opening *call
	if line := strings.TrimPrefix(strings.TrimSpace(v.Command), "/"); line != "" {
		c, err := v.parse(line)
		if err == nil && !c.plays {
			err = cmp.Or(v.execute(c), errOver)
		}
		switch {
		case errors.Is(err, errOver), errors.Is(err, term.ErrQuit):
			return errOver
		case err != nil:
			return commandFailed{err}
		}
		opening = &c
	}
	if !v.LineMode {
		v.chooseMode()
	}
	if err := v.open(opening); err != nil {
		return commandFailed{err}
	}
	if v.activity == nil {
		v.enter(&solo{visit: v})
		if v.known && v.mode != lineMode {
			v.mentionUnfinished()
		}
	}
	v.idle.start(v)
	return nil
}

func (v *visit) open(opening *call) error {
	if opening != nil {
		if err := v.execute(*opening); err != nil {
			return err
		}
	}
	if _, _, isCode := room.SplitCode(v.User); isCode && v.activity == nil {
		return v.enterRoom(v.User, "", false)
	}
	return nil
}

// farewell gives the terminal back, says why the session ends, and returns its status.
func (v *visit) farewell(err error) int {
	v.idle.stop()
	v.countPlaying(false)
	unfinished, onScreen := v.activity != nil && v.activity.busy(), v.mode == screenMode
	if v.activity != nil {
		v.activity.leave(true)
	}
	v.setMode(lineMode)
	if onScreen && v.closing != nil {
		v.printClosing(true)
	}
	status := v.explain(err, unfinished)
	_ = v.Conn.Flush() // nobody is left to tell
	return status
}

func (v *visit) explain(err error, unfinished bool) int {
	words, forPlayer := text.Describe(err, v.lang)
	_, opening := errors.AsType[commandFailed](err)
	switch {
	case errors.Is(err, errOver), errors.Is(err, term.ErrQuit), errors.Is(err, io.EOF) && !unfinished:
		return exitOK
	case errors.Is(err, io.EOF):
		v.fail(text.InputEnded)
	case !forPlayer: // the connection is gone
	case opening && v.Stderr != nil:
		v.Stderr.CRLF = v.Conn.CRLF
		_ = session.NewOutputView(v.Stderr).PrintError(errors.New(words))
		_ = v.Stderr.Flush()
	case errors.Is(err, text.Stopped) && !unfinished:
		v.news(words)
		return exitOK
	case errors.Is(err, context.Cause(v.ctx)) && !errors.Is(err, text.InputFlood), errors.Is(err, text.Idle):
		v.news(words)
	default:
		v.fail(err)
	}
	if errors.Is(err, errMisused) || errors.Is(err, text.Usage) || errors.Is(err, text.UnknownCommand) {
		return exitUsage
	}
	return exitFailed
}
