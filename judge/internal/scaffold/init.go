// Package scaffold creates workspaces, problems and cases. It never overwrites:
// a file is either new, or gains lines and keeps all that it had.
package scaffold

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
)

const workspaceSettings = `# Settings for every problem. A problem's own problem.yaml overrides them.
# defaults:
#   time_limit: 1s
#   memory_limit: 256MiB
# languages:
#   cpp: {flags: [-std=c++17]}
#   python: {time_factor: 3}
`

// Module is the name under which the Go examples import solutions/lib.
const Module = "batchjudge"

// Init starts a workspace, with the examples unless they are nil.
func Init(dir string, examples fs.FS) (r Files, err error) {
	settings := []byte(workspaceSettings)
	if examples != nil {
		if settings, err = fs.ReadFile(examples, "judge.yaml"); err == nil {
			err = r.extract(dir, examples)
		}
	}
	for _, part := range []string{"problems", "cases", "solutions"} {
		if err == nil {
			err = makeFolder(filepath.Join(dir, part))
		}
	}
	if err == nil {
		err = r.write(yamlPath(dir, "judge"), settings)
	}
	return r, err
}

func (r *Files) extract(dir string, examples fs.FS) error {
	err := fs.WalkDir(examples, ".", func(path string, d fs.DirEntry, err error) error {
		isTest := strings.HasSuffix(path, "_test.go") || fsys.Within("solutions/lib/crosscheck", path)
		if err != nil || d.IsDir() || isTest || path == "judge.yaml" {
			return err
		}
		data, err := fs.ReadFile(examples, path)
		if err != nil {
			return err
		}
		return r.write(filepath.Join(dir, path), data)
	})
	if err != nil {
		return err
	}
	return r.write(filepath.Join(dir, "go.mod"), []byte("module "+Module+"\n\ngo 1.27\n"))
}

// yamlPath prefers a file that exists, such as a .yml, to a second one beside it.
func yamlPath(dir, stem string) string {
	return cmp.Or(new(tree.Reader).FindYAML(dir, stem), filepath.Join(dir, stem+".yaml"))
}
