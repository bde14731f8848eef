package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/wire"
)

// A finding is a kind of value that a survey records.
type finding string

const (
	foundID         finding = "id"
	foundVersion    finding = "version"
	foundPath       finding = "path"
	foundFact       finding = "fact"
	foundRead       finding = "read"
	foundCompileEnv finding = "compile env"
	foundRunEnv     finding = "run env"
)

// A survey asks a language's tools about themselves.
type survey struct {
	ctx      context.Context
	worker   sandbox.Runner
	language *problem.Language
	// names are the language's commands, and found their paths.
	names, found []string
	// trusted is unset if a workspace gave a tool's path. Such a tool is asked
	// nothing, and opens up no folder.
	trusted bool
	draft   *cache.Draft
	values  []string
	err     error
}

func (s *survey) fill(d *cache.Draft) error {
	s.draft = d
	for i, name := range s.names {
		s.note(foundPath, name+"="+s.found[i])
		s.uses(s.found[i])
	}
	if len(s.names) == 0 || !s.trusted {
		return nil
	}
	s.chosenBy("", "", selectorFiles...)
	switch s.language.Toolchain {
	case problem.GCC:
		s.gcc()
	case problem.Go:
		s.golang()
	case problem.Rust:
		s.rust()
	case problem.Java:
		s.java()
	case problem.Python:
		s.python()
	case problem.Node:
		s.node()
	default:
		s.note(foundVersion, filepath.Base(s.names[0]))
	}
	return s.err
}

func (s *survey) note(f finding, values ...string) {
	for _, value := range values {
		s.values = append(s.values, string(f), value)
	}
	s.draft.Keep(func(c *wire.Codec) { wire.Strings(c, &s.values) })
}

// uses makes a file part of the tools' identity, and its installation readable.
func (s *survey) uses(path string) {
	real := fsys.Real(path)
	info, err := os.Stat(real)
	if err != nil {
		return
	}
	s.draft.DependOnTools(path)
	s.note(foundID, fmt.Sprint(real, info.Size(), info.ModTime().UnixNano()))
	if s.trusted {
		s.note(foundRead, real)
		if dir := filepath.Dir(real); filepath.Base(dir) == "bin" {
			s.installedIn(filepath.Dir(dir))
		}
	}
}

// is replaces the program that a command's name leads to.
func (s *survey) is(name, path string) {
	if fsys.IsFile(path) {
		s.note(foundPath, name+"="+path)
		s.uses(path)
	}
}

// installedIn opens the parts of a prefix that hold software. The prefix itself
// may be ~/.local or the home folder, which hold much else.
func (s *survey) installedIn(prefix string) {
	if fsys.Within("/usr", prefix) {
		return
	}
	targets, _ := filepath.Glob(filepath.Join(prefix, "*-linux-*")) // a cross compiler's own prefix
	s.note(foundRead, targets...)
	for _, part := range []string{"bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"} {
		s.note(foundRead, filepath.Join(prefix, part))
	}
}

// chosenBy depends on a version manager's files. They are in the folder that a
// variable names or, by default, in one under the home folder.
func (s *survey) chosenBy(variable, folder string, files ...string) {
	home, _ := os.UserHomeDir()
	for _, file := range files {
		s.draft.Depend(filepath.Join(cmp.Or(os.Getenv(variable), filepath.Join(home, folder)), file))
	}
}

// probePolicy lets a shim find its version manager, and change nothing.
var probePolicy = &sandbox.Policy{Read: []string{"/"}, Processes: true, Tools: true}

// ask runs the first tool and returns its output, stderr last, as at least n lines.
func (s *survey) ask(n int, args ...string) []string {
	var out string
	if s.err == nil {
		var u sandbox.Usage
		env := append(lookupEnv(selectorEnv), "LANG=C.UTF-8", "GOTOOLCHAIN=local", "CCACHE_DISABLE=1")
		out, u, s.err = runTool(s.ctx, s.worker, sandbox.Command{Args: append([]string{s.found[0]}, args...), Env: env, Policy: probePolicy})
		if out += u.Stderr; s.err == nil && !u.OK() {
			first, _, _ := strings.Cut(strings.TrimSpace(out), "\n")
			s.err = &MissingError{s.language, fmt.Sprintf("%s does not work (%s)", s.found[0], first)}
		}
	}
	lines := strings.Split(out, "\n")
	return append(lines, make([]string, max(0, n-len(lines)))...)
}
