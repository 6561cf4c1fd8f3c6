//go:build !unix

package backup

// adoptOwner does nothing here, because new files inherit their directory's permissions.
func adoptOwner(string) error { return nil }
