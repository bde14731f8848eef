package engine

import (
	"slices"
	"strconv"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/wire"
)

// A memory holds a solution's permitted results from its last run, each under
// a key that covers every input to the verdict.
type memory struct {
	cache *cache.Cache
	key   cache.Digest
	// known is by the case's name. It is read on first use.
	known map[string]remembered
}

type remembered struct {
	Key  cache.Digest
	Case result.Case
}

func rememberedFields(list *[]remembered) func(*wire.Codec) {
	return func(c *wire.Codec) {
		wire.List(c, list, func(c *wire.Codec, r *remembered) {
			k := &r.Case
			wire.String(c, &r.Key)
			wire.String(c, &k.Name)
			wire.String(c, &k.Verdict)
			wire.String(c, &k.Message)
			wire.Float(c, &k.CPU)
			wire.Float(c, &k.Wall)
			wire.Float(c, &k.TimeLimit)
			wire.Int(c, &k.Memory)
			wire.Int(c, &k.MemoryLimit)
			wire.Bool(c, &k.MemoryAtMost)
			wire.Bool(c, &k.Unstable)
			wire.Counts(c, &k.Counts)
			wire.Optional(c, &k.Fraction, wire.Float)
			wire.Optional(c, &k.Points, wire.Float)
		})
	}
}

func (m *memory) load() map[string]remembered {
	if m.known == nil {
		var list []remembered
		if !wire.Read(m.cache.Note(m.key), rememberedFields(&list)) {
			list = nil
		}
		m.known = make(map[string]remembered, len(list))
		for _, r := range list {
			m.known[r.Case.Name] = r
		}
	}
	return m.known
}

// save keeps the earlier results of cases that were left out or skipped.
func (m *memory) save(keys []cache.Digest, results []result.Case, partial bool) {
	if !slices.ContainsFunc(results, func(c result.Case) bool { return !c.Reused && c.Verdict != problem.Skipped }) {
		return
	}
	var earlier map[string]remembered
	if partial || slices.ContainsFunc(results, func(c result.Case) bool { return c.Verdict == problem.Skipped }) {
		earlier = m.load()
	}
	list := make([]remembered, 0, len(results))
	for i, res := range results {
		if res.Verdict == problem.Skipped {
			continue
		}
		delete(earlier, res.Name)
		if !res.Unexpected {
			list = append(list, remembered{keys[i], res})
		}
	}
	for _, r := range earlier {
		list = append(list, r)
	}
	m.cache.SaveNote(m.key, wire.Append(nil, rememberedFields(&list)))
}

// keyOf is empty for a case that cannot be read.
func (a *attempt) keyOf(i int) cache.Digest {
	c := a.Cases[i]
	if a.open(c) != nil {
		return ""
	}
	l := a.Limits(a.entrant, c)
	limits := strconv.FormatInt(int64(l.Time), 10) + " " + strconv.FormatInt(int64(l.Memory), 10) + " " + strconv.FormatInt(int64(l.Output), 10)
	own := strconv.FormatBool(c.derived && a.entrant.Path == a.reference.Path)
	return cache.Sum(string(a.setup), string(a.entrant.built.ID), string(c.digest()), limits, own)
}

// recall stores a result that needs no run: one that served to infer the time
// limit or, if asked, one from an earlier command.
func (a *attempt) recall(i int) bool {
	c := a.Cases[i]
	if a.engine.Show || a.open(c) != nil {
		return false
	}
	limit := result.MillisOf(a.Limits(a.entrant, c).Time)
	res, ok := a.inferred[a.entrant.built.ID][c.Name]
	if ok = ok && res.Verdict.Passed() && res.CPU <= limit; ok {
		res.TimeLimit = limit
	} else if a.engine.Changed {
		old := a.memory.load()[c.Name]
		res, ok = old.Case, old.Key == a.keyOf(i)
		res.Reused = true
	}
	if !ok || !a.entrant.Expect.Permits(c.Name, res.Verdict) {
		return false
	}
	a.store(i, res, false)
	a.engine.done.Add(1)
	return true
}
