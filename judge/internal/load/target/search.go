package target

import (
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/format/plain"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
)

// A scope says what a search of folders looks for.
type scope int

const (
	// withSolutions takes each bare source that finds cases for a problem.
	withSolutions scope = iota
	// casesOnly is for when the solutions come from elsewhere.
	casesOnly
)

// searchDepth is how far below an argument problems are looked for.
const searchDepth = 4

// current returns what is judged when nothing is named: the workspace's problems
// or, where there are none, what the current folder holds.
func (l *locator) current() (Selection, error) {
	if all, err := l.members(l.Config); len(all.Problems) > 0 || err != nil {
		return all, err
	}
	depth := 0
	if l.View.Dir == l.Config.Root {
		depth = searchDepth
	}
	found, err := l.search(l.View.Dir, withSolutions, depth)
	switch {
	case len(found.Problems) > 0 || err != nil:
		return found, err
	case l.Config.Root != "":
		return found, diag.Mistake(l.View.Show(l.Config.Root), "the workspace has no problems", "Add one with: judge new ID")
	}
	const fix = "Name a source file or a package, as in judge run a.cpp; or start a workspace with judge init"
	return found, diag.Mistake("", "there is no judge.yaml here or above", fix)
}

// search returns the problems in a folder, down to the given depth.
func (l *locator) search(dir string, scope scope, depth int) (Selection, error) {
	config, err := l.configOf(dir)
	if err != nil {
		return Selection{}, err
	}
	if dir == config.Root {
		if all, err := l.members(config); len(all.Problems) > 0 || err != nil {
			return all, err
		}
	}
	folder := plain.Format{Packages: l.Packages}
	if pack := l.Packages.Find(dir); pack != nil {
		return Selection{Problems: []Problem{l.standalone(config, dir, pack)}}, nil
	}
	if settings.InFolder(dir) {
		return Selection{Problems: []Problem{l.standalone(config, dir, folder)}}, nil
	}

	var found Selection
	if scope == withSolutions {
		if found, err = l.bareProblemsIn(config, dir); err != nil {
			return found, err
		}
	}
	hasCases := folder.Detect(dir)
	if hasCases && len(found.Problems) == 0 {
		found.Problems = []Problem{l.standalone(config, dir, folder)}
	}
	if depth == 0 {
		return found, nil
	}
	r := config.Reader(dir)
	for _, sub := range l.candidates(r, hasCases, found.Problems) {
		if sub, _, err = l.enter(sub); err != nil {
			return found, err
		}
		more, err := l.search(sub, scope, depth-1)
		if err != nil {
			return found, err
		}
		found.Problems = append(found.Problems, more.Problems...)
		found.Notices = append(found.Notices, more.Notices...)
	}
	return found, r.Faults.Err(l.View.Show)
}

// candidates returns the subfolders and archives in the reader's Root that may hold
// more problems than those found in the folder itself.
func (l *locator) candidates(r *tree.Reader, hasCases bool, found []Problem) (paths []string) {
	for _, e := range r.List(r.Root) {
		path := filepath.Join(r.Root, e.Name)
		switch {
		case !e.IsDir && !tree.IsArchive(e.Name) || path == l.skipped:
		// An archive among cases, or beside its unpacked copy, is a second copy.
		case !e.IsDir && (hasCases || fsys.IsDir(tree.Stem(path))):
		case hasCases && naming.IsPart(e.Name):
		case slices.ContainsFunc(found, func(p Problem) bool { return p.bareCases().Use(path) }):
		default:
			paths = append(paths, path)
		}
	}
	return paths
}
