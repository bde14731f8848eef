package load

import (
	"slices"

	"batchjudge/judge/internal/problem"
)

// Selects reports whether Only and Skip would keep a case of this name.
func (o Options) Selects(name string) bool {
	matches := func(pattern string) bool { return mark([]bool{false}, []problem.Case{{Name: name}}, pattern) }
	return (len(o.Only) == 0 || slices.ContainsFunc(o.Only, matches)) && !slices.ContainsFunc(o.Skip, matches)
}
