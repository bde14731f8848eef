// Package doc reads YAML files as people write them, and records what is wrong
// with them as data.
package doc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"batchjudge/judge/internal/text"
)

// A Place is a line of a file, a whole file if Line is zero, or a flag.
type Place struct {
	File string
	Line int
}

// A Fault is one thing wrong with a user's file or flag.
type Fault struct {
	Place
	Cause, Fix string
}

func (f Fault) Error() string {
	s := f.File
	if f.Line > 0 {
		s += fmt.Sprint(":", f.Line)
	}
	if s != "" {
		s += ": "
	}
	return text.Line(s+f.Cause) + "\n" + text.Line(f.Fix)
}

// Faults collects faults, so that all of them are reported at once.
type Faults []Fault

// Add records a fault.
func (fs *Faults) Add(at Place, cause, fix string) { *fs = append(*fs, Fault{at, cause, fix}) }

const maxShown = 50

func (fs Faults) Error() string {
	var lines []string
	for _, f := range fs[:min(len(fs), maxShown)] {
		lines = append(lines, f.Error())
	}
	if len(fs) > maxShown {
		lines = append(lines, fmt.Sprintf("... and %d more faults", len(fs)-maxShown))
	}
	return strings.Join(lines, "\n")
}

// Err returns nil if there are no faults, and otherwise each of them once, in
// order, with its file named by show.
func (fs Faults) Err(show func(path string) string) error {
	if len(fs) == 0 {
		return nil
	}
	sorted := slices.Clone(fs)
	slices.SortStableFunc(sorted, func(a, b Fault) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	sorted = slices.Compact(sorted)
	for i := range sorted {
		sorted[i].File = show(sorted[i].File)
	}
	return sorted
}

// Quote marks off a user's text within a message.
func Quote(s string) string { return `"` + text.Clip(s, 120) + `"` }

// Suggest offers the known word nearest to a wrong one or, if none is near, the
// first few of them.
func Suggest(word string, known []string) string {
	word = strings.ToLower(text.Clip(word, 120))
	best, least := "", len(word)/3+2
	for _, k := range known {
		lower := strings.ToLower(k)
		d := levenshtein.ComputeDistance(word, lower)
		if len(word) > 2 && strings.HasPrefix(lower, word) {
			d = min(d, 2)
		}
		if d < least && d < len(word) {
			best, least = k, d
		}
	}
	const most = 20
	switch {
	case best != "":
		return "Did you mean " + Quote(best) + "?"
	case len(known) == 0:
		return "There are none to choose from"
	case len(known) > most:
		known = append(known[:most:most], "...")
	}
	return "Use one of: " + strings.Join(known, ", ")
}
