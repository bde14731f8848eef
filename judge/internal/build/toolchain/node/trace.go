package node

import (
	"context"
	_ "embed"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/sandbox"
)

//go:embed tracer/tracer.cjs
var tracerSource string

func (Toolchain) BuildTracer(_ context.Context, j toolchain.Job) error {
	return toolchain.Create(filepath.Join(j.Values.Dir, "tracer.cjs"), strings.NewReader(tracerSource))
}

func (Toolchain) Attach(c sandbox.Command, dir string) sandbox.Command {
	c.Args = slices.Insert(c.Args, 1, "--require", filepath.Join(dir, "tracer.cjs"))
	return c
}

func (Toolchain) ReadTrace(trace, _ string) []toolchain.Stack { return toolchain.ReadTextTrace(trace) }
