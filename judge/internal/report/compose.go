package report

import (
	"slices"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A scope says how much of a Run a medium has room for.
type scope struct {
	// cases and solutions bound the rows of a table, and columns the solutions
	// that stand side by side.
	cases, solutions, columns int
	// failures bounds the failures shown in full.
	failures int
	// specimens bounds the expected failures that get a diff, while nothing
	// needs attention.
	specimens int
	// show adds what every case printed.
	show bool
	// topDown is set where readers start at the top, unlike on a terminal.
	topDown bool
	// page adds plots, and sections that stay closed until they are wanted.
	page bool
}

var (
	screenScope = scope{cases: 30, solutions: 30, columns: 10, failures: 50, specimens: 2}
	pageScope   = scope{cases: 300, solutions: 2000, columns: 24, failures: 2000, page: true, topDown: true}
)

// A composer turns a Run into a document.
type composer struct {
	scope
	run *result.Run
	// anchors names the sections that cells can lead to.
	anchors map[*result.Case]string
}

// A document is a report before it has a format.
type document struct {
	body []block
	// findings sum it up: last on a terminal, where the eye rests, and first
	// on a page.
	findings []block
}

func compose(r *result.Run, s scope) document {
	c := &composer{scope: s, run: r, anchors: map[*result.Case]string{}}
	var d document
	switch {
	case r.Command == "grade":
		d = document{c.gradeSections(), []block{summary(r)}}
	case isExperiment(r):
		d = c.experiment(&r.Problems[0])
	default:
		d = document{c.problemSections(), []block{summary(r)}}
	}
	if r.Changes != nil {
		d.body = c.byUrgency([]block{c.changeSection(r.Changes)}, d.body)
		d.findings = append(d.findings, changeSummary(r.Changes))
	}
	return d
}

// byUrgency puts what is urgent where the reader looks first.
func (c *composer) byUrgency(urgent, other []block) []block {
	if c.topDown {
		return append(urgent, other...)
	}
	return append(other, urgent...)
}

// isExperiment reports whether the Run has more to show than verdicts. One
// that could not start has only its error.
func isExperiment(r *result.Run) bool {
	return len(r.Problems) == 1 && r.Problems[0].Error == "" &&
		(len(r.Comparisons) > 0 || r.Limits != nil || len(r.Scaling) > 0 || r.Stress != nil)
}

func (c *composer) experiment(p *result.Problem) (d document) {
	r := c.run
	switch {
	case r.Stress != nil:
		d = c.stress(p, r.Stress)
	case r.Limits != nil:
		d = c.limits(p, r.Limits)
	case len(r.Scaling) > 0:
		d = c.scale(p)
	default:
		d = c.comparison(p)
	}
	s := c.heading(p)
	s.body = d.body
	if r.Stress == nil {
		s.body = append(s.body, c.faults(p)...)
	}
	d.body = []block{s}
	if t := r.Timing; t != nil {
		d.findings = append(d.findings, notes(t.Doubts...)...)
		d.findings = append(d.findings, sentence{faint.of(joined(dot, when(t.Rounds > 1, "medians of "+plural(t.Rounds, "round")),
			when(t.Cap > 0, "runs capped at "+duration(t.Cap)), elapsed(r)))})
	}
	if r.Interrupted {
		d.findings = append(d.findings, sentence{warn.of("Interrupted: this is what had been measured.")})
	}
	return d
}

// faults explains the failures in an experiment, where TLE is none: it only
// says that a run reached the cap.
func (c *composer) faults(p *result.Problem) []block {
	var list []*outcome
	for _, o := range outcomesOf(p) {
		i := slices.IndexFunc(o.Cases, func(k result.Case) bool { return k.Verdict.Failed() && k.Verdict != problem.TLE })
		if i >= 0 {
			o.telling = &o.Cases[i]
		}
		if i >= 0 || o.runs == 0 {
			list = append(list, o)
		}
	}
	return c.details(p, list)
}

// notes are the doubts that qualify a finding.
func notes(doubts ...string) (list []block) {
	for _, doubt := range doubts {
		list = append(list, sentence{warn.of("note: "), plain.of(doubt)})
	}
	return list
}

// plot makes a picture only for a medium that can show it.
func (c *composer) plot(draw func() Plot) block {
	if !c.page {
		return nil
	}
	return draw()
}
