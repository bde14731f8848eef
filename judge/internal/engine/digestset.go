package engine

import (
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/wire"
)

// A digestSet is a set that the cache keeps. Members that a command did not ask
// for are dropped when it adds others. A nil set is empty, and stays so.
type digestSet struct {
	cache *cache.Cache
	key   cache.Digest

	mu sync.Mutex
	// used says of each member whether this command needed it.
	used  map[cache.Digest]bool
	grown bool
}

func loadDigestSet(c *cache.Cache, key cache.Digest) *digestSet {
	s := &digestSet{cache: c, key: key, used: map[cache.Digest]bool{}}
	var members []cache.Digest
	if c.ReadNote(key, func(c *wire.Codec) { wire.Strings(c, &members) }) {
		for _, d := range members {
			s.used[d] = false
		}
	}
	return s
}

func (s *digestSet) has(d cache.Digest) bool {
	if s == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	_, ok := s.used[d]
	if ok {
		s.used[d] = true
	}
	return ok
}

func (s *digestSet) add(d cache.Digest) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.used[d], s.grown = true, true
}

func (s *digestSet) save() {
	if !s.grown {
		return
	}
	var members []cache.Digest
	for d, used := range s.used {
		if used {
			members = append(members, d)
		}
	}
	s.cache.WriteNote(s.key, func(c *wire.Codec) { wire.Strings(c, &members) })
}
