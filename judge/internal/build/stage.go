package build

import (
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// Each edit of one file copies them all again, so more than this runs in place,
// unless a file must be renamed.
const (
	maxCopiedFiles = 256
	maxCopiedSize  = 8 * problem.MiB
)

var errTooLarge = errors.New("too much to copy")

// stage copies the code into the cache, with links to what is read in place. It
// returns no entry if there is too much.
func (b *Builder) stage(code *imports, rules importRules, files *access, linked []string) (*cache.Entry, error) {
	for _, file := range code.inputs {
		// A solution may be called queue.py, and it and its neighbours still need the real one.
		if filepath.Dir(file) == rules.beside && rules.IsStandard != nil && rules.IsStandard(filepath.Base(file)) {
			code.renamed[file] = strings.TrimSuffix(file, filepath.Ext(file)) + ".main" + filepath.Ext(file)
		}
	}
	renamed := slices.Sorted(maps.Keys(code.renamed))
	optional := len(renamed) == 0
	if optional && len(code.inputs) > maxCopiedFiles {
		return nil, nil
	}
	key := cache.Sum(slices.Concat([]string{recipe, "code"}, code.inputs, []string{""}, renamed, []string{""}, linked)...)
	entry, err := b.cache.Make(key, func(d *cache.Draft) error {
		if optional && totalSize(code.inputs) > maxCopiedSize {
			return errTooLarge
		}
		for _, file := range code.inputs {
			err := toolchain.Copy(files, code.placeIn(d.Dir, file), file)
			// A neighbour that has gone, or is another user's, is no fault of this program.
			if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
				return err
			}
		}
		d.Depend(code.inputs...)
		for _, path := range sortedSet(linked) {
			if err := code.link(d, path); err != nil {
				return err
			}
		}
		return nil
	})
	if err == errTooLarge {
		return nil, nil
	}
	return entry, err
}

func totalSize(files []string) (size problem.Size) {
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			size += problem.Size(info.Size())
		}
	}
	return size
}

// link makes a path in the copy lead to the original or, if some of a folder has
// been copied, makes each of its other entries do so.
func (code *imports) link(d *cache.Draft, path string) error {
	place := code.placeIn(d.Dir, path)
	// Nothing may be written through an earlier link, which serves this path too.
	for dir := place; dir != d.Dir; dir = filepath.Dir(dir) {
		if _, err := os.Readlink(dir); err == nil {
			return nil
		}
	}
	if !fsys.Exists(place) {
		if err := os.MkdirAll(filepath.Dir(place), 0o700); err != nil {
			return err
		}
		return os.Symlink(path, strings.TrimSuffix(place, "/"))
	}
	entries, _ := os.ReadDir(path)
	if len(entries) > 0 {
		d.Depend(path)
	}
	for _, e := range entries {
		if err := code.link(d, filepath.Join(path, e.Name())); err != nil {
			return err
		}
	}
	return nil
}

// copyAliases lead from the copy back to the user's files, the most particular first.
func (code *imports) copyAliases() (aliases []toolchain.Alias) {
	for _, file := range code.inputs {
		if _, renamed := code.renamed[file]; renamed || strings.Contains(file, ":") {
			aliases = append(aliases, toolchain.Alias{Seen: code.place(file), Path: file})
		}
	}
	root := code.place("")
	asURL := url.URL{Scheme: "file", Path: root}
	return append(aliases, toolchain.Alias{Seen: asURL.String(), Path: "file://"}, toolchain.Alias{Seen: root})
}
