package cache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// Errors are ignored in this file: what is not removed now is removed later.

// noteGrowth adds to the ledger, whose lines sum to the size of the cache. That
// spares each run a walk of the whole cache.
func (c *Cache) noteGrowth() {
	added := c.added.Swap(0)
	if added == 0 {
		return
	}
	if f, err := os.OpenFile(c.ledger(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		fmt.Fprintln(f, added)
		f.Close()
	}
}

func (c *Cache) ledger() string { return filepath.Join(c.dir, "ledger") }

// maxLedgerLines keeps the ledger quick to read.
const maxLedgerLines = 2000

func (c *Cache) tidy() {
	killed := c.list("tmp")
	for _, dir := range killed {
		fsys.RemoveAll(dir)
	}
	ledger, _ := os.ReadFile(c.ledger())
	lines := strings.Fields(string(ledger))
	var size problem.Size
	for _, line := range lines {
		n, _ := strconv.ParseInt(line, 10, 64)
		size += problem.Size(n)
	}
	// A killed judge did not note what it added.
	if size > c.limit || len(killed) > 0 || len(lines) > maxLedgerLines {
		os.WriteFile(c.ledger(), fmt.Appendln(nil, int64(c.evict())), 0o600)
	}
}

// An item is evicted as a whole.
type item struct {
	paths []string
	used  time.Time
	size  problem.Size
}

// evict removes entries that no manifest names, and then the least recently
// used until a quarter of the limit is free. It returns the size that is left.
func (c *Cache) evict() problem.Size {
	var items []item
	named := map[string]bool{}
	for _, index := range c.list("index") {
		e, _ := readManifest(index)
		if e == nil || filepath.Dir(e.Dir) != filepath.Join(c.dir, "entries") {
			os.Remove(index)
			continue
		}
		named[e.Dir] = true
		items = append(items, measure(index, e.Dir))
	}
	for _, dir := range c.list("entries") {
		if !named[dir] {
			fsys.RemoveAll(dir)
		}
	}
	for _, path := range c.list("loose") {
		items = append(items, measure(path))
	}
	var size problem.Size
	for _, it := range items {
		size += it.size
	}
	slices.SortFunc(items, func(a, b item) int { return a.used.Compare(b.used) })
	for _, it := range items {
		if size <= c.limit/4*3 {
			break
		}
		for _, path := range it.paths {
			fsys.RemoveAll(path)
		}
		size -= it.size
	}
	return size
}

func measure(paths ...string) item {
	it := item{paths: paths}
	for _, path := range paths {
		filepath.WalkDir(path, func(_ string, d fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if info, err := d.Info(); err == nil {
				it.size += problem.Size(info.Size())
				if info.ModTime().After(it.used) {
					it.used = info.ModTime()
				}
			}
			return nil
		})
	}
	return it
}

func (c *Cache) list(sub string) []string {
	entries, _ := os.ReadDir(filepath.Join(c.dir, sub))
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = filepath.Join(c.dir, sub, e.Name())
	}
	return paths
}
