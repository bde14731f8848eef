package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"batchjudge/judge/internal/diag"
)

// Files lists, by absolute path, what became of the files that were to be written.
type Files struct {
	Created, Extended []string
	// Kept are those that were in the way, and differ from what would be written.
	Kept []string
}

func (r *Files) write(path string, data []byte) error {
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
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return false, err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, cannotWrite(path, err)
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		os.Remove(path)
	}
	return err == nil, cannotWrite(path, err)
}

func makeFolder(path string) error { return cannotWrite(path, os.MkdirAll(path, 0o777)) }

// cannotWrite makes a diagnostic of an error of the system, if there was one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return diag.FileError(path, err, "Check that you may write there, and that the disk has room")
}
