//go:build !unix

package backup

// adoptOwner has nothing to do where a new file takes its rights from its directory.
func adoptOwner(string) error { return nil }
