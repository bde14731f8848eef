package build

import (
	"context"
	"errors"
	"sync"

	"batchjudge/judge/internal/cache"
)

// A memo finds the value of each key once, however many goroutines want it.
type memo[V any] struct{ cells sync.Map }

// get remembers an error too, unless it is the end of one caller's context.
func (m *memo[V]) get(key cache.Digest, find func() (V, error)) (V, error) {
	cell, _ := m.cells.LoadOrStore(key, sync.OnceValues(find))
	value, err := cell.(func() (V, error))()
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		m.cells.Delete(key)
	}
	return value, err
}
