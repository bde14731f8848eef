package target

import (
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/bare"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/format/native"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/load/workspace"
)

// A locator finds what single arguments name, and remembers what it has read.
type locator struct {
	Context
	// arguments are all of the command's, since sources named together are for one problem.
	arguments []string
	// skipped is a folder that is not searched for problems.
	skipped string

	// configs holds the workspaces by root, and folders those of bare sources.
	configs map[string]*workspace.Config
	folders map[string]*bare.Folder
}

func newLocator(c Context, arguments []string) *locator {
	configs := map[string]*workspace.Config{"": c.Config, c.Config.Root: c.Config}
	return &locator{Context: c, arguments: arguments, configs: configs, folders: map[string]*bare.Folder{}}
}

// located is what one argument names: some problems or, if source is set, a
// program, with the problem that it belongs to, if any.
type located struct {
	Selection
	source string
}

func one(p Problem, source string) located {
	return located{Selection{Problems: []Problem{p}}, source}
}

func (l *locator) locate(argument string, scope scope) (located, error) {
	if id, solution, _ := strings.Cut(strings.TrimSuffix(argument, "/"), "/"); native.Has(l.Config.Root, id) {
		if solution == "" || !fsys.Exists(fsys.Resolve(l.View.Dir, argument)) {
			return one(l.member(l.Config, id).named(solution), ""), nil
		}
	}
	path, rest, err := l.enter(argument)
	if err != nil {
		return located{}, err
	}
	config, err := l.configOf(path)
	if err != nil {
		return located{}, err
	}
	if found, err := l.locateMember(config, path, rest); len(found.Problems) > 0 || err != nil {
		return found, err
	}
	if rest != "" || argument == "" {
		if pack := l.withSubmissions(path); pack != nil && rest != "" {
			return one(l.standalone(config, path, pack).named(rest), ""), nil
		}
		return located{}, l.notFound(argument)
	}
	if dir, pack := l.packageOf(path); pack != nil {
		return one(l.standalone(config, dir, pack).only(Pick{Path: path}), path), nil
	}
	if fsys.IsDir(path) {
		return l.locateFolder(argument, path, scope)
	}
	if naming.IsData(path) {
		return located{}, diag.Mistake(argument, "holds cases, not a solution", "Name the source file, and add: --cases "+argument)
	}
	return located{source: path}, nil
}

// locateFolder takes a folder that holds no problem for a program.
func (l *locator) locateFolder(argument, dir string, scope scope) (located, error) {
	found, err := l.search(dir, scope, searchDepth)
	if len(found.Problems) > 0 || err != nil {
		return located{Selection: found}, err
	}
	config, _ := l.configOf(dir)
	r := config.Reader(dir)
	files := r.Files(dir)
	if slices.ContainsFunc(files, func(file string) bool { return r.Language(file) != nil }) {
		return located{source: dir}, nil
	}
	cause := "holds no problem"
	if i := slices.IndexFunc(files, naming.LooksLikeCase); i >= 0 {
		cause += "; the name " + diag.Quote(files[i]) + " is not that of an input or an answer"
	}
	const fix = "Name a workspace, an ICPC, Hydro or Luogu package, or a folder of .in and .ans files"
	return located{}, diag.Mistake(argument, cause, fix)
}

func (l *locator) notFound(argument string) error {
	if ids, _ := native.IDs(l.Config.Root); len(ids) > 0 {
		id, _, _ := strings.Cut(argument, "/")
		return diag.Mistake("", "there is no problem, file or folder "+diag.Quote(argument), diag.Suggest(id, ids))
	}
	const fix = "Name a source file, or a folder or zip file of problems"
	return diag.Mistake("", "there is no file or folder "+diag.Quote(argument), fix)
}

func (l *locator) enter(path string) (existing, rest string, err error) {
	existing, rest, faults := l.View.Enter(l.Cache, path)
	return existing, rest, faults.Err(l.View.Show)
}

// configOf returns the workspace whose settings apply to a path: the one that it
// lies in or, if there is none, the current one.
func (l *locator) configOf(path string) (*workspace.Config, error) {
	root := workspace.FindRoot(path)
	if l.configs[root] == nil {
		config, faults := workspace.Open(root)
		if err := faults.Err(l.View.Show); err != nil {
			return nil, err
		}
		l.configs[root] = config
	}
	return l.configs[root], nil
}

// Spell returns a path as an argument, which is not taken for a flag or a problem's ID.
func (c Context) Spell(path string) string {
	s := c.View.Show(path)
	if first, _, _ := strings.Cut(s, "/"); strings.HasPrefix(s, "-") || native.Has(c.Config.Root, first) {
		return "./" + s
	}
	return s
}

// withSubmissions returns the format of a package that has solutions of its own, or nil.
func (l *locator) withSubmissions(dir string) format.Format {
	if !fsys.IsDir(filepath.Join(dir, "submissions")) {
		return nil
	}
	return l.Packages.Find(dir)
}

// packageOf returns the package of which the path is a submission, if it is one.
func (l *locator) packageOf(path string) (dir string, f format.Format) {
	dir, isSubmission := strings.CutSuffix(filepath.Dir(filepath.Dir(path)), "/submissions")
	if !isSubmission {
		return "", nil
	}
	return dir, l.withSubmissions(dir)
}

// standalone returns the problem that a folder is.
func (l *locator) standalone(config *workspace.Config, dir string, f format.Reader) Problem {
	name, _ := l.View.Origin(dir)
	if naming.IsPart(filepath.Base(name)) {
		name = filepath.Dir(name)
	}
	if tree.IsArchive(name) {
		name = tree.Stem(name)
	}
	return Problem{ID: filepath.Base(name), Argument: l.Spell(dir), Config: config, Format: f, Dir: dir, Root: dir, All: true}
}
