// Package hydro reads the problem archives of Hydro and Luogu. Both keep a
// config.yml among the cases, and only its keys tell them apart.
package hydro

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// Format is that of Hydro and Luogu.
type Format struct{}

// keys holds a YAML mapping.
type keys = map[string]doc.Value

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
	config := r.Keys(dir, "config")
	listsFiles := slices.ContainsFunc(config["cases"].List(), func(c doc.Value) bool {
		name := c.Map()["input"].Scalar()
		_, role := tree.Classify(name)
		return role == tree.Input || tree.IsName(name) && fsys.Exists(filepath.Join(dir, name))
	})
	if config["subtasks"].Present() || listsFiles {
		return true
	}
	entries := r.List(dir)
	return slices.ContainsFunc(entries, func(e tree.Entry) bool {
		_, role := tree.Classify(e.Name)
		return role == tree.Input || strings.EqualFold(e.Name, "input")
	}) || len(findPairs(caseFiles(r, dir))) > 0
}

// Read implements format.Format.
func (Format) Read(dir string, env format.Env) (format.Spec, diag.List) {
	r := env.Reader()
	var title string
	if data := filepath.Join(dir, "testdata"); fsys.IsDir(data) {
		title, dir = r.Keys(dir, "problem")["title"].Scalar(), data
	}
	var spec format.Spec
	if config := readConfig(r, dir); isLuogu(config) {
		spec.Problem = readLuogu(r, dir, config, env.Limits)
	} else {
		spec.Problem = readHydro(r, dir, config, env.Limits)
		spec.Complete = readLanguageRules(config).complete
	}
	spec.Problem.Title, spec.Problem.Hidden = title, append(spec.Problem.Hidden, dir)
	spec.Links = r.Links
	return spec, r.Diagnostics()
}

// readConfig prefers config.yaml, as Hydro does. An archive that came from Luogu
// often has both spellings.
func readConfig(r *tree.Reader, dir string) keys {
	long, short := filepath.Join(dir, "config.yaml"), filepath.Join(dir, "config.yml")
	if fsys.Exists(long) && fsys.Exists(short) {
		r.PassOver(short, "is not read, since there is a config.yaml", "")
		return format.KeysOf(r.YAML(long))
	}
	config := r.Keys(dir, "config")
	if ini := filepath.Join(dir, "config.ini"); len(config) == 0 && fsys.Exists(ini) {
		r.Faults = append(r.Faults, diag.Diagnostic{Kind: diag.Unsupported, File: ini,
			Cause: "Hydro's config.ini is not supported", Fix: "Describe the problem in a config.yaml"})
	}
	return config
}

// linesRule is how both hosts compare by default.
var linesRule = problem.Comparison{Mode: problem.Lines, NoPE: true}

func readHydro(r *tree.Reader, dir string, config keys, defaults problem.Limits) problem.Problem {
	r.NoticeStrayLimits(config, "Hydro's keys are time and memory",
		"time", "memory", "time_limit_rate", "memory_limit_rate")
	refuseUnsupported(r, config)
	p := problem.Problem{Limits: readLimits(config, defaults), Comparison: linesRule}
	files := newFinder(r, dir)
	switch v := config["type"]; strings.ToLower(v.Scalar()) {
	case "", "default":
		p.Files = readFilename(config["filename"])
		p.Comparison, p.Checkers = readChecker(r, files, config)
	case "interactive":
		p.Interactor = readInteractor(r, files, config)
	case "submit_answer":
		r.Refuse(v.Place(), "output-only problems")
	default:
		r.Refuse(v.Place(), "problems of type "+diag.Quote(v.Scalar()))
	}
	if subtasks := listedSubtasks(r, files, config, p.Limits); len(subtasks) > 0 {
		p.Cases, p.Scoring = casesAndGroups(r, subtasks)
		p.Hidden = filesOutside(dir, p.Cases)
		noticeUnusedFiles(r, dir, p.Cases, "the configuration does not list them")
	} else if subtasks := foundSubtasks(r, dir, p.Limits); len(subtasks) > 0 {
		p.Cases, p.Scoring = casesAndGroups(r, subtasks)
		noticeUnusedFiles(r, dir, p.Cases, "to Hydro a case is a numbered input and one answer")
	} else {
		p.Cases = pairPlainly(r, dir, p.Limits)
		p.Scoring = format.SubtasksByName(p.Cases)
	}
	for i := range p.Cases {
		p.Cases[i].Comparison = p.Comparison
	}
	return p
}

func refuseUnsupported(r *tree.Reader, config keys) {
	if v := config["multi_pass"]; v.Number(0, 1000) > 1 {
		r.Refuse(v.Place(), "multi-pass problems")
	}
	if v := config["user_extra_files"]; len(v.List()) > 0 {
		r.Refuse(v.Place(), "problems with user_extra_files")
	}
}

// readLimits returns the limits that the keys state, and otherwise the outer ones.
// To Hydro a zero states nothing, and memory comes in whole MiB.
func readLimits(k keys, outer problem.Limits) problem.Limits {
	if v := k["time"]; v.Scalar() != "0" {
		outer.Time = cmp.Or(v.Duration(time.Millisecond), outer.Time)
	}
	if v := k["memory"]; v.Scalar() != "0" {
		whole := (v.Size(problem.MiB) + problem.MiB - 1) / problem.MiB * problem.MiB
		outer.Memory = cmp.Or(whole, outer.Memory)
	}
	return outer
}

func readFilename(v doc.Value) problem.Files {
	name := v.Scalar()
	if name == "" {
		return problem.Files{}
	}
	if !tree.IsName(name) {
		v.Fail("the filename has a folder in it", "Give the name alone")
	}
	return problem.Files{Input: name + ".in", Output: name + ".out"}
}

// pairPlainly makes cases of the files as in a folder without a configuration.
func pairPlainly(r *tree.Reader, dir string, limits problem.Limits) []problem.Case {
	cases := r.Pair(dir, r.Walk(dir), nil)
	for i := range cases {
		cases[i].Limits, cases[i].Comparison = limits, linesRule
	}
	return cases
}
