package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A List collects diagnostics, so that all are reported at once.
type List []Diagnostic

const (
	maxShown = 50
	// maxKept bounds the work on a file in which every value is wrong.
	maxKept = 200
)

// Add records a mistake in a user's file or flag, unless the list is full.
func (l *List) Add(at Place, cause, fix string) {
	if !l.Full() {
		*l = append(*l, Diagnostic{Kind: BadInput, Place: at, Cause: cause, Fix: fix})
	}
}

// Full reports whether the list has an error, and is so long that there is no use
// in looking for more.
func (l List) Full() bool { return len(l) >= maxKept && l[len(l)-1].Kind.IsError() }

// HasError reports whether any of the diagnostics is an error.
func (l List) HasError() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Kind.IsError() })
}

func (l List) Error() string {
	var lines []string
	for _, d := range l[:min(len(l), maxShown)] {
		lines = append(lines, d.Error())
	}
	if l.Full() {
		lines = append(lines, fmt.Sprintf("... and at least %d more faults", len(l)-maxShown))
	} else if len(l) > maxShown {
		lines = append(lines, fmt.Sprintf("... and %d more faults", len(l)-maxShown))
	}
	return strings.Join(lines, "\n")
}

// Notices returns each diagnostic that is no error, once, with its file named by
// show. Where very many have one cause, the last says how many more there are.
func (l List) Notices(show func(path string) string) List {
	var notices List
	seen := map[Diagnostic]bool{}
	counts := map[string]int{}
	last := map[string]int{}
	for _, d := range l {
		if d.Kind.IsError() || seen[d] {
			continue
		}
		seen[d] = true
		counts[d.Cause]++
		if counts[d.Cause] <= maxShown {
			last[d.Cause] = len(notices)
			d.File = show(d.File)
			notices = append(notices, d)
		}
	}
	for cause, count := range counts {
		if count > maxShown {
			notices[last[cause]].Cause += fmt.Sprintf(" (and so are %d more)", count-maxShown)
		}
	}
	return notices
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

// Unused returns the notice that a file or a setting is passed over.
func Unused(at Place, cause, fix string) Diagnostic {
	return Diagnostic{Kind: PassedOver, Place: at, Cause: cause, Fix: fix}
}
