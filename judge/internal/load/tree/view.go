package tree

import (
	"cmp"
	"path/filepath"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
)

// A View is the file system as the user sees it from a folder, with zip files
// taken for folders.
type View struct {
	// Dir is the folder to which arguments and messages are relative.
	Dir string

	mu sync.RWMutex
	// archives maps each unpacked folder to its zip file.
	archives map[string]string
}

// Enter splits a path into the part that exists and the rest. It unpacks the zip
// files on the way into the cache.
func (v *View) Enter(c *cache.Cache, path string) (existing, rest string, faults diag.List) {
	path = fsys.Resolve(v.Dir, path)
	for existing = path; !fsys.Exists(existing); {
		existing = filepath.Dir(existing)
	}
	rest = strings.TrimPrefix(path[len(existing):], "/")
	if !IsArchive(existing) || fsys.IsDir(existing) {
		return existing, rest, nil
	}
	r := Reader{Root: existing}
	dir := r.Unpack(c, existing)
	if dir == "" {
		return "", "", r.Faults
	}
	v.mu.Lock()
	if v.archives == nil {
		v.archives = map[string]string{}
	}
	v.archives[dir] = existing
	v.mu.Unlock()
	return v.Enter(c, filepath.Join(dir, rest))
}

// Origin maps a path in an unpacked archive to one through the zip file, and
// returns that file too. Any other path is its own origin, with no archive.
func (v *View) Origin(path string) (through, archive string) {
	dir, archive := v.unpacked(path)
	if archive == "" {
		return path, ""
	}
	through, outer := v.Origin(archive + strings.TrimPrefix(path, dir))
	return through, cmp.Or(outer, archive)
}

func (v *View) unpacked(path string) (dir, archive string) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	for dir, archive := range v.archives {
		if fsys.Within(dir, path) {
			return dir, archive
		}
	}
	return "", ""
}

// Show returns a path as the user would type it.
func (v *View) Show(path string) string {
	path, _ = v.Origin(path)
	if rel, err := filepath.Rel(v.Dir, path); err == nil && !strings.HasPrefix(rel, "../../../") {
		return rel
	}
	return path
}
