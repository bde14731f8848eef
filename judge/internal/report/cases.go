package report

import (
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// caseTable sets cases against solutions. It is left out when the solutions
// are too many to stand side by side.
func (c *composer) caseTable(p *result.Problem, list []*outcome) []block {
	names := caseNames(p)
	list = slices.DeleteFunc(slices.Clone(list), func(o *outcome) bool { return o.runs == 0 || len(o.Cases) != len(names) })
	if len(list) == 0 || len(list) > c.columns {
		return nil
	}
	rows := c.notableCases(p, list)
	var t table
	t.add("case", columnOf(rows, func(i int) span { return plain.of(names[i]) }))
	t.add("limit", numbersOf(rows, func(i int) span {
		// A language's factor is in the heading, so prefer a solution without one.
		o := list[max(0, slices.IndexFunc(list, func(o *outcome) bool { return o.TimeLimit == p.TimeLimit }))]
		return faint.of(ownLimits(p, o.Solution, &o.Cases[i]))
	}))
	hidden := map[problem.Verdict]int{}
	for _, o := range list {
		cases := make([]*result.Case, len(rows))
		for i := range o.Cases {
			hidden[o.Cases[i].Verdict]++
		}
		for i, row := range rows {
			cases[i] = &o.Cases[row]
			hidden[cases[i].Verdict]--
		}
		if len(list) == 1 {
			c.addRuns(&t, cases)
		} else {
			t.add(fullName(o.Solution), c.compactRuns(cases)...)
		}
	}
	return []block{t, rest(len(names)-len(rows), "case", tally(hidden))}
}

// notableCases chooses the rows. Where they must be cut, half as many as would
// fit say as much: each solution's first failure and slowest case come first.
func (c *composer) notableCases(p *result.Problem, list []*outcome) []int {
	rows := indices(len(list[0].Cases))
	if len(rows) <= c.cases {
		return rows
	}
	return pick(rows, c.cases/2, func(i int) (rank int) {
		for _, o := range list {
			k := &o.Cases[i]
			rank = max(rank, 6*count(k == o.telling), 5*count(k == o.slowest), 4*count(doubts(k) != ""),
				3*count(k.Unexpected), 2*count(ownLimits(p, o.Solution, k) != ""), count(k.Verdict.Failed()))
		}
		return rank
	})
}

func (c *composer) linkedVerdict(k *result.Case) span { return caseVerdict(k).to(c.anchors[k]) }

func caseCounts(k *result.Case) result.Counts { return k.Counts }

func caseDoubts(k *result.Case) span { return warn.of(doubts(k)) }

func caseReused(k *result.Case) span { return faint.of(when(k.Reused, "reused")) }

// caseCredit is the score that a checker gave.
func caseCredit(k *result.Case) span {
	switch {
	case k.Points != nil:
		return plain.of(decimal(*k.Points, 2) + " pts")
	case k.Fraction != nil:
		return plain.of(decimal(*k.Fraction*100, 1) + "%")
	}
	return span{}
}

// addRuns gives each fact about one solution's runs a field of its own.
func (c *composer) addRuns(t *table, cases []*result.Case) {
	t.add("verdict", columnOf(cases, c.linkedVerdict), numbersOf(cases, caseCredit))
	t.add("time", numbersOf(cases, caseTime))
	t.add("", columnOf(cases, caseDoubts), columnOf(cases, caseReused).spared(3))
	t.add("memory", numbersOf(cases, caseMemory))
	for _, name := range tableCounters(cases, caseCounts) {
		t.add(name, numbersOf(cases, func(k *result.Case) span { return faint.of(counter(k.Counts, name)) }).spared(2))
	}
	t.add("", notesOf(cases, func(k *result.Case) span { return faint.of(firstLine(k.Message)) }).spared(1))
}

// compactRuns is addRuns for a solution that stands beside others.
func (c *composer) compactRuns(cases []*result.Case) []column {
	columns := []column{
		columnOf(cases, c.linkedVerdict), numbersOf(cases, caseCredit), numbersOf(cases, caseTime),
		numbersOf(cases, caseMemory).spared(1).lowered(),
	}
	for _, name := range tableCounters(cases, caseCounts) {
		columns = append(columns, numbersOf(cases, func(k *result.Case) span { return namedCounter(k.Counts, name) }).spared(2).lowered())
	}
	return append(columns, columnOf(cases, caseDoubts), columnOf(cases, caseReused).spared(3))
}
