package golang

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
)

func (Toolchain) Build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	compiled := j
	if j.Variant == toolchain.Traceable {
		var err error
		if compiled, err = withTracer(j); err != nil {
			return toolchain.Artifact{}, toolchain.Deps{}, err
		}
	}
	step, deps, err := buildStep(compiled)
	if err != nil {
		return toolchain.Artifact{}, deps, err
	}
	_, err = j.Compiler.Run(ctx, step)
	refusal, refused := toolchain.AsRefusal(err)
	if err != nil && !refused {
		return toolchain.Artifact{}, deps, err
	}

	list := step
	list.Args = slices.Concat([]string{step.Args[0], "list", "-e", "-deps", "-f", packageFiles}, j.Values.Flags, j.Values.Sources)
	files, listErr := j.Compiler.Run(ctx, list)
	deps.Add(withEmbeddedFolders(files.Stdout)...)
	deps.Incomplete = listErr != nil
	switch {
	case needsNewerGo(listErr):
		err = diag.Diagnostic{Kind: diag.Machine, Cause: "this Go is too old", Output: refusal.Output, Fix: j.Language.Install}
	case refused:
		refusal.Output = withAbsolutePaths(step.Dir, refusal.Output)
		err = refusal
	case !isExecutable(filepath.Join(j.Values.Dir, "program")):
		err = toolchain.Refusal(j.Values.Source, "a program must be package main", "")
	}
	return toolchain.Artifact{}, deps, err
}

// buildStep also returns the places of the files that make a folder part of a module.
func buildStep(j toolchain.Job) (step toolchain.Step, deps toolchain.Deps, err error) {
	var f folders
	j.Tools.Details(f.fields)
	// The user's own build cache is warm, which saves compiling the standard
	// library. A command that a workspace wrote could poison it.
	if j.Language.Untrusted || !filepath.IsAbs(f.builds) || os.MkdirAll(f.builds, 0o777) != nil {
		if f.builds, err = j.Compiler.SharedDir("go-build"); err != nil {
			return step, deps, err
		}
	}
	step = j.Step()
	step.Write = []string{f.builds}
	if step.Dir = j.Path; !fsys.IsDir(j.Path) {
		step.Dir = filepath.Dir(j.Path)
	}
	env := append(f.env(), "GOCACHE="+f.builds)
	for _, mark := range []struct{ file, off string }{{"go.mod", "GO111MODULE=off"}, {"go.work", "GOWORK=off"}} {
		places := toolchain.Upward(step.Dir, mark.file)
		deps.Add(places...)
		// A student's file does not join the module in which the teacher keeps it.
		if i := slices.IndexFunc(places, fsys.IsFile); i >= 0 && !j.Files.CanRead(places[i]) {
			env = append(env, mark.off)
		}
	}
	step.Env = slices.Concat(env, step.Env)
	return step, deps, nil
}

// packageFiles prints all that the packages outside the standard library are made
// of. A package's folder stands for the files that may be added to it.
const packageFiles = `{{if not .Standard}}{{$d := .Dir}}{{if and .DepOnly $d}}{{println $d}}{{end}}` +
	`{{range .GoFiles}}{{$d}}/{{println .}}{{end}}{{range .IgnoredGoFiles}}{{$d}}/{{println .}}{{end}}` +
	`{{range .InvalidGoFiles}}{{$d}}/{{println .}}{{end}}{{range .SysoFiles}}{{$d}}/{{println .}}{{end}}` +
	`{{range .SFiles}}{{$d}}/{{println .}}{{end}}{{range .HFiles}}{{$d}}/{{println .}}{{end}}` +
	`{{range .EmbedFiles}}{{$d}}{{"\t"}}{{println .}}{{end}}` +
	`{{with .Module}}{{println .GoMod}}{{end}}{{end}}`

// withEmbeddedFolders reads that list. An embedded file follows its package's
// folder and a tab, and a new file in any folder between them may be embedded too.
func withEmbeddedFolders(list string) (paths []string) {
	for line := range strings.SplitSeq(list, "\n") {
		path, embedded, _ := strings.Cut(line, "\t")
		if !filepath.IsAbs(path) {
			continue
		}
		paths = append(paths, path)
		for name := range strings.FieldsFuncSeq(embedded, func(r rune) bool { return r == '/' }) {
			path += "/" + name
			paths = append(paths, path)
		}
	}
	return paths
}

var tooOld = toolchain.Pattern(`\Ago: .* requires go >= `)

// needsNewerGo reads the failure of `go list -e`, which passes over all faults in
// source code, and so quotes none.
func needsNewerGo(listErr error) bool {
	refusal, refused := toolchain.AsRefusal(listErr)
	return refused && tooOld().MatchString(refusal.Output)
}

var relativeStart = toolchain.Pattern(`(?m)^(\.\.?/)+`)

// withAbsolutePaths rewrites the paths that go gives relative to its folder.
func withAbsolutePaths(dir, output string) string {
	output = strings.TrimPrefix(output, "# command-line-arguments\n")
	return relativeStart().ReplaceAllStringFunc(output, func(start string) string {
		return strings.TrimSuffix(filepath.Join(dir, start), "/") + "/"
	})
}

// isExecutable tells a program from the archive that go build makes of a library.
func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o100 != 0
}
