package gcc

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/fsys"
)

// lists are the files in which the preprocessor, the assembler and the linker say
// what they read. One that is not asked for has no path.
type lists struct{ headers, embedded, libraries string }

func newLists(j toolchain.Job, a abilities) (l lists) {
	// With several sources, each one's list would replace the one before.
	if len(j.Values.Sources) == 1 {
		l.headers = filepath.Join(j.Values.Dir, "headers")
		if a.gnu && !hasFlag(j, "-flto") {
			l.embedded = filepath.Join(j.Values.Dir, "embedded")
		}
	}
	if a.linkerLists && hasFlag(j, "-l", "-Wl,", "-T") {
		l.libraries = filepath.Join(j.Values.Dir, "libraries")
	}
	return l
}

func (l lists) flags() (flags []string) {
	if l.headers != "" {
		flags = append(flags, "-MD", "-MF", l.headers)
	}
	if l.embedded != "" {
		flags = append(flags, "-Xassembler", "--MD", "-Xassembler", l.embedded)
	}
	if l.libraries != "" {
		flags = append(flags, "-Xlinker", "--dependency-file="+l.libraries)
	}
	return flags
}

// read returns the dependencies of a build that succeeded.
func (l lists) read(ctx context.Context, j toolchain.Job) (toolchain.Deps, error) {
	headers, listed, err := l.readHeaders(ctx, j)
	deps, mayEmbed := dependOnHeaders(j, headers)
	embedded, assemblerListed := j.TakeDepfile(l.embedded)
	deps.Incomplete = !listed || mayEmbed && !assemblerListed
	for _, file := range embedded {
		// The assembler also lists the source's bare name, which it never opened.
		if fsys.IsFile(file) && filepath.Base(file) != filepath.Base(j.Values.Source) {
			deps.Add(file, j.Absolute(filepath.Base(file)))
		}
	}
	libraries, _ := j.TakeDepfile(l.libraries)
	deps.Add(slices.DeleteFunc(libraries, func(file string) bool { return !fsys.IsFile(file) })...)
	return deps, err
}

func (l lists) readHeaders(ctx context.Context, j toolchain.Job) (headers []string, listed bool, err error) {
	if l.headers != "" {
		headers, listed = j.TakeDepfile(l.headers)
		return headers, listed, nil
	}
	j.Values.Program = filepath.Join(j.Values.Dir, "headers")
	for _, source := range slices.Clone(j.Values.Sources) {
		j.Values.Sources = []string{source}
		if err := j.Compile(ctx, "-M"); err != nil {
			return headers, false, err
		}
		more, listed := j.TakeDepfile(j.Values.Program)
		if !listed {
			return headers, false, nil
		}
		headers = append(headers, more...)
	}
	return headers, true, nil
}

// dependOnHeaders also depends on each place that the compiler searched before it
// found a header, or searched in vain: a file that appears there changes the
// program, and the compiler's own list leaves those out.
func dependOnHeaders(j toolchain.Job, files []string) (deps toolchain.Deps, mayEmbed bool) {
	search := searchPath(j)
	deps.Add(search...)
	deps.Add(files...)
	for _, file := range files {
		if toolchain.IsSystem(file) {
			continue
		}
		code, _ := os.ReadFile(file)
		deps.Add(candidates(search, file, code)...)
		mayEmbed = mayEmbed || toolchain.MayEmbed(code)
	}
	return deps, mayEmbed
}

// searchedFor stands in for the compiler's list after a failure, which leaves none.
func searchedFor(j toolchain.Job) (deps toolchain.Deps) {
	search, seen := searchPath(j), map[string]bool{}
	for queue := slices.Clone(j.Values.Sources); len(queue) > 0; queue = queue[1:] {
		file := filepath.Clean(queue[0])
		real := fsys.Real(file)
		deps.Add(file)
		if seen[real] || toolchain.IsSystem(file) || !fsys.IsFile(file) || !j.Files.CanRead(file) {
			continue
		}
		seen[real] = true
		code, _ := os.ReadFile(file)
		queue = append(queue, candidates(search, file, code)...)
	}
	return deps
}

func searchPath(j toolchain.Job) []string {
	named := slices.DeleteFunc(j.Named(), func(path string) bool { return !fsys.IsDir(path) })
	search := slices.Concat(j.Values.Include, j.Search, named)
	// One that does not exist yet is not among those named.
	for _, flag := range j.Values.Flags {
		if dir, ok := strings.CutPrefix(flag, "-I"); ok && dir != "" {
			search = append(search, j.Absolute(dir))
		}
	}
	return search
}

var includeDirective = toolchain.Pattern(
	`(?:#\s*(?:include(?:_next)?|embed)|__has_(?:include|embed)\s*\()\s*(["<])([^">\n]+)[">]`)

// candidates lists each path that a file's directives could lead to.
func candidates(search []string, file string, code []byte) (paths []string) {
	for _, m := range includeDirective().FindAllSubmatch(code, -1) {
		name := string(m[2])
		if filepath.IsAbs(name) {
			paths = append(paths, name)
			continue
		}
		dirs := slices.Concat(search, []string{"/usr/local/include", "/usr/include"})
		if m[1][0] == '"' {
			dirs = append(dirs, filepath.Dir(file))
		}
		for _, dir := range dirs {
			paths = append(paths, dir+"/"+name)
		}
	}
	return paths
}
