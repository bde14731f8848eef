package view

import (
	"cmp"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// A costRow is one solution's measurement or, if that has no solution, the
// heading of a case.
type costRow struct {
	tally.Measurement
	label, time, bar doc.Span
}

// costNeeds says how readily the lesser columns of a table of costs give way.
type costNeeds struct{ bars, memory, counters doc.Need }

// totalCosts keeps every column, in a second panel if need be.
func (m meter) totalCosts(totals []tally.Measurement) doc.Table {
	return m.costTable("all cases", m.costRows(totals, ""), costNeeds{doc.Essential, doc.Essential, doc.Essential})
}

// costsByCase has a row for each solution under each of the named cases.
func (m meter) costsByCase(byCase measurements, names []string) doc.Table {
	var rows []costRow
	for _, name := range names {
		heading := costRow{Cost: &result.Case{}, label: doc.Strong(name)}
		rows = append(append(rows, heading), m.costRows(byCase[name], "  ")...)
	}
	return m.costTable("case", rows, costNeeds{bars: doc.Dispensable, memory: doc.Optional, counters: doc.Useful})
}

// costRows draws its bars to the scale of the slowest among these.
func (m meter) costRows(list []tally.Measurement, indent string) []costRow {
	bars := doc.Bars(list, func(x tally.Measurement) float64 {
		if !tally.Timed(x.Cost.Verdict) || x.Comparison != nil && x.Comparison.Outcome == result.Failed {
			return 0
		}
		return m.Of(*x.Cost)
	})
	rows := make([]costRow, len(list))
	for i, x := range list {
		rows[i] = costRow{x, doc.Plain(indent + x.Solution.Name), m.cell(x.Cost), bars.Cells[i]}
	}
	return rows
}

func (m meter) costTable(title string, rows []costRow, needs costNeeds) doc.Table {
	var t doc.Table
	t.Add(title, doc.Texts(rows, func(r costRow) doc.Span { return r.label }))
	t.Add(m.label, doc.Numbers(rows, func(r costRow) doc.Span { return r.time }))
	t.Add("", doc.Texts(rows, func(r costRow) doc.Span { return r.bar }).As(needs.bars))
	t.Add("against "+baselineName(rows),
		doc.Numbers(rows, func(r costRow) doc.Span { return m.finding(r.Comparison, "≥") }),
		doc.Texts(rows, func(r costRow) doc.Span { return doc.Faint(words.Brackets(interval(r.Comparison))) }))
	t.Add("memory", doc.Numbers(rows, func(r costRow) doc.Span { return caseMemory(r.Cost) }).As(needs.memory))
	for _, name := range tally.CounterNames(rows, maxCounters, func(r costRow) result.Counts { return r.Cost.Counts }) {
		value := func(r costRow) doc.Span {
			return doc.Plain(counter(r.Cost.Counts, name, r.Cost.Verdict == problem.TLE))
		}
		ratio := func(r costRow) doc.Span { return counterRatio(r.Measurement, name) }
		each := func(r costRow) doc.Span { return doc.Faint(m.perUnit(r.Cost, r.Cost.Counts[name])) }
		t.Add(name, doc.Numbers(rows, value).As(needs.counters), doc.Numbers(rows, ratio).As(needs.counters), doc.Numbers(rows, each).As(needs.memory))
	}
	return t
}

// baselineName is that of the one baseline of all the rows, or just "baseline".
func baselineName(rows []costRow) string {
	name := ""
	for _, r := range rows {
		switch {
		case r.Comparison == nil:
		case name == "":
			name = r.Comparison.Baseline
		case name != r.Comparison.Baseline:
			return "baseline"
		}
	}
	return cmp.Or(name, "baseline")
}

// counterRatio is left out where a run that was cut short would falsify it.
func counterRatio(m tally.Measurement, name string) doc.Span {
	if m.BaselineCost == nil || !m.BaselineCost.Verdict.Passed() || !m.Cost.Verdict.Passed() {
		return doc.Span{}
	}
	n, baseline := m.Cost.Counts[name], m.BaselineCost.Counts[name]
	if n <= 0 || baseline <= 0 {
		return doc.Span{}
	}
	return doc.Faint(words.Brackets(words.Ratio(float64(n)/float64(baseline), "fewer", "more")))
}
