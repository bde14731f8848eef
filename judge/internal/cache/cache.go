// Package cache keeps what is costly to make, and knows when it is stale.
//
// An entry is a folder under entries/ that never changes once made. Its
// manifest, under index/, lists every file that the entry was made from and
// every file in it. The entry is reused only while all of them are as they
// were, so a stale, truncated or deleted entry is simply made again.
//
// Every open Cache holds a shared lock. The last to close takes it alone, and
// so can evict entries and clear up after killed judges without disturbing a
// running one.
package cache

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

// DefaultLimit is the size above which the cache evicts.
const DefaultLimit = 2 * problem.GiB

// A Cache is safe for use by many goroutines and many processes.
type Cache struct {
	dir   string
	limit problem.Size
	lock  *flock.Flock
	added atomic.Int64
	// making holds a mutex for each key, so that one process makes it once.
	making sync.Map
}

// DefaultDir is $JUDGE_CACHE, or a folder in the user's cache folder.
func DefaultDir() (string, error) {
	if dir := os.Getenv("JUDGE_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", diag.New(diag.Machine, "no folder for the cache: "+err.Error(), "Set JUDGE_CACHE to one")
	}
	return filepath.Join(dir, "judge"), nil
}

// Open makes the folder if need be. The cache keeps to a subfolder of its own,
// so that eviction can never reach other files.
func Open(dir string, limit problem.Size) (*Cache, error) {
	if strings.Contains(dir, ":") { // runtimes split their search paths there
		return nil, diag.New(diag.Machine, "the cache's path "+dir+" has a colon", "Set JUDGE_CACHE to a folder without one")
	}
	c := &Cache{dir: filepath.Join(dir, "judge-v1"), limit: limit}
	if err := c.open(); err != nil {
		return nil, diag.New(diag.Machine, "cannot use the cache: "+err.Error(), "Set JUDGE_CACHE to a folder that you can write")
	}
	return c, nil
}

func (c *Cache) open() (err error) {
	for _, sub := range []string{"index", "entries", "tmp", "loose"} {
		if err := os.MkdirAll(filepath.Join(c.dir, sub), 0o700); err != nil {
			return err
		}
	}
	if c.dir, err = filepath.EvalSymlinks(c.dir); err != nil {
		return err
	}
	c.lock = flock.New(filepath.Join(c.dir, "lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	return c.lock.RLock()
}

// Dir is the folder that holds everything.
func (c *Cache) Dir() string { return c.dir }

// Settings returns the arguments with which to open the same cache.
func (c *Cache) Settings() (dir string, limit problem.Size) { return filepath.Dir(c.dir), c.limit }

// TempDir makes a folder for the caller to remove. If the process dies first,
// a later one removes it.
func (c *Cache) TempDir() (string, error) { return os.MkdirTemp(filepath.Join(c.dir, "tmp"), "") }

// Unmanaged returns the path of a file or folder that the caller makes and checks
// by itself, and is about to grow by size. It may be evicted after Close.
func (c *Cache) Unmanaged(name string, size problem.Size) string {
	c.added.Add(int64(size))
	return filepath.Join(c.dir, "loose", name)
}

// Close releases the cache and, if no other judge has it open, tidies it.
func (c *Cache) Close() {
	c.noteGrowth()
	c.lock.Unlock()
	if alone, _ := c.lock.TryLock(); alone {
		c.tidy()
		c.lock.Unlock()
	}
}
