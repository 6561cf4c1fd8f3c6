package session_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"
)

// The console game's specification sets a style for the rules and the two views.
func TestSpecificationStyle(t *testing.T) {
	paths, err := filepath.Glob("../game/*.go")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no source in ../game: %v", err)
	}
	files := token.NewFileSet()
	for _, path := range append(paths, "input.go", "output.go") {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			at := files.Position(node.Pos())
			switch node := node.(type) {
			case *ast.IfStmt:
				if node.Else != nil {
					t.Errorf("%v: else", at)
				}
			case *ast.FuncType:
				if node.Params.NumFields() > 3 {
					t.Errorf("%v: more than 3 parameters", at)
				}
			case *ast.FuncDecl, *ast.FuncLit:
				if files.Position(node.End()).Line-at.Line >= 10 {
					t.Errorf("%v: more than 10 lines", at)
				}
			}
		}
	}
}
