package build

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
)

// maxEntries bounds a walk, which every command repeats, to some tens of milliseconds.
// It goes level by level, and always covers the root and the folders directly in it.
const maxEntries = 5000

// A walkRule says what a walk takes.
type walkRule struct {
	// extensions are those of the files to take. If there are none, it takes any.
	extensions []string
	// whole also takes hidden entries and installed packages, but follows no link to
	// a folder. That is what a program can read of a folder that it is allowed.
	whole bool
}

func (r walkRule) takes(name string) bool {
	return len(r.extensions) == 0 || slices.Contains(r.extensions, filepath.Ext(name))
}

func (r walkRule) skips(name string) bool {
	return name == "__pycache__" || name == ".git" || !r.whole && (name[0] == '.' || name == "node_modules")
}

// A listing is what a walk found below its root.
type listing struct {
	files, folders []string
	// real has the path of each file without links.
	real []string
	// unfollowed holds each link to a folder that was not entered, and then its target.
	unfollowed []string
	cutShort   bool
}

// walk leaves out what may not be read. The root may be a file.
func (a *access) walk(root string, rule walkRule) (found listing) {
	info, err := os.Stat(root)
	if err != nil || !a.CanRead(root) {
		return found
	}
	if !info.IsDir() {
		if info.Mode().IsRegular() {
			found.files, found.real = []string{root}, []string{fsys.Real(root)}
		}
		return found
	}
	type folder struct{ path, real string }
	seen := 0
	for queue := []folder{{root, fsys.Real(root)}}; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		if seen > maxEntries && filepath.Dir(dir.path) != filepath.Clean(root) {
			found.cutShort = true
			break
		}
		entries, _ := os.ReadDir(dir.path)
		seen += len(entries)
		if dir.path != root && !rule.whole && slices.ContainsFunc(entries, marksVirtualEnvironment) {
			continue
		}
		for _, e := range entries {
			if rule.skips(e.Name()) || e.Type().IsRegular() && !rule.takes(e.Name()) {
				continue
			}
			path := filepath.Join(dir.path, e.Name())
			real, kind, readable := a.resolve(dir.real, e)
			switch {
			case !readable:
			case kind.IsRegular() && rule.takes(e.Name()):
				found.files, found.real = append(found.files, path), append(found.real, real)
			case kind.IsDir() && (e.IsDir() || !rule.whole && !fsys.Within(real, dir.real)):
				found.folders, queue = append(found.folders, path), append(queue, folder{path, real})
			case kind.IsDir():
				found.unfollowed = append(found.unfollowed, path, real)
			}
		}
	}
	return found
}

func marksVirtualEnvironment(e fs.DirEntry) bool { return e.Name() == "pyvenv.cfg" }

// resolve follows an entry of a folder that can be read.
func (a *access) resolve(realDir string, e fs.DirEntry) (real string, kind fs.FileMode, readable bool) {
	real = filepath.Join(realDir, e.Name())
	if e.Type()&fs.ModeSymlink == 0 {
		return real, e.Type(), a.isGranted[real] || !a.hidden.has(real)
	}
	info, err := os.Stat(real)
	if err != nil {
		return real, 0, false
	}
	return fsys.Real(real), info.Mode().Type(), a.CanRead(real)
}

// stampedTrees are files and folders that are read whole, and in place.
type stampedTrees struct {
	// files adds those below the paths.
	paths, files []string
	// id changes with any file in them. If there are too many to look at, it is new
	// for each command, so that nothing is reused.
	id cache.Digest
}

// stampTrees looks at paths that the plan's program or compiler may read.
func (b *Builder) stampTrees(p *plan, paths []string) stampedTrees {
	if len(paths) == 0 {
		return stampedTrees{}
	}
	key := cache.Sum(slices.Concat([]string{string(p.hiddenID)}, paths)...)
	f, _ := b.trees.get(key, func() (stampedTrees, error) {
		files := b.access(p)
		files.grant(paths...)
		var all, watched []string
		for _, path := range paths {
			found := files.walk(path, walkRule{whole: true})
			if found.cutShort {
				return stampedTrees{paths: paths, id: cache.Sum(strconv.FormatUint(rand.Uint64(), 36))}, nil
			}
			own := slices.DeleteFunc(found.files, b.isIncidental)
			all, watched = slices.Concat(all, found.folders, found.unfollowed, own), slices.Concat(watched, []string{path}, own)
		}
		return stampedTrees{paths: paths, files: watched, id: cache.SumStamps(all)}, nil
	})
	return f
}

// isIncidental reports a file that changes though no program does: an editor's swap or
// backup file, or one of the command's own reports.
func (b *Builder) isIncidental(path string) bool {
	isReport := slices.Contains(b.options.Reports, path)
	return isReport || strings.HasSuffix(path, "~") || strings.HasSuffix(path, ".swp")
}
