package view

import (
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// A meter has the words for what an experiment measured.
type meter struct {
	result.Measure
	// label names it, and less and more compare two amounts of it.
	label, less, more string
}

func meterOf(r *result.Run) meter {
	if r.Timing != nil && r.Timing.Measure == result.Instructions {
		return meter{result.Instructions, "instructions", "fewer", "more"}
	}
	return meter{result.CPUTime, "CPU time", "faster", "slower"}
}

// cell gives a run's cost, or the verdict that makes it worthless.
func (m meter) cell(c *result.Case) doc.Span {
	switch {
	case c == nil:
		return doc.Span{}
	case m.Measure == result.CPUTime:
		return cappedTime(c.Verdict, c.CPU)
	case c.Verdict.Passed():
		return doc.Plain(words.If(c.Instructions > 0, words.Number(c.Instructions)))
	}
	return verdictSpan(c.Verdict, true)
}

// perUnit gives a run's cost for each of n things.
func (m meter) perUnit(c *result.Case, n int64) string {
	switch {
	case n <= 0 || !c.Verdict.Passed():
		return ""
	case m.Measure == result.CPUTime:
		return words.Each(c.CPU, n) + " each"
	}
	return words.Significant(float64(c.Instructions)/float64(n), 2) + " each"
}
