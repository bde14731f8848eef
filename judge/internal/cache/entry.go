package cache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/wire"
)

// An Entry is a finished folder in the cache.
type Entry struct {
	Dir string
	// ID changes whenever the key or the content of an input does, and InputsID
	// whenever the content does.
	ID, InputsID Digest

	record          string
	inputs, outputs []file
}

// A Draft is an entry being made.
type Draft struct {
	// Dir is an empty folder to fill. It keeps its path.
	Dir string

	record string
	inputs []file
	// began is on the file system's clock, as the inputs' times are.
	began time.Time
	// unsure is set when an input changed while it may have been in use, or is unknown.
	unsure bool
}

// Get returns the entry for the key, or nil if there is none that is current.
func (c *Cache) Get(key Digest) *Entry {
	index := c.index(key)
	e, used := readManifest(index)
	if e == nil || filepath.Dir(e.Dir) != filepath.Join(c.dir, "entries") {
		return nil
	}
	restamped := false
	if _, err := os.Stat(e.Dir); err != nil || !unchanged(e.outputs, &restamped) || !unchanged(e.inputs, &restamped) {
		return nil
	}
	if now := time.Now(); restamped {
		c.writeManifest(index, e)
	} else if now.Sub(used) > time.Hour {
		os.Chtimes(index, now, now)
	}
	return e
}

// Make returns the current entry for the key, calling fill to make one if
// there is none. If fill fails, nothing is kept.
func (c *Cache) Make(key Digest, fill func(*Draft) error) (*Entry, error) {
	mu, _ := c.making.LoadOrStore(key, new(sync.Mutex))
	mu.(*sync.Mutex).Lock()
	defer mu.(*sync.Mutex).Unlock()
	if e := c.Get(key); e != nil {
		return e, nil
	}
	dir, err := os.MkdirTemp(filepath.Join(c.dir, "entries"), "")
	if err != nil {
		return nil, err
	}
	e, err := c.make(key, dir, fill)
	if err != nil {
		fsys.RemoveAll(dir)
	}
	return e, err
}

func (c *Cache) make(key Digest, dir string, fill func(*Draft) error) (*Entry, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	d := &Draft{Dir: dir, began: info.ModTime()}
	if err := fill(d); err != nil {
		return nil, err
	}
	e := &Entry{Dir: dir, record: d.record, inputs: d.inputs}
	var parts []string
	for _, f := range d.inputs {
		parts = append(parts, f.path, string(f.hash))
	}
	err = filepath.WalkDir(dir, func(path string, de fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if de.Type().IsRegular() {
			f, info := describe(path, byContent)
			if info == nil {
				return fs.ErrNotExist
			}
			e.outputs = append(e.outputs, f)
			c.added.Add(info.Size())
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if d.unsure {
		// Good for this run, but nothing may be reused on the strength of it.
		e.ID, e.InputsID = Sum(dir), Sum(dir)
		return e, nil
	}
	e.InputsID = Sum(parts...)
	e.ID = Sum(string(key), string(e.InputsID))
	c.added.Add(2 * blockSize)
	return e, c.writeManifest(c.index(key), e)
}

// blockSize is what a folder or a small file takes up.
const blockSize = 4096

func (c *Cache) index(key Digest) string { return filepath.Join(c.dir, "index", string(key)) }

// Keep stores a record beside the entry's files.
func (d *Draft) Keep(fields func(*wire.Codec)) { d.record = string(wire.Append(nil, fields)) }

// Read decodes the record that the entry's maker kept. It fails only if one key
// was used for records of two shapes.
func (e *Entry) Read(fields func(*wire.Codec)) error {
	if !wire.Read([]byte(e.record), fields) {
		return fmt.Errorf("the record of the cache entry %s has another shape; delete the cache", e.Dir)
	}
	return nil
}

// Intact reports whether the entry's own files are still whole.
func (e *Entry) Intact() bool {
	_, err := os.Stat(e.Dir)
	return err == nil && unchanged(e.outputs, nil)
}

// IsEmpty reports whether the entry holds no files.
func (e *Entry) IsEmpty() bool { return len(e.outputs) == 0 }

// ContentID changes with the names and the content of the entry's own files.
func (e *Entry) ContentID() Digest {
	var parts []string
	for _, f := range e.outputs {
		parts = append(parts, strings.TrimPrefix(f.path, e.Dir), string(f.hash))
	}
	return Sum(parts...)
}

// Inputs lists the paths on whose content, or absence, the entry depends.
func (e *Entry) Inputs() []string {
	var paths []string
	for _, f := range e.inputs {
		if f.kind != byTime {
			paths = append(paths, f.path)
		}
	}
	return paths
}

// Depend makes the entry stale when a file's content changes, or when it
// appears or disappears. For a folder, the names in it count. It may be called
// after the files were used.
func (d *Draft) Depend(paths ...string) { d.depend(byContent, paths) }

// DependOnTools is Depend for files too large to read: any change of size or
// time counts, or of the file that a link leads to.
func (d *Draft) DependOnTools(paths ...string) { d.depend(byTime, paths) }

// DoNotReuse keeps the entry for its maker alone, who does not know all its inputs.
func (d *Draft) DoNotReuse() { d.unsure = true }

// DependOnEntry makes the entry stale whenever the inputs of another change.
func (d *Draft) DependOnEntry(e *Entry) { d.inputs = append(d.inputs, e.inputs...) }

func (d *Draft) depend(k kind, paths []string) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		f, info := describe(path, k)
		if info != nil {
			changed := fsys.ChangeTime(info)
			d.unsure = d.unsure || !changed.Before(d.began)
			if !settled(changed, d.began) {
				f.stamp = ""
			}
		}
		d.inputs = append(d.inputs, f)
	}
}
