package load

import (
	"path/filepath"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/load/workspace"
)

// A Workspace is the configuration in force in a folder.
type Workspace struct {
	// Dir is the folder to which targets, flags and messages are relative.
	Dir string
	*workspace.Config
	// Cache must be set before loading. It holds unpacked archives, and programs
	// assembled from several places.
	Cache *cache.Cache

	view *tree.View
}

// ConfigDir is the folder of the user's own judge.yaml, or "" if there is none.
func ConfigDir() string { return workspace.UserDir() }

// Open reads the user's configuration, and that of the workspace around dir.
func Open(dir string) (*Workspace, error) {
	abs, err := filepath.Abs(dir)
	if err != nil || !fsys.IsDir(abs) {
		return nil, diag.Mistake(dir, "there is no such folder", "Name a folder that exists")
	}
	view := &tree.View{Dir: abs}
	config, faults := workspace.Open(workspace.FindRoot(abs))
	if err := faults.Err(view.Show); err != nil {
		return nil, err
	}
	return &Workspace{Dir: abs, Config: config, view: view}, nil
}

// show returns a path as the user would type it.
func (w *Workspace) show(path string) string { return w.view.Show(path) }
