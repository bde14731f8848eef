package build

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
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

// Try returns the version and the path of a language's tool.
func (b *Builder) Try(ctx context.Context, w sandbox.Runner, l *problem.Language) (version, path string, err error) {
	t, err := b.locate(ctx, w, l)
	if err != nil {
		return "", "", diagnostic(err)
	}
	if names := commandNames(l); len(names) > 0 {
		path = t.path(names[0])
	}
	return t.version, path, nil
}

func (b *Builder) locate(ctx context.Context, w sandbox.Runner, l *problem.Language) (*tools, error) {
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

func (b *Builder) findTools(ctx context.Context, w sandbox.Runner, l *problem.Language) (*tools, error) {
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
	for pair := range slices.Chunk(valuesOf(entry), 2) {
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
