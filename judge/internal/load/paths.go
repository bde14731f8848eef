package load

import (
	"maps"
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/bare"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/target"
)

// A pathSet holds files, and folders with all that is below them.
type pathSet map[string]bool

func (s pathSet) add(paths ...string) {
	for _, path := range paths {
		s[path] = true
	}
}

func (s pathSet) covers(path string) bool {
	for ; len(path) > 1; path = filepath.Dir(path) {
		if s[path] {
			return true
		}
	}
	return false
}

func (s pathSet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// paths returns a problem's LoadedFrom and Hidden. They are those of its Spec, with
// the programs that were sought, the files with faults, and the data that lies elsewhere.
func (r request) paths(
	selected target.Problem, spec format.Spec, sought []string, found diag.List,
) (loadedFrom, hiddenPaths []string) {
	read, hidden := pathSet{}, pathSet{}
	read.add(selected.Config.ConfigFiles...)
	read.add(spec.Problem.LoadedFrom...)
	read.add(sought...)
	if _, isBare := selected.Format.(bare.Problem); !isBare {
		read.add(selected.Dir)
	}
	hidden.add(spec.Problem.Hidden...)
	if r.class != nil {
		hidden.add(r.class.Dir)
	}

	var data []string
	for path := range spec.Own.Cases.Named {
		if !read.covers(path) {
			read.add(path)
		}
		data = append(data, fsys.Real(path))
	}
	for link, real := range spec.Links {
		if hidden.covers(link) && (naming.IsData(link) || fsys.IsDir(real)) {
			data = append(data, real)
		}
	}
	slices.Sort(data)
	for _, path := range data {
		if !read.covers(path) {
			read.add(path)
		}
		if !hidden.covers(path) {
			hidden.add(path)
		}
	}
	for _, d := range found {
		if d.Kind.IsError() && filepath.IsAbs(d.File) && !read.covers(d.File) && !fsys.IsDir(d.File) {
			read.add(d.File)
		}
	}

	// What is unpacked changes only with its zip file.
	origins := pathSet{}
	for path := range read {
		if _, archive := r.context.View.Origin(path); archive == "" {
			origins.add(path)
		} else {
			origins.add(archive)
			hidden.add(archive)
		}
	}
	return origins.sorted(), hidden.sorted()
}
