// Package judging takes one solution on one case to a verdict.
//
// It reads nothing but a RunSpec, so the spec's Key covers all that bears on the
// verdict. Each kind of problem has a Protocol, in a file of its own. What they
// share is in ending.go (did the solution end well?) and checking.go (is its
// output right?).
package judging

import (
	"context"
	"slices"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A Protocol is the way in which one kind of problem is judged.
type Protocol interface {
	// Applies reports whether the spec is of this kind.
	Applies(*RunSpec) bool
	// Judge starts with the runner's folders empty. Its error is never the
	// solution's fault. The outcome must be closed even then.
	Judge(context.Context, sandbox.Runner, *RunSpec) (Outcome, error)
	// Investigate may run the solution again, to learn more of an outcome than
	// could be recorded without disturbing the run that counts.
	Investigate(context.Context, sandbox.Runner, *RunSpec, *Outcome, Effort)
}

// An Effort says how long Investigate may take.
type Effort int

const (
	// Quick takes about as long as starting the solution.
	Quick Effort = iota
	// Thorough may repeat the whole run.
	Thorough
)

// protocols registers every Protocol. The first that applies is used.
var protocols = []Protocol{
	interactive{},
	batch{},
}

func protocolOf(spec *RunSpec) Protocol {
	return protocols[slices.IndexFunc(protocols, func(p Protocol) bool { return p.Applies(spec) })]
}

// An Outcome is a verdict, and what was seen on the way to it.
type Outcome struct {
	check.Judgement
	// Usage and Crash are the solution's.
	Usage sandbox.Usage
	Crash build.Crash
	// Output is what was judged: standard output, a file, or an interactor's report.
	Output sandbox.Output
	// Difference is set if a comparison found one.
	Difference *check.Difference
	// Transcript is the end of a dialogue, once it has been investigated.
	Transcript string
	// Hints suggest causes of a failure. Notices say what was assumed.
	Hints, Notices diag.List

	// disturbed is set when something outside may have decided the verdict.
	disturbed bool
}

// Close frees the output.
func (o *Outcome) Close() { o.Output.Close() }

func (o *Outcome) hint(cause, fix string) { o.Hints = append(o.Hints, diag.New(diag.Hint, cause, fix)) }

// Judge runs a solution on a case, and leaves the runner's folders empty. A fault
// of the judge, the machine, the data or a checker is the verdict JE; the only
// error is that of ctx. The caller closes the outcome.
func Judge(ctx context.Context, r sandbox.Runner, spec *RunSpec) (Outcome, error) {
	defer r.Clean()
	protocol := protocolOf(spec)
	o, err := protocol.Judge(ctx, r, spec)
	if err == nil && o.disturbed {
		o.Close()
		r.Clean()
		o, err = protocol.Judge(ctx, r, spec)
	}
	if err == nil && o.Verdict.Failed() {
		err = outsideCause(r, spec, &o)
	}
	// What interrupted the judge may have hit the run too.
	if ctx.Err() != nil && (err != nil || o.Verdict.Failed()) {
		o.Close()
		return Outcome{}, ctx.Err()
	}
	if err != nil {
		o.Judgement = check.Judgement{Verdict: problem.JE, Message: diag.From(err).OneLine()}
		o.Difference, o.Hints = nil, nil
	}
	return o, nil
}

// Investigate adds to an outcome of Judge what it takes another run to learn. It
// never changes the verdict.
func Investigate(ctx context.Context, r sandbox.Runner, spec *RunSpec, o *Outcome, effort Effort) {
	defer r.Clean()
	protocolOf(spec).Investigate(ctx, r, spec, o, effort)
}
