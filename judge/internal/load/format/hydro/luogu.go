package hydro

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/fvbommel/sortorder"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// readLuogu reads a configuration whose keys are the names of cases' files.
func (a *archive) readLuogu(config map[string]doc.Value) {
	a.pair()
	a.p.Checkers = format.CheckersByName(a.Reader, a.dir)
	byCase := map[string]map[string]doc.Value{}
	for _, c := range a.p.Cases {
		byCase[c.Name] = map[string]doc.Value{}
	}
	for _, file := range slices.Sorted(maps.Keys(config)) {
		if name, _ := tree.Classify(file); byCase[name] != nil {
			maps.Copy(byCase[name], config[file].Map())
		} else {
			config[file].Fail("there is no case with the file "+diag.Quote(file), "Add the file, or remove the entry")
		}
	}
	scores := slices.Repeat([]float64{unstated}, len(a.p.Cases))
	for i := range a.p.Cases {
		c := &a.p.Cases[i]
		keys := byCase[c.Name]
		c.Limits.Time = cmp.Or(keys["timeLimit"].Duration(time.Millisecond), c.Limits.Time)
		c.Limits.Memory = cmp.Or(keys["memoryLimit"].Size(problem.KiB), c.Limits.Memory)
		if keys["score"].Present() {
			scores[i] = keys["score"].Number(0, 1e9)
		}
		if i == 0 {
			a.p.Limits = c.Limits
		}
	}
	groups := map[string]*problem.Group{}
	for i, points := range share(100, scores) {
		name := a.p.Cases[i].Name
		id := cmp.Or(byCase[name]["subtaskId"].Scalar(), "0")
		if groups[id] == nil {
			groups[id] = &problem.Group{Name: id, Aggregate: problem.Sum}
		}
		groups[id].Points += points
		groups[id].Members = append(groups[id].Members, problem.Member{Case: name, Points: points})
	}
	a.p.Scoring = &problem.Group{Aggregate: problem.Sum}
	for _, id := range slices.SortedFunc(maps.Keys(groups), sortorder.NaturalCompare) {
		a.p.Scoring.Members = append(a.p.Scoring.Members, problem.Member{Group: groups[id]})
	}
	if len(groups) > 1 {
		a.Notice("Luogu archives do not say how a subtask is scored; each is the sum of its cases")
	}
}
