package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A List collects diagnostics, so that all are reported at once.
type List []Diagnostic

// Add records a mistake in a user's file or flag.
func (l *List) Add(at Place, cause, fix string) {
	*l = append(*l, Diagnostic{Kind: BadInput, Place: at, Cause: cause, Fix: fix})
}

const maxShown = 50

func (l List) Error() string {
	var lines []string
	for _, d := range l[:min(len(l), maxShown)] {
		lines = append(lines, d.Error())
	}
	if len(l) > maxShown {
		lines = append(lines, fmt.Sprintf("... and %d more faults", len(l)-maxShown))
	}
	return strings.Join(lines, "\n")
}

// Err returns nil if the list has no errors, and otherwise a List with each of
// them once, in the order of their places, with its file named by show.
func (l List) Err(show func(path string) string) error {
	errs := slices.DeleteFunc(slices.Clone(l), func(d Diagnostic) bool { return !d.Kind.IsError() })
	if len(errs) == 0 {
		return nil
	}
	slices.SortStableFunc(errs, func(a, b Diagnostic) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	errs = slices.Compact(errs)
	for i := range errs {
		errs[i].File = show(errs[i].File)
	}
	return errs
}
