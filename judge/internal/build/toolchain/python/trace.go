package python

import (
	"context"
	_ "embed"
	"path/filepath"
	"strconv"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/sandbox"
)

//go:embed tracer/sitecustomize.py
var tracerSource string

func (Toolchain) BuildTracer(_ context.Context, j toolchain.Job) error {
	return toolchain.Create(filepath.Join(j.Values.Dir, "sitecustomize.py"), strings.NewReader(tracerSource))
}

func (Toolchain) Attach(c sandbox.Command, dir string) sandbox.Command {
	c.Env = toolchain.Prepend(c.Env, "PYTHONPATH", dir)
	return c
}

// escaped is how faulthandler spells a character that is not ASCII.
var escaped = toolchain.Pattern(`\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})`)

func (Toolchain) ReadTrace(trace, _ string) []toolchain.Stack {
	return toolchain.ReadTextTrace(escaped().ReplaceAllStringFunc(trace, func(escape string) string {
		character, _ := strconv.ParseInt(escape[2:], 16, 32)
		return string(rune(character))
	}))
}
