// Package hydro reads the problem archives of Hydro and Luogu.
package hydro

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// Format is that of Hydro and Luogu.
type Format struct{}

// Detect reports whether the folder is a Hydro export, or test data with a
// configuration of Hydro's or Luogu's.
func (f Format) Detect(dir string) bool {
	r := &tree.Reader{Root: dir}
	if data := filepath.Join(dir, "testdata"); fsys.IsDir(data) {
		about := r.Keys(dir, "problem")
		return about["pid"].Present() || about["tag"].Present() || about["owner"].Present() || f.Detect(data)
	}
	if r.FindYAML(dir, "config") == "" && !fsys.Exists(filepath.Join(dir, "config.ini")) {
		return false
	}
	return r.Keys(dir, "config")["subtasks"].Present() || slices.ContainsFunc(r.List(dir), func(e tree.Entry) bool {
		_, role := tree.Classify(e.Name)
		return role == tree.Input || strings.EqualFold(e.Name, "input")
	})
}

type archive struct {
	*tree.Reader
	p   *problem.Problem
	dir string
	// cases holds the name of each case so far.
	cases map[caseKey]string
	names map[string]bool
}

// Read implements format.Format.
func (Format) Read(dir string, env format.Env) (format.Spec, diag.List) {
	r, p := env.Reader(), problem.Problem{Limits: env.Limits}
	read(r, dir, &p)
	return format.Spec{Problem: p, Links: r.Links}, r.Diagnostics()
}

// read fills in the problem, whose Limits are the defaults.
func read(r *tree.Reader, dir string, p *problem.Problem) {
	if data := filepath.Join(dir, "testdata"); fsys.IsDir(data) {
		p.Title, dir = r.Keys(dir, "problem")["title"].Scalar(), data
	}
	a := &archive{Reader: r, p: p, dir: dir, cases: map[caseKey]string{}, names: map[string]bool{}}
	p.Hidden, p.Comparison = append(p.Hidden, dir), problem.Comparison{Mode: problem.Lines}
	config := r.Keys(dir, "config")
	if ini := filepath.Join(dir, "config.ini"); len(config) == 0 && fsys.Exists(ini) {
		r.Faults.Add(diag.Place{File: ini}, "Hydro's config.ini is not supported", "Describe the problem in a config.yaml")
	}
	for key := range config {
		if _, role := tree.Classify(key); role != tree.None {
			a.readLuogu(config)
			return
		}
	}
	a.readConfig(config)
}

func (a *archive) readConfig(config map[string]doc.Value) {
	a.p.Limits = readLimits(config, a.p.Limits)
	a.NoticeStrayLimits(config, "Hydro's keys are time and memory", "time", "memory", "time_limit_rate", "memory_limit_rate")
	if v := config["filename"]; v.Scalar() != "" {
		if a.p.Files = (problem.Files{Input: v.Scalar() + ".in", Output: v.Scalar() + ".out"}); !tree.IsName(v.Scalar()) {
			v.Fail("the filename has a folder in it", "Give the name alone")
		}
	}
	if v := config["multi_pass"]; v.Number(0, 1000) > 1 {
		a.Refuse(v.Place(), "multi-pass problems")
	}
	if v := config["user_extra_files"]; len(v.List()) > 0 {
		a.Refuse(v.Place(), "problems with user_extra_files")
	}
	if config["time_limit_rate"].Present() || config["memory_limit_rate"].Present() {
		a.Notice("the archive's limits by language are not applied; set time_factor in judge.yaml")
	}
	switch v := config["type"]; strings.ToLower(v.Scalar()) {
	case "", "default":
		a.readChecker(config)
	case "interactive":
		if a.p.Interactor = a.tool(config["interactor"], problem.Testlib); a.p.Interactor == nil {
			v.Fail("the problem is interactive, but has no interactor", "Name one with interactor:")
		}
	case "submit_answer":
		a.Refuse(v.Place(), "output-only problems")
	default:
		a.Refuse(v.Place(), "problems of type "+diag.Quote(v.Scalar()))
	}
	switch {
	case len(config["subtasks"].List()) > 0:
		a.readSubtasks(config["subtasks"].List())
	case len(config["cases"].List()) > 0:
		a.p.Scoring = &problem.Group{Aggregate: problem.Sum, Points: 100}
		a.readCases(a.p.Scoring, config["cases"].List(), a.p.Limits)
	default:
		a.pair()
		a.p.Scoring = format.SubtasksByName(a.p.Cases)
	}
}

func readLimits(keys map[string]doc.Value, outer problem.Limits) problem.Limits {
	outer.Time = cmp.Or(keys["time"].Duration(time.Millisecond), outer.Time)
	outer.Memory = cmp.Or(keys["memory"].Size(problem.MiB), outer.Memory)
	return outer
}

func (a *archive) readChecker(config map[string]doc.Value) {
	v, name := config["checker_type"], fileOf(config["checker"])
	protocol := problem.Testlib
	switch strings.ToLower(v.Scalar()) {
	case "", "default":
		return
	case "strict":
		a.p.Comparison.Mode = problem.Spaces
		return
	case "kattis":
		protocol = problem.ICPC
	case "testlib":
		if comparison, ok := check.Standard(name.Scalar()); ok && !strings.Contains(name.Scalar(), ".") {
			a.p.Comparison = comparison
			return
		}
	default:
		a.Refuse(v.Place(), "checkers of type "+diag.Quote(v.Scalar()))
		return
	}
	if c := a.tool(name, protocol); c != nil {
		a.p.Checkers = []problem.Checker{*c}
	} else if !name.Present() {
		v.Fail("no checker is named", "Name one with checker:")
	}
}

// fileOf returns the name in NAME or {file: NAME}.
func fileOf(v doc.Value) doc.Value {
	if v.IsMap() {
		return v.Map()["file"]
	}
	return v
}

func (a *archive) tool(v doc.Value, protocol problem.CheckerProtocol) *problem.Checker {
	if path := a.Named(fileOf(v), a.dir); path != "" {
		return &problem.Checker{Program: a.Tool(path), Protocol: protocol}
	}
	return nil
}

// pair makes cases of the files by their names.
func (a *archive) pair() {
	a.p.Cases = a.Pair(a.dir, a.Walk(a.dir), nil)
	for i := range a.p.Cases {
		a.p.Cases[i].Limits, a.p.Cases[i].Comparison = a.p.Limits, a.p.Comparison
	}
}
