package export

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// A standalone is a program as it can be built in a folder of its own.
type standalone struct {
	problem.Program
	// files maps names in that folder to the paths of the originals.
	files map[string]string
}

// standalone gathers a program and the shared files that it uses. If it needs a file
// that no include path leads to, as a Go module does, it returns that file's name.
func (s *source) standalone(p problem.Program) (_ standalone, lacking string) {
	home := p.Path
	alone := standalone{p, map[string]string{}}
	if !fsys.IsDir(home) {
		home = filepath.Dir(home)
	}
	roots := append([]string{home}, p.Include...)
	shared := map[string]string{}
	// elsewhere holds code that the environment leads to, as PYTHONPATH does.
	var elsewhere []string
	for _, path := range slices.Concat(p.Sources, s.inputsOf(p)) {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		i := slices.IndexFunc(roots, func(root string) bool { return fsys.Within(root, path) })
		if i < 0 && slices.Contains(p.Language.Extensions, filepath.Ext(path)) {
			elsewhere = append(elsewhere, path)
			continue
		} else if i < 0 {
			return alone, filepath.Base(path)
		}
		name, _ := filepath.Rel(roots[i], path)
		if fsys.Within(p.Path, path) {
			alone.files[name] = path
		} else if shared[name] == "" {
			shared[name] = path
		}
	}
	// An interpreted program could import any code near it, but must name what it does.
	for unread := slices.Collect(maps.Values(alone.files)); len(unread) > 0; unread = unread[1:] {
		code, _ := os.ReadFile(unread[0])
		words := text.Names(string(code))
		for _, path := range elsewhere {
			if words[filepath.Base(filepath.Dir(path))] || words[fsys.Stem(path)] {
				return alone, filepath.Base(path)
			}
		}
		for name, path := range shared {
			top, _, _ := strings.Cut(name, "/")
			if alone.files[name] == "" && (words[fsys.Stem(top)] || words[fsys.Stem(name)]) {
				alone.files[name], unread = path, append(unread, path)
			}
		}
	}
	return alone, ""
}

func (a standalone) names() []string { return slices.Sorted(maps.Keys(a.files)) }

// sources names those of the files that are given to the compiler or the interpreter.
func (a standalone) sources() []string {
	return slices.DeleteFunc(a.names(), func(name string) bool { return !slices.Contains(a.Sources, a.files[name]) })
}

func (a standalone) addTo(out *pack, dir string) {
	for _, name := range a.names() {
		out.addCopy(filepath.Join(dir, name), a.files[name])
	}
}
