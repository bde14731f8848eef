package format

import (
	"fmt"
	"maps"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// PassOver tells the user of a file or a setting that is not used.
func PassOver(r *tree.Reader, at diag.Place, cause, fix string) {
	r.Notices = append(r.Notices, diag.Unused(at, cause, fix))
}

// Enumerate lists the first few names, and counts the rest.
func Enumerate(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Disallow is what Spec.Complete returns for a solution that the problem's own
// system would not take. A student's scores nothing, and any other is an error.
func Disallow(s problem.Solution, rule diag.Place, cause string) (problem.Solution, diag.List) {
	var faults diag.List
	if s.Student != "" {
		s.Missing = cause
	} else {
		faults.Add(rule, s.Name+" cannot be submitted: "+cause, "Remove this setting to judge it all the same")
	}
	return s, faults
}

// KeysOf returns the top-level keys of a YAML file's documents.
func KeysOf(documents []doc.Value) map[string]doc.Value {
	keys := map[string]doc.Value{}
	for _, d := range documents {
		maps.Copy(keys, d.Map())
	}
	return keys
}
