package engine

import (
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
)

// A digestSet is a note that lists digests. Those not asked for are dropped
// when others are added.
type digestSet struct {
	cache *cache.Cache
	key   cache.Digest

	mu sync.Mutex
	// used says of each digest whether this command needed it.
	used  map[cache.Digest]bool
	grown bool
}

func (e *Engine) loadSet(key cache.Digest) *digestSet {
	s := &digestSet{cache: e.cache, key: key, used: map[cache.Digest]bool{}}
	for d := range strings.FieldsSeq(string(e.cache.Note(key))) {
		s.used[cache.Digest(d)] = false
	}
	return s
}

func (s *digestSet) has(d cache.Digest) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, ok := s.used[d]
	if ok {
		s.used[d] = true
	}
	return ok
}

func (s *digestSet) add(d cache.Digest) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.used[d], s.grown = true, true
}

func (s *digestSet) save() {
	if !s.grown {
		return
	}
	var note []byte
	for d, used := range s.used {
		if used {
			note = append(append(note, d...), '\n')
		}
	}
	s.cache.SaveNote(s.key, note)
}
