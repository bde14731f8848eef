package engine

import (
	"cmp"
	"context"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// Valgrind takes up to a hundred times as long, and some seconds to start a runtime.
const (
	countingSlowdown = 100
	countingStartUp  = 20 * time.Second
)

// Valgrind returns the path of the tool that CountInstructions needs.
func (e *Engine) Valgrind(ctx context.Context) (path string, err error) {
	err = e.slots.with(ctx, func(r sandbox.Runner) (err error) {
		path, err = e.builder.Valgrind(ctx, r)
		return err
	})
	return path, err
}

// CountInstructions repeats under Valgrind a run that took so much CPU time. It gives
// no verdict, and a count even if the program crashes.
func (p *PreparedProblem) CountInstructions(ctx context.Context, s *BuiltSolution, c *Case, cpu time.Duration) (n int64, err error) {
	spec := p.specFor(s, c, RunOptions{Time: countingStartUp + countingSlowdown*cpu})
	stack := spec.Limits.Memory
	spec.Limits.Memory, spec.Limits.Output = 2*stack+problem.GiB, max(spec.Limits.Output, problem.DefaultOutput)
	var fault error
	err = p.engine.slots.with(ctx, func(r sandbox.Runner) error {
		counted, err := p.engine.builder.Counted(ctx, r, s.program.Executable(), stack)
		if err != nil {
			return err
		}
		return judging.Rerun(ctx, r, spec, counted, func(o *judging.Outcome, dir string) {
			// A crash that the plain run did not have is Valgrind's, as on an instruction that it does not know.
			if n = build.ReadCount(dir); n == 0 || !o.Usage.OK() {
				fault = diag.New(diag.Machine, "under Valgrind it failed: "+cmp.Or(o.Message, s.program.LastWords(o.Usage)), "")
			}
		})
	})
	return n, cmp.Or(err, fault)
}
