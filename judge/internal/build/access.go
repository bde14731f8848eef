package build

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/sandbox"
)

// hiddenPaths are a request's hidden files, the judge's cache, and the hidden entries
// of the home folder.
type hiddenPaths struct {
	// listed leaves out the home folder's, which are known by their names.
	listed []string
	// spelt holds the paths as they were given, and real without their links.
	spelt, real    map[string]bool
	home, realHome string
}

func newHiddenPaths(listed []string) *hiddenPaths {
	h := &hiddenPaths{listed: listed, spelt: map[string]bool{}, real: map[string]bool{}}
	for _, path := range listed {
		h.spelt[path], h.real[fsys.Real(path)] = true, true
	}
	if home, err := os.UserHomeDir(); err == nil {
		h.home, h.realHome = filepath.Clean(home), fsys.Real(home)
	}
	return h
}

func isDotEntry(dir, path string) bool {
	return strings.HasPrefix(filepath.Base(path), ".") && filepath.Dir(path) == dir
}

// has takes a path without links.
func (h *hiddenPaths) has(real string) bool { return h.real[real] || isDotEntry(h.realHome, real) }

// isOwnPart reports whether a path lies strictly inside something hidden, and no link
// takes it elsewhere: a workspace must not open up a hidden folder by linking to it.
func (h *hiddenPaths) isOwnPart(path string) bool {
	for _, root := range toolchain.Upward(path, "") {
		if h.spelt[root] || isDotEntry(h.home, root) {
			return root != path && fsys.Real(path) == fsys.Real(root)+path[len(root):]
		}
	}
	return false
}

// homeSecrets lists the hidden entries of the home folder.
func homeSecrets() (paths []string) {
	home, _ := os.UserHomeDir()
	entries, _ := os.ReadDir(home)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") {
			paths = append(paths, filepath.Join(home, e.Name()))
		}
	}
	return paths
}

// An access says which of the user's files a program may be built from. It implements
// toolchain.Files.
//
// People keep headers and tools anywhere, so that is all but what is hidden. For a
// student it is a list instead: their folder, the include path and what is allowed.
type access struct {
	hidden *hiddenPaths
	// granted can be read, less what is hidden further inside; isGranted has real paths.
	granted   []string
	isGranted map[string]bool
	// private is hidden only where it lies among the system's files.
	private []string
}

func (b *Builder) access(p *plan) *access {
	hidden, _ := b.hidden.get(p.hiddenID, func() (*hiddenPaths, error) {
		return newHiddenPaths(slices.Concat([]string{"/dev", "/run", b.cache.Dir()}, p.hidden)), nil
	})
	a := &access{hidden: hidden, isGranted: map[string]bool{}}
	a.grant("/")
	a.grant(p.allowed...)
	if p.program.Snapshot != nil {
		a.grant(p.program.Snapshot.Copy)
	} else if isInSecret(hidden.realHome, fsys.Real(p.dir)) {
		a.grant(p.dir) // the user chose to work there
	}
	own := slices.Concat([]string{p.folder()}, p.program.Include, p.program.Sources)
	if p.program.Home != "" {
		return a.ofStudent(p)
	}
	a.grant(p.search...)
	a.grant(slices.DeleteFunc(own, func(path string) bool { return !hidden.isOwnPart(path) })...)
	return a
}

func isInSecret(home, path string) bool {
	return slices.ContainsFunc(toolchain.Upward(path, ""), func(dir string) bool { return isDotEntry(home, dir) })
}

// ofStudent narrows the access of anyone else.
func (a *access) ofStudent(p *plan) *access {
	home := p.program.Home
	narrow := &access{hidden: a.hidden, isGranted: map[string]bool{}, private: p.private()}
	narrow.grant(p.allowed...)
	if a.hidden.spelt[home] && fsys.Real(home) == filepath.Join(fsys.Real(filepath.Dir(home)), filepath.Base(home)) {
		narrow.grant(home) // it is hidden from the others
	}
	// A link in the student's folder is followed only as far as the rest allows.
	outside := slices.DeleteFunc(slices.Concat([]string{p.program.Path}, p.program.Include), func(path string) bool {
		return fsys.Within(home, path)
	})
	for _, path := range append(outside, home) {
		if a.hidden.isOwnPart(path) || a.CanRead(path) {
			narrow.grant(path)
		}
	}
	return narrow
}

func (a *access) grant(paths ...string) {
	for _, path := range paths {
		a.granted, a.isGranted[fsys.Real(path)] = append(a.granted, path), true
	}
}

// private lists the user's own folders that lie among the system's or the tools', as
// they do in containers, and so must be taken out of what any program may read.
func (p *plan) private() []string {
	home, _ := os.UserHomeDir()
	public := slices.Concat(sandbox.SystemPaths(), p.tools.Read)
	own := slices.DeleteFunc([]string{p.dir, p.folder(), home}, func(path string) bool {
		real := fsys.Real(path)
		return !slices.ContainsFunc(public, func(dir string) bool { return fsys.Within(dir, real) })
	})
	return append(own, "/usr/src")
}

func (a *access) compilerPolicy(installation []string) *sandbox.Policy {
	return &sandbox.Policy{
		Read:      slices.Concat(a.granted, sandbox.SystemPaths(), installation),
		Hide:      slices.Concat(a.hidden.listed, homeSecrets(), a.private),
		Processes: true,
		Tools:     true,
	}
}

// CanRead answers as the kernel would for the compiler.
func (a *access) CanRead(path string) bool {
	for real := fsys.Real(path); ; real = filepath.Dir(real) {
		switch {
		case a.isGranted[real]:
			return true
		case a.hidden.has(real) || real == filepath.Dir(real):
			return false
		}
	}
}

func (a *access) Open(path string) (io.ReadCloser, error) {
	if !a.CanRead(path) {
		return nil, errUnreadable(path)
	}
	return os.Open(path)
}

func errUnreadable(path string) error {
	return toolchain.Refusal(path, "leads to a file that programs may not read", "")
}

func (a *access) Below(path string, extensions ...string) toolchain.Deps {
	found := a.walk(path, walkRule{extensions: extensions})
	return toolchain.Deps{Paths: slices.Concat([]string{path}, found.folders, found.files), Incomplete: found.cutShort}
}
