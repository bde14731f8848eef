package stress

import (
	"cmp"
	"slices"
	"strconv"
	"sync"
	"time"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

const (
	// A time beside other work is only a guide, so this many of the slowest inputs
	// run again alone, so many times each.
	finalists, confirmations = 4, 3
	// capFactor times the limit is the time at which a run is stopped.
	capFactor = 10
)

// findSlowest tries seeds at the largest size. No output is checked, since a brute
// force cannot answer there. It returns an attempt if one failed otherwise than by time.
func (s *search) findSlowest(f *Finding) (failed *attempt) {
	size, start := s.sizes[len(s.sizes)-1], time.Now()
	var mu sync.Mutex
	var tried []attempt
	runs, t := first(0, s.engine.Jobs, s.within(start), func(i int) *attempt {
		t := s.timed(s.options.Seed+int64(i), size, false)
		mu.Lock()
		defer mu.Unlock()
		if t.err == nil {
			tried = append(tried, attempt{seed: t.seed, result: result.Case{CPU: t.result.CPU}})
		}
		s.engine.Observer.Update(len(tried), s.options.Runs, 0, "size "+strconv.Itoa(size))
		// Nothing can be seen to take longer than the cap.
		if t.err != nil || t.result.Verdict.Failed() {
			return t
		}
		return nil
	})
	if f.Stress.Runs = len(tried); s.ctx.Err() != nil || runs == 0 && t == nil {
		return nil
	}
	if t != nil && (t.err != nil || t.result.Verdict != problem.TLE) {
		return t
	}
	slices.SortFunc(tried, func(a, b attempt) int { return cmp.Compare(b.result.CPU, a.result.CPU) })
	var slowest *attempt
	for _, finalist := range tried[:min(len(tried), finalists)] {
		t := s.confirm(finalist.seed, size)
		if t.err != nil {
			return t
		}
		if slowest == nil || t.result.CPU > slowest.result.CPU {
			slowest = t
		}
		if t.result.Verdict == problem.TLE {
			break
		}
	}
	s.keepSlowest(f, slowest, tried[len(tried)/2].result.CPU)
	return nil
}

// timed runs the solution under the cap.
func (s *search) timed(seed int64, size int, validate bool) *attempt {
	t := &attempt{seed: seed, size: size}
	c, err := s.prepared.MakeCase(s.ctx, engine.CaseRequest{Name: "slowest", Generate: s.problem.ArgumentsFor(seed, size), Validate: validate})
	if t.input, t.err = c.Input.Text, err; err == nil {
		limit := s.prepared.Limits(s.solution, c).Time
		t.result, t.err = s.prepared.Run(s.ctx, s.solution, c, engine.RunOptions{Time: capFactor * limit, Unchecked: true})
		t.result.TimeLimit = result.MillisOf(limit)
	}
	return t
}

// confirm returns the median of some runs, each alone.
func (s *search) confirm(seed int64, size int) *attempt {
	s.engine.Observer.Update(0, 0, 0, "confirming seed "+strconv.FormatInt(seed, 10))
	var runs []*attempt
	for i := range confirmations {
		t := s.timed(seed, size, i == 0)
		if t.err != nil || t.result.Verdict.Failed() {
			return t
		}
		runs = append(runs, t)
	}
	slices.SortFunc(runs, func(a, b *attempt) int { return cmp.Compare(a.result.CPU, b.result.CPU) })
	return runs[len(runs)/2]
}

func (s *search) keepSlowest(f *Finding, t *attempt, typical result.Millis) {
	f.Input, f.slowestRun = t.input, t.result
	f.Stress.Slowest = &result.Slowest{
		Seed: t.seed, Size: t.size, CPU: t.result.CPU, Capped: t.result.Verdict == problem.TLE, Typical: typical,
	}
	if f.slowestRun.CPU > f.slowestRun.TimeLimit {
		f.slowestRun.Verdict, f.slowestRun.Unexpected, f.slowestRun.Message = problem.TLE, true, "over the time limit"
	}
	if !s.problem.OutputIsAnswer() {
		return
	}
	c, err := s.prepared.MakeCase(s.ctx, engine.CaseRequest{Input: t.input, Solve: true})
	switch {
	case c.Answer != nil:
		f.Answer = &c.Answer.Text
	case err != nil:
		s.doubt("The case has no answer: %v.", err)
	default:
		s.doubt("The case has no answer. Name a solution that gives one with --reference.")
	}
}
