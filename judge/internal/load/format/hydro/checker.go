package hydro

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// checkerTime is what Hydro's sandbox gives a program with no limit of its own.
const checkerTime = 16 * time.Second

// readChecker returns the comparison, or the checker that replaces it.
func readChecker(r *tree.Reader, files *finder, config keys) (problem.Comparison, []problem.Checker) {
	kind, name := config["checker_type"], fileOf(config["checker"])
	var protocol problem.CheckerProtocol
	switch strings.ToLower(kind.Scalar()) {
	case "", "default":
		passOver(r, config["checker"], "checker_type is default", "set checker_type: testlib to use it")
		return linesRule, nil
	case "strict":
		passOver(r, config["checker"], "checker_type is strict", "set checker_type: testlib to use it")
		return problem.Comparison{Mode: problem.ExactLines}, nil
	case "kattis":
		protocol = problem.HydroKattis
	case "testlib":
		if comparison, ok := check.Standard(name.Scalar()); ok && !strings.Contains(name.Scalar(), ".") {
			return comparison, nil
		}
		protocol = problem.HydroTestlib
	default:
		r.Refuse(kind.Place(), "checkers of type "+diag.Quote(kind.Scalar()))
		return linesRule, nil
	}
	if !name.Present() {
		kind.Fail("no checker is named", "Name one with checker:")
		return linesRule, nil
	}
	program := readProgram(r, files, config["checker"], config["judge_extra_files"])
	return linesRule, []problem.Checker{{Program: program, Protocol: protocol, Limits: problem.Limits{Time: checkerTime}}}
}

func readInteractor(r *tree.Reader, files *finder, config keys) *problem.Checker {
	for _, key := range []string{"checker", "filename"} {
		passOver(r, config[key], "the problem is interactive", "")
	}
	if !fileOf(config["interactor"]).Present() {
		config["type"].Fail("the problem is interactive, but has no interactor", "Name one with interactor:")
		return nil
	}
	program := readProgram(r, files, config["interactor"], config["judge_extra_files"])
	return &problem.Checker{Program: program, Protocol: problem.HydroTestlib}
}

// passOver points out a key, if it is there, that Hydro would not use either.
func passOver(r *tree.Reader, v doc.Value, why, fix string) {
	if v.IsMap() || v.Present() && v.Scalar() != "" {
		format.PassOver(r, v.Place(), v.Key()+" is not used, since "+why, fix)
	}
}

// fileOf returns the name in NAME or {file: NAME}.
func fileOf(v doc.Value) doc.Value {
	if v.IsMap() {
		return v.Map()["file"]
	}
	return v
}

// readProgram reads NAME or {file: NAME, lang: ID}. The extra files are there
// both when it is built and when it runs.
func readProgram(r *tree.Reader, files *finder, v, extraFiles doc.Value) problem.Program {
	path := files.named(fileOf(v))
	if path == "" {
		return problem.Program{}
	}
	var p problem.Program
	if l := statedLanguage(r, v); l != nil {
		p = problem.Program{Name: filepath.Base(path), Path: path, Sources: []string{path}, Language: l}
		p.Include = []string{filepath.Dir(path)}
	} else {
		p = r.Tool(path)
	}
	for _, item := range extraFiles.List() {
		if extra := files.named(item); extra != "" {
			p.WorkFiles = append(p.WorkFiles, extra)
			if dir := filepath.Dir(extra); !slices.Contains(p.Include, dir) {
				p.Include = append(p.Include, dir)
			}
		}
	}
	return p
}

// statedLanguage returns nil if the file's extension is to decide.
func statedLanguage(r *tree.Reader, v doc.Value) *problem.Language {
	if !v.IsMap() {
		return nil
	}
	id := v.Map()["lang"].Scalar()
	i := slices.IndexFunc(r.Languages, func(l *problem.Language) bool { return slices.Contains(languageIDs(l), id) })
	if i < 0 {
		return nil
	}
	return r.Languages[i]
}
