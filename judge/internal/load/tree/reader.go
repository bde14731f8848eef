// Package tree reads folders as people keep them: it lists them without their
// litter, pairs inputs with answers, recognises programs and unpacks archives.
package tree

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fvbommel/sortorder"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/problem"
)

// MaxDepth is how deep folders may nest.
const MaxDepth = 32

// A Reader reads the files of one problem, and collects what is wrong.
type Reader struct {
	// Root is the workspace, package or folder that the user chose. Given is a
	// second such folder, of cases.
	Root, Given string
	Languages   []*problem.Language
	Faults      diag.List
	Notices     diag.List
	// Links maps each symbolic link that was listed to where it leads.
	Links map[string]string
}

// Diagnostics returns the faults and the notices so far.
func (r *Reader) Diagnostics() diag.List { return slices.Concat(r.Faults, r.Notices) }

// Notice tells the user what was assumed or passed over.
func (r *Reader) Notice(format string, args ...any) {
	r.Notices = append(r.Notices, diag.New(diag.Assumed, fmt.Sprintf(format, args...), ""))
}

// PassOver tells the user of a file that is not used.
func (r *Reader) PassOver(path, cause, fix string) {
	r.Notices = append(r.Notices, diag.Unused(diag.Place{File: path}, cause, fix))
}

// Fail records a fault in a whole file or folder.
func (r *Reader) Fail(path, cause, fix string) { r.Faults.Add(diag.Place{File: path}, cause, fix) }

// Refuse records that a problem needs a feature that the judge lacks.
func (r *Reader) Refuse(at diag.Place, feature string) {
	r.Faults = append(r.Faults, diag.Diagnostic{Kind: diag.Unsupported, Place: at,
		Cause: feature + " are not supported", Fix: "Judge this problem with the tool that it was made for"})
}

// An Entry is a file or a folder, or a link to one.
type Entry struct {
	Name  string
	IsDir bool
}

// List returns a folder's entries in natural order, without hidden files,
// backups and the like. A folder that does not exist is empty.
func (r *Reader) List(dir string) []Entry {
	f, err := fsys.OpenDir(dir)
	var all []fs.DirEntry
	if err == nil {
		defer f.Close()
		all, err = f.ReadDir(-1)
	}
	if err != nil && fsys.IsDir(dir) {
		doc.Unreadable(&r.Faults, dir, err)
	}
	entries := make([]Entry, 0, len(all))
	for _, e := range all {
		if IsLitter(e.Name()) {
			continue
		}
		mode := e.Type()
		if mode&fs.ModeSymlink != 0 {
			mode = r.Follow(filepath.Join(dir, e.Name()))
		}
		if mode.IsDir() || mode.IsRegular() {
			entries = append(entries, Entry{e.Name(), mode.IsDir()})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return sortorder.NaturalCompare(a.Name, b.Name) })
	return entries
}

// Follow notes a link, and returns the mode of what it leads to. A broken link
// has the mode of a file, so that using it is a fault.
func (r *Reader) Follow(link string) fs.FileMode {
	if r.Links == nil {
		r.Links = map[string]string{}
	}
	r.Links[link] = fsys.Real(link)
	if info, err := os.Stat(link); err == nil {
		return info.Mode()
	}
	return 0
}

// IsLitter knows hidden files, and what editors and other tools leave about.
func IsLitter(name string) bool {
	return name[0] == '.' || name[len(name)-1] == '~' || name[0] == '#' && name[len(name)-1] == '#' ||
		name == "__MACOSX" || name == "__pycache__" || name == "node_modules"
}

// Walk returns the files at any depth of a folder, as paths relative to it, in
// natural order.
func (r *Reader) Walk(dir string) []string {
	var files []string
	linked := map[string]bool{}
	var walk func(prefix string, depth int)
	walk = func(prefix string, depth int) {
		path := filepath.Join(dir, prefix)
		if real, isLink := r.Links[path]; isLink || depth == 0 {
			if !r.Allowed(path) || linked[real] || depth > 0 && fsys.Within(real, fsys.Real(filepath.Dir(path))) {
				return
			}
			linked[real] = true
		}
		if depth > MaxDepth {
			r.Fail(dir, fmt.Sprintf("folders are nested more than %d deep", MaxDepth), "Move the files higher up")
			return
		}
		for _, e := range r.List(path) {
			if e.IsDir {
				walk(prefix+e.Name+"/", depth+1)
			} else {
				files = append(files, prefix+e.Name)
			}
		}
	}
	walk("", 0)
	return files
}

// Allowed records a fault if the path leads to where secrets are kept, since a
// downloaded problem could otherwise have them printed in a report.
func (r *Reader) Allowed(path string) bool {
	real := fsys.Real(path)
	dir, _ := os.UserHomeDir()
	hidden := strings.TrimSuffix(fsys.Real(dir), "/") + "/."
	if !fsys.Within("/proc", real) && (dir == "" || !strings.HasPrefix(real, hidden)) {
		return true
	}
	for _, root := range []string{fsys.Real(r.Root), fsys.Real(r.Given)} {
		if strings.HasPrefix(root, hidden) && fsys.Within(root, real) {
			return true
		}
	}
	r.Fail(path, "leads to "+real+", which is private", "Copy the file into the problem, if it belongs there")
	return false
}

// Usable reports whether the path is an ordinary file that may be used, and
// records a fault if not.
func (r *Reader) Usable(path string) bool {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		doc.Unreadable(&r.Faults, path, err)
	case !info.Mode().IsRegular():
		r.Fail(path, "is not an ordinary file", "Name a file, not a folder, pipe or device")
	default:
		return r.Allowed(path)
	}
	return false
}

// Listed is Usable for a file that List returned, at no cost unless it is a link.
func (r *Reader) Listed(path string) bool {
	_, isLink := r.Links[path]
	return !isLink || r.Usable(path)
}

// Named returns the path of the file that a value names, relative to dir, or
// else "" and records a fault.
func (r *Reader) Named(v doc.Value, dir string) string {
	name := v.Scalar()
	path := fsys.Resolve(dir, name)
	if _, err := os.Lstat(path); err != nil || name == "" {
		v.Fail("there is no file "+diag.Quote(name), "Correct the path, which is relative to this file's folder")
	} else if r.Usable(path) {
		return path
	}
	return ""
}

// Read returns the text of a small file.
func (r *Reader) Read(path string) []byte {
	if !r.Usable(path) {
		return nil
	}
	return doc.ReadFile(path, &r.Faults)
}

// YAML returns the documents of a file. The path "" has none.
func (r *Reader) YAML(path string) []doc.Value {
	if path == "" {
		return nil
	}
	return doc.Parse(path, r.Read(path), &r.Faults)
}

// FindYAML returns the path of the YAML file with this stem, or "".
func (r *Reader) FindYAML(dir, stem string) string {
	long, short := filepath.Join(dir, stem+".yaml"), filepath.Join(dir, stem+".yml")
	switch hasLong, hasShort := fsys.Exists(long), fsys.Exists(short); {
	case hasLong && hasShort:
		r.Fail(short, "there is also a "+stem+".yaml", "Keep one of the two")
	case hasShort:
		return short
	case !hasLong:
		// These come second, as a file system may not tell .YAML from .yaml.
		for _, extension := range []string{".YAML", ".YML", hiddenYAML} {
			if path := filepath.Join(dir, stem+extension); fsys.Exists(path) {
				return path
			}
		}
		return ""
	}
	return long
}

// Keys returns the top-level keys of another tool's YAML file, if it exists.
func (r *Reader) Keys(dir, stem string) map[string]doc.Value {
	keys := map[string]doc.Value{}
	for _, d := range r.YAML(r.FindYAML(dir, stem)) {
		maps.Copy(keys, d.Map())
	}
	return keys
}

// NoticeStrayLimits points out the keys that seem meant as a time or memory limit,
// and are none of the known ones. Other tools' files may hold any other key.
func (r *Reader) NoticeStrayLimits(keys map[string]doc.Value, fix string, known ...string) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		lower := strings.ToLower(key)
		if at := keys[key].Place(); (strings.HasPrefix(lower, "time") || strings.HasPrefix(lower, "mem")) && !slices.Contains(known, key) {
			r.Notice("%s:%d: %s is ignored; %s", filepath.Base(at.File), at.Line, diag.Quote(key), fix)
		}
	}
}

// Peek returns a folder's entries without litter, in no order and without
// following links. Unless most is zero, it reads no more than so many.
func Peek(dir string, most int) []fs.DirEntry {
	f, err := fsys.OpenDir(dir)
	if err != nil {
		return nil
	}
	defer f.Close()
	entries, _ := f.ReadDir(most)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return IsLitter(e.Name()) })
}

// Files returns the names of the files that lie in a folder itself.
func (r *Reader) Files(dir string) (names []string) {
	for _, e := range r.List(dir) {
		if !e.IsDir {
			names = append(names, e.Name)
		}
	}
	return names
}
