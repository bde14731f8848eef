package view

import (
	"slices"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// experiment puts what a command measured in the section of its one problem.
func experiment(r *result.Run, room Room) doc.Document {
	p := &r.Problems[0]
	var d doc.Document
	switch {
	case r.Stress != nil:
		d = stress(r, room)
	case len(r.Profile) > 0:
		d = profile(r, room)
	case r.Limits != nil:
		d = limits(p, r.Limits, room)
	case len(r.Scaling) > 0:
		d = scale(r, room)
	default:
		d = comparison(r, room)
	}
	section := problemHeading(r, p)
	section.Body = d.Body
	// A counterexample is its own explanation.
	if r.Stress == nil || r.Stress.Counterexample == nil {
		section.Body = append(experimentFailures(p, room), section.Body...)
	}
	d.Body = []doc.Block{section}
	conclusions := len(d.Findings) - d.Caveats
	if t := r.Timing; t != nil {
		method := words.Join(words.Dot,
			words.If(t.Rounds > 1, "medians of "+words.Plural(t.Rounds, "round")),
			words.If(t.Cap > 0, "runs capped at "+words.Limit(t.Cap)),
			words.Elapsed(r.Elapsed))
		d.Findings = append(d.Findings, notes(t.Doubts...)...)
		d.Findings = append(d.Findings, doc.Sentence{doc.Faint(method)})
	}
	if r.Interrupted {
		d.Findings = append(d.Findings, doc.Sentence{doc.Warn("Interrupted: this is what had been measured.")})
	}
	d.Caveats = len(d.Findings) - conclusions
	return d
}

// experimentFailures explains the solutions that failed or never ran. Here TLE
// is no failure: it only says that a run reached the cap.
func experimentFailures(p *result.Problem, room Room) []doc.Block {
	var failed []*tally.Solution
	for _, s := range tally.Solutions(p) {
		i := slices.IndexFunc(s.Cases, func(c result.Case) bool { return c.Verdict.Failed() && c.Verdict != problem.TLE })
		if i >= 0 {
			s.MainFailure = &s.Cases[i]
		}
		if i >= 0 || s.Count.Ran == 0 {
			failed = append(failed, s)
		}
	}
	return newExplainer(room).explain(p, failed)
}

// notes gives the doubts that qualify a finding.
func notes(doubts ...string) []doc.Block {
	var list []doc.Block
	for _, doubt := range doubts {
		list = append(list, doc.Sentence{doc.Warn("note: "), doc.Plain(doubt)})
	}
	return list
}

// cappedTime is a time, which is a bound if the run hit the cap, or the verdict
// that makes it worthless.
func cappedTime(v problem.Verdict, cpu result.Millis) doc.Span {
	switch {
	case v == problem.TLE:
		return doc.Warn("≥" + words.Measured(cpu))
	case v.Passed():
		return doc.Plain(words.Measured(cpu))
	}
	return verdictSpan(v, true)
}
