package build

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// Try builds and runs the language's Sample, if it has one, and returns the version
// and the path of its tool. A success is remembered for as long as the build would
// be. The error is the context's, or of kind MissingTool or Machine.
func (b *Builder) Try(ctx context.Context, r sandbox.Runner, l *problem.Language) (version, path string, err error) {
	p, err := b.plan(ctx, r, Request{Program: problem.Program{Language: l}})
	if err == nil && l.Sample != "" {
		_, err = b.cache.Make(cache.Sum(recipe, "tried", string(p.id)), func(d *cache.Draft) error {
			return b.trySample(ctx, r, l, d)
		})
	}
	if err != nil {
		return "", "", asDiagnostic(ctx, err, b.options.Dir, nil)
	}
	if names := commandNames(l); len(names) > 0 {
		path = p.tools.Path(names[0])
	}
	return p.tools.Version, path, nil
}

var sampleLimits = sandbox.Limits{
	CPU: 8 * time.Second, Wall: 8 * time.Second, Memory: problem.DefaultMemory, Output: problem.MiB, Disk: 64 * problem.MiB,
}

func (b *Builder) trySample(ctx context.Context, r sandbox.Runner, l *problem.Language, d *cache.Draft) error {
	program, err := b.sampleProgram(l)
	if err != nil {
		return err
	}
	exe, _, err := b.Build(ctx, r, Request{Program: program})
	if refusal, refused := toolchain.AsRefusal(err); refused {
		return toolchain.Missing(l, "a small program does not build ("+firstLine(refusal.Error())+")")
	}
	if err != nil {
		return err
	}
	command := exe.Command(sampleLimits.Memory)
	command.Limits = sampleLimits
	defer r.Clean()
	stdout, u, err := runTool(ctx, r, command)
	switch {
	case err != nil:
		return err
	case u.Hindrance != "":
		return toolchain.Hindered("a small program", u)
	case u.Exceeded == sandbox.WallLimit:
		return diag.New(diag.Machine, "a small program did not end in time", "Run again")
	case !u.OK():
		return toolchain.Missing(l, "a small program does not run ("+cmp.Or(firstLine(exe.Rename(u.Stderr)), u.Ending())+")")
	case strings.TrimSpace(stdout) != "ok":
		return toolchain.Missing(l, "a small program prints the wrong output ("+firstLine(stdout)+")")
	}
	d.DependOnEntry(exe.entries[0])
	return nil
}

// sampleProgram keeps the source in the cache, under a built-in extension: the user may
// have given all of the language's own to another.
func (b *Builder) sampleProgram(l *problem.Language) (problem.Program, error) {
	var name strings.Builder
	name.WriteString("sample")
	for _, builtIn := range toolchainOf(l).Languages() {
		if builtIn.Name == l.Name {
			name.WriteString(builtIn.Extensions[0])
		}
	}
	entry, err := b.cache.Make(cache.Sum("sample", name.String(), l.Sample), func(d *cache.Draft) error {
		return toolchain.Create(filepath.Join(d.Dir, name.String()), strings.NewReader(l.Sample))
	})
	if err != nil {
		return problem.Program{}, err
	}
	source := filepath.Join(entry.Dir, name.String())
	return problem.Program{Name: name.String(), Path: source, Sources: []string{source}, Language: l}, nil
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return line
}
