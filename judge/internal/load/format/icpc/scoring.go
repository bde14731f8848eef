package icpc

import (
	"cmp"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/problem"
)

func (f *folder) usesLegacyKeys() bool {
	return f.own["grader_flags"].Present() || f.own["accept_score"].Present() ||
		slices.ContainsFunc(f.items, func(it item) bool { return it.folder != nil && it.folder.usesLegacyKeys() })
}

// legacyGroup follows the default grader.
func (k *pack) legacyGroup(f *folder) *problem.Group {
	g := &problem.Group{Name: f.name, Aggregate: problem.Sum, StopAtFailure: f.keys["on_reject"].Scalar() != "continue"}
	if v := f.keys["grading"]; v.Scalar() == "custom" {
		k.Refuse(v.Place(), "custom graders")
	}
	if v := f.keys["reject_score"]; v.Number(-1e18, 1e18) != 0 {
		k.Refuse(v.Place(), "scores for rejected cases")
	}
	flags := k.words(f.keys["grader_flags"])
	for _, flag := range flags {
		switch flag {
		case "sum", "avg", "min", "max":
			g.Aggregate = problem.Aggregate(flag)
		case "always_accept":
			g.Passes = problem.Always
		case "first_error", "worst_error", "no_errors":
			g.Passes = problem.IfAllPass
		}
	}
	if slices.Contains(flags, "accept_if_any_accepted") && g.Passes != problem.Always {
		g.Passes = problem.IfAnyPasses
	}
	points := 1.0
	if v := f.keys["accept_score"]; v.Present() {
		points = v.Number(-1e18, 1e18)
	}
	// The validator's scores replace the points, which then only say what could be earned.
	if top, ok := k.rangeTop(f); ok && k.validatorScores {
		if points = top; g.Aggregate == problem.Sum {
			points /= float64(len(f.items))
		}
	}
	for _, it := range f.items {
		m := problem.Member{Case: it.name, Points: points}
		if it.folder != nil {
			m = problem.Member{Group: k.legacyGroup(it.folder)}
			m.Group.Unscored = it.folder.name == "sample" && slices.Contains(flags, "ignore_sample")
		}
		g.Members = append(g.Members, m)
	}
	return g
}

// rangeTop returns the upper bound that a folder sets on its score, if any.
func (k *pack) rangeTop(f *folder) (top float64, ok bool) {
	bounds := k.words(f.own["range"])
	if len(bounds) != 2 || strings.Contains(bounds[1], "inf") {
		return 0, false
	}
	return doc.Flag(f.own["range"].Place().File, bounds[1], &k.Faults).Number(-1e18, 1e18), true
}

// greatest returns a group's score when every case has its own points.
func greatest(g *problem.Group) float64 {
	var scores []float64
	sum := 0.0
	for _, m := range g.Members {
		if m.Group != nil && m.Group.Unscored {
			continue
		}
		if m.Group != nil {
			m.Points = greatest(m.Group)
		}
		scores, sum = append(scores, m.Points), sum+m.Points
	}
	switch {
	case len(scores) == 0:
	case g.Aggregate == problem.Min:
		return slices.Min(scores)
	case g.Aggregate == problem.Max:
		return slices.Max(scores)
	case g.Aggregate == problem.Average:
		return sum / float64(len(scores))
	}
	return sum
}

func (k *pack) modernRoot(root *folder) *problem.Group {
	g := &problem.Group{Aggregate: problem.Sum}
	var earlier []string
	for _, it := range root.items {
		sub := k.modernGroup(it.folder, &earlier)
		if sub.Unscored = sub.Name == "sample"; !sub.Unscored {
			k.best = sub.Points
		}
		g.Members = append(g.Members, problem.Member{Group: sub})
	}
	return g
}

func (k *pack) modernGroup(f *folder, earlier *[]string) *problem.Group {
	g := &problem.Group{Name: f.name, Aggregate: problem.All, Requires: f.own["require_pass"].Strings()}
	if f.name == "secret" {
		g.Aggregate, g.Points = problem.Sum, 100
	}
	// Drafts of the format kept these two keys under scoring.
	draft := f.own["scoring"].Map()
	switch how := cmp.Or(f.own["score_aggregation"], draft["aggregation"]).Choice("pass-fail", "sum", "min"); how {
	case "pass-fail":
		g.Aggregate = problem.All
	case "sum", "min":
		g.Aggregate = problem.Aggregate(how)
	}
	if v := cmp.Or(f.own["max_score"], draft["score"]); v.Scalar() == "unbounded" {
		g.Points = 0
	} else if v.Present() {
		g.Points = v.Number(0, 1e18)
	}
	for _, name := range g.Requires {
		if !slices.Contains(*earlier, name) {
			f.own["require_pass"].Fail("no earlier group is called "+diag.Quote(name), diag.Suggest(name, *earlier))
		}
	}
	k.addMembers(g, f, earlier)
	points := g.Points
	if g.Aggregate == problem.Sum {
		points /= float64(len(g.Members))
	}
	for i := range g.Members {
		if g.Members[i].Group == nil {
			g.Members[i].Points = points
		}
	}
	g.StopAtFailure, *earlier = g.Aggregate != problem.Sum, append(*earlier, g.Name)
	return g
}

// addMembers takes a subfolder without settings for a mere way to sort cases.
func (k *pack) addMembers(g *problem.Group, f *folder, earlier *[]string) {
	for _, it := range f.items {
		switch {
		case it.folder == nil:
			g.Members = append(g.Members, problem.Member{Case: it.name})
		case it.folder.configured:
			g.Members = append(g.Members, problem.Member{Group: k.modernGroup(it.folder, earlier)})
		default:
			k.addMembers(g, it.folder, earlier)
		}
	}
}
