// Package python is the toolchain of CPython and PyPy.
package python

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/wire"
)

// Toolchain implements toolchain.Toolchain and toolchain.Interpreter.
type Toolchain struct{}

func (Toolchain) Languages() []*problem.Language {
	return []*problem.Language{
		language("python", "python3", "install Python 3 (Debian and Ubuntu: apt install python3)", ".py", ".py3"),
		language("pypy", "pypy3", "install PyPy 3 (Debian and Ubuntu: apt install pypy3)", ".pypy", ".py", ".py3"),
	}
}

const syntaxCheck = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`

func language(name, interpreter, install string, extensions ...string) *problem.Language {
	return &problem.Language{
		Name:       name,
		Extensions: extensions,
		Compile:    []string{interpreter, "-S", "-c", syntaxCheck, "{source}"},
		Run:        []string{interpreter, "-B", "{flags}", "{source}"},
		RunEnv: []string{"PYTHONPATH={path}", "PYTHONHASHSEED=0", "PYPY_GC_NURSERY=4MB", "PYPY_GC_MAX={heap_mib}MB",
			"OPENBLAS_NUM_THREADS=1"},
		SearchPaths: []string{"PYTHONPATH"},
		Overhead:    64 * problem.MiB,
		StartUp:     20 * time.Millisecond,
		Steady:      name == "python",
		Sample:      "import math\nprint(\"ok\")\n",
		Install:     install,
	}
}

// installation is what a program's imports depend on.
type installation struct {
	// standard names the modules of the standard library.
	standard []string
	// linked are the user's own folders that .pth files put on the path.
	linked []string
}

func (i *installation) fields(c *wire.Codec) {
	wire.Strings(c, &i.standard)
	wire.Strings(c, &i.linked)
}

// question asks the real interpreter, behind any shim or wrapper. The libraries
// that it has mapped may lie outside its prefix, as under Spack or Homebrew.
const question = `import os, platform, site, sys
for name in "math _random _decimal _hashlib _ctypes zlib".split():
    try: __import__(name)
    except Exception: pass
try: mapped = {line.split(None, 5)[-1].strip() for line in open("/proc/self/maps") if ".so" in line}
except OSError: mapped = ()
print(sys.executable, platform.python_implementation() + " " + platform.python_version(), sys.prefix, sys.base_prefix,
      os.path.dirname(os.__file__), site.getuserbase(), site.getusersitepackages(), ":".join(sys.path),
      os.environ.get("LD_LIBRARY_PATH", ""), os.environ.get("PYTHONHOME", ""),
      ":".join(sorted({os.path.dirname(path) for path in mapped})), " ".join(sys.builtin_module_names), sep="\n")`

func (Toolchain) Probe(ctx context.Context, p *toolchain.Probe) error {
	p.ChosenBy("PYENV_ROOT", ".pyenv", "version")
	answer, err := p.AskLines(ctx, 12, "-c", question)
	if err != nil {
		return err
	}
	executable, version, prefix, basePrefix, library := answer[0], answer[1], answer[2], answer[3], answer[4]
	userBase, userPackages, path := answer[5], answer[6], filepath.SplitList(answer[7])
	libraryPath, home, mapped, builtIn := answer[8], answer[9], filepath.SplitList(answer[10]), answer[11]

	p.Resolve(p.Names[0], executable)
	p.Tools.Version = version
	p.InstalledIn(prefix)
	p.InstalledIn(basePrefix)
	p.Allow(library)
	for _, dir := range mapped {
		p.AllowLibraries(dir)
	}
	p.NeedsLibraries(libraryPath)
	p.Tools.Env = append(p.Tools.Env, "PYTHONUSERBASE="+userBase)
	if home != "" {
		p.Tools.Env = append(p.Tools.Env, "PYTHONHOME="+home)
	}
	found := installation{standard: slices.Concat(strings.Fields(builtIn), modulesIn(library), modulesIn(library+"/lib-dynload"))}
	for _, dir := range append(path, userPackages) {
		switch {
		case !filepath.IsAbs(dir):
		case strings.HasSuffix(dir, "-packages"):
			usesPackages(p, dir)
		case !fsys.Within(filepath.Dir(library), dir):
			found.linked = append(found.linked, dir)
		}
	}
	p.Tools.KeepDetails(found.fields)
	return nil
}

// usesPackages makes the installed packages part of the tools' identity. Only the
// top of each counts, which an installer changes: there may be 100,000 files below.
func usesPackages(p *toolchain.Probe, dir string) {
	p.Allow(dir)
	p.Parts = append(p.Parts, dir)
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if name := e.Name(); name != "__pycache__" && !strings.HasSuffix(name, "-info") {
			p.Parts = append(p.Parts, filepath.Join(dir, name))
		}
	}
}

func modulesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		// The package of Python's own tests is no library, and many have a test.py.
		if name, _, _ := strings.Cut(e.Name(), "."); name != "test" {
			names = append(names, name)
		}
	}
	return names
}

func (Toolchain) Imports(l *problem.Language, t *toolchain.Tools, folder string) toolchain.Imports {
	var found installation
	t.Details(found.fields)
	return toolchain.Imports{
		Extensions: slices.Concat(l.Extensions, []string{".py", ".pyc", ".so"}),
		Folders:    []string{folder},
		Packages:   found.linked,
		IsStandard: func(name string) bool { return slices.Contains(found.standard, fsys.Stem(name)) },
	}
}

func (Toolchain) Build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	return toolchain.Artifact{}, toolchain.Deps{}, j.Compile(ctx)
}
