package engine

import (
	"context"
	"slices"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/score"
)

// Judge runs every solution on every case. The results are in the order given,
// however the runs fell. If ctx ends, the cases not reached are SKIPPED.
func (e *Engine) Judge(ctx context.Context, problems []*problem.Problem) []result.Problem {
	runs := make([]*problemRun, len(problems))
	var tasks []task
	for i, loaded := range problems {
		runs[i] = e.newProblemRun(ctx, loaded)
		for _, s := range runs[i].solutions {
			tasks = append(tasks, s)
		}
	}
	e.schedule(ctx, tasks)
	results := make([]result.Problem, len(problems))
	for i, run := range runs {
		results[i] = run.record()
	}
	return results
}

// A problemRun is a problem being judged.
type problemRun struct {
	prepared *PreparedProblem
	// Each solution calls prepare and skipRules, which do their work once.
	prepare   func() error
	skipRules func() *score.SkipRules
	solutions []*solutionRun
}

func (e *Engine) newProblemRun(ctx context.Context, loaded *problem.Problem) *problemRun {
	prepared := &PreparedProblem{Problem: loaded, engine: e}
	run := &problemRun{
		prepared:  prepared,
		prepare:   sync.OnceValue(func() error { return prepared.prepare(ctx) }),
		skipRules: sync.OnceValue(func() *score.SkipRules { return score.NewSkipRules(loaded) }),
	}
	for _, s := range loaded.Solutions {
		// Until it is built, it is a solution that an interruption kept from running.
		run.solutions = append(run.solutions, &solutionRun{problem: run, solution: &BuiltSolution{Solution: s, Err: context.Canceled}})
	}
	return run
}

func (run *problemRun) record() result.Problem {
	p := run.prepared
	err := p.Problem.Err
	if err == nil && len(run.solutions) > 0 {
		err = run.prepare()
	}
	recorded := p.Describe(err)
	for _, s := range run.solutions {
		switch {
		case isInterruption(err):
			recorded.Solutions = append(recorded.Solutions, p.recordSolution(s.solution, p.timedSoFar(s.solution), false))
		case err != nil && s.solution.Missing == "":
			recorded.Solutions = append(recorded.Solutions, p.recordUnprepared(s.solution, err))
		default:
			recorded.Solutions = append(recorded.Solutions, p.recordSolution(s.solution, s.results, s.complete))
		}
	}
	return recorded
}

// A solutionRun is the task of judging one solution.
type solutionRun struct {
	problem  *problemRun
	solution *BuiltSolution
	earlier  *resultCache
	// results is nil if the solution never ran, and complete is unset if an
	// interruption cut it short.
	results  []result.Case
	complete bool

	mu      sync.Mutex
	details detailBudget
}

func (s *solutionRun) label() string  { return s.problem.prepared.Problem.ID + "/" + s.solution.Name }
func (s *solutionRun) caseCount() int { return len(s.problem.prepared.Problem.Cases) }

// start builds the solution while the problem is prepared.
func (s *solutionRun) start(ctx context.Context) bool {
	p := s.problem.prepared
	prepared := make(chan error, 1)
	go func() { prepared <- s.problem.prepare() }()
	s.solution = p.buildSolution(ctx, s.solution.Solution)
	s.earlier = &resultCache{cache: p.engine.cache, key: cache.Sum("results", p.Problem.ID, s.solution.Path)}
	s.details = newDetailBudget(len(p.Problem.Solutions) == 1)
	return <-prepared == nil && s.solution.Err == nil
}

func (s *solutionRun) order() []int {
	p := s.problem.prepared
	order := inOrder(len(p.Cases))
	if p.engine.First == nil {
		return order
	}
	name := p.engine.First(p.Problem.ID, s.solution.Name)
	if i := slices.IndexFunc(p.Cases, func(c *Case) bool { return c.Name == name }); i > 0 {
		return slices.Concat([]int{i}, order[:i], order[i+1:])
	}
	return order
}

func (s *solutionRun) newSkipper() *score.Skipper {
	return s.problem.skipRules().NewSkipper(s.solution.Expect, s.problem.prepared.engine.FailFast)
}

// recall finds a run that served to infer the time limit or, if asked, one from
// an earlier command.
func (s *solutionRun) recall(i int) (res result.Case, ok bool) {
	p := s.problem.prepared
	c := p.Cases[i]
	if p.engine.Show || p.timed == nil && !p.engine.Changed || p.open(c) != nil {
		return res, false
	}
	res, ok = p.timedWithinLimit(s.solution, c)
	if !ok && p.engine.Changed {
		res, ok = s.earlier.find(c.Name, s.key(i))
	}
	return res, ok && s.solution.Expect.Permits(c.Name, res.Verdict)
}

// key needs a case that could be opened.
func (s *solutionRun) key(i int) cache.Digest {
	p := s.problem.prepared
	spec := p.specFor(s.solution, p.Cases[i], RunOptions{})
	return spec.Key()
}

func (s *solutionRun) run(ctx context.Context, r sandbox.Runner, i int) (result.Case, error) {
	p := s.problem.prepared
	return p.runCase(ctx, r, s.solution, p.Cases[i], RunOptions{}, func(res result.Case) detailLevel {
		if p.engine.Show {
			return fullDetail
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.details.level(i, res)
	})
}

func (s *solutionRun) accept(i int, res result.Case) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.details.record(i, res)
}

func (s *solutionRun) finish(results []result.Case, complete bool) {
	p := s.problem.prepared
	for i := range results {
		if results[i].Verdict == "" {
			results[i] = p.unjudged(s.solution, p.Cases[i], problem.Skipped)
		}
	}
	if !p.engine.Show {
		trimDetails(results)
	}
	s.earlier.save(results, s.key, p.Problem.Partial)
	s.results, s.complete, s.earlier = results, complete, nil
}
