package explain

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// An inquiry is into one run.
type inquiry struct {
	subject engine.Subject
	spec    judging.RunSpec
	result  result.Case
	failure engine.Failure
	// debug is set if the run was of a build for debugging.
	debug bool
}

// look tries the slow way of the verdict while it watches a plain run. A file that
// the program lacks explains all else, and ends the slow way.
func (q inquiry) look(ctx context.Context) (found findings) {
	slow, abandon := context.WithCancel(ctx)
	defer abandon()
	var plain plainRun
	var wg sync.WaitGroup
	watched := func() plainRun { wg.Wait(); return plain }
	wg.Go(func() {
		if plain = q.watchPlainRun(ctx); plain.lacksFile {
			abandon()
		}
	})
	switch q.result.Verdict {
	case problem.RE:
		found = q.crash(slow)
	case problem.WA, problem.PE:
		found = q.wrongOutput(slow, watched)
	case problem.TLE, problem.OLE:
		found = q.slowness(slow)
	case problem.MLE:
		found = q.memory(slow)
	}
	if watched().lacksFile {
		return plain.findings
	}
	found.merge(plain.findings)
	return found
}

// within returns the spec under another time limit, with room for a trace.
func (q inquiry) within(cpu time.Duration) judging.RunSpec {
	spec := q.spec
	spec.Limits.Time, spec.Limits.Output = cpu, max(spec.Limits.Output, problem.DefaultOutput)
	return spec
}

// timeToRepeat is enough for a run to get as far as the one that failed.
func (q inquiry) timeToRepeat() time.Duration { return 2*q.result.CPU.Duration() + time.Second }

// trace runs the solution under its language's tracer. Where it can, it traces the
// plain program while the build that names its lines is made.
func (q inquiry) trace(ctx context.Context, spec judging.RunSpec, waiting bool) ([]build.Stack, error) {
	var early string
	var wg sync.WaitGroup
	if plain := q.subject.Executable(); plain.LinesKeepCode() {
		wg.Go(func() { early, _ = q.runTraced(ctx, spec, plain, waiting) })
	}
	traceable, err := q.subject.Build(ctx, build.Traceable)
	wg.Wait()
	if err == nil && early == "" {
		early, err = q.runTraced(ctx, spec, traceable, waiting)
	}
	if err != nil {
		return nil, err
	}
	return traceable.ReadTrace(early), nil
}

func (q inquiry) runTraced(ctx context.Context, spec judging.RunSpec, exe *build.Executable, waiting bool) (trace string, err error) {
	if exe, err = q.subject.Traced(ctx, exe, waiting); err != nil {
		return "", err
	}
	err = q.subject.Rerun(ctx, spec, exe, func(_ *judging.Outcome, dir string) {
		content, _ := os.ReadFile(filepath.Join(dir, build.TraceFile))
		trace = string(content)
	})
	return trace, err
}

// ownFrame returns the index of a stack's innermost frame in the user's files, or -1.
func ownFrame(s build.Stack) int {
	return slices.IndexFunc(s.Frames, func(f build.Frame) bool { return f.File != "" })
}

func placeOf(f build.Frame) diag.Place { return diag.Place{File: f.File, Line: f.Line} }

// lastOwnStack returns the latest stack that has one of the user's lines, from that frame outwards.
func lastOwnStack(stacks []build.Stack) (s build.Stack, found bool) {
	for _, s := range slices.Backward(stacks) {
		if i := ownFrame(s); i >= 0 {
			s.Frames = s.Frames[i:]
			return s, true
		}
	}
	return s, false
}
