package golang

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/sandbox"
)

//go:embed tracer/tracer.go.txt
var tracerSource string

// tracerName comes last among a package's files, as its init must.
const tracerName = "zzzz_judge_tracer.go"

// withTracer adds a file to the program. It must seem to lie beside the sources.
func withTracer(j toolchain.Job) (toolchain.Job, error) {
	seen := filepath.Join(filepath.Dir(j.Values.Source), tracerName)
	real, list := filepath.Join(j.Values.Dir, "tracer.go"), filepath.Join(j.Values.Dir, "overlay.json")
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {seen: real}})
	j.Values.Sources = slices.Concat(j.Values.Sources, []string{seen})
	j.Values.Flags = slices.Concat(j.Values.Flags, []string{"-overlay=" + list})
	return j, errors.Join(err, toolchain.Create(real, strings.NewReader(tracerSource)), toolchain.Create(list, strings.NewReader(string(overlay))))
}

// BuildTracer and Attach have nothing to do, since the tracer is compiled in.
func (Toolchain) BuildTracer(context.Context, toolchain.Job) error   { return nil }
func (Toolchain) Attach(c sandbox.Command, _ string) sandbox.Command { return c }

// qualifier is what a function's name has beside its package's last name: the
// import path's folders, and type parameters.
var qualifier = toolchain.Pattern(`(?m)(, line \d+ in )\S*/|\[\.\.\.\]`)

// ReadTrace drops the samples of the tracer's own work.
func (Toolchain) ReadTrace(trace, _ string) []toolchain.Stack {
	trace = qualifier().ReplaceAllString(trace, "$1")
	return slices.DeleteFunc(toolchain.ReadTextTrace(trace), func(s toolchain.Stack) bool {
		return slices.ContainsFunc(s.Frames, func(f toolchain.Frame) bool { return f.Function == "main.judgeTakeSamples" })
	})
}
