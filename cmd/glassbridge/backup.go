package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"glassbridge/internal/store/backup"
)

func (p process) backup(args []string) error {
	flags := newFlags()
	full := flags.Bool("full", false, "")
	dir, file, err := p.parseDataAndFile(flags, args)
	switch {
	case err != nil:
		return err
	case file != "-":
		err = backup.Create(file, dir, *full)
	case isTerminal(p.stdout):
		return usageError{errors.New("standard output is a terminal; redirect the backup to a file or a pipe")}
	default:
		signal.Ignore(syscall.SIGPIPE) // so that the scratch copy is removed if the reader goes away
		err = backup.Write(p.stdout, dir, *full)
	}
	if err == nil && !*full {
		fmt.Fprintln(p.stderr, "glassbridge: this backup leaves out the host keys; backup --full includes them")
	}
	return err
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p process) restore(args []string) error {
	flags := newFlags()
	force := flags.Bool("force", false, "")
	dir, file, err := p.parseDataAndFile(flags, args)
	if err != nil {
		return err
	}
	withKeys, err := backup.Restore(dir, file, *force)
	switch {
	case err != nil:
		return err
	case withKeys:
		_, err = fmt.Fprintf(p.stdout, "Restored the database and the host keys to %s.\n", dir)
	default:
		_, err = fmt.Fprintf(p.stdout, "Restored the database to %s. This backup has no host keys.\n", dir)
	}
	return err
}

// parseDataAndFile takes only --data from the environment, so that a stray
// variable cannot stand for --force.
func (p process) parseDataAndFile(flags *flag.FlagSet, args []string) (dir, file string, err error) {
	p.env = maps.Clone(p.env)
	delete(p.env, variableOf("force"))
	delete(p.env, variableOf("full"))
	p.defineData(flags, &dir)
	operands, err := p.parse(flags, args, "FILE")
	switch {
	case err != nil:
		return "", "", err
	case dir == "":
		return "", "", errNoData
	}
	return dir, operands[0], nil
}
