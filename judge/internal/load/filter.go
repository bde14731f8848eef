package load

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// filter keeps the cases that Only and Skip select, and the problems that have any.
func (j *job) filter(problems []*problem.Problem) ([]*problem.Problem, error) {
	matched := map[string]bool{}
	var names []string
	broken := false
	problems = slices.DeleteFunc(problems, func(p *problem.Problem) bool {
		if p.Err != nil {
			broken = true
			return false
		}
		names = append(names, caseNames(p.Cases)...)
		only, skip := make([]bool, len(p.Cases)), make([]bool, len(p.Cases))
		for _, pattern := range j.Only {
			matched[pattern] = mark(only, p.Cases, pattern) || matched[pattern]
		}
		for _, pattern := range j.Skip {
			mark(skip, p.Cases, pattern)
		}
		var kept []problem.Case
		for i, c := range p.Cases {
			if (only[i] || len(j.Only) == 0) && !skip[i] {
				kept = append(kept, c)
			}
		}
		p.Partial, p.Cases = p.Partial || len(kept) < len(p.Cases), kept
		return len(kept) == 0 && !j.NoCases
	})
	for _, pattern := range j.Only {
		if !matched[pattern] && !broken {
			return nil, fail("--case", "no case matches "+diag.Quote(pattern), diag.Suggest(pattern, names))
		}
	}
	if len(problems) == 0 {
		return nil, fail("--skip-case", "no case is left", "Skip fewer of them")
	}
	return problems, nil
}

// Selects reports whether Only and Skip would keep a case of this name.
func (o Options) Selects(name string) bool {
	matches := func(pattern string) bool { return mark([]bool{false}, []problem.Case{{Name: name}}, pattern) }
	return (len(o.Only) == 0 || slices.ContainsFunc(o.Only, matches)) && !slices.ContainsFunc(o.Skip, matches)
}

// mark sets the mark of each case that the pattern selects, and reports whether
// there was one. A case's exact name selects it alone. Any other pattern is a
// glob for cases or their folders or, failing that, for the last part of names.
func mark(marks []bool, cases []problem.Case, pattern string) (found bool) {
	for _, matches := range []func(name string) bool{
		func(name string) bool { return name == pattern },
		func(name string) bool { return tree.Match(strings.TrimSuffix(pattern, "/"), name) },
		func(name string) bool { return tree.Match("**/"+pattern, name) },
	} {
		for i := range cases {
			if matches(cases[i].Name) {
				marks[i], found = true, true
			}
		}
		if found {
			break
		}
	}
	return found
}

func caseNames(cases []problem.Case) []string {
	names := make([]string, len(cases))
	for i := range cases {
		names[i] = cases[i].Name
	}
	return names
}
