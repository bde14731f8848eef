// Package icpc reads ICPC problem packages, in the legacy and the 2025-09
// format. Real packages mix the two, so each key is read wherever it is found.
package icpc

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// Format is that of ICPC packages.
type Format struct{}

// Detect reports whether the folder is a package.
func (Format) Detect(dir string) bool {
	return fsys.IsDir(dir+"/data/secret") || fsys.IsDir(dir+"/data/sample") || fsys.IsDir(dir+"/submissions/accepted")
}

// fallbackTime is the time limit where none is stated and none can be inferred.
const fallbackTime = 10 * time.Second

type pack struct {
	*tree.Reader
	p     *problem.Problem
	cache *cache.Cache
	dir   string
	// about holds the keys of problem.yaml.
	about                  map[string]doc.Value
	legacy, scored, custom bool
	// validatorScores is set if a legacy validator gives each case its score.
	validatorScores bool
	// orphans lists the secret answers that have no input.
	orphans []string
	// spaces is set if white space matters in some case.
	spaces bool
	// constants holds each {{name}} and then its value.
	constants []string
	// cases maps what makes cases the same to the name of the first such.
	cases map[string]string
	// aliases holds each case's place under data/, and the name it goes by.
	aliases [][2]string
	// best is the greatest score, or zero if that is not known.
	best float64
}

// Read implements format.Format.
func (Format) Read(dir string, env format.Env) (format.Spec, diag.List) {
	r, p := env.Reader(), &problem.Problem{}
	k := &pack{Reader: r, p: p, cache: env.Cache, dir: dir, about: r.Keys(dir, "problem"), cases: map[string]string{}}
	version := k.about["problem_format_version"].Scalar()
	k.legacy = version == "" || strings.HasPrefix(version, "legacy")
	p.RawData, p.Title = true, title(k.about["name"])
	p.Hidden = append(p.Hidden, filepath.Join(dir, "data"))
	k.readConstants()
	k.readKind()
	k.readLimits()
	k.readData()
	k.readSubmissions()
	if p.Comparison = k.comparison(doc.Value{}, nil); len(p.Cases) > 0 {
		p.Comparison = p.Cases[len(p.Cases)-1].Comparison
	}
	if p.Infer != nil {
		p.Infer.Cases = p.Cases
	}
	return format.Spec{Problem: *p, Links: r.Links, Complete: k.completeSolution}, r.Diagnostics()
}

func (k *pack) completeSolution(s problem.Solution) (problem.Solution, diag.List) {
	k.Faults = nil
	s.Program = k.complete(s.Program)
	return s, k.Faults
}

func title(name doc.Value) string {
	if !name.IsMap() {
		return name.Scalar()
	}
	first := append(name.Entries(), doc.Value{})[0]
	return cmp.Or(name.Map()["en"], first).Scalar()
}

// words returns a list's items, or a string split at blanks.
func (k *pack) words(v doc.Value) []string {
	words := v.Strings()
	if !v.IsList() {
		words = strings.Fields(strings.Join(words, " "))
	}
	for i := range words {
		words[i] = k.substitute(words[i])
	}
	return words
}

func (k *pack) readKind() {
	interactive := false
	for _, v := range []doc.Value{k.about["type"], k.about["validation"]} {
		for _, word := range k.words(v) {
			switch word {
			case "scoring":
				k.scored = true
			case "custom":
				k.custom = true
			case "score":
				k.validatorScores = true
			case "interactive":
				interactive, k.custom = true, true
			case "multi-pass":
				k.Refuse(v.Place(), "multi-pass problems")
			case "submit-answer":
				k.Refuse(v.Place(), "output-only problems")
			}
		}
	}
	if static := filepath.Join(k.dir, "static_validator"); fsys.IsDir(static) {
		k.Refuse(diag.Place{File: static}, "static validators")
	}
	paths := k.validators()
	if k.custom = k.custom || !k.legacy && len(paths) > 0; !k.custom {
		return
	}
	if len(paths) == 0 {
		k.Fail(k.dir, "the package needs an output validator, but has none", "Put it in output_validator/ or output_validators/")
	}
	for _, path := range paths {
		c := problem.Checker{Program: k.assemble(k.Tool(path), "", k.Tool), Protocol: problem.ICPC}
		if interactive {
			k.p.Interactor = &c
			return
		}
		k.p.Checkers = append(k.p.Checkers, c)
	}
}

func (k *pack) validators() (paths []string) {
	one := filepath.Join(k.dir, "output_validator")
	if entries := k.list(one); len(entries) == 1 && entries[0].IsDir {
		return []string{filepath.Join(one, entries[0].Name)}
	} else if len(entries) > 0 {
		return []string{one}
	}
	for _, e := range k.list(one + "s") {
		if e.IsDir || k.Language(e.Name) != nil || tree.Foreign(e.Name) {
			paths = append(paths, filepath.Join(one+"s", e.Name))
		}
	}
	return paths
}

// list returns the entries of a folder that the format sees, in its order.
func (k *pack) list(dir string) []tree.Entry {
	entries := slices.DeleteFunc(k.List(dir), func(e tree.Entry) bool { return e.Name[0] == '-' })
	slices.SortFunc(entries, func(a, b tree.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}

func (k *pack) readLimits() {
	const fix = "the format's keys are time_limit and memory, under limits:"
	limits := k.about["limits"].Map()
	k.NoticeStrayLimits(k.about, fix)
	k.NoticeStrayLimits(limits, fix, "time_limit", "memory", "time_resolution", "time_multipliers", "time_multiplier", "time_safety_margin")
	k.p.Limits = problem.Limits{
		Time:   cmp.Or(limits["time_limit"], k.looseTimeLimit()).Duration(time.Second),
		Memory: cmp.Or(limits["memory"].Size(problem.MiB), 2*problem.GiB),
		Output: limits["output"].Size(problem.MiB),
	}
	if k.p.Limits.Time > 0 {
		return
	}
	k.p.Infer = &problem.Inference{Multiplier: 2, Resolution: cmp.Or(limits["time_resolution"].Duration(time.Second), time.Second)}
	if k.legacy {
		k.p.Infer.Multiplier = 5
	}
	stated := cmp.Or(limits["time_multipliers"].Map()["ac_to_time_limit"], limits["time_multiplier"])
	k.p.Infer.Multiplier = cmp.Or(stated.Number(0.01, 1000), k.p.Infer.Multiplier)
}

// looseTimeLimit returns the time limit from the places outside the format.
func (k *pack) looseTimeLimit() doc.Value {
	if ini := filepath.Join(k.dir, "domjudge-problem.ini"); fsys.Exists(ini) {
		for line := range strings.Lines(string(k.Read(ini))) {
			if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "timelimit" {
				return doc.Flag(ini, strings.Trim(value, "\"' \t\r\n"), &k.Faults)
			}
		}
	}
	if path := filepath.Join(k.dir, ".timelimit"); fsys.Exists(path) {
		return doc.Flag(path, string(k.Read(path)), &k.Faults)
	}
	return doc.Value{}
}

// comparison returns the default validator's rule under the arguments, which
// were read from v.
func (k *pack) comparison(v doc.Value, args []string) problem.Comparison {
	c := problem.Comparison{Mode: problem.Tokens, IgnoreCase: true}
	for i := 0; i < len(args) && !k.custom; i++ {
		switch arg := args[i]; arg {
		case "case_sensitive":
			c.IgnoreCase = false
		case "space_change_sensitive":
			c.Mode, k.spaces = problem.Spaces, true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			x, err := strconv.ParseFloat(append(slices.Clip(args), "")[i], 64)
			if err != nil || !(x >= 0) {
				v.Fail(arg+" is not followed by a number", "Write it as in: "+arg+" 1e-6")
			}
			// A tolerance of zero still makes 1.0 equal 1.
			x, c.LooseIntegers = max(x, math.SmallestNonzeroFloat64), true
			if arg != "float_relative_tolerance" {
				c.Absolute = x
			}
			if arg != "float_absolute_tolerance" {
				c.Relative = x
			}
		default:
			v.Fail("the default validator has no flag "+diag.Quote(arg), "Remove it, or give the package an output validator of its own")
		}
	}
	return c
}
