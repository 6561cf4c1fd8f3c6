package play

import "glassbridge/internal/names"

// admissibleName returns a typed name for a seat, in the form in which it is shown.
func admissibleName(_ *Session, typed string) (string, error) { return names.Parse(typed) }
