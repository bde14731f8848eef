package stress

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
)

const (
	// otherSeeds is how many runs look for a smaller generated input.
	otherSeeds = 600
	// shrinkTime matters where each try is slow, as for a TLE.
	shrinkTime = 20 * time.Second
)

// A reducer holds the smallest input so far that gives the verdict first found.
type reducer struct {
	*search
	best     *attempt
	deadline time.Time
	// fault is a failure of one of the problem's programs, met on the way.
	fault atomic.Pointer[error]
	// useless holds the digests of edited inputs that do not give the verdict.
	useless sync.Map
}

// reduce uses seeds from the one given.
func (s *search) reduce(t *attempt, seed int64) *attempt {
	r := &reducer{search: s, best: t, deadline: time.Now().Add(shrinkTime)}
	r.reseed(seed)
	if s.problem.Validator == nil {
		s.doubt("With a validator, the input would also be shrunk by dropping lines and lowering numbers.")
	} else {
		shrink(r.best.input, r.keep)
	}
	if !r.going() {
		s.doubt("Shrinking was cut short, so there may be a smaller input.")
	}
	if err := r.fault.Load(); err != nil && s.ctx.Err() == nil {
		s.doubt("While shrinking, %v.", *err)
	}
	return r.best
}

func (r *reducer) going() bool { return r.ctx.Err() == nil && time.Now().Before(r.deadline) }

// improve keeps the first of n tries that gives the same verdict, and returns
// its index or -1.
func (r *reducer) improve(n int, try func(i int) *attempt) int {
	r.engine.Observer.Update(0, 0, 0, fmt.Sprintf("found %s; shrinking %d bytes", r.best.result.Verdict, len(r.best.input)))
	i, t := r.firstConfirmed(func(i int) bool { return i < n && r.going() }, func(i int) *attempt {
		if t := try(i); r.same(t) {
			return t
		}
		return nil
	})
	if t == nil {
		return -1
	}
	r.best = t
	return i
}

func (r *reducer) same(t *attempt) bool {
	if t != nil && t.err != nil {
		r.fault.CompareAndSwap(nil, &t.err)
	}
	return t != nil && t.err == nil && t.result.Verdict == r.best.result.Verdict
}

// reseed tries the smaller sizes, smallest first. Without a validator, other
// seeds at the same size are the only way left, so it tries those too.
func (r *reducer) reseed(seed int64) {
	sizes := r.sizes[:slices.Index(r.sizes, r.best.size)]
	if r.problem.Validator == nil {
		sizes = r.sizes[:len(sizes)+1]
	}
	if len(sizes) == 0 {
		return
	}
	r.improve(otherSeeds, func(i int) *attempt {
		t := &attempt{seed: seed + int64(i), size: sizes[i*len(sizes)/otherSeeds]}
		if t.input, t.err = r.generate(t.seed, t.size); t.err != nil {
			return t
		}
		if len(t.input) >= len(r.best.input) {
			return nil
		}
		return r.tryLegal(t)
	})
}

func (r *reducer) keep(edits []edit) (int, bool) {
	return r.improve(len(edits), func(i int) *attempt {
		input := edits[i]()
		digest := cache.Sum(input)
		if _, known := r.useless.Load(digest); known {
			return nil
		}
		t := r.tryLegal(&attempt{seed: r.best.seed, size: r.best.size, input: input})
		if !r.same(t) {
			r.useless.Store(digest, true)
		}
		return t
	}), r.going()
}

// tryLegal returns nil if the input is illegal, or the solution passes.
func (r *reducer) tryLegal(t *attempt) *attempt {
	if r.passes(t, engine.CaseRequest{Input: t.input, Validate: true}) || diag.Is(t.err, diag.InvalidCase) {
		return nil
	}
	return t
}
