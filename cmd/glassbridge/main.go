// Command glassbridge serves the bridge crossing game over SSH, over telnet and to
// browsers, or plays it locally.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	_ "time/tzdata" // a static binary may find no zone files

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui"
)

// version is set by the linker in a release.
var version string

const synopsis = `Glassbridge is the bridge crossing game, for SSH, telnet and browsers.

  glassbridge [serve] [flags]                run a server
  glassbridge play [--lang CODE] [--screen]  play here, with no server
  glassbridge backup [--data DIR] [--full] FILE
                                             copy the database, even while it is served; --full
                                             adds host keys and certificates; FILE - is stdout
  glassbridge restore [--data DIR] [--force] FILE
                                             put either back; --force replaces a database
  glassbridge version
  glassbridge help

Flags of serve. Each can also be set as GLASSBRIDGE_<FLAG>; the flag wins.

`

// process is the program's input, output and environment.
type process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	env            map[string]string
}

// usageError exits with 2, and any other error with 1.
type usageError struct{ error }

// exitStatus is a failure that has been explained already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() { os.Exit(process{os.Stdin, os.Stdout, os.Stderr, readEnvironment()}.run(os.Args[1:])) }

func (p process) run(args []string) int {
	err := p.dispatch(args)
	if errors.Is(err, flag.ErrHelp) {
		err = p.help()
	}
	if status, explained := errors.AsType[exitStatus](err); explained || err == nil {
		return int(status)
	}
	fmt.Fprintln(p.stderr, "glassbridge:", strings.ReplaceAll(err.Error(), "\n", "; "))
	if _, usage := errors.AsType[usageError](err); usage {
		return 2
	}
	return 1
}

func (p process) dispatch(args []string) error {
	command := "serve"
	if len(args) > 0 && (!strings.HasPrefix(args[0], "-") || args[0] == "--version") {
		command = args[0]
		args = args[1:]
	}
	switch command {
	case "serve":
		return p.serve(args)
	case "play":
		return p.play(args)
	case "backup":
		return p.backup(args)
	case "restore":
		return p.restore(args)
	case "version", "--version":
		_, err := fmt.Fprintln(p.stdout, "glassbridge", currentVersion())
		return err
	case "help":
		return flag.ErrHelp
	}
	return usageError{fmt.Errorf("unknown command %q; see glassbridge help", command)}
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}

func (p process) help() error {
	var out strings.Builder
	out.WriteString(synopsis)
	flags, _ := p.serveFlags()
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" {
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(&out, "  --%s %s\n        %s\n", f.Name, value, usage)
	})
	_, err := io.WriteString(p.stdout, out.String())
	return err
}

func (p process) play(args []string) error {
	flags := newFlags()
	local := ui.LocalGame{
		In: p.stdin, Out: p.stdout, Log: slog.New(slog.NewTextHandler(p.stderr, nil)), Generator: game.BridgeRandomNumberGenerator{},
	}
	define(flags, &local.Lang, "lang", string(i18n.Korean), parseLang, "")
	flags.BoolVar(&local.Screen, "screen", false, "")
	if _, err := p.parse(flags, args); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	status, err := local.Play(ctx)
	return cmp.Or[error](err, exitStatus(status))
}
