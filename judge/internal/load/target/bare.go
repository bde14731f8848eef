package target

import (
	"path/filepath"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/bare"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/load/workspace"
)

// problemOf returns the problem on which a source is judged when it follows none.
func (l *locator) problemOf(s located) (Problem, error) {
	if len(s.Problems) > 0 {
		return s.Problems[0], nil
	}
	return l.bareProblem(s.source)
}

// bareProblem returns the problem of a source that belongs to none: the package
// that --cases names, or else one made of the source and some cases.
func (l *locator) bareProblem(source string) (Problem, error) {
	config, err := l.configOf(source)
	if err != nil {
		return Problem{}, err
	}
	if l.Cases != "" {
		dir, err := l.givenPath()
		if err != nil {
			return Problem{}, err
		}
		if pack := l.Packages.Find(dir); pack != nil {
			return l.standalone(config, dir, pack).only(Pick{Path: source, naming: alone}), nil
		}
	}
	folder := l.folder(config, filepath.Dir(source))
	return l.selectBare(config, folder, folder.Problem(filepath.Base(source), l.arguments))
}

// bareProblemsIn returns one for each source in a folder that finds cases.
func (l *locator) bareProblemsIn(config *workspace.Config, dir string) (Selection, error) {
	folder := l.folder(config, dir)
	sources, notices := folder.Solutions(l.arguments)
	if l.Cases != "" {
		sources, notices = folder.AllSolutions(), nil
	}
	all := Selection{Notices: notices}
	for _, source := range sources {
		p, err := l.selectBare(config, folder, source)
		if err != nil {
			return all, err
		}
		all.Problems = append(all.Problems, p)
	}
	return all, nil
}

func (l *locator) selectBare(config *workspace.Config, folder *bare.Folder, source bare.Problem) (Problem, error) {
	id, dir := tree.BaseStem(source.Source), filepath.Dir(source.Source)
	pick := Pick{Path: source.Source, naming: alone}
	if l.Cases != "" {
		given, err := l.givenCases(id, folder)
		if err != nil {
			return Problem{}, err
		}
		source = source.On(given)
	} else if source.Cases.General && !folder.HoldsOneProblem(nil) {
		pick.naming = borrowing
	}
	p := Problem{ID: id, Argument: l.Spell(source.Source), Config: config, Format: source, Dir: dir, Root: dir}
	return p.only(pick), nil
}

func (l *locator) folder(config *workspace.Config, dir string) *bare.Folder {
	if l.folders[dir] == nil {
		l.folders[dir] = bare.ReadFolder(config.Reader(dir))
	}
	return l.folders[dir]
}

// givenPath returns what --cases names.
func (l *locator) givenPath() (string, error) {
	path, rest, err := l.enter(l.Cases)
	if rest != "" {
		err = diag.Mistake("--cases", "there is no file or folder "+diag.Quote(l.Cases), "Name a YAML file, a folder or a zip file")
	}
	return path, err
}

// givenCases returns those of --cases for a problem, or for a source in a folder.
func (l *locator) givenCases(id string, beside *bare.Folder) (bare.Cases, error) {
	path, err := l.givenPath()
	if err != nil {
		return bare.Cases{}, err
	}
	return bare.Given(l.Config.Reader(path), id, beside), nil
}
