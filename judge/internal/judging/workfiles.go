package judging

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// WorkFiles are copied into a working folder before a run. The zero value has none.
type WorkFiles struct {
	// Digest covers their names and their content.
	Digest cache.Digest

	files []workFile
	size  problem.Size
}

type workFile struct {
	// name is relative to the working folder.
	name string
	data *casedata.Data
}

// LoadWorkFiles takes paths as in problem.Program.WorkFiles.
func LoadWorkFiles(loader *casedata.Loader, paths []string) (WorkFiles, error) {
	var w WorkFiles
	add := func(name, path string) error {
		data, err := loader.Load(problem.Data{Path: path}, true)
		if err != nil {
			return err
		}
		w.files, w.size = append(w.files, workFile{name, data}), w.size+data.Size
		w.Digest = cache.Sum(string(w.Digest), name, string(data.Digest))
		return nil
	}
	for _, root := range paths {
		var err error
		if fsys.IsDir(root) {
			err = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
				if path := filepath.Join(root, name); err == nil && fsys.IsFile(path) {
					return add(name, path)
				}
				return err
			})
		} else {
			err = add(filepath.Base(root), root)
		}
		if err != nil {
			return WorkFiles{}, err
		}
	}
	return w, nil
}

func (w WorkFiles) copyTo(dir string) error {
	for _, f := range w.files {
		path := filepath.Join(dir, f.name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), f.data.Save(path)); err != nil {
			return err
		}
	}
	return nil
}
