package build

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/wire"
)

// A Executable is a program that is ready to run.
type Executable struct {
	problem.Program
	// ID changes with anything that bears on what the program does.
	ID cache.Digest
	// Toolchain gives the version of the tools, and the flags.
	Toolchain string

	builder *Builder
	entry   *cache.Entry
	tools   *tools
	flags   []string
	layout  layout
	policy  *sandbox.Policy
}

// A layout says where the parts of a program are. For a language that runs
// its sources, they are copies inside the cache entry.
type layout struct {
	source, class    string
	sources, include []string
	// renames holds pairs: a path as the tools see it, and as the user knows it.
	renames []string
}

func (l layout) values() []string {
	join := func(list []string) string { return strings.Join(list, "\x00") }
	return []string{l.source, l.class, join(l.sources), join(l.include), join(l.renames)}
}

func valuesOf(e *cache.Entry) (values []string) {
	e.Read(func(c *wire.Codec) { wire.Strings(c, &values) })
	return values
}

func layoutOf(v []string) layout {
	split := func(s string) []string {
		if s == "" {
			return nil
		}
		return strings.Split(s, "\x00")
	}
	return layout{v[0], v[1], split(v[2]), split(v[3]), split(v[4])}
}

func (l layout) rename(s string) string { return strings.NewReplacer(l.renames...).Replace(s) }

func (j *job) built(entry *cache.Entry) *Executable {
	l := j.Language
	home, _ := os.UserHomeDir()
	shown := slices.DeleteFunc(slices.Clone(l.Compile), func(arg string) bool {
		return !strings.HasPrefix(arg, "-O") && !strings.HasPrefix(arg, "-std=") && !strings.HasPrefix(arg, "-D")
	})
	return &Executable{
		Program:   j.Program,
		ID:        cache.Sum(slices.Concat([]string{string(entry.ID), l.Overhead.String(), strconv.FormatBool(l.Processes)}, l.RunEnv, l.OutOfMemory, l.Read, j.Read)...),
		Toolchain: strings.TrimSpace(strings.Join(slices.Concat([]string{j.tools.version}, shown, j.flags), " ")),
		policy: &sandbox.Policy{
			Read: slices.Concat(sandbox.SystemPaths(), j.tools.read, j.packageDirs(), l.Read, j.Read, []string{entry.Dir}),
			// These matter where they lie under /usr, as they do in containers.
			Hide:      slices.Concat(j.hidden, []string{"/usr/src", j.Dir, j.folder(), home, j.Cache.Dir()}),
			Processes: l.Processes,
		},
		builder: j.Builder, entry: entry, tools: j.tools, flags: j.flags, layout: layoutOf(valuesOf(entry)),
	}
}

// Command returns the Args, Env and Policy of a run under a memory limit.
func (b *Executable) Command(memory problem.Size) sandbox.Command {
	args, env := b.command(memory)
	return sandbox.Command{Args: args, Env: env, Policy: b.policy}
}

func (b *Executable) command(memory problem.Size) (args, env []string) {
	v := variables{layout: b.layout, dir: b.entry.Dir, flags: b.flags, memory: memory, overhead: b.Language.Overhead}
	args = v.expand(b.Language.Run)
	args[0] = b.tools.path(args[0])
	base := []string{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=.", "TMPDIR=."}
	return args, environment(base, b.tools.runEnv, v.expand(b.Language.RunEnv))
}

// Intact reports whether the program's files are still in the cache.
func (b *Executable) Intact() bool { return b.entry.Intact() }

// Inputs lists the files that the program was built from, or would be.
func (b *Executable) Inputs() []string { return slices.Concat(b.Sources, b.entry.Inputs()) }

// Rename puts the user's own file names into what the program printed.
func (b *Executable) Rename(s string) string { return b.builder.shorten(b.layout.rename(s)) }
