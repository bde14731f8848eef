package engine

import (
	"slices"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/wire"
)

// A resultCache holds a solution's permitted results from earlier commands, each
// with the key of its judging.RunSpec.
type resultCache struct {
	cache *cache.Cache
	key   cache.Digest
	// byCase is read on first use.
	byCase map[string]cachedResult
}

type cachedResult struct {
	key cache.Digest
	res result.Case
}

func cachedResultFields(c *wire.Codec, r *cachedResult) {
	wire.String(c, &r.key)
	wire.String(c, &r.res.Name)
	wire.String(c, &r.res.Verdict)
	wire.String(c, &r.res.Message)
	wire.Float(c, &r.res.CPU)
	wire.Float(c, &r.res.Wall)
	wire.Float(c, &r.res.TimeLimit)
	wire.Int(c, &r.res.Memory)
	wire.Int(c, &r.res.MemoryLimit)
	wire.Bool(c, &r.res.MemoryAtMost)
	wire.Bool(c, &r.res.Unstable)
	wire.Counts(c, &r.res.Counts)
	wire.Optional(c, &r.res.Fraction, wire.Float)
	wire.Optional(c, &r.res.Points, wire.Float)
}

func (r *resultCache) load() map[string]cachedResult {
	if r.byCase == nil {
		var list []cachedResult
		if !r.cache.ReadNote(r.key, func(c *wire.Codec) { wire.List(c, &list, cachedResultFields) }) {
			list = nil
		}
		r.byCase = make(map[string]cachedResult, len(list))
		for _, cached := range list {
			r.byCase[cached.res.Name] = cached
		}
	}
	return r.byCase
}

// find returns a case's result, marked as reused, if its key is still the same.
func (r *resultCache) find(caseName string, key cache.Digest) (res result.Case, ok bool) {
	cached := r.load()[caseName]
	cached.res.Reused = true
	return cached.res, cached.key == key
}

// save keeps the earlier results of the cases that were skipped and, if partial
// is set, of those that are not among the results.
func (r *resultCache) save(results []result.Case, keyOf func(i int) cache.Digest, partial bool) {
	isNew := func(c result.Case) bool { return !c.Reused && c.Verdict != problem.Skipped }
	isSkipped := func(c result.Case) bool { return c.Verdict == problem.Skipped }
	if !slices.ContainsFunc(results, isNew) {
		return
	}
	var earlier map[string]cachedResult
	if partial || slices.ContainsFunc(results, isSkipped) {
		earlier = r.load()
	}
	list := make([]cachedResult, 0, len(results))
	for i, res := range results {
		if isSkipped(res) {
			continue
		}
		delete(earlier, res.Name)
		if !res.Unexpected {
			list = append(list, cachedResult{keyOf(i), res})
		}
	}
	for _, cached := range earlier {
		list = append(list, cached)
	}
	r.cache.WriteNote(r.key, func(c *wire.Codec) { wire.List(c, &list, cachedResultFields) })
}
