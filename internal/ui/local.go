package ui

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"

	"github.com/muesli/termenv"
	xterm "golang.org/x/term"

	"glassbridge/game"
	"glassbridge/internal/app"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/ui/term"
)

// LocalGame describes a game on the process's own terminal or pipes.
type LocalGame struct {
	In        io.Reader
	Out       io.Writer
	Log       *slog.Logger // for a panic
	Lang      i18n.Lang
	Screen    bool
	Generator game.BridgeNumberGenerator
}

// Play runs a session and returns its exit status. The end of ctx counts as
// quitting. A read of In cannot be interrupted, so one may outlast Play.
func (o LocalGame) Play(ctx context.Context) (int, error) {
	service, err := app.New(app.Config{Clock: clock.System{}, Log: slog.New(errorsOnly{o.Log.Handler()}), Metrics: metrics.New(), Generator: o.Generator, Lang: o.Lang})
	if err != nil {
		return 0, err
	}
	session, quit := context.WithCancelCause(context.WithoutCancel(ctx))
	defer quit(nil)
	defer context.AfterFunc(ctx, func() { quit(app.ErrQuit) })()

	input := o.In
	if terminalOf(o.In) != nil {
		input = io.MultiReader(o.In, strings.NewReader("\x04")) // a terminal's end of input is Ctrl+D
		defer func() {
			if ctx.Err() != nil {
				_, _ = io.WriteString(o.Out, "\n") // after the terminal's own ^C
			}
		}()
	}
	terminal := &Terminal{Conn: term.NewConn(input, o.Out, term.Terminal{}), Clock: clock.System{}}
	switch in, out := terminalOf(o.In), terminalOf(o.Out); {
	case in != nil && out != nil:
		restore, _ := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(out)) // an old Windows console has no such mode
		if restore != nil {
			defer restore() //nolint:errcheck // the process is about to end
		}
		terminal.SetRaw = rawSwitch(in)
		follow(session, terminal.Conn, out)
	case o.Screen:
		return 0, errors.New("--screen needs a terminal")
	}
	go terminal.Conn.Pump(session)
	return service.Serve(session, app.Client{Protocol: "console", LineMode: !o.Screen, Hangup: func() {}}, terminal), nil
}

// errorsOnly keeps arrivals and departures off the player's terminal.
type errorsOnly struct{ slog.Handler }

func (errorsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelError }

// terminalOf returns the file behind a reader or a writer if it is a terminal, and otherwise nil.
func terminalOf(stream any) *os.File {
	if file, ok := stream.(*os.File); ok && xterm.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

func rawSwitch(in *os.File) func(bool) {
	var cooked *xterm.State
	return func(raw bool) {
		switch {
		case raw && cooked == nil:
			cooked, _ = xterm.MakeRaw(int(in.Fd())) // lines can still be typed without it
		case !raw && cooked != nil:
			_ = xterm.Restore(int(in.Fd()), cooked) // the terminal has gone
			cooked = nil
		}
	}
}

// follow keeps conn's terminal at the size of out until ctx ends.
func follow(ctx context.Context, conn *term.Conn, out *os.File) {
	described := term.Describe(os.Getenv("TERM"), os.Environ())
	measure := func() {
		width, height, _ := xterm.GetSize(int(out.Fd())) // zero means "not known"
		conn.SetTerminal(described.Resized(width, height))
	}
	measure()
	if resizeSignal == nil {
		conn.OnInput = measure
		return
	}
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, resizeSignal)
	go func() {
		defer signal.Stop(resized)
		for {
			select {
			case <-resized:
				measure()
			case <-ctx.Done():
				return
			}
		}
	}()
}
