package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
)

const variablePrefix = "GLASSBRIDGE_"

// maxTypos is how far a variable's name may be from a flag's to get a warning.
const maxTypos = 2

func readEnvironment() map[string]string {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	return env
}

// variableOf returns the name of the environment variable that sets a flag.
func variableOf(flagName string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(flagName, "-", "_"))
}

// parseEnvironment sets the flags that the arguments did not, and returns the first error.
func (p process) parseEnvironment(flags *flag.FlagSet) (err error) {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	flags.VisitAll(func(f *flag.Flag) {
		variable := variableOf(f.Name)
		value := p.env[variable]
		if value == "" || given[f.Name] || err != nil {
			return
		}
		if cause := f.Value.Set(value); cause != nil {
			err = usageError{fmt.Errorf("invalid value %q for %s: %w", value, variable, cause)}
		}
	})
	return err
}

// misspelledVariables maps each variable that nearly names a flag of serve to
// that flag. Others are ignored: Kubernetes, for one, sets GLASSBRIDGE_PORT.
func (p process) misspelledVariables() map[string]string {
	flags, _ := p.serveFlags()
	squeeze := strings.NewReplacer("_", "", "-", "").Replace
	meant := map[string]string{}
	for variable := range p.env {
		name, ours := strings.CutPrefix(strings.ToUpper(variable), variablePrefix)
		if !ours {
			continue
		}
		name = squeeze(strings.ToLower(name))
		best := min(maxTypos, (len(name)+1)/3) + 1 // two edits turn any short name into another
		flags.VisitAll(func(f *flag.Flag) {
			distance := editDistance(name, squeeze(f.Name))
			if strings.HasPrefix(name, squeeze(f.Name)) { // as in DATA_DIR
				distance = min(distance, maxTypos)
			}
			if distance < best {
				best = distance
				meant[variable] = f.Name
			}
		})
		if variableOf(meant[variable]) == variable {
			delete(meant, variable)
		}
	}
	return meant
}

// editDistance is the Levenshtein distance between two ASCII strings.
func editDistance(a, b string) int {
	previous := make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := range len(a) {
		current := []int{i + 1}
		for j := range len(b) {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			current = append(current, min(replace, previous[j+1]+1, current[j]+1))
		}
		previous = current
	}
	return previous[len(b)]
}
