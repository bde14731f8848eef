package engine

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A slot is the right to run one thing.
type slot struct {
	pool *slots
	// workers holds the main worker and the interactor's. Each is made on first use.
	workers  [2]*sandbox.Worker
	starting sync.WaitGroup
	// spare holds files for the next run, and spent those of the last. They are
	// made and closed while a program runs, which takes that off the time between runs.
	spare, spent []*os.File
}

func (s *slot) newFile() (*os.File, error) {
	n := len(s.spare)
	if n == 0 {
		return sandbox.NewFile()
	}
	f := s.spare[n-1]
	s.spare = s.spare[:n-1]
	return f, nil
}

// release closes a large file at once, to free its memory.
func (s *slot) release(f *os.File, size problem.Size) {
	if size > smallFile {
		f.Close()
	} else {
		s.spent = append(s.spent, f)
	}
}

func (s *slot) restock() {
	for _, f := range s.spent {
		f.Close()
	}
	for s.spent = s.spent[:0]; len(s.spare) < 2; {
		f, err := sandbox.NewFile()
		if err != nil {
			return
		}
		s.spare = append(s.spare, f)
	}
}

func (s *slot) worker() (*sandbox.Worker, error) {
	s.starting.Wait()
	return s.get(0)
}

func (s *slot) partner() (*sandbox.Worker, error) { return s.get(1) }

func (s *slot) get(i int) (*sandbox.Worker, error) {
	if s.workers[i] == nil {
		dir, err := s.pool.cache.TempDir()
		if err != nil {
			return nil, err
		}
		w, err := sandbox.NewWorker(dir)
		if err != nil {
			return nil, err
		}
		s.workers[i] = w
	}
	return s.workers[i], nil
}

// clean empties the workers' folders, and gives up a worker if it cannot.
func (s *slot) clean() {
	s.starting.Wait()
	for i, w := range s.workers {
		if w != nil && w.Clean(fsys.RemoveAll) != nil {
			s.retire(i)
		}
	}
}

func (s *slot) retire(i int) {
	if w := s.workers[i]; w != nil {
		w.Close()
		fsys.RemoveAll(w.Dir())
		s.workers[i] = nil
	}
}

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
		s := &slot{pool: p}
		s.starting.Go(func() {
			if w, err := s.get(0); err == nil {
				w.Start()
			}
		})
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
	s := &slot{pool: p}
	p.mu.Lock()
	if n := len(p.idle); n > 0 {
		s, p.idle = p.idle[n-1], p.idle[:n-1]
	}
	p.mu.Unlock()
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
		s.starting.Wait()
		for _, f := range slices.Concat(s.spare, s.spent) {
			f.Close()
		}
		for i := range s.workers {
			wg.Go(func() { s.retire(i) })
		}
	}
	wg.Wait()
}

func interrupted(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
