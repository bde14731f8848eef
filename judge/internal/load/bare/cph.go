package bare

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

const cphFolder = ".cph"

// cphProblem finds the newest of cph's files for a source. The name ends in a hash
// of the source's path, which is stale once the folder has moved.
func cphProblem(f *Folder, source string) []cases.Set {
	dir := filepath.Join(f.dir, cphFolder)
	entries, _ := os.ReadDir(dir)
	var newest string
	var latest time.Time
	for _, e := range entries {
		hash, ok := strings.CutPrefix(e.Name(), "."+source+"_")
		if !ok || filepath.Ext(hash) != ".prob" || strings.ContainsAny(tree.Stem(hash), "._") {
			continue
		}
		if info, err := e.Info(); err == nil && !info.ModTime().Before(latest) {
			newest, latest = filepath.Join(dir, e.Name()), info.ModTime()
		}
	}
	return file(newest)
}

// cphContent is what one of cph's files says.
type cphContent struct {
	settings settings.Settings
	cases    []problem.Case
	// needsJudge is set for a problem that is interactive, or has a checker.
	needsJudge bool
}

// readCPH reads one of cph's files. The path "" says nothing.
func readCPH(r *tree.Reader, path string) (c cphContent) {
	if path == "" {
		return c
	}
	var prob struct {
		Name                   string
		Interactive            bool
		TimeLimit, MemoryLimit float64
		CustomCheckerPath      string
		Tests                  []struct{ Input, Output string }
	}
	own := tree.Reader{Root: filepath.Dir(path)}
	if err := json.Unmarshal(own.Read(path), &prob); err != nil && len(own.Faults) == 0 {
		reason := err.Error()
		if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			reason = e.Field + " cannot be a " + e.Value
		}
		own.Fail(path, "is not a problem as cph saves it: "+reason, "Save the problem again in the editor, or remove the file")
	}
	r.Faults = append(r.Faults, own.Faults...)

	c.needsJudge = prob.Interactive || prob.CustomCheckerPath != ""
	origin := settings.Origin{At: diag.Place{File: path}, Layer: settings.FormatLayer}
	c.settings.Title = &settings.Value[string]{Is: prob.Name, Origin: origin}
	if prob.TimeLimit >= 1 {
		limit := time.Duration(min(prob.TimeLimit, 1e8)) * time.Millisecond
		c.settings.TimeLimit = &settings.Value[time.Duration]{Is: limit, Origin: origin}
	}
	if prob.MemoryLimit >= 1 {
		limit := problem.Size(min(prob.MemoryLimit, 1e6)) * problem.MiB
		c.settings.MemoryLimit = &settings.Value[problem.Size]{Is: limit, Origin: origin}
	}
	for i, test := range prob.Tests {
		kase := problem.Case{Name: "cph-" + strconv.Itoa(i+1), Input: problem.Data{Text: doc.Terminate(test.Input)}}
		// cph saves an empty answer for a case that was given none.
		if test.Output != "" {
			kase.Answer = &problem.Data{Text: doc.Terminate(test.Output)}
		}
		if test.Input != "" || test.Output != "" {
			c.cases = append(c.cases, kase)
		}
	}
	return c
}
