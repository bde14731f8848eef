package bare

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fvbommel/sortorder"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/tree"
)

// A Problem is a bare source with its cases.
type Problem struct {
	Source string
	Cases  Cases

	// settingsFile is the source's own case file, where the cases are from elsewhere.
	settingsFile string
	judges       []string
}

// Cases says where a source's cases are.
type Cases struct {
	// General is set if nothing in the cases' names ties them to the source.
	General bool

	// yaml and cph are the paths of the caseFile and the cphFile, if any.
	yaml, cph string
	sets      []cases.Set
	// given is the folder that --cases named.
	given string
	// doubt is a folder whose cases were passed over, as they may be another problem's.
	doubt string
	// strays tell of the files that look like the source's cases, and are not read.
	strays diag.List
	// links and faults are those that were met on the way.
	links  map[string]string
	faults diag.List
}

// IsEmpty reports whether nothing was found.
func (c Cases) IsEmpty() bool { return c.yaml == "" && c.cph == "" && len(c.sets) == 0 }

// Key is the same for the same cases, and empty for none.
func (c Cases) Key() string {
	var key strings.Builder
	key.WriteString(c.yaml + c.cph)
	for _, s := range c.sets {
		key.WriteString(fmt.Sprint("\x00", s.Dir, s.Files[0], len(s.Files)))
	}
	return key.String()
}

// Use reports whether some of the cases lie in or below a folder.
func (c Cases) Use(dir string) bool {
	return slices.ContainsFunc(c.sets, func(s cases.Set) bool { return fsys.Within(dir, s.Dir) })
}

// Problem returns that of the source of this name, which was named along with
// the arguments.
func (f *Folder) Problem(source string, arguments []string) Problem {
	subject := naming.Subject(tree.Stem(source))
	judges := slices.DeleteFunc(slices.Clone(f.judges), func(judge string) bool {
		owner := naming.Subject(tree.BaseStem(judge))
		return owner != "" && owner != subject
	})
	return Problem{Source: filepath.Join(f.dir, source), Cases: f.find(source, f.HoldsOneProblem(arguments)), judges: judges}
}

// find applies the rules.
func (f *Folder) find(source string, oneProblem bool) Cases {
	found := map[claim][]cases.Set{}
	for _, r := range rules() {
		found[r.claim] = append(found[r.claim], r.find(f, source)...)
	}
	c := Cases{sets: found[named], links: f.reader.Links, faults: slices.Clone(f.reader.Faults)}
	for _, path := range paths(found[caseFile]) {
		c.yaml = path
	}
	for _, path := range paths(found[cphFile]) {
		c.cph = path
	}
	slices.SortStableFunc(c.sets, func(a, b cases.Set) int { return sortorder.NaturalCompare(a.Dir, b.Dir) })

	hasOwn := len(c.sets) > 0 || c.cph != ""
	switch {
	case len(found[general]) == 0:
		for _, s := range found[doubtful] {
			c.doubt = s.Dir
		}
	case !hasOwn && oneProblem:
		c.sets, c.General = found[general], true
	case !hasOwn:
		c.doubt = found[general][0].Dir
		if c.yaml != "" {
			c.strays = unused(found[general], nil, "is passed over, since it may be a case of another problem")
		}
	case oneProblem:
		c.strays = unused(found[general], c.sets, "is passed over, since other cases are named after "+source)
	}

	for _, path := range paths(found[otherTools]) {
		const cause = "holds cases in another tool's form, which is not read"
		c.strays = append(c.strays, diag.Unused(diag.Place{File: path}, cause, "copy them into "+caseFileStem(tree.Stem(source))+".yaml, as judge add does"))
	}
	lookAlikes := paths(found[misnamed])
	if c.IsEmpty() || c.General {
		lookAlikes = append(lookAlikes, paths(found[unclaimed])...)
	}
	for _, path := range lookAlikes {
		if tree.IsYAML(path) {
			const cause = "is passed over, since no source has just its name"
			c.strays = append(c.strays, diag.Unused(diag.Place{File: path}, cause, "if it holds cases, name it with --cases"))
		} else {
			c.strays = append(c.strays, cases.Misnamed(path))
		}
	}
	return c
}

func paths(sets []cases.Set) (all []string) {
	for _, s := range sets {
		for _, file := range s.Files {
			all = append(all, filepath.Join(s.Dir, file))
		}
	}
	return all
}

// unused names the first case of each set that none of the used sets has. An input
// without an answer is left out, since it is there for runs by hand.
func unused(sets, used []cases.Set, cause string) (notices diag.List) {
	taken := map[string]bool{}
	for _, path := range paths(used) {
		taken[path] = true
	}
	for _, s := range sets {
		left := slices.DeleteFunc(slices.Clone(s.Files), func(file string) bool {
			return taken[filepath.Join(s.Dir, file)] || !naming.IsData(file)
		})
		first := slices.IndexFunc(left, naming.StartsCase)
		if first < 0 || !slices.ContainsFunc(left, func(file string) bool { return !naming.IsInput(file) }) {
			continue
		}
		at := diag.Place{File: filepath.Join(s.Dir, left[first])}
		notices = append(notices, diag.Unused(at, cause, "to use it and any like it, name their folder with --cases"))
	}
	return notices
}

// Given returns the cases at a path that --cases names, for the problem or source
// with this stem. r reads from that path. beside is the source's folder, or nil.
func Given(r *tree.Reader, stem string, beside *Folder) Cases {
	path := r.Root
	var sources []string
	if beside != nil {
		sources = beside.sources
	}
	c := Cases{given: path}
	switch {
	case fsys.IsDir(path):
		all := cases.Set{Dir: path, Files: r.Walk(path)}
		if own := within(all, stem, sources); len(own.Files) > 0 {
			c.sets = []cases.Set{own}
		} else if ofSeveral(all.Files, sources) {
			cause := "holds the cases of several problems, and none is called " + diag.Quote(stem)
			r.Fail(path, cause, "Name one problem's folder, or name the source after its problem")
		} else {
			c.sets = set(path, all.Files...)
		}
	case tree.IsYAML(path):
		c.yaml, c.given = path, filepath.Dir(path)
	case r.Language(path) != nil:
		neighbours := &tree.Reader{Root: filepath.Dir(path), Languages: r.Languages}
		return ReadFolder(neighbours).find(filepath.Base(path), true)
	default:
		const fix = "Name the folder that holds the cases, or run one input with --input"
		r.Fail(path, "is not a YAML file, a folder or a zip file", fix)
	}
	c.links, c.faults = r.Links, r.Faults
	return c
}

// On returns the problem with other cases. The source's own settings still hold,
// beneath those of a given YAML file, unless the cases are another source's.
func (p Problem) On(given Cases) Problem {
	isOthersProblem := given.given == "" && given.yaml != ""
	if !isOthersProblem && given.yaml != p.Cases.yaml {
		p.settingsFile = p.Cases.yaml
	}
	p.Cases = given
	return p
}
