package build

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/build/toolchain/native"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/sandbox"
)

// This file has the means to look into a program, which no verdict rests on.

// These are described in package toolchain.
type (
	Variant  = toolchain.Variant
	Warning  = toolchain.Warning
	Stack    = toolchain.Stack
	Frame    = toolchain.Frame
	Variable = native.Variable
)

const (
	Plain      = toolchain.Plain
	Traceable  = toolchain.Traceable
	Checked    = toolchain.Checked
	Zeroed     = toolchain.Zeroed
	Suspicious = toolchain.Suspicious
	Trial      = toolchain.Trial

	Mistake   = toolchain.Mistake
	Requested = toolchain.Requested

	TraceFile = toolchain.TraceFile
)

// Has reports whether the program's tools can build a variant that differs from Plain.
func (e *Executable) Has(v Variant) bool { return len(e.plan.tools.Variants[v].Flags) > 0 }

// LinesKeepCode reports whether a trace of the variant Plain can be read as one of
// Traceable, so that it need not wait for that build.
func (e *Executable) LinesKeepCode() bool { return e.plan.tools.LinesKeepCode && !e.plan.debug }

// Dialects lists the flags that choose other standards of a language, newest first.
func (b *Builder) Dialects(ctx context.Context, r sandbox.Runner, req Request) []string {
	p, err := b.plan(ctx, r, req)
	if err != nil {
		return nil
	}
	return p.tools.Dialects
}

// Warnings lists those that concern the user's own files.
func (e *Executable) Warnings() (own []Warning) {
	for _, w := range e.warnings {
		if w.File = e.ownFile(w.File); w.File != "" {
			own = append(own, w)
		}
	}
	return own
}

// Variables lists the program's large static ones, the largest first.
func (e *Executable) Variables() []Variable { return native.Variables(e.programFile()) }

func (e *Executable) programFile() string { return filepath.Join(e.values.Dir, "program") }

// WatchingFiles returns the program such that its runs report their Openings.
func (e *Executable) WatchingFiles() *Executable {
	watched := *e
	watched.policy = new(*e.policy)
	watched.policy.WatchFiles = true
	return &watched
}

// ErrNoTracer is the error for a language whose programs cannot be traced.
var ErrNoTracer = errors.New("there is no sampler for its language")

// Traced returns the program such that its runs leave a TraceFile. With waiting,
// that has the place at which it waits, if the language can tell.
func (b *Builder) Traced(ctx context.Context, r sandbox.Runner, e *Executable, waiting bool) (*Executable, error) {
	p := e.plan
	tracer, ok := p.toolchain.(toolchain.Tracer)
	if !ok {
		return nil, ErrNoTracer
	}
	key := cache.Sum(slices.Concat([]string{recipe, "tracer", string(p.tools.id)}, p.language.Compile)...)
	entry, err := b.cache.Make(key, func(d *cache.Draft) error {
		policy := &sandbox.Policy{Read: slices.Concat(sandbox.SystemPaths(), p.tools.Read), Processes: true, Tools: true}
		j := p.job(nil, d.Dir)
		j.Values.Include, j.WorkDir, j.Compiler = nil, d.Dir, newCompiler(b.cache, r, p, policy, d.Dir)
		return tracer.BuildTracer(ctx, j)
	})
	if err != nil {
		return nil, asDiagnostic(ctx, err, p.dir, nil)
	}
	return e.wrapped([]string{entry.Dir}, func(c sandbox.Command) sandbox.Command {
		if waiting {
			c.Env = append(c.Env, toolchain.TraceWaiting)
		}
		return tracer.Attach(c, entry.Dir)
	}), nil
}

// wrapped returns the program with a change to its commands, and more that it may read.
func (e *Executable) wrapped(read []string, change func(sandbox.Command) sandbox.Command) *Executable {
	other := *e
	other.policy, other.attach = new(*e.policy), change
	other.policy.Read = slices.Concat(e.policy.Read, read)
	return &other
}

// ReadTrace takes the content of a TraceFile, and must be asked of the variant
// Traceable. Only a frame in one of the user's own files keeps its File.
func (e *Executable) ReadTrace(trace string) []Stack {
	stacks := e.plan.toolchain.(toolchain.Tracer).ReadTrace(trace, e.programFile())
	known := map[string]string{}
	for _, s := range stacks {
		for i, f := range s.Frames {
			own, seen := known[f.File]
			if !seen {
				own = e.ownFile(f.File)
				known[f.File] = own
			}
			if s.Frames[i].File = own; f.Line == 0 {
				s.Frames[i].File = ""
			}
		}
	}
	return stacks
}

// Findings reads a run of the variant Checked. The one that ended it comes last.
func (e *Executable) Findings(u sandbox.Usage) (found []Crash) {
	if checker, ok := e.plan.toolchain.(toolchain.Checker); ok {
		for _, crash := range checker.Findings(e.ending(u)) {
			found = append(found, e.placed(crash))
		}
	}
	return found
}

// placed gives a crash the innermost of its frames that is the user's own.
func (e *Executable) placed(c Crash) Crash {
	c.Summary = e.Rename(c.Summary)
	for _, f := range c.Frames {
		if file := e.ownFile(f.File); file != "" && f.Line > 0 {
			c.Place, c.Function = diag.Place{File: file, Line: f.Line}, cmp.Or(c.Function, f.Function)
			break
		}
	}
	return c
}

// ownFile returns the user's file that a tool names so, or "" if it is a library's.
// A name without a folder is that of the first such file.
func (e *Executable) ownFile(name string) string {
	if name == "" {
		return ""
	}
	bare := filepath.Base(name) == name
	for _, alias := range e.aliases {
		if rest, ok := strings.CutPrefix(name, alias.Seen); ok {
			name, bare = alias.Path+rest, false
			break
		} else if bare && filepath.IsAbs(alias.Path) && filepath.Base(alias.Seen) == name {
			return alias.Path
		}
	}
	full := fsys.Resolve(e.plan.dir, name)
	for _, file := range e.inputs {
		if file = filepath.Clean(file); (file == filepath.Clean(full) || bare && filepath.Base(file) == name) && fsys.IsFile(file) {
			return file
		}
	}
	return ""
}
