package hydro

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A caseKey is all that makes two listed cases the same one.
type caseKey struct {
	input, answer string
	limits        problem.Limits
}

func (a *archive) readSubtasks(items []doc.Value) {
	a.p.Scoring = &problem.Group{Aggregate: problem.Sum}
	scores := share(100, statedScores(items))
	var earlier []string
	for i, item := range items {
		keys := item.Map()
		g := &problem.Group{Name: cmp.Or(keys["id"].Scalar(), strconv.Itoa(i+1)), Points: scores[i], Requires: keys["if"].Strings(),
			Aggregate: problem.Aggregate(cmp.Or(keys["type"].Choice("min", "max", "sum"), "min"))}
		if g.Aggregate == problem.Max {
			g.Passes = problem.IfAnyPasses
		}
		for _, id := range g.Requires {
			if !slices.Contains(earlier, id) {
				keys["if"].Fail("no earlier subtask has the id "+diag.Quote(id), "Put each subtask after those that it depends on")
			}
		}
		a.readCases(g, keys["cases"].List(), readLimits(keys, a.p.Limits))
		a.p.Scoring.Members, earlier = append(a.p.Scoring.Members, problem.Member{Group: g}), append(earlier, g.Name)
	}
}

func (a *archive) readCases(g *problem.Group, items []doc.Value, limits problem.Limits) {
	scores := share(g.Points, statedScores(items))
	for i, item := range items {
		keys := item.Map()
		if !keys["input"].Present() {
			item.Fail("the case has no input", "Name its file with input:")
		}
		m := problem.Member{Case: a.add(caseKey{a.data(keys["input"]), a.data(keys["output"]), readLimits(keys, limits)}), Points: g.Points}
		if g.Aggregate == problem.Sum {
			m.Points = scores[i]
		}
		g.Members = append(g.Members, m)
	}
}

// data returns the path of a case's file, or "" for none.
func (a *archive) data(v doc.Value) string {
	if !v.Present() || v.Scalar() == "/dev/null" {
		return ""
	}
	path := a.Named(v, a.dir)
	if real := fsys.Real(path); path != "" && !fsys.Within(fsys.Real(a.dir), real) {
		a.p.Hidden = append(a.p.Hidden, real)
	}
	return path
}

// add returns the name of a case, having added it if it is new.
func (a *archive) add(key caseKey) string {
	if name, ok := a.cases[key]; ok {
		return name
	}
	name := tree.Stem(filepath.Base(key.input))
	if name == "" || a.names[name] {
		name += "#" + strconv.Itoa(len(a.p.Cases)+1)
	}
	c := problem.Case{Name: name, Input: problem.Data{Path: key.input}, Limits: key.limits, Comparison: a.p.Comparison}
	if key.answer != "" {
		c.Answer = &problem.Data{Path: key.answer}
	}
	a.cases[key], a.names[name], a.p.Cases = name, true, append(a.p.Cases, c)
	return name
}

// unstated stands for a score that share is to work out.
const unstated = -1

func statedScores(items []doc.Value) []float64 {
	scores := slices.Repeat([]float64{unstated}, len(items))
	for i, item := range items {
		if v := item.Map()["score"]; v.Present() {
			scores[i] = v.Number(0, 1e9)
		}
	}
	return scores
}

// share divides what is left of the total among the unstated scores, in whole
// points, with the last ones taking the remainder.
func share(total float64, scores []float64) []float64 {
	open := 0
	for _, s := range scores {
		if s == unstated {
			open++
		} else {
			total -= s
		}
	}
	for i, s := range scores {
		if s == unstated {
			scores[i] = math.Floor(max(total, 0) / float64(open))
			total, open = total-scores[i], open-1
		}
	}
	return scores
}
