// Package layouttest holds the shape that docs/architecture.md describes.
package layouttest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module = "glassbridge/"
	root   = "../.."
	// maxMethods is as many as a reader can keep in mind of one type.
	maxMethods = 40
)

// layers lists the product's packages. One may import only from the layers below its own.
var layers = [][]string{
	{"cmd/glassbridge"},
	{"server", "internal/console", "internal/backup"},
	{"internal/play", "internal/face/terminal", "internal/face/web"},
	{"internal/admin", "internal/records", "internal/face/line", "internal/face/screen"},
	{"internal/presence", "internal/moderation"},
	{"internal/player", "internal/room", "internal/command", "session", "internal/telnet"},
	{"internal/store", "internal/view", "keys"},
	{"internal/run", "internal/answer", "internal/names", "internal/term", "internal/limit", "internal/commit"},
	{
		"game", "internal/text", "internal/identity", "internal/clock", "internal/metrics", "internal/qr",
		"internal/textfile", "internal/durable", "internal/face/screen/noquery",
	},
}

// apart lists what must not import what, although the layers would allow it.
var apart = map[string][]string{
	"internal/play":    {"internal/face/"},
	"internal/admin":   {"internal/face/"},
	"internal/records": {"internal/face/"},
	"internal/face/":   {"internal/play", "internal/room", "internal/store"},
	"internal/command": {"internal/store", "internal/room", "internal/player"},
}

// homes names the one package that may import each large library.
var homes = map[string]string{
	"github.com/charmbracelet/wish":      "server",
	"github.com/charmbracelet/ssh":       "server",
	"github.com/charmbracelet/bubbletea": "internal/face/screen",
	"github.com/charmbracelet/lipgloss":  "internal/face/screen",
	"github.com/coder/websocket":         "internal/face/web",
	"github.com/xuri/excelize/v2":        "internal/records",
	"modernc.org/sqlite":                 "internal/store",
}

type source struct {
	*ast.File
	pkg string
}

var positions = token.NewFileSet()

// product parses the files that the binary is made of.
func product(t *testing.T) (files []source) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		name := entry.Name()
		tooling := slices.Contains([]string{"bench", "scripts", "node_modules", "testdata"}, name) || strings.HasSuffix(name, "test")
		if entry.IsDir() && (tooling || name[0] == '.') {
			return filepath.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		files = append(files, source{file, strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), root+"/")})
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files were read: %v", len(files), err)
	}
	return files
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) })
}

func keptApart(pkg, imported string) bool {
	for from, others := range apart {
		if strings.HasPrefix(pkg, from) && slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(imported+"/", strings.TrimSuffix(other, "/")+"/") }) {
			return true
		}
	}
	return false
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	for _, file := range product(t) {
		if layerOf(file.pkg) < 0 {
			t.Errorf("%s is in no layer", file.pkg)
		}
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			imported, own := strings.CutPrefix(path, module)
			home, large := homes[path]
			if own && (layerOf(imported) <= layerOf(file.pkg) || keptApart(file.pkg, imported)) || large && home != file.pkg {
				t.Errorf("%s must not import %s", positions.Position(spec.Pos()), path)
			}
		}
	}
}

func TestNoTypeHasTooManyMethods(t *testing.T) {
	t.Parallel()
	methods := map[string]int{}
	for _, file := range product(t) {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
				methods[file.pkg+"."+receiverName(function)]++
			}
		}
	}
	for name, count := range methods {
		if count > maxMethods {
			t.Errorf("%s has %d methods", name, count)
		}
	}
}

func receiverName(method *ast.FuncDecl) (name string) {
	ast.Inspect(method.Recv.List[0].Type, func(node ast.Node) bool {
		if identifier, ok := node.(*ast.Ident); ok && name == "" {
			name = identifier.Name
		}
		return name == ""
	})
	return name
}

// An if or a switch may declare what it tests. Anything else there is a step hidden in another's line.
func TestNoConditionHidesAStep(t *testing.T) {
	t.Parallel()
	for _, file := range product(t) {
		ast.Inspect(file.File, func(node ast.Node) bool {
			var first ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				first = statement.Init
			case *ast.SwitchStmt:
				first = statement.Init
			}
			if assignment, ok := first.(*ast.AssignStmt); first != nil && (!ok || assignment.Tok != token.DEFINE) {
				t.Errorf("%s: give this step a line of its own", positions.Position(first.Pos()))
			}
			return true
		})
	}
}
