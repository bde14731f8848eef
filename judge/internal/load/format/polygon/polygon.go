// Package polygon recognises the packages of Codeforces' Polygon, to refuse them by name.
package polygon

import (
	"path/filepath"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/format"
)

// Format is that of Polygon packages.
type Format struct{}

const descriptor = "problem.xml"

// Detect implements format.Format.
func (Format) Detect(dir string) bool { return fsys.IsFile(filepath.Join(dir, descriptor)) }

// Read implements format.Format.
func (Format) Read(dir string, _ format.Env) (format.Spec, diag.List) {
	return format.Spec{}, diag.List{{
		Kind:  diag.Unsupported,
		File:  filepath.Join(dir, descriptor),
		Cause: "Polygon packages are not supported",
		Fix:   "Convert it to an ICPC package, as Polygon2DOMjudge does",
	}}
}
