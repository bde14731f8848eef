// Package cases reads cases in our own forms: YAML case files, and inputs paired
// with answers by name.
package cases

import (
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Set is some files of a folder, among which are cases.
type Set struct {
	Dir string
	// Files are relative to Dir, and in natural order.
	Files []string
}

// Lifted returns the same files, as seen from the parent folder.
func (s Set) Lifted() Set {
	lifted := Set{Dir: filepath.Dir(s.Dir)}
	for _, file := range s.Files {
		lifted.Files = append(lifted.Files, filepath.Base(s.Dir)+"/"+file)
	}
	return lifted
}

// Summary names the first and the last of the files that give cases.
func (s Set) Summary() string {
	files := slices.DeleteFunc(slices.Clone(s.Files), func(file string) bool { return !naming.StartsCase(file) })
	if len(files) > 2 {
		return files[0] + " to " + files[len(files)-1]
	}
	return strings.Join(files, " and ")
}

// Details are what is known of cases beyond problem.Case.
type Details struct {
	// Settings holds, by a case's name, what it and its file state.
	Settings map[string]*settings.Settings
	// Named holds the paths that YAML cases name, be they missing.
	Named map[string]bool
	// Generated is the place of the first case that needs the problem's generator.
	Generated diag.Place
	// Strays tell of the files that look like cases, and are not read.
	Strays diag.List
}

// A Collector gathers the cases of one problem.
type Collector struct {
	files *tree.Reader
	Options

	cases   []problem.Case
	details Details
	// places says where each case is defined.
	places map[string]diag.Place
	// ranged counts the cases that ranges have made.
	ranged int
	// pasted is set once a no-break space has been pointed out.
	pasted bool
}

// Options are what a Collector must be told.
type Options struct {
	// Limits and Comparison are given to each case, to be changed by its settings.
	Limits     problem.Limits
	Comparison problem.Comparison
	// Written reports whether a solution writes a file of this name, in which case
	// one that lies among the cases is from a run by hand.
	Written func(base string) bool
	// Show spells a path for a message.
	Show func(path string) string
}

// NewCollector returns a Collector that records its faults and notices in files.
func NewCollector(files *tree.Reader, o Options) *Collector {
	details := Details{Settings: map[string]*settings.Settings{}, Named: map[string]bool{}}
	return &Collector{files: files, Options: o, details: details, places: map[string]diag.Place{}}
}

// Len is the number of cases so far.
func (c *Collector) Len() int { return len(c.cases) }

// Finish returns the cases in the order in which they were added.
func (c *Collector) Finish() ([]problem.Case, Details) {
	isNamed := func(d diag.Diagnostic) bool { return c.details.Named[d.File] }
	c.details.Strays = slices.DeleteFunc(c.details.Strays, isNamed)
	return c.cases, c.details
}

// Add adds a case that is defined at this place.
func (c *Collector) Add(kase problem.Case, at diag.Place) {
	if first, taken := c.places[kase.Name]; taken {
		first.File = c.Show(first.File)
		cause := "there is already a case " + diag.Quote(kase.Name) + ", at " + first.String()
		c.files.Faults.Add(at, cause, "Rename one of them")
		return
	}
	c.places[kase.Name] = at
	kase.Limits, kase.Comparison = c.Limits, c.Comparison
	c.cases = append(c.cases, kase)
}

// AddStrays notes files that look like cases. Any that a YAML case names is left out.
func (c *Collector) AddStrays(notices ...diag.Diagnostic) {
	c.details.Strays = append(c.details.Strays, notices...)
}

// Misnamed returns the notice for a file that only looks like an input or an answer.
func Misnamed(path string) diag.Diagnostic {
	const cause = "is passed over, since its name is not that of an input or an answer"
	return diag.Unused(diag.Place{File: path}, cause, "if it is one, name it NAME.in or NAME.ans")
}

// AddSet adds the cases of the files, in the files' order.
func (c *Collector) AddSet(set Set) {
	listed := map[string][]yamlCase{}
	for _, file := range set.Files {
		if naming.IsCaseFile(file) {
			listed[file] = c.readFile(File{name: tree.Stem(file), documents: c.files.YAML(filepath.Join(set.Dir, file))})
		}
	}
	// A file that a YAML case names is not a case of its own as well.
	loose := set.Files
	if len(c.details.Named) > 0 {
		isNamed := func(file string) bool { return c.details.Named[set.Dir+"/"+file] }
		loose = slices.DeleteFunc(slices.Clone(loose), isNamed)
	}
	pairs := c.files.Pair(set.Dir, loose, c.Written)
	c.cases = slices.Grow(c.cases, len(pairs))
	for _, file := range set.Files {
		c.addListed(listed[file])
		if len(pairs) > 0 && pairs[0].Input.Path[len(set.Dir)+1:] == file {
			c.Add(pairs[0], diag.Place{File: pairs[0].Input.Path})
			pairs = pairs[1:]
		} else if naming.LooksLikeCase(file) && c.files.Language(file) == nil {
			c.AddStrays(Misnamed(filepath.Join(set.Dir, file)))
		}
	}
}
