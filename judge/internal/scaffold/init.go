// Package scaffold creates workspaces, problems and cases. It never overwrites:
// a file is either new, or gains lines and keeps all that it had.
package scaffold

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
)

// A Report lists files by absolute path.
type Report struct {
	Created, Extended []string
	// Kept are those that were in the way, and differ from what would be written.
	Kept []string
}

func (r *Report) write(path string, data []byte) error {
	made, err := create(path, data)
	if made {
		r.Created = append(r.Created, path)
	} else if old, _ := os.ReadFile(path); err == nil && string(old) != string(data) {
		r.Kept = append(r.Kept, path)
	}
	return err
}

// create writes a file unless something has the name, be it a broken link.
func create(path string, data []byte) (made bool, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		os.Remove(path)
	}
	return err == nil, err
}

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
func Init(dir string, examples fs.FS) (r Report, err error) {
	settings := []byte(workspaceSettings)
	if examples != nil {
		if settings, err = fs.ReadFile(examples, "judge.yaml"); err == nil {
			err = r.extract(dir, examples)
		}
	}
	for _, part := range []string{"problems", "cases", "solutions"} {
		if err == nil {
			err = os.MkdirAll(filepath.Join(dir, part), 0o777)
		}
	}
	if err == nil {
		err = r.write(yamlPath(dir, "judge"), settings)
	}
	return r, err
}

func (r *Report) extract(dir string, examples fs.FS) error {
	err := fs.WalkDir(examples, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || path == "judge.yaml" || strings.HasSuffix(path, "_test.go") || fsys.Within("solutions/lib/crosscheck", path) {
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
	return r.write(filepath.Join(dir, "go.mod"), []byte("module "+Module+"\n\ngo 1.24\n"))
}

// yamlPath prefers a file that exists, such as a .yml, to a second one beside it.
func yamlPath(dir, stem string) string {
	return cmp.Or(new(tree.Reader).FindYAML(dir, stem), filepath.Join(dir, stem+".yaml"))
}
