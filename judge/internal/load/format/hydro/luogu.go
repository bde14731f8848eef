package hydro

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/fvbommel/sortorder"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// isLuogu reports whether a configuration's keys are the names of cases' files.
func isLuogu(config keys) bool {
	for key := range config {
		if _, role := tree.Classify(key); role != tree.None {
			return true
		}
	}
	return false
}

func readLuogu(r *tree.Reader, dir string, config keys, defaults problem.Limits) problem.Problem {
	p := problem.Problem{
		Limits:     defaults,
		Comparison: linesRule,
		Cases:      pairPlainly(r, dir, defaults),
		Checkers:   format.CheckersByName(r, dir),
	}
	settings := settingsByCase(config, p.Cases)
	for i := range p.Cases {
		c := &p.Cases[i]
		c.Limits.Time = cmp.Or(settings[c.Name]["timeLimit"].Duration(time.Millisecond), c.Limits.Time)
		c.Limits.Memory = cmp.Or(settings[c.Name]["memoryLimit"].Size(problem.KiB), c.Limits.Memory)
	}
	if len(p.Cases) > 0 {
		p.Limits = p.Cases[0].Limits
	}
	if p.Scoring = luoguGroups(p.Cases, settings); len(p.Scoring.Members) > 1 {
		r.Notice("Luogu archives do not say how a subtask is scored; each is the sum of its cases")
	}
	return p
}

// settingsByCase merges what is said under a case's input and under its answer.
func settingsByCase(config keys, cases []problem.Case) map[string]keys {
	settings := make(map[string]keys, len(cases))
	for _, c := range cases {
		settings[c.Name] = keys{}
	}
	for _, file := range slices.Sorted(maps.Keys(config)) {
		if name, _ := tree.Classify(file); settings[name] != nil {
			maps.Copy(settings[name], config[file].Map())
		} else {
			config[file].Fail("there is no case with the file "+diag.Quote(file), "Add the file, or remove the entry")
		}
	}
	return settings
}

func luoguGroups(cases []problem.Case, settings map[string]keys) *problem.Group {
	scores := share(100, cases, func(c problem.Case) float64 {
		if v := settings[c.Name]["score"]; v.Present() {
			return v.Number(0, 1e9)
		}
		return unstated
	})
	groups := map[string]*problem.Group{}
	for i, c := range cases {
		id := cmp.Or(settings[c.Name]["subtaskId"].Scalar(), "0")
		if groups[id] == nil {
			groups[id] = &problem.Group{Name: id, Aggregate: problem.Sum}
		}
		groups[id].Members = append(groups[id].Members, problem.Member{Case: c.Name, Points: scores[i]})
	}
	root := &problem.Group{Aggregate: problem.Sum}
	for _, id := range slices.SortedFunc(maps.Keys(groups), sortorder.NaturalCompare) {
		root.Members = append(root.Members, problem.Member{Group: groups[id]})
	}
	return root
}
