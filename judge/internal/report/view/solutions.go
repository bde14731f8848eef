package view

import (
	"slices"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// notableSolutions cuts a list that is too long to half its room, but keeps
// every solution that is surprising.
func notableSolutions(all []*tally.Solution, room Room) ([]*tally.Solution, doc.Omission) {
	if room.Show || len(all) <= room.Solutions {
		return all, ""
	}
	surprising := 0
	omitted := map[problem.Verdict]int{}
	for _, s := range all {
		omitted[s.Verdict]++
		if s.Surprising() {
			surprising++
		}
	}
	shown := pick(all, max(room.Solutions/2, surprising), func(s *tally.Solution) int {
		switch {
		case s.Surprising():
			return 2
		case s.Verdict != problem.AC:
			return 1
		}
		return 0
	})
	for _, s := range shown {
		omitted[s.Verdict]--
	}
	return shown, andMore(len(all)-len(shown), "solution", verdictCounts(omitted))
}

func solutionName(s *tally.Solution) doc.Span { return doc.Plain(s.FullName()) }

func solutionTable(r *result.Run, p *result.Problem, list []*tally.Solution) doc.Table {
	var t doc.Table
	t.Add("solution", doc.Texts(list, solutionName))
	t.Add("verdict", doc.Texts(list, func(s *tally.Solution) doc.Span { return solutionVerdict(s.Solution) }))
	t.Add("passed", doc.Numbers(list, func(s *tally.Solution) doc.Span {
		if len(s.Cases) == 0 {
			return doc.Span{}
		}
		return doc.Plain(words.Number(s.Count.Passed) + "/" + words.Number(len(s.Cases)))
	}))
	t.Add("score", doc.Numbers(list, func(s *tally.Solution) doc.Span {
		if !p.Scored || s.Verdict == problem.Skipped {
			return doc.Span{}
		}
		return doc.Strong(words.If(tally.Unfinished(r, s.Solution), "≥") + words.Score(s.Score, s.MaxScore))
	}))
	t.Add("max time", doc.Numbers(list, func(s *tally.Solution) doc.Span { return caseTime(s.Slowest) }))
	t.Add("memory", doc.Numbers(list, func(s *tally.Solution) doc.Span { return caseMemory(s.Largest) }))
	counters := tally.CounterNames(list, maxCounters, func(s *tally.Solution) result.Counts { return s.Counters })
	for _, name := range counters {
		t.Add(name, doc.Numbers(list, func(s *tally.Solution) doc.Span {
			return doc.Faint(counter(s.Counters, name, s.Stopped))
		}).As(doc.Useful))
	}
	t.Add("", doc.Notes(list, solutionNote))
	return t
}

func solutionNote(s *tally.Solution) doc.Span {
	broken := brokenExpectation(s.Solution)
	if broken != "" || s.Count.Close+s.Count.Unstable > 0 {
		return doc.Warn(words.Join(", ", broken, qualifiers(s.Count)))
	}
	return doc.Faint(qualifiers(s.Count))
}

// groupTable has a row for each group and a column for each solution or, if the
// solutions are the more numerous, the other way round.
func groupTable(r *result.Run, list []*tally.Solution) doc.Table {
	list = slices.DeleteFunc(slices.Clone(list), func(s *tally.Solution) bool { return len(s.Groups) == 0 })
	if len(list) == 0 {
		return nil
	}
	var t doc.Table
	groups := list[0].Groups
	if len(list) > len(groups) {
		t.Add("score by group", doc.Texts(list, solutionName))
		for i, g := range groups {
			t.Add(g.Name, doc.Numbers(list, func(s *tally.Solution) doc.Span { return groupCell(r, s, i) }))
		}
		return t
	}
	t.Add("group", doc.Texts(groups, func(g result.Group) doc.Span { return doc.Plain(g.Name) }))
	for _, s := range list {
		t.Add(s.FullName(), doc.Numbers(indices(len(groups)), func(i int) doc.Span { return groupCell(r, s, i) }))
	}
	return t
}

// groupCell is a group's score, after the verdict that kept it from being full.
func groupCell(r *result.Run, s *tally.Solution, i int) doc.Span {
	if i >= len(s.Groups) {
		return doc.Span{}
	}
	g := s.Groups[i]
	cell := verdictSpan(g.Verdict, g.Verdict.Failed() && !s.AsExpected)
	if g.MaxScore == 0 {
		return cell
	}
	score := words.Score(g.Score, g.MaxScore)
	if r.Interrupted && s.Count.Skipped > 0 && g.Score < g.MaxScore {
		score = "≥" + score
	}
	cell.Text = words.Join(" ", words.If(g.Verdict != problem.AC, cell.Text), score)
	return cell
}

// maxChartRows bounds the height of a chart.
const maxChartRows = 30

func timesChart(p *result.Problem, list []*tally.Solution) doc.TimesChart {
	list = slices.DeleteFunc(slices.Clone(list), func(s *tally.Solution) bool { return s.Count.Ran == 0 })
	chart := doc.TimesChart{Problem: p.ID}
	if len(list) > maxChartRows {
		return chart
	}
	for _, s := range list {
		runs := make([]doc.TimedRun, 0, s.Count.Ran)
		for _, c := range pointers(s.Cases) {
			if c.Ran() {
				runs = append(runs, doc.TimedRun{
					Case: c.Name, Verdict: string(c.Verdict), Tone: verdictTone(c.Verdict, c.Unexpected),
					Time: float64(c.CPU), Limit: float64(c.TimeLimit),
				})
			}
		}
		chart.Rows = append(chart.Rows, doc.TimesRow{Solution: s.FullName(), Runs: runs})
	}
	return chart
}
