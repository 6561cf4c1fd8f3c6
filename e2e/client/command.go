package client

import (
	"encoding/json"
	"io"
	"strings"
)

// Outcome is how an ssh command went.
type Outcome struct {
	Stdout, Stderr string
	Status         int
}

// Run gives an ssh command, or a whole script as input, and waits for the end.
func (d Dial) Run(t T, command, input string) Outcome {
	t.Helper()
	d.Command = command
	c := d.Open(t)
	defer c.Conn.Close()
	_, _ = io.WriteString(c.Wire, input) // the session may end before its input
	_ = c.EndInput()
	status := c.Wait()
	return Outcome{c.Output(), c.Stderr.String(), status}
}

// Ask gives an ssh command with --json and decodes the answer, which must have no other fields than V.
func Ask[V any](t T, d Dial, command string) V {
	t.Helper()
	outcome := d.Run(t, command+" --json", "")
	if outcome.Status != 0 || strings.Count(outcome.Stdout, "\n") != 1 {
		t.Fatalf("%s: %+v", command, outcome)
	}
	return Decode[V](t, outcome.Stdout)
}

// Decode is the second half of Ask.
func Decode[V any](t T, line string) (value V) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %s", err, line)
	}
	return value
}
