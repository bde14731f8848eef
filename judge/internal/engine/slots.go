package engine

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"batchjudge/judge/internal/sandbox"
)

// slots lends out runners, no more than count at a time.
type slots struct {
	count     int
	newRunner func() sandbox.Runner
	free      *semaphore.Weighted
	// busy counts the slots in use, and taken those ever used.
	busy, taken atomic.Int64

	mu sync.Mutex
	// idle is a stack, so that a small job on a large machine makes few runners.
	idle []sandbox.Runner
}

func newSlots(count int, newRunner func() sandbox.Runner) *slots {
	s := &slots{count: count, newRunner: newRunner, free: semaphore.NewWeighted(int64(count))}
	// Two runners get ready while the problems load. The first is used first.
	for range min(count, 2) {
		s.idle = slices.Insert(s.idle, 0, newRunner())
	}
	return s
}

// with calls work in a slot, unless ctx ends first.
func (s *slots) with(ctx context.Context, work func(sandbox.Runner) error) error {
	return s.hold(ctx, 1, work)
}

// alone is with, once all other work has stopped.
func (s *slots) alone(ctx context.Context, work func(sandbox.Runner) error) error {
	return s.hold(ctx, s.count, work)
}

func (s *slots) hold(ctx context.Context, n int, work func(sandbox.Runner) error) error {
	if err := s.free.Acquire(ctx, int64(n)); err != nil {
		return err
	}
	defer s.free.Release(int64(n))
	s.busy.Add(1)
	defer s.busy.Add(-1)
	s.taken.Add(1)
	r := s.takeRunner()
	defer s.returnRunner(r)
	return work(r)
}

func (s *slots) takeRunner() sandbox.Runner {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return s.newRunner()
	}
	r := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return r
}

func (s *slots) returnRunner(r sandbox.Runner) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, r)
}

// watchOthers is called by the holder of a slot. The function that it returns
// reports whether any other slot has been in use since.
func (s *slots) watchOthers() (ranConcurrently func() bool) {
	taken, shared := s.taken.Load(), s.busy.Load() > 1
	return func() bool { return shared || s.taken.Load() != taken }
}

// each calls work for 0 to n-1, in order, in as many slots as are free. A slot is
// kept from one call to the next, and with it the runner's confinement.
func (s *slots) each(ctx context.Context, n int, work func(r sandbox.Runner, i int)) {
	var next atomic.Int64
	var wg sync.WaitGroup
	// Once every index is taken, those still in the queue for a slot leave it.
	queue, leave := context.WithCancel(ctx)
	defer leave()
	takeTurns := func(r sandbox.Runner) error {
		for {
			i := int(next.Add(1)) - 1
			if i >= n || ctx.Err() != nil {
				return nil
			}
			if i == n-1 {
				leave()
			}
			work(r, i)
		}
	}
	for range min(n, s.count) {
		wg.Go(func() { s.with(queue, takeTurns) })
	}
	wg.Wait()
}

func (s *slots) close() {
	var wg sync.WaitGroup
	for _, r := range s.idle {
		wg.Go(r.Close)
	}
	wg.Wait()
}
