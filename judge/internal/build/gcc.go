package build

import (
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/fsys"
)

func (s *survey) gcc() {
	version := s.ask(1, "--version")[0]
	if _, failed := errors.AsType[*MissingError](s.err); failed && s.names[0] != "gcc" && s.names[0] != "g++" {
		s.err = nil // the user's own command, which need not answer as a compiler does
		return
	}
	s.note(foundVersion, version)
	s.note(foundID, version)
	for _, part := range []string{"cc1plus", "cc1", "as", "ld"} {
		if path, err := exec.LookPath(s.ask(1, "-print-prog-name="+part)[0]); err == nil {
			s.uses(path)
		}
	}
	if lib := s.ask(1, "-print-file-name=libstdc++.a")[0]; filepath.IsAbs(lib) {
		s.note(foundFact, "static="+lib)
		s.uses(lib)
	}
	// A compiler outside the system brings its own run-time libraries.
	if lib := s.ask(1, "-print-file-name=libstdc++.so")[0]; filepath.IsAbs(lib) {
		if dir := filepath.Dir(fsys.Real(lib)); !strings.HasPrefix(dir, "/usr/lib") {
			s.note(foundRead, dir)
			s.note(foundRunEnv, "LD_LIBRARY_PATH="+dir)
		}
	}
}

// buildGCC serves GCC and Clang.
func buildGCC(j *job) error {
	header := j.precompiledHeader()
	extra := []string{"-pipe"}
	if header != nil {
		extra = append(extra, "-isystem", header.Dir)
		j.policy.Read = append(j.policy.Read, header.Dir)
		j.draft.DependOnEntry(header)
	}
	deps := []string{filepath.Join(j.draft.Dir, "deps")}
	if len(j.Sources) == 1 {
		extra = append(extra, "-MD", "-MF", deps[0])
	}
	if runtime.GOOS == "linux" && j.hasFlag("-l") {
		deps = append(deps, filepath.Join(j.draft.Dir, "libs"))
		extra = append(extra, "-Xlinker", "--dependency-file="+deps[1])
	}
	if err := j.compileAndLink(extra); err != nil {
		if ce, ok := errors.AsType[*CompileError](err); ok {
			ce.Output = j.withoutStub(ce.Output) + adviceOnHeader(ce.Output)
		}
		return err
	}
	if len(j.Sources) > 1 {
		// With several sources, each one's list would replace the one before.
		for _, source := range j.Sources {
			v := j.variables()
			v.sources, v.output = []string{source}, deps[0]
			if _, err := j.run(j.Dir, append(v.expand(j.Language.Compile), "-M")); err != nil {
				return err
			}
			j.dependOnHeaders(j.takeDepfile(deps[0]))
		}
	}
	for _, path := range deps {
		j.dependOnHeaders(j.takeDepfile(path))
	}
	return nil
}

// compileAndLink leaves the last word on a failed link to the plain one, so that
// a quicker way cannot reject a program.
func (j *job) compileAndLink(extra []string) error {
	quick := j.quickLink()
	err := j.compile(j.Dir, slices.Concat(extra, quick)...)
	if ce, ok := errors.AsType[*CompileError](err); ok && len(quick) > 0 && linkFailure().MatchString(ce.Output) {
		return j.compile(j.Dir, extra...)
	}
	return err
}

var linkFailure = lazyRegexp(`collect2|linker command failed|fuse-ld`)

// quickLink picks a fast linker, and links the C++ library in: loading it takes
// half of a small program's time.
func (j *job) quickLink() (flags []string) {
	if runtime.GOOS != "linux" {
		return nil
	}
	switch {
	case j.hasFlag("-l", "-fsanitize", "-stdlib", "-shared", "-pthread"):
	case j.Static:
		flags = append(flags, "-static")
	case j.tools.facts["static"] != "" && j.isCPP():
		flags = append(flags, "-static-libstdc++", "-static-libgcc")
	}
	for _, name := range []string{"mold", "lld", "gold"} {
		if _, err := exec.LookPath("ld." + name); err == nil && !j.hasFlag("-fuse-ld") {
			return append(flags, "-fuse-ld="+name)
		}
	}
	return flags
}

func (j *job) isCPP() bool { return slices.Contains(j.Language.Extensions, ".cpp") }

func (j *job) hasFlag(prefixes ...string) bool {
	return slices.ContainsFunc(j.flags, func(flag string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(flag, prefix) })
	})
}

var missingHeader = lazyRegexp(`(bits/stdc\+\+\.h|testlib\.h)(?:: No such file|' file not found)|to search for (bits/stdc\+\+\.h)`)

func adviceOnHeader(output string) string {
	switch m := missingHeader().FindStringSubmatch(output); {
	case m == nil:
		return ""
	case m[1] == "testlib.h":
		return "\nPut testlib.h (https://github.com/MikeMirzayanov/testlib) beside this file, in solutions/lib, or in a folder on CPATH."
	}
	return "\nOnly GCC's C++ library has <bits/stdc++.h>. Install GCC (Debian and Ubuntu: apt install g++; macOS: brew install gcc)" +
		" and make it the g++ on your PATH, or include the standard headers by name."
}

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
