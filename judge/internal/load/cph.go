package load

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// findProb returns cph's file for a source, or "". The name ends in a hash of
// the source's path, which is stale once the folder has moved.
func findProb(source string) (newest string) {
	dir := filepath.Join(filepath.Dir(source), ".cph")
	entries, _ := os.ReadDir(dir)
	var latest time.Time
	for _, e := range entries {
		hash, ok := strings.CutPrefix(e.Name(), "."+filepath.Base(source)+"_")
		if info, err := e.Info(); ok && err == nil && filepath.Ext(hash) == ".prob" && !strings.ContainsAny(tree.Stem(hash), "._") && !info.ModTime().Before(latest) {
			newest, latest = filepath.Join(dir, e.Name()), info.ModTime()
		}
	}
	return newest
}

// readProb applies the limits in cph's file, and returns its cases.
func (d *draft) readProb(path string) (cases []problem.Case) {
	var prob struct {
		Name                   string
		Interactive            bool
		TimeLimit, MemoryLimit float64
		CustomCheckerPath      string
		Tests                  []struct{ Input, Output string }
	}
	r := d.w.reader(filepath.Dir(path))
	if err := json.Unmarshal(r.Read(path), &prob); err != nil && len(r.Faults) == 0 {
		cause := "is not a problem as cph saves it"
		if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			cause += ": " + e.Field + " cannot be a " + e.Value
		} else {
			cause += ": " + err.Error()
		}
		r.Fail(path, cause, "Save the problem again in the editor, or remove the file")
	}
	d.Faults = append(d.Faults, r.Faults...)
	if prob.Interactive || prob.CustomCheckerPath != "" {
		d.needsTool = path
	}
	if d.title = prob.Name; prob.TimeLimit >= 1 {
		d.limits.Time = time.Duration(min(prob.TimeLimit, 1e8)) * time.Millisecond
	}
	if prob.MemoryLimit >= 1 {
		d.limits.Memory = problem.Size(min(prob.MemoryLimit, 1e6)) * problem.MiB
	}
	for i, t := range prob.Tests {
		c := problem.Case{Name: "cph-" + strconv.Itoa(i+1), Input: problem.Data{Text: doc.Terminate(t.Input)}}
		// cph saves an empty answer for a case that was given none.
		if t.Output != "" {
			c.Answer = &problem.Data{Text: doc.Terminate(t.Output)}
		}
		if t.Input != "" || t.Output != "" {
			cases = append(cases, c)
		}
	}
	return cases
}
