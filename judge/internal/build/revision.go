package build

import (
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// A revision leads from today's paths to those in a program's snapshot. Without a
// snapshot it changes nothing.
type revision struct {
	snapshot *problem.Snapshot
	// dir is the folder that today's relative paths are from.
	dir string
}

func newRevision(s *problem.Snapshot, dir string) revision {
	if s == nil {
		return revision{}
	}
	return revision{snapshot: &problem.Snapshot{Original: fsys.Real(s.Original), Copy: s.Copy}, dir: dir}
}

// path maps an absolute path.
func (r revision) path(path string) string {
	if r.snapshot == nil || fsys.Within(r.snapshot.Copy, path) {
		return path
	}
	for _, spelling := range []string{filepath.Clean(path), fsys.Real(path)} {
		if rest, err := filepath.Rel(r.snapshot.Original, spelling); err == nil && filepath.IsLocal(rest) {
			return filepath.Join(r.snapshot.Copy, rest)
		}
	}
	return path
}

func (r revision) paths(paths []string) []string { return r.each(paths, r.path) }

// args maps the paths within flags or settings.
func (r revision) args(args []string) []string {
	return r.each(args, func(arg string) string { return toolchain.MapPaths(arg, r.word) })
}

// word leaves a relative path alone if it means the right file from the new folder,
// since it may be no path at all.
func (r revision) word(word string) string {
	if filepath.IsAbs(word) {
		return r.path(word)
	}
	today := filepath.Join(r.dir, word)
	then := r.path(today)
	if then == filepath.Join(r.path(r.dir), word) || !fsys.Exists(today) && !fsys.Exists(then) {
		return word
	}
	return then
}

func (r revision) each(list []string, change func(string) string) []string {
	if r.snapshot == nil {
		return list
	}
	changed := make([]string, len(list))
	for i, s := range list {
		changed[i] = change(s)
	}
	return changed
}

func (r revision) language(l problem.Language) problem.Language {
	for _, list := range []*[]string{&l.Flags, &l.DebugFlags, &l.CompileEnv, &l.RunEnv} {
		*list = r.args(*list)
	}
	// A tool is the same for both sides, even one that is installed in the repository.
	for _, command := range []*[]string{&l.Compile, &l.Run} {
		if len(*command) > 0 {
			*command = slices.Concat((*command)[:1], r.args((*command)[1:]))
		}
	}
	return l
}

// hidden adds the old cases, and all of today's files.
func (r revision) hidden(paths []string) []string {
	if r.snapshot == nil {
		return paths
	}
	return slices.Concat(paths, r.paths(paths), []string{r.snapshot.Original})
}
