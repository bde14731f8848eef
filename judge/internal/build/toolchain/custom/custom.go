// Package custom is the toolchain of the languages that users add. Nothing is known
// of their tools but the commands.
package custom

import (
	"context"
	"path/filepath"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/problem"
)

// Toolchain implements toolchain.Toolchain.
type Toolchain struct {
	// Runtimes are those on which such a language may run, as Kotlin does on Java's.
	toolchain.Runtimes
}

func (Toolchain) Languages() []*problem.Language { return nil }

func (Toolchain) Probe(_ context.Context, p *toolchain.Probe) error {
	name := filepath.Base(p.Names[0])
	p.Tools.Version, p.Tools.Opaque = name, true
	p.Allow("/etc/" + name + ".cfg") // where Free Pascal finds its units
	return nil
}

func (Toolchain) Build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	return toolchain.Artifact{}, toolchain.Deps{}, j.Compile(ctx)
}
