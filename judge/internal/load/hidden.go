package load

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/bare"
	"batchjudge/judge/internal/load/format/native"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/target"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// hideEachFromAll widens each problem's Hidden to the cases of the other problems:
// those that are loaded, and those that lie beside them. A folder that holds one of
// a problem's programs stays visible to that problem, unless it is the problem's own.
func hideEachFromAll(all []loaded, view *tree.View) {
	hidden := pathSet{}
	for _, l := range all {
		hidden.add(l.problem.Hidden...)
	}
	roots, folders := pathSet{}, pathSet{}
	for _, l := range all {
		if root := l.selected.Config.Root; root != "" {
			roots.add(root)
		}
		if dir := neighbourhood(l.selected, view); dir != "" {
			folders.add(dir)
		}
	}
	s := caseSearch{known: hidden, listings: maxListings}
	var beside []string
	for _, root := range roots.sorted() {
		beside = append(beside, s.inWorkspace(root)...)
	}
	for _, dir := range folders.sorted() {
		beside = append(beside, s.inFolder(dir)...)
	}
	hidden.add(beside...)

	shared := slices.Clip(hidden.sorted())
	for _, l := range all {
		l.problem.Hidden = withoutHomes(shared, hidden, l.problem)
	}
}

// neighbourhood returns the folder in which other problems may lie beside this one.
// A workspace's problem has none but the workspace.
func neighbourhood(p target.Problem, view *tree.View) string {
	switch p.Format.(type) {
	case native.Format:
		return ""
	case bare.Problem:
		return p.Dir
	}
	parent := filepath.Dir(p.Dir)
	if _, archive := view.Origin(p.Dir); archive != "" {
		if _, outer := view.Origin(parent); outer == "" { // the problem is the whole archive
			return filepath.Dir(archive)
		}
	}
	return parent
}

// withoutHomes returns the paths, which are those of the set, without the folders
// that hold one of the problem's programs and that it did not hide itself.
func withoutHomes(paths []string, set pathSet, p *problem.Problem) []string {
	homes := pathSet{}
	for _, program := range p.Programs() {
		for _, dir := range append([]string{program.Path}, program.Include...) {
			for ; len(dir) > 1; dir = filepath.Dir(dir) {
				if _, own := slices.BinarySearch(p.Hidden, dir); set[dir] && !own {
					homes.add(dir)
				}
			}
		}
	}
	if len(homes) == 0 {
		return paths
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return homes[path] })
}

// The bounds on a search for other problems' cases, which may be in a home folder.
const (
	maxListings = 2000
	maxDepth    = 4
	// sampleSize is how many entries of a folder are read to see what it holds.
	sampleSize = 256
)

// A caseSearch finds the cases of problems that are not loaded, by names alone. It
// hides a folder only if that holds nothing else, since it may be a library.
type caseSearch struct {
	// known are hidden already, and need no look.
	known pathSet
	// listings is how many more subfolders may be listed.
	listings int
}

func (s *caseSearch) inWorkspace(root string) (paths []string) {
	for _, dir := range native.CaseRoots(root) {
		for _, e := range tree.Peek(dir, 0) {
			if e.Type()&fs.ModeSymlink != 0 {
				paths = append(paths, s.inSubfolder(fsys.Real(filepath.Join(dir, e.Name())), 1)...)
			}
		}
		if fsys.IsDir(dir) {
			paths = append(paths, dir)
		}
	}
	return paths
}

// inFolder covers the cases that lie in a folder, and those of each subfolder.
func (s *caseSearch) inFolder(dir string) []string {
	entries := tree.Peek(dir, 0)
	paths := caseFiles(dir, entries, false)
	if cph := filepath.Join(dir, ".cph"); fsys.IsDir(cph) {
		paths = append(paths, cph)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, e := range entries {
		if path := filepath.Join(dir, e.Name()); e.IsDir() {
			paths = append(paths, s.inSubfolder(path, 0)...)
		} else if e.Type()&fs.ModeSymlink != 0 {
			paths = append(paths, s.inSubfolder(fsys.Real(path), 0)...)
		}
	}
	return paths
}

// inSubfolder covers the cases of a folder that may be a problem, and of its parts
// such as data/. depth is zero for the problem's own folder.
func (s *caseSearch) inSubfolder(dir string, depth int) []string {
	if s.known[dir] || s.listings == 0 || depth > maxDepth {
		return nil
	}
	s.listings--
	isPart := depth > 0 || naming.IsPart(filepath.Base(dir))
	entries := tree.Peek(dir, sampleSize)
	paths := caseFiles(dir, entries, isPart)
	if mayHaveMore := len(entries) > sampleSize/2; mayHaveMore && 0 < len(paths) && len(paths) < len(entries) {
		entries = tree.Peek(dir, 0)
		paths = caseFiles(dir, entries, isPart)
	}
	covered := len(paths)
	for _, e := range entries {
		if sub := filepath.Join(dir, e.Name()); e.IsDir() && (isPart || naming.IsPart(e.Name())) {
			inner := s.inSubfolder(sub, depth+1)
			if slices.Equal(inner, []string{sub}) {
				covered++
			}
			paths = append(paths, inner...)
		}
	}
	if covered > 0 && covered == len(entries) {
		return []string{dir}
	}
	return paths
}

// caseFiles returns the inputs and answers among a folder's entries, and the YAML
// files that are named after another file or lie in a part of a problem.
func caseFiles(dir string, entries []fs.DirEntry, isPart bool) (paths []string) {
	stems := map[string]int{}
	for _, e := range entries {
		stems[tree.Stem(e.Name())]++
	}
	for _, e := range entries {
		_, role := tree.Classify(filepath.Base(dir) + "/" + e.Name())
		isYAML := naming.IsCaseFile(e.Name()) && (isPart || stems[tree.Stem(e.Name())] > 1)
		if e.Type().IsRegular() && (role != tree.None || isYAML) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}
