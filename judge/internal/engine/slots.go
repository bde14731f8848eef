package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/host"
)

type slot struct{ sandbox.Runner }

func (s *slot) worker() (sandbox.Runner, error) { return s.Runner, nil }
func (s *slot) clean()                          { s.Clean() }

type slots struct {
	cache  *cache.Cache
	tokens chan struct{}
	// epoch counts the slots ever taken.
	epoch atomic.Int64
	// exclusive is held while all tokens are being gathered.
	exclusive sync.Mutex

	mu sync.Mutex
	// idle is a stack, so that a small job on a large machine starts few workers.
	idle []*slot
}

func newSlots(c *cache.Cache, n int) *slots {
	p := &slots{cache: c, tokens: make(chan struct{}, n)}
	// Two workers start while the problems load. An error comes again at first use.
	for range min(n, 2) {
		s := &slot{host.NewRunner(c.TempDir)}
		p.idle = slices.Insert(p.idle, 0, s)
	}
	return p
}

// with runs f in a slot, unless ctx ends first.
func (p *slots) with(ctx context.Context, f func(*slot) error) error {
	select {
	case p.tokens <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-p.tokens }()
	p.epoch.Add(1)
	var s *slot
	p.mu.Lock()
	if n := len(p.idle); n > 0 {
		s, p.idle = p.idle[n-1], p.idle[:n-1]
	}
	p.mu.Unlock()
	if s == nil {
		s = &slot{host.NewRunner(p.cache.TempDir)}
	}
	defer func() {
		p.mu.Lock()
		p.idle = append(p.idle, s)
		p.mu.Unlock()
	}()
	return f(s)
}

// alone is with, once all other work has stopped.
func (p *slots) alone(ctx context.Context, f func(*slot) error) error {
	p.exclusive.Lock()
	defer p.exclusive.Unlock()
	for range cap(p.tokens) - 1 {
		p.tokens <- struct{}{}
		defer func() { <-p.tokens }()
	}
	return p.with(ctx, f)
}

// company is called by the holder of a slot. The function that it returns
// reports whether any other slot has been in use since.
func (p *slots) company() func() bool {
	epoch, shared := p.epoch.Load(), len(p.tokens) > 1
	return func() bool { return shared || p.epoch.Load() != epoch }
}

// each calls f for 0 to n-1, in order, in as many slots as are free. A slot is
// kept from one call to the next, and with it the worker's confinement.
func (p *slots) each(ctx context.Context, n int, f func(s *slot, i int)) {
	var next atomic.Int64
	var wg sync.WaitGroup
	// Once every index is taken, those still in the queue for a slot leave it.
	queue, leave := context.WithCancel(ctx)
	defer leave()
	for range min(n, cap(p.tokens)) {
		wg.Go(func() {
			p.with(queue, func(s *slot) error {
				for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					if i == n-1 {
						leave()
					}
					f(s, i)
				}
				return nil
			})
		})
	}
	wg.Wait()
}

func (p *slots) close() {
	var wg sync.WaitGroup
	for _, s := range p.idle {
		wg.Go(s.Close)
	}
	wg.Wait()
}

func interrupted(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
