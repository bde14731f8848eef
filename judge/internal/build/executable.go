package build

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// An Executable is a program that is ready to run. It is safe for use by many goroutines.
type Executable struct {
	problem.Program
	// ID covers all that the program is, and all that a run of it could read.
	ID cache.Digest
	// Toolchain gives the version of the tools, and the flags.
	Toolchain string

	plan    *plan
	values  toolchain.Values
	policy  *sandbox.Policy
	entries []*cache.Entry
	aliases []toolchain.Alias
	// inputs are the user's files that it is made of, or could have been.
	inputs   []string
	warnings []Warning
	// attach, unless nil, adds a tool that watches a command.
	attach func(sandbox.Command) sandbox.Command
}

func newExecutable(p *plan, o product, inputs []string, cacheDir string) *Executable {
	e := &Executable{
		Program:   p.program,
		Toolchain: describeTools(p),
		plan:      p,
		values:    p.values(o.imports, o.entry.Dir),
		entries:   []*cache.Entry{o.entry},
		aliases:   o.aliases(),
		inputs:    inputs,
		warnings:  o.artifact.Warnings,
	}
	e.values.Class = o.artifact.Class
	parts := []string{string(o.identity), string(o.entry.InputsID), string(o.allowed.id)}
	if p.isOpaque() {
		parts = append(parts, string(o.entry.ContentID()))
	}
	code := o.imports
	if code != nil {
		parts = append(parts, string(code.packages.id))
	}
	if code != nil && code.copy != nil {
		e.entries = append(e.entries, code.copy)
	}
	e.ID = cache.Sum(parts...)

	// A runner confines a thread anew for each policy, and one may list thousands of files.
	if code != nil && o.entry.IsEmpty() && !p.program.Processes {
		code.makePolicy.Do(func() { code.policy = runPolicy(p, code, e.entries[1:], cacheDir) })
		e.policy = code.policy
	} else {
		e.policy = runPolicy(p, code, e.entries, cacheDir)
	}
	return e
}

func runPolicy(p *plan, code *imports, own []*cache.Entry, cacheDir string) *sandbox.Policy {
	policy := &sandbox.Policy{
		Read:      slices.Concat(sandbox.SystemPaths(), p.tools.Read),
		Hide:      slices.Concat(p.hidden, p.private(), []string{cacheDir}),
		Processes: p.language.Processes || p.program.Processes,
	}
	for _, entry := range own {
		policy.Read = append(policy.Read, entry.Dir)
	}
	whole := p.allowed
	if code != nil {
		// Even from a copy, it may reach for the originals by their absolute paths.
		policy.Files, policy.List = code.files, code.roots
		whole = slices.Concat(whole, code.packages.paths)
	}
	if len(whole) > 0 {
		policy.Read, policy.List = append(policy.Read, whole...), slices.Concat(policy.List, whole)
		policy.Hide = append(policy.Hide, homeSecrets()...)
	}
	return policy
}

func describeTools(p *plan) string {
	shown := slices.DeleteFunc(slices.Clone(p.language.Compile), func(arg string) bool {
		return !strings.HasPrefix(arg, "-O") && !strings.HasPrefix(arg, "-std=") && !strings.HasPrefix(arg, "-D")
	})
	return strings.TrimSpace(strings.Join(slices.Concat([]string{p.tools.Version}, shown, p.flags), " "))
}

var baseRunEnv = []string{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=.", "TMPDIR=."}

// Command returns the Args, Env and Policy of a run under a memory limit.
func (e *Executable) Command(memory problem.Size) sandbox.Command {
	v, p := e.values, e.plan
	v.Memory = memory
	args := v.Expand(p.language.Run)
	args[0] = p.tools.Path(args[0])
	env := toolchain.Environment(baseRunEnv, p.tools.Env, v.Expand(p.language.RunEnv))
	c := sandbox.Command{Args: args, Env: env, Policy: e.policy}
	if e.attach != nil {
		return e.attach(c)
	}
	return c
}

// Intact reports whether the program's files are still in the cache.
func (e *Executable) Intact() bool {
	return !slices.ContainsFunc(e.entries, func(entry *cache.Entry) bool { return !entry.Intact() })
}

// Rename puts the user's own file names into what the program printed.
func (e *Executable) Rename(s string) string { return rename(s, e.plan.dir, e.aliases) }

// rename also makes the paths relative to dir.
func rename(s, dir string, aliases []toolchain.Alias) string {
	if len(aliases) > 0 {
		var pairs []string
		for _, a := range aliases {
			pairs = append(pairs, a.Seen, a.Path)
		}
		s = strings.NewReplacer(pairs...).Replace(s)
	}
	if dir == "/" {
		return s
	}
	return strings.NewReplacer("file://"+dir+"/", "", dir+"/", "").Replace(s)
}

// A Crash is what a runtime reported as a program died.
type Crash = toolchain.Crash

// The kinds of Crash.
const (
	NoCrash       = toolchain.NoCrash
	Uncaught      = toolchain.Uncaught
	OutOfMemory   = toolchain.OutOfMemory
	StackOverflow = toolchain.StackOverflow
)

// Crash reads the end of a run. What the program merely prints decides nothing,
// unless the user has named words for its language.
func (e *Executable) Crash(u sandbox.Usage) Crash {
	if u.Stderr == "" {
		return Crash{}
	}
	crash := e.placed(e.plan.toolchain.Crash(e.ending(u)))
	said := func(words string) bool { return (!u.OK() || crash.InThread) && strings.Contains(u.Stderr, words) }
	switch l := e.plan.language; {
	case slices.ContainsFunc(l.OutOfMemory, said):
		crash.Kind = OutOfMemory
	case slices.ContainsFunc(l.StackOverflow, said):
		crash.Kind = StackOverflow
	}
	return crash
}

func (e *Executable) ending(u sandbox.Usage) toolchain.Ending {
	sources := make([]toolchain.Alias, len(e.Sources))
	for i, source := range e.Sources {
		sources[i] = toolchain.Alias{Seen: e.values.Sources[i], Path: source}
		if j := slices.IndexFunc(e.aliases, func(a toolchain.Alias) bool { return a.Path == source }); j >= 0 {
			sources[i] = e.aliases[j]
		}
	}
	return toolchain.Ending{Usage: u, Sources: sources, Program: e.programFile()}
}
