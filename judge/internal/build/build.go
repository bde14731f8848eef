// Package build turns source code into a program that can run.
//
// A request becomes a plan: the program with its tools, flags and paths settled
// (plan.go). An interpreted program's code is then gathered (imports.go, stage.go).
// The language's toolchain, a package under toolchain/, fills an entry of the cache,
// confined as access.go says. The result is an Executable.
//
// A build is reused while its key and its dependencies are unchanged. The key
// covers the plan and the content of the sources. The dependencies are all other
// files that went in, and the places where a new file would have gone in instead.
package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/wire"
)

// recipe changes when the same key would now give another program.
const recipe = "build 6"

// Options hold for every build.
type Options struct {
	// Dir is where compilers run, and what file names are shown relative to.
	Dir string
	// Read lists what the user has allowed every program to read.
	Read []string
	// Reports lists the files that the command writes, on which no program depends.
	Reports []string
}

// A Builder is safe for use by many goroutines, each with its own runner.
type Builder struct {
	cache   *cache.Cache
	options Options

	tools       memo[*tools]
	hidden      memo[*hiddenPaths]
	trees       memo[stampedTrees]
	imports     memo[*imports]
	precompiled precompileQueue
}

// New returns a Builder for one round of judging: it looks at the tools, and at
// each folder of imports, only once.
func New(c *cache.Cache, o Options) *Builder { return &Builder{cache: c, options: o} }

// Close may start a process that precompiles for later builds. It is the only one
// that outlives the command.
func (b *Builder) Close() { b.precompiled.startMostMissed() }

// A Request is a program to build.
type Request struct {
	Program problem.Program
	// Hidden lists what neither the compiler nor the program may read.
	Hidden []string
	// FastStart suits a program that runs thousands of times and is not judged.
	FastStart bool
	// Debug adds the language's DebugFlags.
	Debug bool
	// Variant is Plain for a program that is judged.
	Variant Variant
	// Files are those that the problem gives in place of the standard streams. They
	// decide which macros are defined.
	Files problem.Files
}

// Build uses the runner if there is anything to run. The inputs are the user's
// files that it read or looked for, on failure too. The error is the context's,
// or a diag.Diagnostic of kind CompileError, MissingTool or Machine.
func (b *Builder) Build(ctx context.Context, r sandbox.Runner, req Request) (exe *Executable, inputs []string, err error) {
	p, err := b.plan(ctx, r, req)
	if err != nil {
		return nil, req.Program.Sources, asDiagnostic(ctx, err, b.options.Dir, nil)
	}
	var made product
	for range maxAttempts {
		if made, err = b.buildOnce(ctx, r, p); err != errEdited {
			break
		}
	}
	inputs = b.usersOwn(p, made.inputs)
	if err != nil {
		return nil, inputs, asDiagnostic(ctx, err, p.dir, made.aliases())
	}
	return newExecutable(p, made, inputs, b.cache.Dir()), inputs, nil
}

const maxAttempts = 3

var errEdited = errors.New("the source keeps changing while it is compiled")

// A product is as much of a build as was done.
type product struct {
	imports  *imports
	allowed  stampedTrees
	entry    *cache.Entry
	artifact toolchain.Artifact
	// identity is the key, less what bears only on whether the build succeeds.
	identity cache.Digest
	inputs   []string
}

func (o product) aliases() []toolchain.Alias {
	if o.imports == nil {
		return o.artifact.Aliases
	}
	return slices.Concat(o.artifact.Aliases, o.imports.aliases)
}

func artifactFields(a *toolchain.Artifact) func(*wire.Codec) {
	return func(c *wire.Codec) {
		wire.String(c, &a.Class)
		wire.List(c, &a.Aliases, func(c *wire.Codec, alias *toolchain.Alias) {
			wire.String(c, &alias.Seen)
			wire.String(c, &alias.Path)
		})
		wire.List(c, &a.Warnings, func(c *wire.Codec, w *Warning) {
			wire.String(c, &w.File)
			wire.Int(c, &w.Line)
			wire.String(c, &w.Text)
			wire.Int(c, &w.Kind)
			wire.Bool(c, &w.Uninitialised)
		})
	}
}

func (b *Builder) buildOnce(ctx context.Context, r sandbox.Runner, p *plan) (o product, err error) {
	if err := checkSources(p.program.Sources); err != nil {
		return o, err
	}
	o.allowed = b.stampTrees(p, p.allowed)
	o.inputs = o.allowed.files
	if p.runsSources() {
		if o.imports, err = b.gatherImports(p); err != nil {
			return o, err
		}
		o.inputs = slices.Concat(o.inputs, o.imports.inputs, o.imports.packages.files)
	}
	if o.identity, err = identify(p, o.imports); err != nil {
		return o, err
	}
	key := cache.Sum(string(o.identity), string(p.hiddenID))
	if p.isOpaque() {
		key = cache.Sum(string(key), string(b.stampTrees(p, p.reach()).id))
	}
	var deps toolchain.Deps
	o.entry, err = b.cache.Make(key, func(d *cache.Draft) (err error) {
		if o.artifact, deps, err = b.fill(ctx, r, p, o.imports, d); err != nil {
			return err
		}
		if again, err := identify(p, o.imports); err != nil || again != o.identity {
			return errEdited
		}
		return nil
	})
	if err != nil {
		o.inputs = slices.Concat(o.inputs, deps.Paths)
		return o, err
	}
	o.inputs, o.artifact = slices.Concat(o.inputs, o.entry.Inputs()), toolchain.Artifact{}
	return o, o.entry.Read(artifactFields(&o.artifact))
}

// maxSource is far above any judge's limit on code.
const maxSource = 64 * problem.MiB

func checkSources(sources []string) error {
	for _, source := range sources {
		info, err := os.Stat(source)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() || problem.Size(info.Size()) > maxSource {
			return toolchain.Refusal(source, fmt.Sprintf("a source must be an ordinary file of at most %v", maxSource), "")
		}
	}
	return nil
}

// identify hashes the plan and the program's code.
func identify(p *plan, code *imports) (cache.Digest, error) {
	parts := []string{recipe, string(p.id)}
	if code != nil {
		return cache.Sum(append(parts, string(code.id))...), nil
	}
	for _, source := range p.program.Sources {
		sum, err := cache.SumFile(source)
		if err != nil {
			return "", err
		}
		parts = append(parts, string(sum))
	}
	return cache.Sum(parts...), nil
}

// fill has the toolchain build the program in a draft.
func (b *Builder) fill(ctx context.Context, r sandbox.Runner, p *plan, code *imports, d *cache.Draft) (toolchain.Artifact, toolchain.Deps, error) {
	files := b.access(p)
	c := newCompiler(b.cache, r, p, files.compilerPolicy(p.tools.Read), d.Dir)
	j := p.job(code, d.Dir)
	j.Compiler, j.Files = c, files
	if code != nil && code.copy != nil {
		c.policy.Read = append(c.policy.Read, code.copy.Dir)
	}
	if shared := b.findPrecompiled(ctx, p, j, c); shared != nil {
		j.Precompiled, c.policy.Read = shared.Dir, append(c.policy.Read, shared.Dir)
		d.DependOnEntry(shared)
	}
	artifact, deps, err := p.toolchain.Build(ctx, j)
	if err != nil {
		return artifact, deps, err
	}
	// The key covers the sources, and tells an edit from a mere save.
	deps.Paths = slices.DeleteFunc(deps.Paths, func(path string) bool { return slices.Contains(p.program.Sources, path) })
	record(d, j, deps)
	d.Keep(artifactFields(&artifact))
	return artifact, deps, makeExecutable(d.Dir)
}

// record adds the files that the flags name: more sources, libraries, @lists.
func record(d *cache.Draft, j toolchain.Job, deps toolchain.Deps) {
	named := slices.DeleteFunc(j.Named(), func(path string) bool { return !fsys.IsFile(path) })
	d.Depend(slices.Concat(deps.Paths, named)...)
	if deps.Incomplete {
		d.DoNotReuse()
	}
}

// makeExecutable stands in for the compiler, whose chmod has no effect.
func makeExecutable(dir string) error {
	return filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.Type()&fs.ModeSymlink != 0 {
			return err
		}
		return os.Chmod(path, 0o700)
	})
}

// usersOwn adds the sources, and leaves out the system's files and the judge's.
func (b *Builder) usersOwn(p *plan, paths []string) []string {
	return slices.Concat(p.program.Sources, slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		within := func(dir string) bool { return fsys.Within(dir, path) }
		return within("/usr") && !within(p.dir) || within(b.cache.Dir()) || slices.ContainsFunc(p.tools.Read, within)
	}))
}

// asDiagnostic gives an error its kind, and the user's own names for the files.
func asDiagnostic(ctx context.Context, err error, dir string, aliases []toolchain.Alias) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	d, ok := errors.AsType[diag.Diagnostic](err)
	if !ok {
		d = diag.New(diag.Machine, err.Error(), "")
	}
	d.File, d.Cause, d.Output = rename(d.File, dir, aliases), rename(d.Cause, dir, aliases), rename(d.Output, dir, aliases)
	return d
}
