package build

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// tools are a language's installation.
type tools struct {
	toolchain.Tools
	// id changes with the installation.
	id cache.Digest
}

// Version managers choose a tool by these variables and files. Their per-project
// files do not count: tools are asked from an empty folder, so that a workspace
// cannot name a program to be trusted.
var (
	selectorEnv = []string{"PATH", "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "LD_LIBRARY_PATH",
		"PYENV_ROOT", "PYENV_VERSION", "PYTHONHOME", "PYTHONUSERBASE", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME",
		"JAVA_HOME", "JENV_VERSION", "NODENV_VERSION", "VOLTA_HOME", "ASDF_DATA_DIR", "GOROOT", "GOPATH", "GOCACHE",
		"GOMODCACHE", "GOENV", "COMPILER_PATH", "GCC_EXEC_PREFIX", "CONDA_BUILD_SYSROOT", "SDKROOT", "DEVELOPER_DIR"}
	selectorFiles = []string{".tool-versions", ".config/mise/config.toml", ".python-version"}
)

// commandNames lists the programs that a language calls, compiler first.
func commandNames(l *problem.Language) (names []string) {
	for _, command := range [][]string{l.Compile, l.Run} {
		if len(command) > 0 && !strings.Contains(command[0], "{") && !slices.Contains(names, command[0]) {
			names = append(names, command[0])
		}
	}
	return names
}

func (b *Builder) findTools(ctx context.Context, r sandbox.Runner, l *problem.Language) (*tools, error) {
	names := commandNames(l)
	// A tool whose path a workspace gave is asked nothing, and opens up no folder.
	trusted := !l.Untrusted || !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, "/") })
	key := slices.Concat([]string{recipe, "tools", l.Family, l.Name, strconv.FormatBool(trusted)}, names)
	return b.tools.get(cache.Sum(key...), func() (*tools, error) {
		paths := make([]string, len(names))
		for i, name := range names {
			if paths[i] = lookPath(name, b.options.Dir); paths[i] == "" {
				return nil, toolchain.Missing(l, name+" is not installed")
			}
		}
		entry, err := b.cache.Make(cache.Sum(slices.Concat(key, paths, lookupEnv(selectorEnv))...), func(d *cache.Draft) error {
			p := &toolchain.Probe{Language: l, Names: names, Run: asker(r)}
			err := probe(ctx, p, paths, trusted)
			d.DependOnTools(p.Parts...)
			d.Depend(p.Settings...)
			d.Keep(p.Tools.Fields)
			return err
		})
		if err != nil {
			return nil, err
		}
		t := new(tools)
		err = entry.Read(t.Fields)
		t.id = cache.Sum(string(entry.InputsID), string(cache.SumRecord(t.Fields)))
		return t, err
	})
}

// lookPath returns no path for a command that is not installed.
func lookPath(name, dir string) string {
	if strings.Contains(name, "/") {
		name = fsys.Resolve(dir, name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return ""
	}
	return pastSnapLauncher(path)
}

// pastSnapLauncher finds the program inside a snap. The launcher in /snap/bin needs
// to gain privileges, which nothing confined may do.
func pastSnapLauncher(path string) string {
	bin := filepath.Dir(path)
	if !strings.HasSuffix(bin, "/snap/bin") {
		return path
	}
	name := filepath.Base(path)
	snap := name
	if alias, err := os.Readlink(path); err == nil && !strings.Contains(alias, "/") {
		snap, _, _ = strings.Cut(alias, ".") // as rustc leads to rustup.rustc
	}
	for _, folder := range []string{"bin", "usr/bin"} {
		if inside := filepath.Join(filepath.Dir(bin), snap, "current", folder, name); fsys.IsFile(inside) {
			return inside
		}
	}
	return path
}

func probe(ctx context.Context, p *toolchain.Probe, paths []string, trusted bool) error {
	p.Tools.Paths, p.Tools.Instead = map[string]string{}, map[string]string{}
	for i, name := range p.Names {
		p.Resolve(name, paths[i])
	}
	if len(p.Names) == 0 || !trusted {
		p.Tools.Read, p.Tools.Opaque = nil, true
		return nil
	}
	for _, file := range selectorFiles {
		p.ChosenBy("", "", file)
	}
	p.NeedsLibraries(os.Getenv("LD_LIBRARY_PATH"))
	return toolchainOf(p.Language).Probe(ctx, p)
}

var (
	// probePolicy lets a shim find its version manager, and change nothing.
	probePolicy = &sandbox.Policy{Read: []string{"/"}, Processes: true, Tools: true}
	// A tool answers at once or never. Its memory limit is also the size of each
	// thread's stack, and so must be small for Node to start under `ulimit -v`.
	probeLimits = sandbox.Limits{
		CPU: 8 * time.Second, Wall: 8 * time.Second, Memory: 256 * problem.MiB, Output: problem.MiB, Disk: 64 * problem.MiB,
	}
)

func asker(r sandbox.Runner) func(context.Context, []string) (string, sandbox.Usage, error) {
	return func(ctx context.Context, args []string) (string, sandbox.Usage, error) {
		env := append(lookupEnv(selectorEnv), "LANG=C.UTF-8", "GOTOOLCHAIN=local", "CCACHE_DISABLE=1")
		defer r.Clean()
		return runTool(ctx, r, sandbox.Command{Args: args, Env: env, Policy: probePolicy, Limits: probeLimits})
	}
}
