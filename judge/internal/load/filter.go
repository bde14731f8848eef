package load

import (
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// filter keeps the cases that Only and Skip select, and the problems that have any.
func (o Options) filter(problems []*problem.Problem) ([]*problem.Problem, error) {
	if len(o.Only)+len(o.Skip) == 0 || o.Input != "" {
		return problems, nil
	}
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
		for i, selected := range o.SelectCases(own) {
			if selected {
				kept = append(kept, p.Cases[i])
			}
		}
		p.Partial, p.Cases = p.Partial || len(kept) < len(p.Cases), kept
		return len(kept) == 0 && !o.NoCases
	})
	for _, pattern := range o.Only {
		if !tree.Mark(make([]bool, len(names)), names, pattern) && !broken {
			return nil, diag.Mistake("--case", "no case matches "+diag.Quote(pattern), diag.Suggest(pattern, names))
		}
	}
	if len(problems) == 0 {
		return nil, diag.Mistake("--skip-case", "no case is left", "Skip fewer of them")
	}
	return problems, nil
}

// SelectCases says which of a problem's cases Only and Skip keep. It needs all of
// their names, since what a pattern means depends on the names that there are.
func (o Options) SelectCases(names []string) []bool {
	only, skip := make([]bool, len(names)), make([]bool, len(names))
	for _, pattern := range o.Only {
		tree.Mark(only, names, pattern)
	}
	for _, pattern := range o.Skip {
		tree.Mark(skip, names, pattern)
	}
	for i := range names {
		only[i] = (only[i] || len(o.Only) == 0) && !skip[i]
	}
	return only
}

func caseNames(cases []problem.Case) []string {
	names := make([]string, len(cases))
	for i := range cases {
		names[i] = cases[i].Name
	}
	return names
}
