package target

import (
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/format/native"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/workspace"
)

// member returns a problem of a workspace.
func (l *locator) member(config *workspace.Config, id string) Problem {
	p := Problem{ID: id, Argument: id, Config: config, All: true}
	p.Format, p.Dir, p.Root = native.Format{Packages: l.Packages}, native.Dir(config.Root, id), config.Root
	if config != l.Config || strings.HasPrefix(id, "-") {
		p.Argument = l.Spell(native.Existing(config.Root, id))
	}
	return p
}

func (l *locator) members(config *workspace.Config) (all Selection, err error) {
	ids, faults := native.IDs(config.Root)
	for _, id := range ids {
		all.Problems = append(all.Problems, l.member(config, id))
	}
	return all, faults.Err(l.View.Show)
}

// locateMember is locate for the paths within a workspace's own folders, and finds
// nothing for any other. The path continues with rest, which does not exist.
func (l *locator) locateMember(config *workspace.Config, path, rest string) (located, error) {
	if config.Root == "" || !fsys.Within(config.Root, path) {
		return located{}, nil
	}
	rel, _ := filepath.Rel(config.Root, path)
	steps := strings.Split(rel, "/")
	if rel != "." && !slices.Contains(native.Parts(), steps[0]) {
		return located{}, nil
	}
	if len(steps) == 1 && rest == "" {
		all, err := l.members(config)
		return located{Selection: all}, err
	}
	if len(steps) == 1 || !native.Has(config.Root, steps[1]) {
		return located{}, nil
	}
	p := l.member(config, steps[1])
	if len(steps) == 2 {
		return one(p.named(rest), ""), nil
	}
	if rest != "" || naming.IsData(path) {
		return located{}, nil
	}
	if steps[0] == "solutions" {
		path = filepath.Join(config.Root, filepath.Join(steps[:3]...))
	} else if _, pack := l.packageOf(path); pack == nil && fsys.IsDir(path) {
		return located{}, nil
	}
	return one(p.only(Pick{Path: path}), path), nil
}
