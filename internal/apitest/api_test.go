// Package apitest holds the public packages to the API that has been released.
package apitest

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	// The test's result is cached until one of these changes.
	_ "glassbridge/game"
	_ "glassbridge/keys"
	_ "glassbridge/server"
	_ "glassbridge/session"
)

const listing = "testdata/released.txt"

var publicPackages = []string{"glassbridge/game", "glassbridge/keys", "glassbridge/server", "glassbridge/session"}

var release = flag.Bool("release", false, "add today's API to "+listing)

// Each line of the listing is one promise. More may be exported, but no line may go or change.
func TestTheReleasedAPIStillHolds(t *testing.T) {
	released, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	var current []string
	for _, path := range publicPackages {
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", openExportData).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		current = append(current, describePackage(pkg)...)
	}
	for line := range strings.Lines(string(released)) {
		if promise := strings.TrimSpace(line); !slices.Contains(current, promise) {
			t.Errorf("removed or changed: %s", promise)
		}
	}
	if *release && !t.Failed() {
		if err := os.WriteFile(listing, []byte(strings.Join(current, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// openExportData opens what the compiler has recorded of a package's types.
func openExportData(path string) (io.ReadCloser, error) {
	list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
	list.Stderr = os.Stderr
	file, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w", path, err)
	}
	return os.Open(strings.TrimSpace(string(file)))
}

func describePackage(pkg *types.Package) (lines []string) {
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		fullName := pkg.Name() + "." + name
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("const %s %s = %s", fullName, spell(object.Type()), object.Val().ExactString()))
		case *types.Var:
			lines = append(lines, fmt.Sprintf("var %s %s", fullName, spell(object.Type())))
		case *types.Func:
			lines = append(lines, "func "+fullName+spellSignature(object))
		case *types.TypeName:
			lines = append(lines, describeType(fullName, object.Type())...)
		}
	}
	return lines
}

func describeType(name string, typ types.Type) (lines []string) {
	switch underlying := typ.Underlying().(type) {
	case *types.Interface:
		// One line has all its methods, since a further one would break those who implement it.
		var methods []string
		for method := range underlying.Methods() {
			methods = append(methods, method.Name()+spellSignature(method))
		}
		return []string{fmt.Sprintf("type %s interface { %s }", name, strings.Join(methods, "; "))}
	case *types.Struct:
		lines = append(lines, "type "+name+" struct")
		if types.Comparable(typ) && slices.ContainsFunc(slices.Collect(underlying.Fields()), (*types.Var).Exported) {
			lines = append(lines, "type "+name+" can be compared with ==")
		}
		for field := range underlying.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), spell(field.Type())))
			}
		}
	default:
		lines = append(lines, "type "+name+" "+spell(underlying))
	}
	lines = append(lines, describeMethods(name, typ)...)
	return append(lines, describeMethods("*"+name, types.NewPointer(typ))...)
}

func describeMethods(receiver string, typ types.Type) (lines []string) {
	for selection := range types.NewMethodSet(typ).Methods() {
		if method := selection.Obj().(*types.Func); method.Exported() {
			lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, method.Name(), spellSignature(method)))
		}
	}
	return lines
}

func spell(typ types.Type) string { return types.TypeString(typ, (*types.Package).Name) }

// spellSignature leaves out the names of parameters and results, which no caller depends on.
func spellSignature(function *types.Func) string {
	withoutNames := func(named *types.Tuple) *types.Tuple {
		var unnamed []*types.Var
		for variable := range named.Variables() {
			unnamed = append(unnamed, types.NewParam(token.NoPos, nil, "", variable.Type()))
		}
		return types.NewTuple(unnamed...)
	}
	named := function.Signature()
	unnamed := types.NewSignatureType(nil, nil, nil, withoutNames(named.Params()), withoutNames(named.Results()), named.Variadic())
	return strings.TrimPrefix(spell(unnamed), "func")
}
