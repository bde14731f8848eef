package report

import (
	"strconv"

	"batchjudge/judge/internal/result"
)

func (c *composer) stress(p *result.Problem, s *result.Stress) (d document) {
	// The time of a short search is mostly that of compiling.
	const ratedRuns = 100
	var rate string
	if c.run.Elapsed > 0 && s.Runs >= ratedRuns {
		rate = significant(1000*float64(s.Runs)/float64(c.run.Elapsed), 2) + " a second"
	}
	effort := faint.of(dot + joined(dot, "from seed "+strconv.FormatInt(s.Seed, 10), elapsed(c.run), rate))
	x := s.Counterexample
	if x == nil {
		d.body = c.faults(p)
		lead := either(s.Runs > 0, good.of("✓ No counterexample in "+plural(s.Runs, "run")), warn.of("No input was tried"))
		d.findings = append([]block{sentence{lead, effort}}, notes(s.Doubts...)...)
		return d
	}
	for _, o := range outcomesOf(p) {
		if o.telling != nil && o.telling.Detail != nil {
			d.body = append(d.body, c.caseSection(o.Solution, o.telling))
		}
	}
	if d.body == nil {
		d.body = []block{excerpt("input", result.Excerpt{Text: x.Input}, false), excerpt("answer", result.Excerpt{Text: x.Output}, false)}
	}
	var where facts
	where.add("found at", plain.f("seed %d, size %d", x.Seed, x.Size))
	where.add("shrunk", plain.of(when(x.FoundBytes > len(x.Input), "from "+number(x.FoundBytes)+" to "+plural(len(x.Input), "byte"))))
	where.add("saved in", literal.of(x.SavedIn))
	where.add("reproduce", literal.of(x.Reproduce))
	d.body = append(d.body, where)
	d.findings = append([]block{sentence{bad.f("✗ Found an input that gives %s, in %s", x.Verdict, plural(s.Runs, "run")), effort}}, notes(s.Doubts...)...)
	return d
}
