package view

import (
	"slices"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// caseTable sets cases against solutions. It is left out when the solutions are
// too many to stand side by side.
func caseTable(p *result.Problem, list []*tally.Solution, room Room, anchors caseAnchors) []doc.Block {
	names := tally.CaseNames(p)
	list = slices.DeleteFunc(slices.Clone(list), func(s *tally.Solution) bool {
		return s.Count.Ran == 0 || len(s.Cases) != len(names)
	})
	if len(list) == 0 || len(list) > room.SideBySide {
		return nil
	}
	rows := notableCases(p, list, room)
	// A language's factor is in the heading, so the limits are those of a
	// solution without one, if there is such.
	typical := list[max(0, slices.IndexFunc(list, func(s *tally.Solution) bool { return s.TimeLimit == p.TimeLimit }))]

	var t doc.Table
	t.Add("case", doc.Texts(rows, func(i int) doc.Span { return doc.Plain(names[i]) }))
	t.Add("limit", doc.Numbers(rows, func(i int) doc.Span {
		return doc.Faint(ownLimits(p, typical.Solution, &typical.Cases[i]))
	}))
	omitted := map[problem.Verdict]int{}
	for _, s := range list {
		for i := range s.Cases {
			omitted[countedAs(&s.Cases[i])]++
		}
		cases := make([]*result.Case, len(rows))
		for i, row := range rows {
			cases[i] = &s.Cases[row]
			omitted[countedAs(cases[i])]--
		}
		if len(list) == 1 {
			t = append(t, runFields(cases, anchors)...)
		} else {
			t.Add(s.FullName(), runColumns(cases, anchors)...)
		}
	}
	return []doc.Block{t, andMore(len(names)-len(rows), "case", verdictCounts(omitted))}
}

// countedAs takes the reference to agree with its own answer.
func countedAs(c *result.Case) problem.Verdict {
	if c.IsAnswer {
		return problem.AC
	}
	return c.Verdict
}

// notableCases chooses the rows. Where they must be cut, half as many as would
// fit say as much.
func notableCases(p *result.Problem, list []*tally.Solution, room Room) []int {
	rows := indices(len(list[0].Cases))
	if len(rows) <= room.Cases {
		return rows
	}
	return pick(rows, room.Cases/2, func(i int) int {
		rank := 0
		for _, s := range list {
			rank = max(rank, caseRank(p, s, &s.Cases[i]))
		}
		return rank
	})
}

// caseRank is higher for a run that tells more about its solution.
func caseRank(p *result.Problem, s *tally.Solution, c *result.Case) int {
	switch {
	case c == s.MainFailure:
		return 7
	case c == s.Slowest:
		return 6
	case c.Close() || c.Unstable:
		return 5
	case c.Unexpected:
		return 4
	case ownLimits(p, s.Solution, c) != "":
		return 3
	case c.Verdict.Failed():
		return 2
	case c.Ran():
		return 1
	}
	return 0
}

func caseCounters(cases []*result.Case) []string {
	return tally.CounterNames(cases, maxCounters, func(c *result.Case) result.Counts { return c.Counts })
}

// runFields gives each fact about one solution's runs a field of its own.
func runFields(cases []*result.Case, anchors caseAnchors) doc.Table {
	var t doc.Table
	t.Add("verdict", doc.Texts(cases, anchors.linkedVerdict), doc.Numbers(cases, caseCredit))
	t.Add("time", doc.Numbers(cases, caseTime))
	t.Add("", doc.Texts(cases, caseDoubts), doc.Texts(cases, caseReused).As(doc.Dispensable))
	t.Add("memory", doc.Numbers(cases, caseMemory))
	for _, name := range caseCounters(cases) {
		value := func(c *result.Case) doc.Span { return doc.Faint(counter(c.Counts, name, false)) }
		t.Add(name, doc.Numbers(cases, value).As(doc.Optional))
	}
	message := func(c *result.Case) doc.Span { return doc.Faint(words.FirstLine(c.Message)) }
	t.Add("", doc.Notes(cases, message).As(doc.Useful))
	return t
}

// runColumns puts those facts in one field, for a solution that stands beside others.
func runColumns(cases []*result.Case, anchors caseAnchors) []doc.Column {
	columns := []doc.Column{
		doc.Texts(cases, anchors.linkedVerdict),
		doc.Numbers(cases, caseCredit),
		doc.Numbers(cases, caseTime),
		doc.Numbers(cases, caseMemory).As(doc.Useful).OnSecondLine(),
	}
	for _, name := range caseCounters(cases) {
		value := func(c *result.Case) doc.Span { return namedCounter(c.Counts, name) }
		columns = append(columns, doc.Numbers(cases, value).As(doc.Optional).OnSecondLine())
	}
	return append(columns, doc.Texts(cases, caseDoubts), doc.Texts(cases, caseReused).As(doc.Dispensable))
}
