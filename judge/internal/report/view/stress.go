package view

import (
	"fmt"
	"strconv"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// leastRatedRuns keeps a rate from being given for a short search, whose time is
// mostly that of compiling.
const leastRatedRuns = 100

func stress(r *result.Run, room Room) doc.Document {
	s := r.Stress
	var d doc.Document
	var lead doc.Span
	switch runs := words.Plural(s.Runs, "run"); {
	case s.Counterexample != nil:
		lead = doc.Bad("✗ Found an input that gives " + string(s.Counterexample.Verdict) + ", in " + runs)
		d.Body = counterexample(&r.Problems[0], s.Counterexample, room)
	case s.Slowest != nil:
		lead, d.Body = slowest(&r.Problems[0], s.Slowest, runs)
	case s.Runs > 0:
		lead = doc.Good("✓ No counterexample in " + runs)
	default:
		lead = doc.Warn("No input was tried")
	}
	var rate string
	if r.Elapsed > 0 && s.Runs >= leastRatedRuns {
		rate = words.Significant(1000*float64(s.Runs)/float64(r.Elapsed), 2) + " a second"
	}
	effort := trailer("from seed "+strconv.FormatInt(s.Seed, 10), words.Elapsed(r.Elapsed), rate)
	d.Findings = append([]doc.Block{doc.Sentence{lead, effort}}, notes(s.Doubts...)...)
	d.Caveats = len(s.Doubts)
	return d
}

func slowest(p *result.Problem, x *result.Slowest, runs string) (lead doc.Span, body []doc.Block) {
	took := words.If(x.Capped, "over ") + words.Measured(x.CPU)
	lead = doc.Good("✓ The slowest input of " + runs + " takes " + took)
	if len(p.Solutions) > 0 && p.Solutions[0].Verdict == problem.TLE {
		lead = doc.Bad("✗ The slowest input of " + runs + " takes " + took + ", and is TLE")
	}
	var facts doc.Facts
	facts.Add("slowest", doc.Plain(fmt.Sprintf("seed %d, size %d: %s alone", x.Seed, x.Size, took)))
	facts.Add("median", doc.Plain(words.Measured(x.Typical)))
	facts.Add("saved in", doc.Literal(x.SavedIn))
	return lead, []doc.Block{facts}
}

func counterexample(p *result.Problem, x *result.Counterexample, room Room) []doc.Block {
	var body []doc.Block
	// A counterexample is small, and is the whole finding.
	room.TopDown = true
	e := newExplainer(room)
	for _, s := range tally.Solutions(p) {
		if s.MainFailure != nil && s.MainFailure.Detail != nil {
			body = append(body, e.caseSection(s, s.MainFailure))
		}
	}
	if body == nil {
		body = []doc.Block{
			excerptListing("input", result.Excerpt{Text: x.Input}, inFull),
			excerptListing("answer", result.Excerpt{Text: x.Output}, inFull),
		}
	}
	var where doc.Facts
	where.Add("found at", doc.Plain(fmt.Sprintf("seed %d, size %d", x.Seed, x.Size)))
	if x.FoundBytes > len(x.Input) {
		where.Add("shrunk", doc.Plain("from "+words.Number(x.FoundBytes)+" to "+words.Plural(len(x.Input), "byte")))
	}
	where.Add("saved in", doc.Literal(x.SavedIn))
	where.Add("reproduce", doc.Literal(x.Reproduce))
	return append(body, where)
}
