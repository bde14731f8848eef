package report

import (
	"batchjudge/judge/internal/result"
)

func needed(n *result.Need) string { return when(n.Capped, "over ") + millis(n.Limit) }

func (c *composer) limits(p *result.Problem, l *result.Limits) document {
	expected := map[string]string{}
	for _, s := range p.Solutions {
		expected[s.Name] = s.Expected
	}
	needs := pointers(l.Needs)
	name := func(n *result.Need) span { return plain.of(n.Solution) }

	var t table
	t.add("solution", columnOf(needs, name))
	t.add("needs", numbersOf(needs, func(n *result.Need) span { return either(n.Capped, warn, plain).of(needed(n)) }))
	t.add("", barsOf(needs, func(n *result.Need) float64 { return float64(n.Limit) }))
	t.add("gap", numbersOf(indices(len(needs)), func(i int) span { return faint.of(gap(needs, i)) }))
	t.add("expected", columnOf(needs, func(n *result.Need) span { return plain.of(when(l.Fail != nil, expected[n.Solution])) }))
	t.add("slowest case", notesOf(needs, func(n *result.Need) span { return faint.of(n.Case) }).spared(1))

	var sweep table
	sweep.add("at a limit of", columnOf(needs, name))
	for _, limit := range l.Sweep {
		sweep.add(duration(limit), numbersOf(needs, func(n *result.Need) span {
			v := n.VerdictAt(limit)
			return either(v == "", faint.of("?"), verdictSpan(v, false))
		}))
	}
	return document{[]block{t, sweep, c.plot(func() Plot { return sweepPlot(p, l) })}, window(l)}
}

// gap is how many times more a solution needs than the one before it.
func gap(needs []*result.Need, i int) string {
	if i == 0 || needs[i-1].Capped || needs[i-1].Limit <= 0 {
		return ""
	}
	return when(needs[i].Capped, "≥") + factor(floored(float64(needs[i].Limit/needs[i-1].Limit))) + "×"
}

// window says which limits separate the solutions, or why none does.
func window(l *result.Limits) []block {
	pass, fail := l.Pass, l.Fail
	var list []block
	var margins string
	if s := l.Suggested; s != nil && *s > 0 {
		if pass != nil && pass.Limit > 0 {
			margins = factor(floored(float64(*s/pass.Limit))) + "× what " + pass.Solution + " needs"
		}
		if fail != nil {
			margins = joined("; ", margins, fail.Solution+" needs "+when(fail.Capped, "at least ")+factor(floored(float64(fail.Limit / *s)))+"× as much")
		}
		list = []block{sentence{plain.of("Suggested time limit: "), good.of(duration(*s)), plain.of(when(margins != "", " ("+margins+")") + ".")}}
	}
	var s sentence
	switch {
	case pass != nil && fail != nil && !pass.Capped && pass.Limit < fail.Limit:
		s = sentence{plain.f("Any limit between %s and %s separates the solutions as expected%s.", millis(pass.Limit), millis(fail.Limit),
			when(l.Suggested == nil, ", but that leaves no safe margin"))}
	case pass != nil && fail != nil:
		s = sentence{bad.f("✗ No limit separates %s from %s", pass.Solution, fail.Solution),
			plain.f(": the first should pass and needs %s, the second should be TLE and needs %s.", needed(pass), needed(fail))}
	case fail != nil:
		s = sentence{plain.f("No solution is expected to pass. %s is TLE under any limit below %s.", fail.Solution, millis(fail.Limit))}
	default:
		s = sentence{plain.of(joined(" ", "No solution is expected to be TLE.", widestGap(pointers(l.Needs))))}
	}
	return append([]block{s}, list...)
}

func widestGap(needs []*result.Need) string {
	widest, at := result.Millis(1), 0
	for i := range needs {
		if gap(needs, i) != "" && needs[i].Limit/needs[i-1].Limit > widest {
			widest, at = needs[i].Limit/needs[i-1].Limit, i
		}
	}
	if at == 0 {
		return ""
	}
	a, b := needs[at-1], needs[at]
	return "The widest gap, " + gap(needs, at) + ", lies between " + a.Solution + " (" + needed(a) + ") and " + b.Solution + " (" + needed(b) + ")."
}
