package jvm

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/sandbox"
)

//go:embed tracer/JudgeTracer.java
var tracerSource string

func (Toolchain) BuildTracer(ctx context.Context, j toolchain.Job) error {
	dir := j.Values.Dir
	j.Values.Sources, j.Values.Flags = []string{filepath.Join(dir, "JudgeTracer.java")}, nil
	if err := toolchain.Create(j.Values.Sources[0], strings.NewReader(tracerSource)); err != nil {
		return err
	}
	if err := j.Compile(ctx); err != nil {
		return err
	}
	class, err := os.ReadFile(filepath.Join(dir, "JudgeTracer.class"))
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	for _, file := range [][2]string{{"META-INF/MANIFEST.MF", "Premain-Class: JudgeTracer\n"}, {"JudgeTracer.class", string(class)}} {
		w, _ := archive.Create(file[0]) // a buffer takes any write
		io.WriteString(w, file[1])
	}
	return errors.Join(err, archive.Close(), toolchain.Create(filepath.Join(dir, "tracer.jar"), &jar))
}

// Attach also has each loop stop for the agent, which a loop over an int need not do.
func (Toolchain) Attach(c sandbox.Command, dir string) sandbox.Command {
	c.Args = slices.Insert(c.Args, 1, "-javaagent:"+filepath.Join(dir, "tracer.jar"), "-XX:+UseCountedLoopSafepoints")
	return c
}

func (Toolchain) ReadTrace(trace, _ string) []toolchain.Stack { return toolchain.ReadTextTrace(trace) }
