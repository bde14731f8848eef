package view

import (
	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// maxCounters bounds the columns of a table that counters can claim.
const maxCounters = 4

// verdictTone keeps alarm for the failures that nobody expected.
func verdictTone(v problem.Verdict, unexpected bool) doc.Tone {
	switch {
	case v == problem.Skipped || v == problem.Unchecked && !unexpected:
		return doc.ToneFaint
	case unexpected || v == problem.JE:
		return doc.ToneBad
	case v == problem.AC:
		return doc.ToneGood
	}
	return doc.ToneWarn
}

func verdictSpan(v problem.Verdict, unexpected bool) doc.Span {
	return doc.Span{Text: string(v), Tone: verdictTone(v, unexpected)}
}

func caseVerdict(c *result.Case) doc.Span {
	if c.IsAnswer {
		return doc.Good("reference")
	}
	return verdictSpan(c.Verdict, c.Unexpected)
}

// shownVerdict is the verdict that broke the expectation, if a case did so. The
// solution's own is that of its first failure, which may have been expected.
func shownVerdict(s *result.Solution) problem.Verdict {
	if c := s.FirstUnexpected(); c != nil && s.Verdict != problem.JE {
		return c.Verdict
	}
	return s.Verdict
}

func solutionVerdict(s *result.Solution) doc.Span { return verdictSpan(shownVerdict(s), !s.AsExpected) }

// brokenExpectation says what a surprising solution should have done, where its
// verdict does not make that plain.
func brokenExpectation(s *result.Solution) string {
	switch {
	case !s.Surprising() || s.Expected == "" || s.Expects(problem.AC):
		return ""
	case !s.Expects(shownVerdict(s)):
		return "expected " + s.Expected
	case s.FirstUnexpected() != nil:
		return "expected " + s.Expected + " on other cases"
	}
	return "expectation not met"
}

func caseTime(c *result.Case) doc.Span {
	if !c.Ran() {
		return doc.Span{}
	}
	return doc.Plain(words.Measured(c.CPU))
}

func caseMemory(c *result.Case) doc.Span {
	if !c.Ran() || c.Memory == 0 {
		return doc.Span{}
	}
	return doc.Faint(words.If(c.MemoryAtMost, "≤") + words.Memory(c.Memory))
}

// caseDoubts names what makes a case's verdict less than firm.
func caseDoubts(c *result.Case) doc.Span {
	return doc.Warn(words.Join(", ", words.If(c.Close(), "close"), words.If(c.Unstable, "unstable")))
}

func caseReused(c *result.Case) doc.Span { return doc.Faint(words.If(c.Reused, "reused")) }

// caseCredit is the score that a checker gave.
func caseCredit(c *result.Case) doc.Span {
	switch {
	case c.Points != nil:
		return doc.Plain(words.Decimal(*c.Points, 2) + " pts")
	case c.Fraction != nil:
		return doc.Plain(words.Decimal(*c.Fraction*100, 1) + "%")
	}
	return doc.Span{}
}

// counter gives a counter's value, which is a lower bound if the program was
// stopped before it could print its share.
func counter(counters result.Counts, name string, stopped bool) string {
	n, ok := counters[name]
	if !ok {
		return ""
	}
	return words.If(stopped, "≥") + words.Number(n)
}

// namedCounter is for a cell whose column has no title of its own: "17 expanded".
func namedCounter(counters result.Counts, name string) doc.Span {
	n, ok := counters[name]
	if !ok {
		return doc.Span{}
	}
	return doc.Faint(words.Number(n) + " " + name)
}

// qualifiers counts the cases that qualify a verdict: "2 close, 5 skipped".
func qualifiers(n tally.Cases) string {
	return words.Join(", ", words.Some(n.Close, "close"), words.Some(n.Unstable, "unstable"),
		words.Some(n.Unchecked, "unchecked"), words.Some(n.Skipped, "skipped"), words.Some(n.Reused, "reused"))
}

// trailer is the faint end of a summary, whose items are not split across lines.
func trailer(items ...string) doc.Span {
	return doc.Span{Text: words.Dot + words.Join(words.Dot, items...), Tone: doc.ToneFaint, BreakAfter: words.Dot}
}
