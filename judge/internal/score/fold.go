package score

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

const (
	// fullScore is what the cases of a problem without groups share.
	fullScore = 100
	// slack is how far a score may pass a bound by rounding alone.
	slack = 1e-6
)

// A mark is the outcome of a case or a group. One that is UNCHECKED counts
// neither for a solution nor against it.
type mark struct {
	verdict     problem.Verdict
	score, most float64
}

// A tally is what a solution's results add up to.
type tally struct {
	total mark
	// byGroup holds the mark of each group, by name.
	byGroup map[string]mark
	// shown lists the innermost groups that decide points.
	shown []result.Group
	// fault describes the first score that the problem does not allow.
	fault string
}

// tallyUngrouped lets the checked cases share the full score equally.
func tallyUngrouped(cases []result.Case) tally {
	checked := 0.0
	for _, c := range cases {
		if c.Verdict != problem.Unchecked {
			checked++
		}
	}
	share := fullScore / max(1, checked)
	// Whole shares are counted apart from points, so that many of them add up exactly.
	var shares, points, bonus float64
	for _, c := range cases {
		switch {
		case c.Points != nil:
			points += *c.Points
			bonus += max(0, *c.Points-share)
		case c.Verdict != problem.Unchecked:
			shares += caseMark(c, 1).score
		}
	}
	return tally{total: mark{score: tidy(shares*share + points), most: tidy(fullScore + bonus)}}
}

// tallyGroups takes a case without a result for one that was skipped.
func tallyGroups(root *problem.Group, cases []result.Case) tally {
	byName := make(map[string]*result.Case, len(cases))
	for i := range cases {
		byName[cases[i].Name] = &cases[i]
	}
	t := tally{byGroup: map[string]mark{}}
	t.total = t.fold(root, func(name string) result.Case {
		if c := byName[name]; c != nil {
			return *c
		}
		return result.Case{}
	})
	return t
}

// fold returns the mark of a group, having added it and those inside it to the tally.
func (t *tally) fold(g *problem.Group, resultOf func(name string) result.Case) mark {
	shownBefore := len(t.shown)
	all, counted := t.memberMarks(g, resultOf)
	m := groupMark(g, all, counted)
	for _, name := range g.Requires {
		if !t.byGroup[name].verdict.Passed() {
			m.score = 0
			if !m.verdict.Failed() {
				m.verdict = problem.Skipped
			}
		}
	}
	if g.ZeroOnFailure && m.verdict.Failed() {
		m.score = 0
	}
	t.fault = cmp.Or(t.fault, rangeFault(g, m))
	t.byGroup[g.Name] = m
	if g.Aggregate == problem.All {
		t.shown = t.shown[:shownBefore]
	}
	if len(t.shown) == shownBefore && g.Name != "" {
		t.shown = append(t.shown, result.Group{Name: g.Name, Verdict: m.verdict, Score: m.score, MaxScore: m.most})
	}
	return m
}

// memberMarks returns the marks of a group's scored members, and how many of
// them come before the group stops.
func (t *tally) memberMarks(g *problem.Group, resultOf func(string) result.Case) (marks []mark, counted int) {
	scale := uncheckedScale(g, resultOf)
	stopped := false
	for _, member := range g.Members {
		var m mark
		var stops bool
		if member.Group != nil {
			if m = t.fold(member.Group, resultOf); member.Group.Unscored {
				continue
			}
			stops = m.verdict.Failed()
		} else {
			c := resultOf(member.Case)
			m, stops = caseMark(c, member.Points*scale), failedOutright(c)
			if g.WholePoints {
				m = roundedDown(m, c)
			}
			t.fault = cmp.Or(t.fault, checkerFault(g.CheckerScores, c, member.Points))
		}
		marks = append(marks, m)
		if !stopped {
			counted++
		}
		stopped = stopped || g.StopAtFailure && stops || g.StopAtFullScore && m.score == g.Points
	}
	return marks, counted
}

// uncheckedScale returns the factor by which a sum's checked cases take over the
// points of its unchecked ones, as they do in a problem without groups.
func uncheckedScale(g *problem.Group, resultOf func(string) result.Case) float64 {
	if g.Aggregate != problem.Sum {
		return 1
	}
	var all, checked float64
	for _, member := range g.Members {
		if member.Group == nil {
			all += member.Points
			if resultOf(member.Case).Verdict != problem.Unchecked {
				checked += member.Points
			}
		}
	}
	if checked == 0 {
		return 1
	}
	return all / checked
}

func caseMark(c result.Case, worth float64) mark {
	m := mark{verdict: cmp.Or(c.Verdict, problem.Skipped), most: worth}
	switch {
	case c.Points != nil:
		m.score, m.most = *c.Points, max(worth, *c.Points)
	case c.Fraction != nil:
		m.score = *c.Fraction * worth
	case c.Verdict == problem.AC:
		m.score = worth
	}
	return m
}

// roundedDown leaves alone the points that a checker states, and the full ones.
func roundedDown(m mark, c result.Case) mark {
	if c.Fraction != nil && *c.Fraction != 1 {
		m.score = math.Floor(m.score)
	}
	return m
}

// failedOutright reports whether a case failed with no score from its checker.
func failedOutright(c result.Case) bool {
	return c.Verdict.Failed() && c.Fraction == nil && c.Points == nil
}

// groupMark folds the first marks, as many as counted. The rest still add to
// what could be earned.
func groupMark(g *problem.Group, all []mark, counted int) mark {
	unchecked := func(m mark) bool { return m.verdict == problem.Unchecked }
	marks := slices.DeleteFunc(slices.Clone(all[:counted]), unchecked)
	if len(marks) == 0 && len(all) > 0 {
		return mark{verdict: problem.Unchecked, most: groupMost(g, all)}
	}
	m := mark{verdict: groupVerdict(g.Passes, marks), most: groupMost(g, slices.DeleteFunc(all, unchecked))}
	if g.Aggregate != problem.All {
		m.score = aggregate(g, marks, func(m mark) float64 { return m.score })
	} else if m.verdict.Passed() && !slices.ContainsFunc(marks, func(m mark) bool { return m.score < m.most-slack }) {
		m.score = g.Points
	}
	return m
}

func groupMost(g *problem.Group, marks []mark) float64 {
	if g.Aggregate == problem.All {
		return g.Points
	}
	return aggregate(g, marks, func(m mark) float64 { return m.most })
}

func groupVerdict(rule problem.PassRule, marks []mark) problem.Verdict {
	passed := func(m mark) bool { return m.verdict.Passed() }
	if rule == problem.Always || rule == problem.IfAnyPasses && slices.ContainsFunc(marks, passed) {
		return problem.AC
	}
	if i := slices.IndexFunc(marks, func(m mark) bool { return m.verdict.Failed() }); i >= 0 {
		return marks[i].verdict
	}
	if slices.ContainsFunc(marks, func(m mark) bool { return !passed(m) }) {
		return problem.Skipped
	}
	return problem.AC
}

func aggregate(g *problem.Group, marks []mark, value func(mark) float64) (total float64) {
	for i, m := range marks {
		switch v := value(m); {
		case i == 0:
			total = v
		case g.Aggregate == problem.Min:
			total = min(total, v)
		case g.Aggregate == problem.Max:
			total = max(total, v)
		default:
			total += v
		}
	}
	switch {
	case g.Aggregate == problem.Average && len(marks) > 0:
		total /= float64(len(marks))
	case g.Aggregate == problem.Min && g.Points > 0:
		total = min(total, g.Points)
	}
	return tidy(total)
}

// tidy keeps three thirds from summing to 99.99999999999999.
func tidy(score float64) float64 { return math.Round(score*1e9) / 1e9 }

// checkerFault says how the score of an accepted case breaks the rule, if it does.
func checkerFault(rule problem.ScoreRule, c result.Case, worth float64) string {
	switch {
	case c.Verdict != problem.AC || rule == problem.AnyScore:
	case rule == problem.NoScore && (c.Points != nil || c.Fraction != nil):
		return fmt.Sprintf("the checker scored %s, whose group is pass-fail; change the group's score_aggregation", c.Name)
	case rule == problem.PointsRequired && c.Points == nil:
		return fmt.Sprintf("the checker wrote no score.txt for %s, which has no points of its own", c.Name)
	case rule == problem.UpToWorth && c.Points != nil && (*c.Points < 0 || *c.Points > worth+slack):
		return fmt.Sprintf("the checker gave %g points for %s, which is worth %g", *c.Points, c.Name, tidy(worth))
	}
	return ""
}

// rangeFault says how the score of a group that passed lies outside its range, if it does.
func rangeFault(g *problem.Group, m mark) string {
	// Packages round the points that they state, as in 33.3334.
	const rounding = 1e-3
	if g.Range == nil || m.verdict != problem.AC || g.Range[0]-rounding <= m.score && m.score <= g.Range[1]+rounding {
		return ""
	}
	return fmt.Sprintf("the score of %s is %g, which the problem's settings do not allow; correct its range or max_score",
		cmp.Or(g.Name, "the solution"), m.score)
}
