package report

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// Problems that hold no surprise get a line each when there are more than
// manyProblems, or more than fewProblems and another needs attention. In
// between, a terminal leaves out their cases.
const (
	fewProblems  = 3
	manyProblems = 10
)

func troubled(p *result.Problem) bool {
	return p.Error != "" || slices.ContainsFunc(pointers(p.Solutions), surprising)
}

// problemSections shows the verdicts on each problem.
func (c *composer) problemSections() []block {
	problems := pointers(c.run.Problems)
	trouble := slices.ContainsFunc(problems, troubled)
	fold := !c.show && len(problems) > either(trouble, fewProblems, manyProblems)
	brief := !fold && !c.show && !c.topDown && len(problems) > fewProblems
	if trouble {
		c.specimens = 0
	}
	var quiet []*result.Problem
	var open, closed []block
	anchors := map[*result.Problem]string{}
	for i, p := range problems {
		if !fold || troubled(p) {
			open = append(open, c.problemSection(p, brief))
			continue
		}
		if quiet = append(quiet, p); c.page {
			s := c.problemSection(p, false)
			s.closed, s.anchor = true, "p"+strconv.Itoa(i)
			closed, anchors[p] = append(closed, s), s.anchor
		}
	}
	if brief {
		open = append(open, sentence{faint.of("Name a problem to see each of its cases.")})
	}
	return c.byUrgency(open, append([]block{quietTable(quiet, anchors)}, closed...))
}

func quietTable(problems []*result.Problem, anchors map[*result.Problem]string) (t table) {
	remarks, slowest := map[*result.Problem]span{}, map[*result.Problem]result.Millis{}
	for _, p := range problems {
		var all census
		verdicts := map[problem.Verdict]int{}
		for _, o := range outcomesOf(p) {
			verdicts[o.Verdict]++
			all.add(o.census)
			if o.Verdict.Passed() {
				slowest[p] = max(slowest[p], o.slowest.CPU)
			}
		}
		remarks[p] = good.of(joined(dot, tally(verdicts), all.marks()))
		if verdicts[problem.AC] == 0 || all.near+all.unstable > 0 {
			remarks[p] = warn.of(remarks[p].text)
		}
	}
	t.add("problem", columnOf(problems, func(p *result.Problem) span { return strong.of(p.ID).to(anchors[p]) }))
	t.add("limits", columnOf(problems, func(p *result.Problem) span { return faint.of(limitsInForce(p)) }))
	t.add("solutions", numbersOf(problems, func(p *result.Problem) span { return plain.of(number(len(p.Solutions))) }).spared(1))
	t.add("cases", numbersOf(problems, func(p *result.Problem) span { return plain.of(number(len(caseNames(p)))) }).spared(2))
	t.add("slowest pass", numbersOf(problems, func(p *result.Problem) span { return plain.of(when(slowest[p] > 0, millis(slowest[p]))) }).spared(1))
	t.add("as expected", notesOf(problems, func(p *result.Problem) span { return remarks[p] }))
	return t
}

// heading starts a problem's section, with its error if it has one.
func (c *composer) heading(p *result.Problem) section {
	s := section{title: sentence{strong.of(p.ID)}}
	if p.Title != "" && !strings.EqualFold(strings.ReplaceAll(p.Title, " ", "-"), p.ID) {
		s.title = append(s.title, plain.of("  "+p.Title))
	}
	if p.Error != "" {
		s.title = append(s.title, bad.of("  not judged"))
		s.body = []block{prose("", p.Error)}
		return s
	}
	// These make their own inputs, so no case was left out.
	generated := c.run.Stress != nil || len(c.run.Scaling) > 0
	s.title = append(s.title, faint.of("  "+joined(dot, limitsInForce(p), p.Check, when(p.Partial && !generated, "some cases only"))))
	return s
}

// limitsInForce gives the problem's limits and each departure from them.
func limitsInForce(p *result.Problem) string {
	languages := map[string]bool{}
	var own bool
	for _, s := range pointers(p.Solutions) {
		if s.TimeLimit > 0 && s.TimeLimit != p.TimeLimit {
			languages[joined(" ", s.Language, duration(s.TimeLimit))] = true
		}
		own = own || slices.ContainsFunc(s.Cases, func(c result.Case) bool { return ownLimits(p, s, &c) != "" })
	}
	remarks := joined(", ", when(p.TimeInferred, "inferred"), joined(", ", slices.Sorted(maps.Keys(languages))...))
	return joined(dot, joined(" ", duration(p.TimeLimit), bracketed(remarks)), p.MemoryLimit.Size().String(),
		when(own, "some cases differ"))
}

// ownLimits gives those limits of a run that are not its solution's.
func ownLimits(p *result.Problem, s *result.Solution, c *result.Case) string {
	var time, memory string
	if c.TimeLimit > 0 && c.TimeLimit != s.TimeLimit {
		time = duration(c.TimeLimit)
	}
	if c.MemoryLimit > 0 && c.MemoryLimit != p.MemoryLimit {
		memory = c.MemoryLimit.Size().String()
	}
	return joined(", ", time, memory)
}

// caseNames lists the cases that the solutions of a problem share.
func caseNames(p *result.Problem) []string {
	for _, s := range p.Solutions {
		if len(s.Cases) > 0 {
			names := make([]string, len(s.Cases))
			for i := range names {
				names[i] = s.Cases[i].Name
			}
			return names
		}
	}
	return nil
}

func (c *composer) problemSection(p *result.Problem, brief bool) section {
	s := c.heading(p)
	all := outcomesOf(p)
	// A long list folds to half its room, but never hides a surprise.
	surprises := 0
	for _, o := range all {
		surprises += count(surprising(o.Solution))
	}
	shown := pick(all, either(len(all) > c.solutions && !c.show, max(c.solutions/2, surprises), len(all)), func(o *outcome) int {
		return 2*count(surprising(o.Solution)) + count(o.Verdict != problem.AC)
	})
	// The details come last, but the tables need their anchors.
	details := c.details(p, shown)
	if !brief {
		s.body = append(s.body, c.caseTable(p, all)...)
	}
	s.body = append(s.body, solutionTable(p, shown), rest(len(all)-len(shown), "solution", omitted(all, shown)))
	s.body = append(s.body, groupTable(shown), c.plot(func() Plot { return timesPlot(p, shown) }))
	s.body = append(s.body, details...)
	return s
}

func omitted(all, shown []*outcome) string {
	verdicts := map[problem.Verdict]int{}
	for _, o := range all {
		verdicts[o.Verdict]++
	}
	for _, o := range shown {
		verdicts[o.Verdict]--
	}
	return tally(verdicts)
}

func solutionTable(p *result.Problem, list []*outcome) (t table) {
	t.add("solution", columnOf(list, func(o *outcome) span { return plain.of(fullName(o.Solution)) }))
	t.add("verdict", columnOf(list, func(o *outcome) span { return solutionVerdict(o.Solution) }))
	t.add("passed", numbersOf(list, func(o *outcome) span {
		return plain.of(when(len(o.Cases) > 0, number(o.passed)+"/"+number(len(o.Cases))))
	}))
	t.add("score", numbersOf(list, func(o *outcome) span {
		return strong.of(when(p.Scored && o.Verdict != problem.Skipped, score(o.Score, o.MaxScore)))
	}))
	t.add("max time", numbersOf(list, func(o *outcome) span { return caseTime(o.slowest) }))
	t.add("memory", numbersOf(list, func(o *outcome) span { return caseMemory(o.largest) }))
	for _, name := range tableCounters(list, func(o *outcome) result.Counts { return o.counts }) {
		t.add(name, numbersOf(list, func(o *outcome) span { return faint.of(o.sum(name)) }).spared(1))
	}
	t.add("", notesOf(list, func(o *outcome) span {
		expectation := when(surprising(o.Solution) && o.Expected != string(problem.AC), "expected "+o.Expected)
		if o.near+o.unstable > 0 || expectation != "" {
			return warn.of(joined(", ", expectation, o.marks()))
		}
		return faint.of(o.marks())
	}))
	return t
}

// tableCounters bounds the columns that a solution's counters can claim.
func tableCounters[T any](items []T, counts func(T) result.Counts) []string {
	names := counterNames(items, counts)
	return names[:min(len(names), 4)]
}

// groupTable has a row for each subtask and a column for each solution or, if
// the solutions are the more numerous, the other way round.
func groupTable(list []*outcome) (t table) {
	list = slices.DeleteFunc(slices.Clone(list), func(o *outcome) bool { return len(o.Groups) == 0 })
	if len(list) == 0 {
		return nil
	}
	cell := func(o *outcome, i int) span {
		if i >= len(o.Groups) {
			return span{}
		}
		g := o.Groups[i]
		return verdictSpan(g.Verdict, g.Verdict.Failed() && !o.AsExpected).tone.of(
			joined(" ", when(g.Verdict != problem.AC || g.MaxScore == 0, string(g.Verdict)), when(g.MaxScore != 0, score(g.Score, g.MaxScore))))
	}
	groups := list[0].Groups
	if len(list) > len(groups) {
		t.add("score by group", columnOf(list, func(o *outcome) span { return plain.of(fullName(o.Solution)) }))
		for i, g := range groups {
			t.add(g.Name, numbersOf(list, func(o *outcome) span { return cell(o, i) }))
		}
		return t
	}
	t.add("group", columnOf(groups, func(g result.Group) span { return plain.of(g.Name) }))
	for _, o := range list {
		t.add(fullName(o.Solution), numbersOf(indices(len(groups)), func(i int) span { return cell(o, i) }))
	}
	return t
}
