package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fspath"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// tools is what is known of a language's installation. Asking the tools costs
// far more than a small run, so the answers are cached.
type tools struct {
	// id changes with the tools.
	id, version string
	// paths leads from a command's name to the real program, past any shim.
	paths map[string]string
	// facts are particular to the toolchain.
	facts                    map[string]string
	read, compileEnv, runEnv []string
}

func (t *tools) path(name string) string { return cmp.Or(t.paths[name], name) }

// Version managers choose a tool by these variables and files. Their
// per-project files do not count: tools are asked from an empty folder, so that
// a workspace cannot name a program to be trusted.
var (
	selectorEnv = []string{"PATH", "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "LD_LIBRARY_PATH",
		"PYENV_ROOT", "PYENV_VERSION", "PYTHONUSERBASE", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME", "JAVA_HOME", "JENV_VERSION",
		"NODENV_VERSION", "VOLTA_HOME", "ASDF_DATA_DIR", "GOROOT", "GOPATH", "GOCACHE", "GOMODCACHE", "GOENV",
		"COMPILER_PATH", "GCC_EXEC_PREFIX", "DEVELOPER_DIR"}
	selectorFiles = []string{".tool-versions", ".config/mise/config.toml", ".python-version"}
)

// Toolchain returns the version and the path of a language's tool.
func (b *Builder) Toolchain(ctx context.Context, w *sandbox.Worker, l *problem.Language) (version, path string, err error) {
	t, err := b.locate(ctx, w, l)
	if err != nil {
		return "", "", err
	}
	if names := commandNames(l); len(names) > 0 {
		path = t.path(names[0])
	}
	return t.version, path, nil
}

func (b *Builder) locate(ctx context.Context, w *sandbox.Worker, l *problem.Language) (*tools, error) {
	once, _ := b.located.LoadOrStore(l, sync.OnceValues(func() (*tools, error) { return b.findTools(ctx, w, l) }))
	return once.(func() (*tools, error))()
}

// commandNames lists the programs that a language calls, compiler first.
func commandNames(l *problem.Language) (names []string) {
	for _, command := range [][]string{l.Compile, l.Run} {
		if len(command) > 0 && !strings.Contains(command[0], "{") && !slices.Contains(names, command[0]) {
			names = append(names, command[0])
		}
	}
	return names
}

func (b *Builder) findTools(ctx context.Context, w *sandbox.Worker, l *problem.Language) (*tools, error) {
	s := &survey{ctx: ctx, worker: w, language: l, names: commandNames(l), trusted: true}
	for _, name := range s.names {
		if strings.Contains(name, "/") {
			s.trusted = s.trusted && !l.Untrusted
			name = b.absolute(name)
		}
		path, err := exec.LookPath(name)
		if err != nil {
			return nil, &MissingError{l, name + " is not installed"}
		}
		s.found = append(s.found, path)
	}
	key := cache.Sum(slices.Concat([]string{recipe, "tools", string(l.Toolchain), fmt.Sprint(s.trusted)}, s.names, s.found, lookupEnv(selectorEnv))...)
	entry, err := b.Cache.Make(key, s.fill)
	if err != nil {
		return nil, err
	}
	t := &tools{paths: map[string]string{}, facts: map[string]string{}}
	for pair := range slices.Chunk(entry.Values, 2) {
		name, value, _ := strings.Cut(pair[1], "=")
		switch finding(pair[0]) {
		case foundID:
			t.id = string(cache.Sum(t.id, pair[1]))
		case foundVersion:
			t.version = pair[1]
		case foundPath:
			t.paths[name] = value
		case foundFact:
			t.facts[name] = value
		case foundRead:
			if filepath.IsAbs(pair[1]) {
				t.read = append(t.read, pair[1])
			}
		case foundCompileEnv:
			t.compileEnv = append(t.compileEnv, pair[1])
		case foundRunEnv:
			t.runEnv = append(t.runEnv, pair[1])
		}
	}
	return t, nil
}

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
	worker   *sandbox.Worker
	language *problem.Language
	// names are the language's commands, and found their paths.
	names, found []string
	// trusted is unset if a workspace gave a tool's path. Such a tool is asked
	// nothing, and opens up no folder.
	trusted bool
	draft   *cache.Draft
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
		s.draft.Values = append(s.draft.Values, string(f), value)
	}
}

// uses makes a file part of the tools' identity, and its installation readable.
func (s *survey) uses(path string) {
	real := fspath.Real(path)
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
	if isFile(path) {
		s.note(foundPath, name+"="+path)
		s.uses(path)
	}
}

// installedIn opens the parts of a prefix that hold software. The prefix itself
// may be ~/.local or the home folder, which hold much else.
func (s *survey) installedIn(prefix string) {
	if fspath.Within("/usr", prefix) {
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
