// Command crosscheck type-checks the program for other systems, given as
// darwin/arm64 and the like. A build for each would take a minute, nearly all
// of it for SQLite; this reads only the declarations of libraries.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("name the systems to check, such as darwin/arm64")
	}
	for _, target := range os.Args[1:] {
		if err := check(target); err != nil {
			log.Fatalf("%s: %v", target, err) //nolint:gosec // it is the caller's own argument
		}
	}
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath string
	Dir        string
	GoFiles    []string
	ImportMap  map[string]string
	Module     struct{ Main bool }
}

// checked has the packages so far, by their import paths.
type checked map[string]*types.Package

func (c checked) Import(path string) (*types.Package, error) {
	if known := c[path]; known != nil {
		return known, nil
	}
	return nil, fmt.Errorf("%s was not listed", path)
}

func check(target string) error {
	system, architecture, _ := strings.Cut(target, "/")
	list := exec.Command("go", "list", "-deps", "-json", "./cmd/glassbridge")
	list.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "CGO_ENABLED=0")
	list.Stderr = os.Stderr
	output, err := list.Output()
	if err != nil {
		return err
	}
	done := checked{"unsafe": types.Unsafe}
	positions := token.NewFileSet()
	// Each package is listed after all that it imports.
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var next listed
		if err := decoder.Decode(&next); err != nil {
			return err
		}
		if err := done.add(next, positions, types.SizesFor("gc", architecture)); err != nil {
			return err
		}
	}
	return nil
}

func (c checked) add(pkg listed, positions *token.FileSet, sizes types.Sizes) (err error) {
	if c[pkg.ImportPath] != nil {
		return nil
	}
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	// The standard library has its own copies of some modules, under other paths.
	imports := maps.Clone(c)
	for written, actual := range pkg.ImportMap {
		imports[written] = c[actual]
	}
	config := types.Config{Importer: imports, Sizes: sizes, IgnoreFuncBodies: !pkg.Module.Main}
	c[pkg.ImportPath], err = config.Check(pkg.ImportPath, positions, files, nil)
	return err
}
