package icpc

import (
	"cmp"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// scoring is how a package turns verdicts into a score.
type scoring struct {
	root *problem.Group
	// byGrader is set if the legacy format's grader decides.
	byGrader bool
	// shortOfBest holds the scores that are not the best, if that is known.
	shortOfBest *[2]float64
}

// gap keeps a score from the best one. It is wider than the slack with which
// scores are compared.
const gap = 1e-4

func readScoring(r *tree.Reader, m metadata, data testData) scoring {
	folders := data.root.folders()
	for _, f := range folders {
		if v := f.own["grading"]; v.Choice("default", "custom") == "custom" {
			r.Refuse(v.Place(), "custom graders")
		}
		if v := f.own["static_validation_score"]; v.Present() {
			r.Refuse(v.Place(), "static validators, which static_validation_score is for,")
		}
	}
	usesLegacyKeys := func(f *folder) bool { return f.own["grader_flags"].Present() || f.own["accept_score"].Present() }
	switch {
	case !m.scored:
		return passFail(r, m, data)
	case m.legacy || slices.ContainsFunc(folders, usesLegacyKeys):
		return readGrader(r, m, data.root)
	}
	return readGroups(data.root)
}

// passFail gives all or nothing.
func passFail(r *tree.Reader, m metadata, data testData) scoring {
	g := &problem.Group{Aggregate: problem.All, Points: 100, StopAtFailure: true}
	for _, f := range data.root.folders() {
		if !stopsAtFailure(f, m.grading) {
			g.StopAtFailure = false
		}
		v := f.own["grader_flags"]
		for _, flag := range words(v) {
			if flag == "always_accept" || flag == "accept_if_any_accepted" || flag == "ignore_sample" {
				r.Refuse(v.Place(), "pass-fail problems with "+flag+" in grader_flags")
			}
		}
	}
	for _, c := range data.cases {
		g.Members = append(g.Members, problem.Member{Case: c.Name})
	}
	return scoring{root: g}
}

// readGroups follows the 2025-09 format, in which samples score nothing.
func readGroups(root *folder) scoring {
	s := scoring{root: &problem.Group{Aggregate: problem.Sum}}
	var earlier []string
	for _, it := range root.items {
		var g *problem.Group
		if it.folder.name == "sample" {
			g = readGroup(it.folder, 0, &earlier)
			g.Unscored, g.CheckerScores = true, problem.AnyScore
		} else if g = readGroup(it.folder, 100, &earlier); g.Points > 0 {
			s.shortOfBest = &[2]float64{0, g.Points - gap}
		}
		s.root.Members = append(s.root.Members, problem.Member{Group: g})
	}
	return s
}

// unbounded is the greatest score of a group that has none.
const unbounded = -1

// statedMaxScore also reads the key as the format's drafts had it.
func statedMaxScore(f *folder) (points float64, stated bool) {
	v := cmp.Or(f.own["max_score"], f.own["scoring"].Map()["score"])
	if v.Scalar() == "unbounded" {
		return unbounded, true
	}
	return v.Number(0, problem.NoBound), v.Present()
}

func readAggregate(f *folder) problem.Aggregate {
	v := cmp.Or(f.own["score_aggregation"], f.own["scoring"].Map()["aggregation"])
	switch how := v.Choice("pass-fail", "sum", "min"); {
	case how == "sum" || how == "min":
		return problem.Aggregate(how)
	case how == "" && f.name == "secret":
		return problem.Sum
	}
	return problem.All
}

// readGroup takes the group to be worth points unless it says otherwise. It adds
// the group's name, and those of the groups inside it, to earlier.
func readGroup(f *folder, points float64, earlier *[]string) *problem.Group {
	if own, stated := statedMaxScore(f); stated {
		points = own
	}
	g := &problem.Group{Name: f.name, Aggregate: readAggregate(f), Points: max(points, 0)}
	g.StopAtFailure, g.Requires = g.Aggregate != problem.Sum, readRequired(f, *earlier)
	switch {
	case g.Aggregate == problem.All:
		g.CheckerScores = problem.NoScore
	case points == unbounded:
		g.CheckerScores = problem.PointsRequired
	default:
		g.CheckerScores, g.Range = problem.UpToWorth, &[2]float64{0, points}
	}
	items := memberItems(f)
	share := memberShare(g.Aggregate, points, items)
	for _, it := range items {
		if it.folder != nil {
			g.Members = append(g.Members, problem.Member{Group: readGroup(it.folder, share, earlier)})
		} else {
			g.Members = append(g.Members, problem.Member{Case: it.name, Points: max(share, 0)})
		}
	}
	*earlier = append(*earlier, g.Name)
	return g
}

func readRequired(f *folder, earlier []string) (names []string) {
	v := f.own["require_pass"]
	for _, name := range v.Strings() {
		if slices.Contains(earlier, name) {
			names = append(names, name)
		} else if name != "sample" { // a package need have no samples
			v.Fail("no earlier group is called "+diag.Quote(name), diag.Suggest(name, earlier))
		}
	}
	return names
}

// memberItems takes a subfolder without settings for a mere way to sort cases.
func memberItems(f *folder) (items []item) {
	for _, it := range f.items {
		if it.folder == nil || it.folder.configured {
			items = append(items, it)
		} else {
			items = append(items, memberItems(it.folder)...)
		}
	}
	return items
}

// memberShare returns what a case is worth, or a group that does not say. The
// format requires the latter to say; its drafts have this rule.
func memberShare(how problem.Aggregate, points float64, items []item) float64 {
	if how != problem.Sum || points == unbounded {
		return points
	}
	open := 0
	for _, it := range items {
		if it.folder == nil {
			open++
		} else if own, stated := statedMaxScore(it.folder); stated {
			points -= max(own, 0)
		} else {
			open++
		}
	}
	return max(points, 0) / float64(max(open, 1))
}
