package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/score"
	"batchjudge/judge/internal/wire"
)

// inferenceCap is the time limit while the real one is unknown.
const inferenceCap = 60 * time.Second

// inferTimeLimit measures once and remembers, so that the limit does not drift
// from one command to the next.
func (p *PreparedProblem) inferTimeLimit(ctx context.Context) error {
	rule := p.Problem.Infer
	timings := p.newTimings(ctx)
	if err := ctx.Err(); err != nil {
		return err
	}
	parts := []string{"time limit", fmt.Sprint(rule.Multiplier, rule.Resolution)}
	tasks := make([]task, len(timings))
	for i, t := range timings {
		tasks[i], parts = t, append(parts, t.solution.Name)
		for _, c := range t.cases {
			parts = append(parts, string(p.timingKey(t.solution, c)))
		}
	}
	key := cache.Sum(parts...)
	var limit time.Duration
	limitField := func(c *wire.Codec) {
		wire.Int(c, &limit)
		wire.String(c, &p.TimeLimitFrom)
	}
	if p.engine.cache.ReadNote(key, limitField) {
		p.TimeLimit = limit
		return nil
	}

	p.engine.schedule(ctx, tasks)
	slowest, whole := p.collect(timings)
	if err := ctx.Err(); err != nil {
		return err
	}
	if slowest < 0 {
		return diag.New(diag.BadInput, "the problem states no time limit, and none of the solutions to infer it from could run", "Give one with --time-limit")
	}
	limit = rule.Resolution * time.Duration(max(1, math.Ceil(float64(slowest)*rule.Multiplier/float64(rule.Resolution))))
	if whole {
		p.engine.cache.WriteNote(key, limitField)
	}
	p.TimeLimit = limit
	return nil
}

// newTimings builds the solutions that must fit in the limit, and leaves out
// those that cannot run.
func (p *PreparedProblem) newTimings(ctx context.Context) []*timing {
	rule := p.Problem.Infer
	cases := listedCases(rule.Cases)
	// The cap is all that they may pass, and the first to do so ends their timing.
	expect := problem.Expectation{Permitted: []problem.Verdict{problem.AC, problem.WA, problem.PE, problem.RE, problem.MLE, problem.OLE}}
	timings := make([]*timing, len(rule.From))
	var wg sync.WaitGroup
	for i, timed := range rule.From {
		own := slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool {
			_, counts := slices.BinarySearch(timed.Cases, c.Name)
			return !counts
		})
		wg.Go(func() {
			timings[i] = &timing{problem: p, solution: p.buildSolution(ctx, problem.Solution{Program: timed.Program, Expect: expect}), cases: own}
		})
	}
	wg.Wait()
	return slices.DeleteFunc(timings, func(t *timing) bool { return t.solution.Err != nil })
}

// collect keeps the timed runs for reuse. It returns the slowest, which is negative
// if there is none, and whether no fault of the judge's left one out.
func (p *PreparedProblem) collect(timings []*timing) (slowest time.Duration, whole bool) {
	slowest, whole = -1, true
	p.timed = map[cache.Digest]result.Case{}
	for _, t := range timings {
		for i, res := range t.results {
			whole = whole && res.Verdict != problem.JE
			if res.Verdict != "" && !res.Unexpected {
				p.timed[p.timingKey(t.solution, t.cases[i])] = res
				if took := multiply(res.CPU.Duration(), 1/p.programFactor(t.solution)); took > slowest {
					slowest, p.TimeLimitFrom = took, t.solution.Name
				}
			}
		}
	}
	return slowest, whole
}

// timingOptions leave out the problem's own factor, which applies to the limit
// once that is known.
func (p *PreparedProblem) timingOptions(s *BuiltSolution, c *Case) RunOptions {
	return RunOptions{Time: multiply(cmp.Or(c.Limits.Time, inferenceCap), p.programFactor(s))}
}

// timingKey is empty for a case that cannot be read.
func (p *PreparedProblem) timingKey(s *BuiltSolution, c *Case) cache.Digest {
	if p.open(c) != nil {
		return ""
	}
	spec := p.specFor(s, c, p.timingOptions(s, c))
	return spec.Key()
}

// timedWithinLimit returns a timed run that passed, and would have under the limit.
func (p *PreparedProblem) timedWithinLimit(s *BuiltSolution, c *Case) (res result.Case, ok bool) {
	if p.timed == nil {
		return res, false
	}
	limits := p.Limits(s, c)
	res, ok = p.timed[p.timingKey(s, c)]
	res.Name, res.TimeLimit = c.Name, result.MillisOf(limits.Time)
	return res, ok && res.Verdict.Passed() && res.CPU <= res.TimeLimit && res.Wall.Duration() <= limits.Wall()
}

// timedSoFar returns what a solution had got when the inference was interrupted,
// or nil if it had not run.
func (p *PreparedProblem) timedSoFar(s *BuiltSolution) []result.Case {
	if len(p.timed) == 0 || s.Err != nil {
		return nil
	}
	results := make([]result.Case, len(p.Cases))
	ran := false
	for i, c := range p.Cases {
		if res, ok := p.timed[p.timingKey(s, c)]; ok {
			res.Name, res.Unexpected = c.Name, !s.Expect.Permits(c.Name, res.Verdict)
			results[i], ran = res, true
		} else {
			results[i] = p.unjudged(s, c, problem.Skipped)
		}
	}
	if !ran {
		return nil
	}
	return results
}

// A timing is the task of running a solution, under the cap, on the cases on
// which it must fit in the limit. On others it might run for the whole cap.
type timing struct {
	problem  *PreparedProblem
	solution *BuiltSolution
	cases    []*Case
	results  []result.Case
}

func (t *timing) label() string                        { return t.problem.Problem.ID + "/" + t.solution.Name }
func (t *timing) caseCount() int                       { return len(t.cases) }
func (t *timing) start(context.Context) bool           { return true }
func (t *timing) order() []int                         { return inOrder(len(t.cases)) }
func (t *timing) recall(int) (result.Case, bool)       { return result.Case{}, false }
func (t *timing) accept(int, result.Case)              {}
func (t *timing) finish(results []result.Case, _ bool) { t.results = results }

func (t *timing) newSkipper() *score.Skipper {
	return score.NewSkipRules(&problem.Problem{}).NewSkipper(t.solution.Expect, true)
}

func (t *timing) run(ctx context.Context, r sandbox.Runner, i int) (result.Case, error) {
	options := t.problem.timingOptions(t.solution, t.cases[i])
	return t.problem.runCase(ctx, r, t.solution, t.cases[i], options, func(result.Case) detailLevel { return noDetail })
}
