// Package script is the toolchain of a folder that has a build script, a run script
// or both. The build script runs in a copy of the folder, and must leave run there.
package script

import (
	"context"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// Toolchain implements toolchain.Toolchain.
type Toolchain struct {
	// Runtimes are those that a script may start.
	toolchain.Runtimes
}

// Language is that of such a folder.
func Language() *problem.Language {
	return &problem.Language{
		Name:      "script",
		Run:       []string{"/bin/sh", "-c", `"$0" "$@"`, "{dir}/run"},
		Processes: true,
		Untrusted: true,
	}
}

// Languages is empty, since no extension stands for this one.
func (Toolchain) Languages() []*problem.Language { return nil }

func (Toolchain) Probe(context.Context, *toolchain.Probe) error { return nil }

func (Toolchain) Build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	dir := j.Values.Dir
	a := toolchain.Artifact{Aliases: []toolchain.Alias{{Seen: dir, Path: j.Path}}}
	deps := j.Files.Below(j.Path)
	for _, file := range deps.Paths {
		if !fsys.IsFile(file) {
			continue
		}
		if err := toolchain.Copy(j.Files, dir+strings.TrimPrefix(file, j.Path), file); err != nil {
			return a, deps, err
		}
	}
	if fsys.IsFile(filepath.Join(dir, "build")) {
		if _, err := j.Compiler.Run(ctx, toolchain.Step{Args: []string{"/bin/sh", "-c", "./build"}, Dir: dir}); err != nil {
			return a, deps, err
		}
	}
	if !fsys.IsFile(filepath.Join(dir, "run")) {
		return a, deps, toolchain.Refusal(j.Path, "the build script left no file named run", "")
	}
	return a, deps, nil
}
