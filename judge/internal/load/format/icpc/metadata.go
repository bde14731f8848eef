package icpc

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// metadata is what problem.yaml and the files beside it say of the whole problem.
type metadata struct {
	dir, title string
	legacy     bool
	kind
	// limits has no Time if that is to be inferred.
	limits, validatorLimits problem.Limits
	timeMultiplier          float64
	timeResolution          time.Duration
	// validators holds the paths of those in use. With none, the default one is.
	validators     []string
	validatorFlags doc.Value
	// grading holds the legacy format's settings for scores.
	grading   keys
	constants constants
	admission admission
}

// A kind says how solutions are judged.
type kind struct {
	scored, interactive bool
	// custom is set if the package asks for a validator of its own, and
	// validatorScores if that gives each case its score in the legacy way.
	custom, validatorScores bool
}

func readMetadata(r *tree.Reader, dir string) metadata {
	about := r.Keys(dir, "problem")
	version := about["problem_format_version"].Scalar()
	limits := about["limits"].Map()
	m := metadata{
		dir:            dir,
		title:          title(about["name"]),
		legacy:         version == "" || strings.HasPrefix(version, "legacy"),
		kind:           readKind(r, about),
		validatorFlags: about["validator_flags"],
		grading:        cmp.Or(about["grading"], about["scoring"]).Map(),
		constants:      readConstants(about["constants"]),
		admission:      readAdmission(about["languages"], limits["code"]),
	}
	m.validators = findValidators(r, m)
	if static := filepath.Join(dir, "static_validator"); fsys.IsDir(static) {
		r.Refuse(diag.Place{File: static}, "static validators")
	}
	if v := about["allow_file_writing"]; v.Present() && !v.Bool() {
		format.PassOver(r, v.Place(), "allow_file_writing is not enforced: a solution may write in its working folder", "")
	}

	const fix = "the format's keys are time_limit and memory, under limits:"
	r.NoticeStrayLimits(about, fix)
	r.NoticeStrayLimits(limits, fix,
		"time_limit", "memory", "time_resolution", "time_multipliers", "time_multiplier", "time_safety_margin")
	m.limits = problem.Limits{
		Time:   cmp.Or(limits["time_limit"], looseTimeLimit(r, dir)).Duration(time.Second),
		Memory: cmp.Or(limits["memory"].Size(problem.MiB), 2*problem.GiB),
		Output: limits["output"].Size(problem.MiB),
	}
	m.validatorLimits = problem.Limits{
		Time:   cmp.Or(limits["validation_time"].Duration(time.Second), time.Minute),
		Memory: limits["validation_memory"].Size(problem.MiB),
		Output: limits["validation_output"].Size(problem.MiB),
	}
	m.timeMultiplier = readTimeMultiplier(limits, m.legacy)
	m.timeResolution = cmp.Or(limits["time_resolution"].Duration(time.Second), time.Second)
	refuseLargerCompilation(r, limits)
	return m
}

func title(name doc.Value) string {
	if !name.IsMap() {
		return name.Scalar()
	}
	first := append(name.Entries(), doc.Value{})[0]
	return cmp.Or(name.Map()["en"], first).Scalar()
}

func readKind(r *tree.Reader, about keys) (k kind) {
	for _, v := range []doc.Value{about["type"], about["validation"]} {
		for _, word := range words(v) {
			switch word {
			case "pass-fail", "default":
			case "scoring":
				k.scored = true
			case "custom":
				k.custom = true
			case "score":
				k.validatorScores = true
			case "interactive":
				k.interactive, k.custom = true, true
			case "multi-pass":
				r.Refuse(v.Place(), "multi-pass problems")
			case "submit-answer":
				r.Refuse(v.Place(), "output-only problems")
			default:
				known := strings.Fields("pass-fail scoring interactive default custom score")
				v.Fail("the format has no "+v.Key()+" "+diag.Quote(word), diag.Suggest(word, known))
			}
		}
	}
	return k
}

// looseTimeLimit returns the time limit from the places outside the format.
func looseTimeLimit(r *tree.Reader, dir string) doc.Value {
	if ini := filepath.Join(dir, "domjudge-problem.ini"); fsys.Exists(ini) {
		for line := range strings.Lines(string(r.Read(ini))) {
			if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "timelimit" {
				return doc.Flag(ini, strings.Trim(value, "\"' \t\r\n"), &r.Faults)
			}
		}
	}
	if path := filepath.Join(dir, ".timelimit"); fsys.Exists(path) {
		return doc.Flag(path, string(r.Read(path)), &r.Faults)
	}
	return doc.Value{}
}

func readTimeMultiplier(limits keys, legacy bool) float64 {
	switch v := cmp.Or(limits["time_multipliers"].Map()["ac_to_time_limit"], limits["time_multiplier"]); {
	case v.Present():
		return v.Number(0.01, 1000)
	case legacy:
		return 5
	}
	return 2
}

// refuseLargerCompilation does as the format asks of a judge that cannot give a
// compiler what the package promises it.
func refuseLargerCompilation(r *tree.Reader, limits keys) {
	refuse := func(v doc.Value, most fmt.Stringer) {
		r.Faults = append(r.Faults, diag.Diagnostic{Kind: diag.Unsupported, Place: v.Place(),
			Cause: fmt.Sprintf("%s is more than the %s that a compiler gets here", v.Key(), most),
			Fix:   "Remove it, if the programs compile within that"})
	}
	if v := limits["compilation_time"]; v.Duration(time.Second) > build.CompileTime {
		refuse(v, build.CompileTime)
	}
	if v := limits["compilation_memory"]; v.Size(problem.MiB) > build.CompileMemory {
		refuse(v, build.CompileMemory)
	}
}

// constants fills in the {{name}} and {{name.variant}} of a package.
type constants struct {
	// pairs holds each of those and then its value.
	pairs []string
}

func readConstants(all doc.Value) (c constants) {
	for _, v := range all.Entries() {
		value := v
		if v.IsMap() {
			value = v.Map()["value"]
			for _, variant := range v.Entries() {
				c.pairs = append(c.pairs, "{{"+v.Key()+"."+variant.Key()+"}}", variant.Scalar())
			}
		}
		c.pairs = append(c.pairs, "{{"+v.Key()+"}}", value.Scalar(), "{{"+v.Key()+".value}}", value.Scalar())
	}
	return c
}

func (c constants) fill(text []byte) []byte {
	if len(c.pairs) == 0 {
		return text
	}
	return []byte(strings.NewReplacer(c.pairs...).Replace(string(text)))
}

// readKeys reads a YAML file, if it exists. The constants are filled in first,
// since to YAML a bare {{name}} is a mapping.
func (c constants) readKeys(r *tree.Reader, dir, stem string) keys {
	path := r.FindYAML(dir, stem)
	if path == "" {
		return keys{}
	}
	return format.KeysOf(doc.Parse(path, c.fill(r.Read(path)), &r.Faults))
}

// words returns a list's items, or a string split at blanks.
func words(v doc.Value) []string {
	if v.IsList() {
		return v.Strings()
	}
	return strings.Fields(strings.Join(v.Strings(), " "))
}

// list returns the entries of a folder in the format's order, and apart from
// them the names that the format hides.
func list(r *tree.Reader, dir string) (entries []tree.Entry, hidden []string) {
	for _, e := range r.List(dir) {
		if e.Name[0] == '-' {
			hidden = append(hidden, e.Name)
		} else {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b tree.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, hidden
}
