package engine

import (
	"context"
	"slices"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/score"
)

// An attempt is one solution's way through the cases of a problem.
type attempt struct {
	*contest
	entrant  *Entrant
	failFast bool
	memory   *memory
	settled  bool

	mu sync.Mutex
	// results has an empty verdict for a case that has not run. It is nil if
	// the solution cannot run.
	results []result.Case
	// keys identify the inputs to each verdict.
	keys []cache.Digest
	// doubted holds the TLEs that ran beside other work.
	doubted map[int]bool
	gate    *score.Skipper
	// needed is the first case that settle found wanting. It runs even if the
	// gate, which also knows later results, has closed it; so each round advances.
	needed int
	// detailed lists the failures that have detail, in order.
	detailed []int
	// firstUnexpected is past the end if there is none.
	firstUnexpected int
}

func (a *attempt) advance(ctx context.Context) {
	e := a.engine
	if a.results == nil && !a.begin(ctx) {
		e.done.Add(int64(len(a.Problem.Cases)))
		return
	}
	a.gate = a.newGate()
	order := make([]int, 0, len(a.Cases))
	for i, res := range a.results {
		if res.Verdict == "" {
			order = append(order, i)
		} else {
			a.gate.Record(i, res)
		}
	}
	if e.First != nil {
		if at := slices.IndexFunc(order, func(i int) bool { return e.First(a.ID, a.entrant.Name, a.Cases[i].Name) }); at > 0 {
			order = slices.Concat(order[at:at+1], order[:at], order[at+1:])
		}
	}
	if e.Changed || a.inferred != nil {
		order = slices.DeleteFunc(order, a.recall)
	}
	activity := a.ID + "/" + a.entrant.Name
	e.slots.each(ctx, len(order), func(s *slot, n int) {
		i := order[n]
		a.mu.Lock()
		closed := i != a.needed && a.gate.Skips(i)
		a.mu.Unlock()
		if closed {
			e.count(false, activity)
			return
		}
		hadCompany := e.slots.company()
		if res, err := a.runCase(ctx, s, i); err == nil {
			a.store(i, res, res.Verdict == problem.TLE && hadCompany())
			e.count(res.Unexpected, activity)
		}
	})
	// Settling now saves the results, in case the judge is killed later.
	if len(a.doubted) == 0 {
		a.settle()
	}
}

// begin builds the solution while the problem is made ready.
func (a *attempt) begin(ctx context.Context) bool {
	prepared := make(chan error, 1)
	go func() { prepared <- a.prepare() }()
	a.entrant = a.engine.enter(ctx, a.Problem, a.entrant.Solution)
	if <-prepared != nil || a.entrant.Err != nil {
		return false
	}
	n := len(a.Cases)
	a.results, a.keys, a.firstUnexpected = make([]result.Case, n), make([]cache.Digest, n), n
	a.memory = &memory{cache: a.engine.cache, key: cache.Sum("results", a.ID, a.entrant.Path)}
	return true
}

func (a *attempt) newGate() *score.Skipper { return a.plan.NewSkipper(a.entrant.Expect, a.failFast) }

func (a *attempt) runCase(ctx context.Context, s *slot, i int) (result.Case, error) {
	return a.run(ctx, s, a.entrant, a.Cases[i], RunOptions{}, func(res *result.Case) depth { return a.depthFor(i, res) })
}

// maxDetailed bounds the failures of one solution that keep their detail.
const maxDetailed = 20

// depthFor keeps whatever could turn out to be among the first failures.
func (a *attempt) depthFor(i int, res *result.Case) depth {
	if a.engine.Show {
		return full
	}
	if !res.Verdict.Failed() {
		return none
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	// A doubted TLE may yet pass, and so cannot keep a later failure from its detail.
	earlier, _ := slices.BinarySearch(a.detailed, i)
	switch {
	case res.Unexpected && i < a.firstUnexpected, earlier == 0 && len(a.Solutions) == 1:
		return full
	case earlier < maxDetailed:
		return excerpts
	}
	return none
}

func (a *attempt) store(i int, res result.Case, doubted bool) {
	key := a.keyOf(i)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.results[i], a.keys[i] = res, key
	a.gate.Record(i, res)
	if doubted {
		if a.doubted == nil {
			a.doubted = map[int]bool{}
		}
		a.doubted[i] = true
		return
	}
	delete(a.doubted, i)
	if res.Unexpected {
		a.firstUnexpected = min(a.firstUnexpected, i)
	}
	if res.Detail != nil && res.Verdict.Failed() {
		at, _ := slices.BinarySearch(a.detailed, i)
		a.detailed = slices.Insert(a.detailed, at, i)
	}
}

// confirm runs the doubted TLEs again, alone, until one holds.
func (a *attempt) confirm(ctx context.Context) {
	for i := 0; i < len(a.results) && len(a.doubted) > 0; i++ {
		if a.doubted[i] {
			a.engine.progress("confirming a TLE of " + a.ID + "/" + a.entrant.Name)
			err := a.engine.slots.alone(ctx, func(s *slot) error {
				res, err := a.runCase(ctx, s, i)
				if err == nil {
					res.Unstable = res.Verdict != problem.TLE
					a.store(i, res, false)
				}
				return err
			})
			if err != nil {
				return
			}
		}
		if a.results[i].Verdict == problem.TLE {
			clear(a.doubted)
		}
	}
}

// settle replays the results in order, so that which cases are skipped does not
// depend on which happened to start in time. It reports whether all are decided.
func (a *attempt) settle() bool {
	if a.settled || a.results == nil {
		return true
	}
	if len(a.doubted) > 0 {
		return false
	}
	g := a.newGate()
	for i, res := range a.results {
		switch {
		case g.Skips(i):
			a.results[i] = result.Case{}
		case res.Verdict == "":
			a.needed = i
			return false
		default:
			g.Record(i, res)
		}
	}
	a.abandon()
	return true
}

// abandon makes the results final as they stand.
func (a *attempt) abandon() {
	if a.settled || a.results == nil {
		return
	}
	a.settled = true
	failures, unexpected := 0, false
	for i := range a.results {
		res := &a.results[i]
		if res.Verdict == "" || a.doubted[i] {
			l := a.scale(a.entrant, a.Cases[i].Case.Limits)
			*res = result.Case{Name: a.Cases[i].Name, Verdict: problem.Skipped, TimeLimit: result.MillisOf(l.Time), MemoryLimit: result.KiBOf(l.Memory)}
		}
		if res.Verdict.Failed() && !a.engine.Show {
			if failures++; failures > maxDetailed && (unexpected || !res.Unexpected) {
				res.Detail = nil
			}
			unexpected = unexpected || res.Unexpected
		}
	}
	a.memory.save(a.keys, a.results, a.Partial)
	a.keys, a.gate, a.memory = nil, nil, nil
}
