// Package load turns files into problems. It never runs anything.
//
// Targets are first resolved to requests, which say where a problem is and which
// solutions are wanted, at the cost of a few calls each. The requests are then
// loaded in parallel. Each fills a draft from its format, and the steps that all
// formats share finish it: flags, tools, solutions, and the choice of cases.
package load

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Workspace is the configuration in force in a folder.
type Workspace struct {
	// Dir is the folder to which targets, flags and messages are relative.
	Dir string
	// Root is the nearest folder, from Dir upward, that has a judge.yaml or, if
	// none has, that has cases/ beside solutions/ or problems/. It may be "".
	Root      string
	Languages []*problem.Language
	// Read lists what the user lets every program read.
	Read       []string
	CacheLimit problem.Size
	// ConfigFiles are the judge.yaml files that were read, the user's first.
	ConfigFiles []string
	// Cache must be set before loading. It holds unpacked archives, and programs
	// assembled from several places.
	Cache *cache.Cache

	defaults layer
	// archives maps each unpacked folder to its zip file.
	archives *sync.Map
}

// ConfigDir is the folder of the user's own judge.yaml, or "" if there is none.
func ConfigDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "judge")
}

// Open reads the user's configuration, and that of the workspace around dir.
func Open(dir string) (*Workspace, error) {
	abs, err := filepath.Abs(dir)
	if err != nil || !fsys.IsDir(abs) {
		return nil, fail(dir, "there is no such folder", "Name a folder that exists")
	}
	w := &Workspace{Dir: abs, archives: new(sync.Map)}
	return w.open(findRoot(abs))
}

// open returns the workspace at root, as seen from w's folder.
func (w *Workspace) open(root string) (*Workspace, error) {
	c := configFile{Workspace: &Workspace{Dir: w.Dir, Root: root, Languages: build.Languages(),
		CacheLimit: cache.DefaultLimit, Cache: w.Cache, archives: w.archives}}
	var r tree.Reader
	for i, dir := range []string{ConfigDir(), root} {
		if dir == "" || i == 1 && dir == ConfigDir() {
			continue
		}
		r.Root, c.own = dir, i == 0
		path := r.FindYAML(dir, "judge")
		if path == "" {
			continue
		}
		if c.ConfigFiles = append(c.ConfigFiles, path); c.own {
			r.Root = filepath.Dir(fsys.Real(path)) // dotfiles are often links
		}
		for _, v := range r.YAML(path) {
			readKeys(v, &c, configKeys())
		}
	}
	if err := r.Faults.Err(w.show); err != nil {
		return nil, err
	}
	return c.Workspace, nil
}

func findRoot(dir string) string {
	for _, marked := range []func(string) bool{hasConfig, hasLayout} {
		for d := dir; ; d = filepath.Dir(d) {
			if marked(d) {
				return d
			}
			if d == filepath.Dir(d) {
				break
			}
		}
	}
	return ""
}

func hasConfig(dir string) bool { return new(tree.Reader).FindYAML(dir, "judge") != "" }

func hasLayout(dir string) bool {
	return fsys.IsDir(dir+"/cases") && (fsys.IsDir(dir+"/solutions") || fsys.IsDir(dir+"/problems"))
}

// origin maps a path in an unpacked archive to one through the zip file.
func (w *Workspace) origin(path string) (through, archive string) {
	through = path
	for dir, zip := range w.archives.Range {
		if fsys.Within(dir.(string), path) {
			archive = zip.(string)
			through, _ = w.origin(archive + strings.TrimPrefix(path, dir.(string)))
		}
	}
	return through, archive
}

// show returns a path as the user would type it.
func (w *Workspace) show(path string) string {
	path, _ = w.origin(path)
	if rel, err := filepath.Rel(w.Dir, path); err == nil && !strings.HasPrefix(rel, "../../../") {
		return rel
	}
	return path
}

func (w *Workspace) reader(root string) *tree.Reader {
	return &tree.Reader{Root: root, Languages: w.Languages}
}

func fail(file, cause, fix string) error {
	return diag.List{{Place: diag.Place{File: file}, Cause: cause, Fix: fix}}
}
