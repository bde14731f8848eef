// Package lemon recognises the contests of Lemon, to refuse them by name.
package lemon

import (
	"io/fs"
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
)

// Format is that of Lemon's contests.
type Format struct{}

// Detect implements format.Format.
func (Format) Detect(dir string) bool {
	return slices.ContainsFunc(tree.Peek(dir, 0), func(e fs.DirEntry) bool {
		return !e.IsDir() && filepath.Ext(e.Name()) == ".cdf"
	})
}

// Read implements format.Format.
func (Format) Read(dir string, _ format.Env) (format.Spec, diag.List) {
	return format.Spec{}, diag.List{{
		Kind:  diag.Unsupported,
		File:  dir,
		Cause: "the settings in Lemon's .cdf files are not supported",
		Fix:   "Name its data folder instead, and give the limits and checker as flags or in a problem.yaml",
	}}
}
