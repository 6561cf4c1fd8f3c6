// Package noquery keeps Bubble Tea from querying the process's own terminal as it
// loads, which stalls for five seconds on one that never answers and swallows
// what is typed meanwhile.
//
// Go initialises a package as soon as its imports are ready, in the order of
// their paths. This one needs only os, so it runs long before Bubble Tea.
package noquery

import "os"

var term, wasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") } // the name is valid

// Restore puts TERM back. Call it from the init of a package that imports Bubble Tea.
func Restore() {
	if wasSet {
		_ = os.Setenv("TERM", term)
		return
	}
	_ = os.Unsetenv("TERM")
}
