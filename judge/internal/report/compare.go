package report

import (
	"cmp"
	"fmt"
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A measurement is what one solution cost on a case, or on all of them.
type measurement struct {
	solution *result.Solution
	cost     *result.Case
	// versus and base are nil for a baseline.
	versus *result.Comparison
	base   *result.Case
}

// measurements has an entry for each solution under each case's name, and
// under "" for all cases together.
func measurements(r *result.Run) map[string][]measurement {
	type key struct{ solution, name string }
	costs := map[key]*result.Case{}
	byCase := map[string][]measurement{}
	for _, o := range outcomesOf(&r.Problems[0]) {
		for _, k := range append(pointers(o.Cases), totalOf(o)) {
			costs[key{o.Name, k.Name}] = k
			byCase[k.Name] = append(byCase[k.Name], measurement{solution: o.Solution, cost: k})
		}
	}
	for _, v := range pointers(r.Comparisons) {
		for _, m := range pointers(byCase[v.Case]) {
			if m.solution.Name == v.Solution {
				m.versus, m.base = v, costs[key{v.Baseline, v.Case}]
			}
		}
	}
	return byCase
}

// totalOf adds up a solution's cases as if they were one.
func totalOf(o *outcome) *result.Case {
	total := &result.Case{Verdict: either(o.runs > 0, problem.AC, o.Verdict), Memory: o.largest.Memory,
		MemoryAtMost: o.largest.MemoryAtMost, Counts: o.counts}
	for _, k := range o.Cases {
		total.CPU += k.CPU
		if k.Verdict.Failed() && timed(total.Verdict) {
			total.Verdict = k.Verdict
		}
	}
	return total
}

// timed reports whether a run's time means something: it is no wrong run's.
func timed(v problem.Verdict) bool { return v.Passed() || v == problem.TLE }

// cappedTime is a time that is a bound if the run hit the cap, or the verdict
// that makes it worthless.
func cappedTime(v problem.Verdict, cpu result.Millis) span {
	switch {
	case v == problem.TLE:
		return warn.of("≥" + millis(cpu))
	case v.Passed():
		return plain.of(millis(cpu))
	}
	return verdictSpan(v, true)
}

// finding is the outcome in brief: "13× faster".
func finding(v *result.Comparison) span {
	switch {
	case v == nil:
		return span{}
	case v.Outcome == result.Failed:
		return bad.of("failed")
	case v.Outcome == result.Undecided || v.Ratio <= 0:
		return faint.of(string(v.Outcome))
	}
	return either(v.Outcome == result.Faster, good, warn).of(speed(v, "≥"))
}

// speed words a decided ratio, after atLeast if it is only a bound.
func speed(v *result.Comparison, atLeast string) string {
	if v.Bound == "" {
		return times(v.Ratio, "faster", "slower")
	}
	return atLeast + factor(floored(max(v.Ratio, 1/v.Ratio))) + "× " + string(v.Outcome)
}

// interval words the ends of a ratio's interval in the terms of its finding.
func interval(v *result.Comparison) string {
	switch {
	case v == nil || v.Bound != "" || v.Low <= 0 || v.High <= 0:
		return ""
	case v.Outcome == result.Faster:
		return factor(1/v.High) + "–" + factor(1/v.Low) + "×"
	case v.Outcome == result.Slower:
		return factor(v.Low) + "–" + factor(v.High) + "×"
	}
	return fmt.Sprintf("%+.0f%% to %+.0f%%", 100*(v.Low-1), 100*(v.High-1))
}

// counterRatio is left out where a run that was cut short would falsify it.
func (m measurement) counterRatio(name string) span {
	if m.base == nil || !m.base.Verdict.Passed() || !m.cost.Verdict.Passed() || m.cost.Counts[name] <= 0 || m.base.Counts[name] <= 0 {
		return span{}
	}
	ratio := float64(m.cost.Counts[name]) / float64(m.base.Counts[name])
	return faint.of(bracketed(either(ratio == 1, "same", times(ratio, "fewer", "more"))))
}

func (c *composer) comparison(p *result.Problem) document {
	byCase := measurements(c.run)
	names := caseNames(p)
	shown := pick(names, c.cases/2, func(name string) int { return int(1000 * byCase[name][0].cost.CPU) })
	var d document
	if len(names) > 1 {
		d.body = []block{costTable(byCase, shown), rest(len(names)-len(shown), "case", "")}
	}
	d.body = append(d.body, costTable(byCase, []string{""}))
	languages := map[string]string{}
	for _, s := range p.Solutions {
		languages[s.Name] = s.Language
	}
	var mixed string
	for _, v := range pointers(c.run.Comparisons) {
		if v.Case != "" {
			continue
		}
		d.findings = append(d.findings, findingSentence(v, byCase[""]))
		if v.Outcome == result.Failed {
			continue
		}
		d.body = append(d.body, c.plot(func() Plot { return ratioPlot(v, shown, byCase) }))
		if a, b := languages[v.Solution], languages[v.Baseline]; a != b && a != "" && b != "" {
			mixed = joined("; ", mixed, v.Solution+" is in "+a+" and "+v.Baseline+" in "+b)
		}
	}
	if t := c.run.Timing; t != nil && t.Margin > 0 {
		margin := decimal(100*t.Margin, 1) + "%"
		d.findings = append(d.findings, either(t.Regressed, sentence{bad.of("✗ Slower than before by more than " + margin + ".")},
			sentence{good.of("✓ No slowdown of more than " + margin + " was found.")}))
	}
	if mixed != "" {
		d.findings = append(d.findings, notes("the languages differ, so this compares more than algorithms: "+mixed+".")...)
	}
	return d
}

// costTable has a row for each solution under each of the named cases.
func costTable(byCase map[string][]measurement, names []string) (t table) {
	// The totals keep every column, in a second panel if need be.
	spare := count(!slices.Contains(names, ""))
	var rows []measurement
	var labels, bars, marks column
	var baselines []string
	for _, name := range names {
		list := byCase[name]
		if name != "" {
			startUp := slices.ContainsFunc(list, func(m measurement) bool { return m.versus != nil && m.versus.StartUp })
			rows = append(rows, measurement{cost: &result.Case{}})
			labels.cells = append(labels.cells, strong.of(name))
			bars.cells = append(bars.cells, span{})
			marks.cells = append(marks.cells, faint.of(when(startUp, "start-up")))
		}
		for _, m := range list {
			labels.cells = append(labels.cells, plain.of(when(name != "", "  ")+m.solution.Name))
			marks.cells = append(marks.cells, cappedTime(m.cost.Verdict, m.cost.CPU))
			if m.versus != nil && !slices.Contains(baselines, m.versus.Baseline) {
				baselines = append(baselines, m.versus.Baseline)
			}
		}
		rows = append(rows, list...)
		bars.cells = append(bars.cells, barsOf(list, func(m measurement) float64 {
			return either(timed(m.cost.Verdict) && (m.versus == nil || m.versus.Outcome != result.Failed), float64(m.cost.CPU), 0)
		}).cells...)
	}
	marks.right = true
	t.add(either(spare == 0, "all cases", "case"), labels)
	t.add("CPU time", marks)
	t.add("", bars.spared(3*spare))
	t.add("against "+either(len(baselines) == 1, cmp.Or(baselines...), "baseline"),
		numbersOf(rows, func(m measurement) span { return finding(m.versus) }),
		columnOf(rows, func(m measurement) span { return faint.of(bracketed(interval(m.versus))) }))
	t.add("memory", numbersOf(rows, func(m measurement) span { return caseMemory(m.cost) }).spared(2*spare))
	for _, name := range tableCounters(rows, func(m measurement) result.Counts { return m.cost.Counts }) {
		t.add(name, numbersOf(rows, func(m measurement) span {
			n := counter(m.cost.Counts, name)
			return plain.of(when(n != "" && m.cost.Verdict == problem.TLE, "≥") + n)
		}).spared(spare),
			numbersOf(rows, func(m measurement) span { return m.counterRatio(name) }).spared(spare))
	}
	return t
}

func findingSentence(v *result.Comparison, totals []measurement) sentence {
	confidence := when(interval(v) != "", " (95% interval: "+interval(v)+")") + when(v.StartUp, ", but most of the time is start-up")
	switch v.Outcome {
	case result.Failed:
		var culprits string
		for _, m := range totals {
			if name := m.solution.Name; (name == v.Solution || name == v.Baseline) && !timed(m.cost.Verdict) {
				culprits = joined(" and ", culprits, name+" got "+string(m.cost.Verdict))
			}
		}
		return sentence{strong.of(v.Solution), plain.of(" is "), bad.of("not ranked"), plain.of(joined(": ", " against "+v.Baseline, culprits) + ".")}
	case result.Faster, result.Slower:
		claim := finding(v)
		claim.text = speed(v, "at least ")
		capped := when(v.Bound != "", "; "+either(v.Bound == result.AtMost, v.Baseline, v.Solution)+" hit the cap")
		return sentence{strong.of(v.Solution), plain.of(" is "), claim, plain.of(" than " + v.Baseline + confidence + capped + ".")}
	}
	return sentence{strong.of(v.Solution), plain.of(" and " + v.Baseline + " could not be told apart: undecided" + confidence + ".")}
}
