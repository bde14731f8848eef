package build

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
)

func (s *survey) golang() {
	env := s.ask(5, "env", "GOROOT", "GOVERSION", "GOMODCACHE", "GOCACHE", "GOENV")
	root := env[0]
	env[2] = cmp.Or(env[2], "/nonexistent/pkg/mod") // without a home folder
	s.is(s.names[0], filepath.Join(root, "bin", "go"))
	s.note(foundVersion, env[1])
	s.note(foundID, env[1])
	s.note(foundRead, root, env[2])
	s.note(foundCompileEnv, "GOROOT="+root, "GOMODCACHE="+env[2], "GOPATH="+filepath.Dir(filepath.Dir(env[2])))
	s.note(foundFact, "cache="+env[3])
	s.draft.Depend(env[4])
}

// goFiles prints all that the packages outside the standard library are made
// of. A package's folder stands for the files that may be added to it.
const goFiles = `{{if not .Standard}}{{$d := .Dir}}{{if .DepOnly}}{{println $d}}{{end}}` +
	`{{range .GoFiles}}{{$d}}/{{println .}}{{end}}{{range .IgnoredGoFiles}}{{$d}}/{{println .}}{{end}}` +
	`{{range .SFiles}}{{$d}}/{{println .}}{{end}}{{range .HFiles}}{{$d}}/{{println .}}{{end}}` +
	`{{range .EmbedFiles}}{{$d}}/{{println .}}{{end}}{{if .EmbedFiles}}{{println $d}}{{end}}` +
	`{{with .Module}}{{println .GoMod}}{{end}}{{end}}`

// goRelative matches the start of a path that go gives relative to its folder.
var goRelative = lazyRegexp(`(?m)^(\.\.?/)+`)

func buildGo(j *job) error {
	// The user's own build cache is warm, which saves compiling the standard
	// library. A command that a workspace wrote could poison it.
	dir := j.tools.facts["cache"]
	if j.Language.Untrusted || !filepath.IsAbs(dir) || os.MkdirAll(dir, 0o777) != nil {
		dir = j.Cache.Loose("go-build", 4*problem.MiB)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	j.policy.Write = append(j.policy.Write, dir)
	withCache := *j.tools
	withCache.compileEnv = append(slices.Clone(withCache.compileEnv), "GOCACHE="+dir)
	j.tools = &withCache

	folder := j.folder()
	if err := j.compile(folder); err != nil {
		if ce, ok := errors.AsType[*CompileError](err); ok {
			ce.Output = j.shorten(goRelative().ReplaceAllStringFunc(strings.TrimPrefix(ce.Output, "# command-line-arguments\n"), func(start string) string {
				return strings.TrimSuffix(filepath.Join(folder, start), "/") + "/"
			}))
		}
		return err
	}
	if !isExecutable(filepath.Join(j.draft.Dir, "program")) {
		return &CompileError{j.shorten(j.layout.source) + ": a program must be package main"}
	}
	list, err := j.run(folder, slices.Concat([]string{j.Language.Compile[0], "list", "-deps", "-f", goFiles}, j.flags, j.Sources))
	paths := slices.DeleteFunc(strings.Split(list, "\n"), func(p string) bool { return p == "" || slices.Contains(j.Sources, p) })
	for dir := folder; ; dir = filepath.Dir(dir) {
		paths = append(paths, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.work"))
		if dir == "/" {
			break
		}
	}
	j.draft.Depend(paths...)
	return err
}

// isExecutable tells a program from the archive that go build makes of a library.
func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o100 != 0
}
