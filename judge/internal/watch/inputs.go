package watch

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// This file says which files a round of `judge run` depends on.

// CouldMatter reports whether a file that no round has read yet could be a new
// case, a setting, or a header or a module that was missing.
func CouldMatter(path string) bool {
	_, role := tree.Classify(path)
	isCase := role != tree.None && filepath.Base(path) != "a.out"
	return isCase || tree.IsYAML(path) || fsys.IsDir(path) ||
		slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".inc", ".prob", ".py", ".js", ".mjs", ".cjs"}, filepath.Ext(path))
}

// AddArguments watches what is known before anything is loaded: the targets, and
// the files that flags name. All are relative to dir.
func (w *Watcher) AddArguments(dir string, targets []string, flagFiles ...string) {
	w.Add(filepath.Join(dir, "judge.yaml"))
	if config := load.ConfigDir(); config != "" {
		w.Add(filepath.Join(config, "judge.yaml"))
	}
	for _, name := range slices.Concat(flagFiles, targets) {
		if name != "" {
			w.AddShallow(fsys.Resolve(dir, name))
		}
	}
	for _, name := range targets {
		// A bare file's new cases appear beside it.
		if path := fsys.Resolve(dir, name); fsys.IsFile(path) {
			w.AddShallow(filepath.Dir(path))
		}
	}
}

// AddWorkspace watches the problems that are named, loadable or not, or else all
// that there are or will be.
func (w *Watcher) AddWorkspace(workspace *load.Workspace, targets []string) {
	w.Add(workspace.ConfigFiles...)
	var ids []string
	for _, target := range targets {
		if id, _, _ := strings.Cut(target, "/"); tree.IsName(id) {
			ids = append(ids, id)
		}
	}
	if len(targets) == 0 {
		w.AddShallow(workspace.Dir)
		ids = []string{""}
	}
	if workspace.Root == "" {
		return
	}
	for _, id := range ids {
		for _, part := range []string{"problems", "cases", "solutions"} {
			w.Add(filepath.Join(workspace.Root, part, id))
		}
	}
}

// AddProblems watches what problems were loaded from, and their programs.
func (w *Watcher) AddProblems(dir string, problems []*problem.Problem) {
	var paths []string
	for _, p := range problems {
		paths = append(paths, p.LoadedFrom...)
		for _, program := range p.Programs() {
			paths = append(paths, program.Path)
		}
		w.AddPlaces(dir, p.Err)
	}
	w.Add(paths...)
}

// AddPlaces watches the files that an error is about, which are relative to dir.
func (w *Watcher) AddPlaces(dir string, err error) {
	faults, _ := errors.AsType[diag.List](err)
	if one, ok := errors.AsType[diag.Diagnostic](err); ok {
		faults = append(faults, one)
	}
	for _, fault := range faults {
		if path := fsys.Resolve(dir, fault.File); fault.File != "" && !fsys.IsDir(path) {
			w.Add(path)
		}
	}
}
