// Package icpc reads ICPC problem packages, in the legacy and the 2025-09
// format. Real packages mix the two, so each key is read wherever it is found.
package icpc

import (
	"path/filepath"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// Format is that of ICPC packages.
type Format struct{}

// keys holds a YAML mapping.
type keys = map[string]doc.Value

// Detect reports whether the folder is a package.
func (Format) Detect(dir string) bool {
	if fsys.IsDir(dir+"/data/secret") || fsys.IsDir(dir+"/data/sample") || fsys.IsDir(dir+"/submissions/accepted") {
		return true
	}
	// Its data may be yet to be generated.
	r := &tree.Reader{Root: dir}
	return fsys.Exists(dir+"/problem.yaml") && r.Keys(dir, "problem")["problem_format_version"].Present()
}

// Read implements format.Format.
func (Format) Read(dir string, env format.Env) (format.Spec, diag.List) {
	r := env.Reader()
	m := readMetadata(r, dir)
	data := readData(r, m)
	scores := readScoring(r, m, data)
	submissions := readSubmissions(r, m, data, scores)
	programs := newAssembler(m, env, submissions)

	p := problem.Problem{
		Title:      m.title,
		Limits:     m.limits,
		Comparison: data.lastComparison(),
		Cases:      data.cases,
		Scoring:    scores.root,
		RawData:    true,
		Hidden:     []string{filepath.Join(dir, "data")},
	}
	p.Checkers, p.Interactor = readValidators(r, m, programs)
	for _, s := range submissions {
		p.Solutions = append(p.Solutions, s.Solution)
	}
	if m.limits.Time == 0 {
		p = withInferredTime(r, p, m, submissions)
	}
	return format.Spec{Problem: p, Links: r.Links, Complete: programs.completeSolution}, r.Diagnostics()
}

// fallbackTime is the time limit where none is stated and none can be inferred.
const fallbackTime = 10 * time.Second

func withInferredTime(r *tree.Reader, p problem.Problem, m metadata, submissions []submission) problem.Problem {
	infer := &problem.Inference{Cases: p.Cases, Multiplier: m.timeMultiplier, Resolution: m.timeResolution}
	for _, s := range submissions {
		if len(s.timedCases) > 0 {
			infer.From = append(infer.From, problem.TimedProgram{Program: s.Program, Cases: s.timedCases})
		}
	}
	if len(infer.From) > 0 {
		p.Infer = infer
		return p
	}
	r.Notice("no time limit is stated, and there is no accepted submission to infer one from; it is %s", fallbackTime)
	p.Limits.Time = fallbackTime
	for i := range p.Cases {
		p.Cases[i].Limits.Time = fallbackTime
	}
	return p
}
