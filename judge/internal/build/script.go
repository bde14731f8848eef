package build

import (
	"os"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/fsys"
)

// buildScript runs the folder's build script, if it has one, in a copy.
func buildScript(j *job) error {
	files := j.folderFiles()
	j.draft.Depend(j.besidesSources(files)...)
	for _, file := range files {
		if fsys.IsFile(file) {
			if err := j.copyFile(j.draft.Dir+strings.TrimPrefix(file, j.Path), file); err != nil {
				return err
			}
		}
	}
	j.layout.renames = []string{j.draft.Dir, j.Path}
	build, run := filepath.Join(j.draft.Dir, "build"), filepath.Join(j.draft.Dir, "run")
	if fsys.IsFile(build) {
		if _, err := j.run(j.draft.Dir, []string{"/bin/sh", "-c", "./build"}); err != nil {
			return err
		}
	}
	if _, err := os.Stat(run); err != nil {
		return &CompileError{j.shorten(j.Path) + ": the build script left no file named run"}
	}
	return nil
}
