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
	var names []string
	broken := false
	problems = slices.DeleteFunc(problems, func(p *problem.Problem) bool {
		if p.Err != nil {
			broken = true
			return false
		}
		own := caseNames(p.Cases)
		names = append(names, own...)
		var kept []problem.Case
		for i, selected := range j.SelectCases(own) {
			if selected {
				kept = append(kept, p.Cases[i])
			}
		}
		p.Partial, p.Cases = p.Partial || len(kept) < len(p.Cases), kept
		return len(kept) == 0 && !j.NoCases
	})
	for _, pattern := range j.Only {
		if !mark(make([]bool, len(names)), names, pattern) && !broken {
			return nil, fail("--case", "no case matches "+diag.Quote(pattern), diag.Suggest(pattern, names))
		}
	}
	if len(problems) == 0 {
		return nil, fail("--skip-case", "no case is left", "Skip fewer of them")
	}
	return problems, nil
}

// SelectCases says which of a problem's cases Only and Skip keep. It needs all of
// their names, since what a pattern means depends on the names that there are.
func (o Options) SelectCases(names []string) []bool {
	only, skip := make([]bool, len(names)), make([]bool, len(names))
	for _, pattern := range o.Only {
		mark(only, names, pattern)
	}
	for _, pattern := range o.Skip {
		mark(skip, names, pattern)
	}
	for i := range names {
		only[i] = (only[i] || len(o.Only) == 0) && !skip[i]
	}
	return only
}

// mark sets the mark of each case that the pattern selects, and reports whether
// there was one. A case's exact name selects it alone. Any other pattern is a
// glob for cases or their folders or, failing that, for the last part of names.
func mark(marks []bool, names []string, pattern string) (found bool) {
	for _, matches := range []func(name string) bool{
		func(name string) bool { return name == pattern },
		func(name string) bool { return tree.Match(strings.TrimSuffix(pattern, "/"), name) },
		func(name string) bool { return tree.Match("**/"+pattern, name) },
	} {
		for i, name := range names {
			if matches(name) {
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
