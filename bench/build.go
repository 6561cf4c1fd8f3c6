//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// program is a server's binary.
type program struct {
	kind      serverKind
	path      string
	scratch   string // a directory for its data
	servesWeb bool
	profiled  bool // it was built with the file in profiling/
}

// build makes the servers in dir, or takes them from the flags.
func (o options) build(dir string) (map[serverKind]*program, error) {
	programs := map[serverKind]*program{
		floor:       {path: filepath.Join(dir, "floor"), servesWeb: true},
		stock:       {path: filepath.Join(dir, "stock")},
		glassbridge: {path: filepath.Join(dir, "glassbridge"), profiled: o.profiles != ""},
	}
	args := []string{"./bench/floor"}
	if o.stock {
		args = append(args, "./bench/stock")
	}
	if o.server == "" {
		args = append(args, "./cmd/glassbridge")
	} else {
		programs[glassbridge].path = o.server
	}
	if o.baseline != "" {
		programs[baseline] = &program{path: o.baseline}
	}
	if o.profiles != "" {
		overlay, err := writeOverlay(dir)
		if err != nil {
			return nil, err
		}
		args = append([]string{"-overlay", overlay, "-tags", "profiling"}, args...)
	}
	compiler := exec.Command("go", append([]string{"build", "-o", dir + "/"}, args...)...)
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0")
	compiler.Stderr = os.Stderr
	if err := compiler.Run(); err != nil {
		return nil, fmt.Errorf("the servers did not build; run this from the module's root: %w", err)
	}
	for kind, p := range programs {
		p.kind = kind
		p.scratch = dir
		if p.isGlassbridge() {
			help, err := exec.Command(p.path, "help").Output()
			if err != nil {
				return nil, fmt.Errorf("%s does not run: %w", p.path, err)
			}
			p.servesWeb = strings.Contains(string(help), "--web ")
		}
	}
	return programs, nil
}

func (p *program) isGlassbridge() bool { return p.kind == glassbridge || p.kind == baseline }

// writeOverlay tells the compiler to add one file to Glassbridge's main package.
func writeOverlay(dir string) (path string, err error) {
	overlay, err := json.Marshal(struct{ Replace map[string]string }{
		Replace: map[string]string{"cmd/glassbridge/profiling.go": "bench/profiling/profiling.go"},
	})
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o600)
}
