package icpc

import (
	"cmp"
	"slices"
	"strconv"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// readGrader follows the legacy format's default grader.
func readGrader(r *tree.Reader, m metadata, root *folder) scoring {
	s := scoring{root: gradedGroup(r, m, root), byGrader: true}
	// A group that fails hands its score upward, but the final result has none.
	s.root.ZeroOnFailure = true
	least, most := -problem.NoBound, problem.NoBound
	if s.root.Range != nil {
		least, most = s.root.Range[0], s.root.Range[1]
	}
	if most == problem.NoBound && !m.validatorScores {
		most = greatestScore(s.root)
	}
	if v := m.grading["objective"]; v.Choice("max", "min") == "min" {
		r.Notice("the objective is min: of accepted solutions, the one with the lower score is the better")
		if least > -problem.NoBound {
			s.shortOfBest = &[2]float64{least + gap, problem.NoBound}
		}
	} else if most < problem.NoBound {
		s.shortOfBest = &[2]float64{min(least, 0), most - gap}
	}
	return s
}

// graderSetting prefers problem.yaml, where old packages keep a few of the
// folders' settings, as problemtools does.
func graderSetting(f *folder, grading keys, key string) doc.Value {
	return cmp.Or(grading[key], f.settings[key])
}

func stopsAtFailure(f *folder, grading keys) bool {
	// These are the words of old packages.
	switch grading["on_reject"].Scalar() {
	case "first_error":
		return true
	case "grade":
		return false
	}
	return f.settings["on_reject"].Choice("break", "continue") != "continue"
}

func gradedGroup(r *tree.Reader, m metadata, f *folder) *problem.Group {
	flags := f.settings["grader_flags"]
	g := &problem.Group{
		Name:          f.name,
		StopAtFailure: stopsAtFailure(f, m.grading),
		Range:         readRange(graderSetting(f, m.grading, "range")),
	}
	g.Aggregate, g.Passes = readGraderFlags(flags)
	if v := graderSetting(f, m.grading, "reject_score"); readScore(v) != 0 {
		r.Refuse(v.Place(), "scores for rejected cases, as reject_score gives,")
	}
	points := 1.0
	if v := graderSetting(f, m.grading, "accept_score"); v.Present() {
		points = readScore(v)
	}
	// The validator's scores replace the points, which then only say what could be earned.
	if own := readRange(f.own["range"]); m.validatorScores && own != nil && own[1] < problem.NoBound {
		if points = own[1]; g.Aggregate == problem.Sum {
			points /= float64(len(f.items))
		}
	}
	if m.validatorScores {
		g.CheckerScores = problem.PointsRequired
	}
	for _, it := range f.items {
		if it.folder == nil {
			g.Members = append(g.Members, problem.Member{Case: it.name, Points: points})
		} else if sub := gradedGroup(r, m, it.folder); len(sub.Members) > 0 {
			sub.Unscored = sub.Name == "sample" && slices.Contains(words(flags), "ignore_sample")
			g.Members = append(g.Members, problem.Member{Group: sub})
		}
	}
	return g
}

// readGraderFlags lets the last of conflicting flags win.
func readGraderFlags(v doc.Value) (how problem.Aggregate, passes problem.PassRule) {
	how = problem.Sum
	flags := words(v)
	for _, flag := range flags {
		switch flag {
		case "sum", "avg", "min", "max":
			how = problem.Aggregate(flag)
		case "always_accept":
			passes = problem.Always
		case "first_error", "worst_error", "no_errors":
			passes = problem.IfAllPass
		}
	}
	if slices.Contains(flags, "accept_if_any_accepted") && passes != problem.Always {
		passes = problem.IfAnyPasses
	}
	return how, passes
}

func readScore(v doc.Value) float64 { return v.Number(-problem.NoBound, problem.NoBound) }

// readRange returns nil if no range is stated.
func readRange(v doc.Value) *[2]float64 {
	if !v.Present() {
		return nil
	}
	var bounds []float64
	for _, word := range words(v) {
		if x, err := strconv.ParseFloat(word, 64); err == nil {
			bounds = append(bounds, min(max(x, -problem.NoBound), problem.NoBound))
		}
	}
	if len(bounds) != 2 || len(words(v)) != 2 || !(bounds[0] <= bounds[1]) {
		v.Fail(diag.Quote(v.Key())+" is not the least and the greatest score", "Write it as in: range: 0 100")
		return nil
	}
	return (*[2]float64)(bounds)
}

// greatestScore returns a group's score when every case has its own points.
func greatestScore(g *problem.Group) float64 {
	var scores []float64
	sum := 0.0
	for _, m := range g.Members {
		if m.Group != nil && m.Group.Unscored {
			continue
		}
		if m.Group != nil {
			m.Points = greatestScore(m.Group)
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
