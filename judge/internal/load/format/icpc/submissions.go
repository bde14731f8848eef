package icpc

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A rule holds verdicts by the format's names. An empty list says nothing.
type rule struct{ permitted, required []string }

const anyVerdict = "AC WA TLE RTE"

// folderRule returns what the name of a folder of submissions expects.
func (k *pack) folderRule(name string) (r rule, known bool) {
	var permitted, required string
	switch name {
	case "accepted":
		permitted = "AC"
	case "wrong_answer":
		permitted, required = "AC WA", "WA"
	case "time_limit_exceeded":
		if permitted, required = "AC TLE", "TLE"; k.legacy {
			permitted = "AC WA TLE"
		}
	case "run_time_error":
		if permitted, required = "AC RTE", "RTE"; k.legacy {
			permitted = anyVerdict
		}
	case "partially_accepted":
		permitted = anyVerdict
	case "rejected":
		permitted, required = anyVerdict, "WA TLE RTE"
	case "brute_force":
		permitted, required = "AC TLE RTE", "TLE RTE"
	}
	return rule{strings.Fields(permitted), strings.Fields(required)}, permitted != ""
}

func (k *pack) readSubmissions() {
	root := filepath.Join(k.dir, "submissions")
	var globs []doc.Value
	for _, v := range k.YAML(k.FindYAML(root, "submissions")) {
		globs = append(globs, v.Entries()...)
	}
	var passed []string
	for _, folder := range k.list(root) {
		for _, e := range k.list(filepath.Join(root, folder.Name)) {
			s := problem.Solution{Program: k.Program(filepath.Join(root, folder.Name, e.Name))}
			s.Name = folder.Name + "/" + e.Name
			head := k.head(s.Program)
			if first, _, _ := bytes.Cut(head, []byte("\n")); bytes.HasPrefix(first, []byte("#!")) && bytes.Contains(first, []byte("python2")) {
				s.Language = k.Language(".py2")
			} else if s.Language == nil && !e.IsDir && !tree.Foreign(e.Name) {
				continue
			}
			if k.expect(&s, folder.Name, globs, head) && s.Language != nil {
				k.p.Solutions = append(k.p.Solutions, s)
			} else {
				passed = append(passed, s.Name)
			}
		}
	}
	if len(passed) > 0 {
		k.Notice("passed over, for their language or for having no expected verdict: %s", strings.Join(passed, ", "))
	}
	if k.p.Infer != nil && len(k.p.Infer.From) == 0 {
		k.Notice("no time limit is stated, and there is no accepted submission to infer one from; it is %s", fallbackTime)
		k.p.Infer, k.p.Limits.Time = nil, fallbackTime
		for i := range k.p.Cases {
			k.p.Cases[i].Limits.Time = fallbackTime
		}
	}
}

// head returns the text of a program's first source.
func (k *pack) head(p problem.Program) []byte {
	if len(p.Sources) == 0 {
		return nil
	}
	return doc.ReadFile(p.Sources[0], new(diag.List))
}

// expect sets what a submission should get, and reports whether anything says.
func (k *pack) expect(s *problem.Solution, folder string, globs []doc.Value, source []byte) bool {
	base, known := k.folderRule(folder)
	if !known {
		base, known = markedRule(source)
	}
	if folder == "partially_accepted" && k.best > 0 {
		// The gap must be wider than the slack with which scores are compared.
		s.Expect.Score = &[2]float64{0, k.best - 1e-4}
	}
	var rules []rule
	var scopes []doc.Value
	settings := map[string]doc.Value{}
	for _, glob := range globs {
		if !tree.Match(glob.Key(), s.Name) {
			continue
		}
		keys := glob.Map()
		maps.Copy(settings, keys)
		if r := readRule(keys); glob.Key() == folder {
			base = rule{orElse(r.permitted, base.permitted), orElse(r.required, base.required)}
		} else {
			rules = append(rules, r)
		}
		known = true
		for _, e := range glob.Entries() {
			if e.IsMap() && e.Key() != "authors" {
				k.scope(s, k.casesOf(e), readRule(e.Map()))
				scopes = append(scopes, e)
			}
		}
	}
	permitted, required := orElse(base.permitted, strings.Fields(anyVerdict)), base.required
	for _, r := range rules {
		permitted = slices.DeleteFunc(permitted, func(v string) bool { return len(r.permitted) > 0 && !slices.Contains(r.permitted, v) })
		if len(required) == 0 {
			required = r.required
		} else if len(r.required) > 0 {
			k.scope(s, k.casesOf(doc.Value{}), rule{required: r.required})
		}
	}
	if len(permitted) == 0 {
		k.Fail(s.Path, "its rules permit no verdict at all", "Correct submissions.yaml")
	}
	s.Expect.Permitted, s.Expect.Required = k.verdicts(permitted, true), k.verdicts(required, false)
	k.apply(s, settings)
	if k.p.Infer != nil && known && s.Language != nil {
		inTime := !slices.Contains(permitted, "TLE") && (!k.legacy || folder == "accepted")
		if cases := k.timedCases(inTime, readUse(settings), scopes); len(cases) > 0 {
			k.p.Infer.From = append(k.p.Infer.From, problem.TimedProgram{Program: s.Program, Cases: cases})
		}
	}
	return known
}

// timedCases returns the cases on which a submission bounds the time limit from
// below. inTime and use are what its rules say of all cases; scopes are its rules
// for some, whose use_for_time_limit wins.
func (k *pack) timedCases(inTime bool, use string, scopes []doc.Value) (names []string) {
	timed := slices.Repeat([]bool{use == "lower" || use == "" && inTime}, len(k.aliases))
	stated := make([]bool, len(k.aliases))
	for _, scope := range scopes {
		keys := scope.Map()
		own, permitted := readUse(keys), readRule(keys).permitted
		for i, alias := range k.aliases {
			switch {
			case !tree.Match(scope.Key(), alias[0]):
			case own != "":
				timed[i], stated[i] = own == "lower", true
			case !stated[i] && use != "false" && len(permitted) > 0 && !slices.Contains(permitted, "TLE"):
				timed[i] = true
			}
		}
	}
	for i, alias := range k.aliases {
		if timed[i] {
			names = append(names, alias[1])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// readUse returns use_for_time_limit, or "" if it leaves the choice to the verdicts.
func readUse(keys map[string]doc.Value) string {
	if use := keys["use_for_time_limit"].Choice("false", "true", "lower", "upper"); use != "true" {
		return use
	}
	return ""
}

// apply sets what submissions.yaml says of a submission beside its verdicts.
func (k *pack) apply(s *problem.Solution, settings map[string]doc.Value) {
	if bounds := settings["score"].List(); len(bounds) > 0 && k.scored {
		s.Expect.Score = &[2]float64{bounds[0].Number(-1e18, 1e18), bounds[len(bounds)-1].Number(-1e18, 1e18)}
	}
	s.Entry = settings["entrypoint"].Scalar()
	if code := settings["language"].Scalar(); code != "" && (s.Language == nil || code != languageCode(s.Language)) {
		s.Language = nil
		if i := slices.IndexFunc(k.Languages, func(l *problem.Language) bool { return languageCode(l) == code }); i >= 0 && len(s.Sources) > 0 {
			s.Language = k.Languages[i]
		}
	}
}

func orElse(list, fallback []string) []string {
	if len(list) > 0 {
		return list
	}
	return fallback
}

func readRule(keys map[string]doc.Value) rule {
	read := func(v doc.Value) (names []string) {
		for _, item := range v.List() {
			names = append(names, item.Choice(strings.Fields(anyVerdict)...))
		}
		return names
	}
	return rule{read(keys["permitted"]), read(keys["required"])}
}

// markedRule reads DOMjudge's mark, which lists the verdicts that a submission
// may get as a whole.
func markedRule(source []byte) (r rule, found bool) {
	_, rest, _ := bytes.Cut(source, []byte("@EXPECTED_RESULTS@:"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	names := map[string]string{"CORRECT": "AC", "ACCEPTED": "AC", "WRONG-ANSWER": "WA", "NO-OUTPUT": "WA", "TIMELIMIT": "TLE",
		"TIME-LIMIT-EXCEEDED": "TLE", "RUN-ERROR": "RTE", "RUN-TIME-ERROR": "RTE", "OUTPUT-LIMIT": "OLE", "COMPILER-ERROR": "CE"}
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", "_", "-").Replace(strings.ToUpper(string(line)))) {
		if name := names[word]; name != "" {
			r.required = append(r.required, name)
		}
	}
	if len(r.required) == 0 {
		return rule{}, false
	}
	if r.permitted = append([]string{"AC"}, r.required...); slices.Contains(r.required, "AC") {
		r.required = nil
	}
	return r, true
}

// casesOf returns the cases that the key of v matches, or all for an absent v.
func (k *pack) casesOf(v doc.Value) (names []string) {
	for _, alias := range k.aliases {
		if tree.Match(cmp.Or(v.Key(), "*"), alias[0]) {
			names = append(names, alias[1])
		}
	}
	return names
}

func (k *pack) scope(s *problem.Solution, cases []string, r rule) {
	if len(cases) > 0 && len(r.permitted)+len(r.required) > 0 {
		s.Expect.Scoped = append(s.Expect.Scoped, problem.ScopedExpectation{Cases: cases,
			Permitted: k.verdicts(orElse(r.permitted, strings.Fields(anyVerdict)), true), Required: k.verdicts(r.required, false)})
	}
}

// verdicts translates the format's names. It has no PE, MLE or OLE: judges
// report the first as WA, the second as RTE, and the third as either.
func (k *pack) verdicts(names []string, permitted bool) (list []problem.Verdict) {
	for _, name := range names {
		if name == "RTE" {
			list = append(list, problem.RE, problem.MLE)
		} else {
			list = append(list, problem.Verdict(name))
		}
		if name == "WA" && k.spaces {
			list = append(list, problem.PE)
		}
	}
	if permitted && (slices.Contains(names, "WA") || slices.Contains(names, "RTE")) {
		list = append(list, problem.OLE)
	}
	return list
}
