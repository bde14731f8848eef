// Package build turns source code into a program that can run.
//
// A build is reused while its key and its dependencies are unchanged. The key
// covers the language's commands, the flags, the identity of the tools and the
// content of the sources. The dependencies are all other files that went in,
// and the places where a new file would have gone in instead.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/wire"
)

// recipe changes when the same key would now give another program.
const recipe = "build 4"

// A Builder is safe for use by many goroutines, each with its own worker.
type Builder struct {
	Cache *cache.Cache
	// Dir is where compilers run, and what file names are shown relative to.
	Dir string
	// Read lists what the user has allowed every program to read.
	Read []string
	// Debug adds each language's DebugFlags.
	Debug bool

	// located holds a func() (*tools, error) for each language.
	located sync.Map
	headers headerJobs
}

// A CompileError means that the source is at fault.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return e.Output }

// A MissingError means that a language's tools are not installed.
type MissingError struct {
	Language *problem.Language
	Cause    string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s; to judge %s, %s", e.Cause, e.Language.Name, cmp.Or(e.Language.Install, "install it"))
}

// A job is one program being built.
type job struct {
	*Builder
	problem.Program
	ctx    context.Context
	worker sandbox.Runner
	tools  *tools
	hidden []string
	flags  []string
	draft  *cache.Draft
	policy *sandbox.Policy
	// layout says where the program's parts are, once they are in the draft.
	layout layout
}

// Build uses the worker if there is anything to run. Neither the compiler nor
// the program can read what is hidden.
func (b *Builder) build(ctx context.Context, w sandbox.Runner, p problem.Program, hidden []string) (*Executable, error) {
	t, err := b.locate(ctx, w, p.Language)
	if err != nil {
		return nil, err
	}
	j := &job{Builder: b, Program: p, ctx: ctx, worker: w, tools: t, hidden: hidden, flags: slices.Clone(p.Language.Flags)}
	if b.Debug {
		j.flags = append(j.flags, p.Language.DebugFlags...)
	}
	j.flags = append(j.flags, p.Flags...)
	for range maxAttempts {
		key, err := j.key()
		if err != nil {
			return nil, err
		}
		entry, err := b.Cache.Make(key, func(d *cache.Draft) error { return j.fill(d, key) })
		if err == nil {
			return j.built(entry), nil
		}
		if err != errEdited {
			return nil, err
		}
	}
	return nil, errEdited
}

const maxAttempts = 3

var errEdited = errors.New("the source keeps changing while it is compiled")

// maxSource is far above any judge's limit on code.
const maxSource = 64 * problem.MiB

func (j *job) key() (cache.Digest, error) {
	parts := slices.Concat([]string{recipe, j.Path, j.Entry, strconv.FormatBool(j.Static), j.setup()}, j.Language.Run)
	for _, source := range j.Sources {
		if info, err := os.Stat(source); err == nil && (!info.Mode().IsRegular() || problem.Size(info.Size()) > maxSource) {
			return "", &CompileError{fmt.Sprintf("%s: a source must be an ordinary file of at most %v", j.shorten(source), maxSource)}
		}
		sum, err := cache.SumFile(source)
		if err != nil {
			return "", err
		}
		parts = append(parts, source, string(sum))
	}
	return cache.Sum(parts...), nil
}

// setup identifies all that bears on the compiler apart from the sources.
func (j *job) setup() string {
	l := j.Language
	parts := slices.Concat([]string{j.tools.id}, l.Compile, l.CompileEnv, j.inherited(), j.flags, []string{""}, j.Include)
	if len(j.flags) > 0 {
		parts = append(parts, j.Dir) // a flag may hold a relative path
	}
	return string(cache.Sum(parts...))
}

func (j *job) fill(d *cache.Draft, key cache.Digest) error {
	j.draft, j.policy = d, j.compilerPolicy(d.Dir)
	j.layout = layout{sources: j.Sources, source: j.entrySource(), include: j.Include}
	if err := j.steps()(j); err != nil {
		return err
	}
	if again, err := j.key(); err != nil || again != key {
		return errEdited
	}
	// Files that flags name: more sources, libraries, @lists.
	for _, flag := range j.flags {
		if path := j.absolute(strings.TrimPrefix(flag, "@")); fsys.IsFile(path) {
			d.Depend(path)
		}
	}
	values := j.layout.values()
	d.Keep(func(c *wire.Codec) { wire.Strings(c, &values) })
	return makeExecutable(d.Dir)
}

func (j *job) steps() func(*job) error {
	switch j.Language.Toolchain {
	case problem.GCC:
		return buildGCC
	case problem.Go:
		return buildGo
	case problem.Rust:
		return buildRust
	case problem.Java:
		return buildJava
	case problem.Script:
		return buildScript
	}
	return buildOther
}

// entrySource picks the file at which the program starts.
func (j *job) entrySource() string {
	for _, want := range []string{j.Entry, "__main__", "main", stem(j.Path)} {
		for _, source := range j.Sources {
			if strings.EqualFold(filepath.Base(source), want) || strings.EqualFold(stem(source), want) {
				return source
			}
		}
	}
	if len(j.Sources) == 0 {
		return j.Path
	}
	return j.Sources[0]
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

func (b *Builder) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return b.Dir + "/" + path // not cleaned: ".." may follow a link
}

// shorten makes the paths in a message relative to Dir.
func (b *Builder) shorten(s string) string {
	if b.Dir == "/" {
		return s
	}
	return strings.ReplaceAll(s, b.Dir+"/", "")
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
