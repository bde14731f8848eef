package icpc

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A rule is one thing that a package expects of a submission. All of a
// submission's rules hold together.
type rule struct {
	// cases is nil for all of them. Otherwise, groups names those that score concerns.
	cases, groups []string
	// permitted and required hold the format's names. An empty list says nothing.
	permitted, required []string
	message             string
	score               *[2]float64
	// accepted wants the grader to accept the submission.
	accepted bool
	// timing is the value of use_for_time_limit, or "" to go by the verdicts.
	timing string
}

func anyVerdict() []string { return []string{"AC", "WA", "TLE", "RTE"} }

// readRules takes the entries of submissions.yaml that match the submission.
func readRules(r *tree.Reader, m metadata, data testData, s scoring, p problem.Program, globs []doc.Value) []rule {
	folder, _, _ := strings.Cut(p.Name, "/")
	base, known := folderRule(folder, m.legacy, s)
	if !known {
		base, known = markedRule(p.Sources)
	}
	// The legacy format times only what is accepted.
	if m.legacy && folder != "accepted" {
		base.timing = "false"
	}
	var rules []rule
	for _, glob := range globs {
		if glob.Key() == folder {
			base, known = readRule(r, m, glob.Map(), base), true
		} else {
			rules = append(rules, readRule(r, m, glob.Map(), rule{}))
		}
		for _, v := range glob.Entries() {
			if v.IsMap() && v.Key() != "authors" {
				rules = append(rules, readScopedRule(r, m, data, s, v)...)
			}
		}
	}
	if known {
		rules = slices.Insert(rules, 0, base)
	}
	return rules
}

// folderRule returns what the name of a folder of submissions expects.
func folderRule(name string, legacy bool, s scoring) (r rule, known bool) {
	verdicts := func(permitted, required string) rule {
		return rule{permitted: strings.Fields(permitted), required: strings.Fields(required)}
	}
	switch {
	case name == "accepted":
		return verdicts("AC", ""), true
	case name == "wrong_answer":
		return verdicts("AC WA", "WA"), true
	case name == "time_limit_exceeded" && legacy:
		return verdicts("AC WA TLE", "TLE"), true
	case name == "time_limit_exceeded":
		return verdicts("AC TLE", "TLE"), true
	case name == "run_time_error" && legacy:
		return verdicts("", "RTE"), true
	case name == "run_time_error":
		return verdicts("AC RTE", "RTE"), true
	case name == "rejected":
		return verdicts("", "WA TLE RTE"), true
	case name == "brute_force":
		return verdicts("AC TLE RTE", "TLE RTE"), true
	case name == "partially_accepted":
		return rule{score: s.shortOfBest, accepted: s.byGrader}, true
	}
	return rule{}, false
}

// markedRule reads DOMjudge's mark, which lists the verdicts that a submission
// may get as a whole.
func markedRule(sources []string) (r rule, found bool) {
	for _, source := range sources {
		text := bytes.ToUpper(sourceText(source))
		for _, mark := range []string{"@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"} {
			_, rest, _ := bytes.Cut(text, []byte(mark))
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			r.required = append(r.required, markedVerdicts(string(line))...)
		}
	}
	if len(r.required) == 0 {
		return rule{}, false
	}
	r.permitted = append([]string{"AC"}, r.required...)
	if slices.Contains(r.required, "AC") {
		r.required = nil
	}
	return r, true
}

func markedVerdicts(line string) (names []string) {
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", "_", "-").Replace(line)) {
		switch word {
		case "CORRECT", "ACCEPTED":
			names = append(names, "AC")
		case "WRONG-ANSWER", "NO-OUTPUT":
			names = append(names, "WA")
		case "TIMELIMIT", "TIME-LIMIT-EXCEEDED":
			names = append(names, "TLE")
		case "RUN-ERROR", "RUN-TIME-ERROR":
			names = append(names, "RTE")
		case "OUTPUT-LIMIT":
			names = append(names, "OLE")
		case "COMPILER-ERROR":
			names = append(names, "CE")
		}
	}
	return names
}

// readRule returns the base with the keys that the settings state replaced.
func readRule(r *tree.Reader, m metadata, settings keys, base rule) rule {
	if names := readVerdicts(settings["permitted"]); len(names) > 0 {
		base.permitted = names
	}
	if names := readVerdicts(settings["required"]); len(names) > 0 {
		base.required = names
	}
	if v := settings["use_for_time_limit"]; v.Present() {
		if base.timing = v.Choice("false", "true", "lower", "upper"); base.timing == "true" {
			base.timing = ""
		}
	}
	if v := settings["message"]; v.Present() && len(m.validators) == 0 {
		format.PassOver(r, v.Place(), "message is not checked, since each judge words the default validator's own", "")
	} else {
		base.message = v.Scalar()
	}
	if v := settings["score"]; v.Present() && !m.scored {
		format.PassOver(r, v.Place(), "score is not checked, since the problem is pass-fail", "")
	} else if bounds := v.List(); len(bounds) > 0 {
		base.score = &[2]float64{readScore(bounds[0]), readScore(bounds[len(bounds)-1])}
	}
	return base
}

func readVerdicts(v doc.Value) (names []string) {
	for _, item := range v.List() {
		names = append(names, item.Choice(anyVerdict()...))
	}
	return names
}

// readScopedRule returns the rule for the cases that v's key matches, if there are any.
func readScopedRule(r *tree.Reader, m metadata, data testData, s scoring, v doc.Value) []rule {
	glob := v.Key()
	if strings.Contains(glob, "{") {
		glob = strings.ReplaceAll(glob, " ", "") // as in {easy, hard}
	}
	scoped := readRule(r, m, v.Map(), rule{cases: data.casesMatching(glob)})
	if len(scoped.cases) == 0 {
		format.PassOver(r, v.Place(), "no case matches "+diag.Quote(v.Key())+", so its rule is not checked", "")
		return nil
	}
	names := s.root.Names()
	for _, name := range names {
		if matches, _ := doublestar.Match(glob, name); matches {
			scoped.groups = append(scoped.groups, name)
		}
	}
	if scoped.score != nil && len(scoped.groups) == 0 {
		v.Fail("score is for a group, and "+diag.Quote(v.Key())+" is none", diag.Suggest(v.Key(), names))
	}
	return []rule{scoped}
}

// withTimingAsVerdicts adds what use_for_time_limit stands for in the format:
// lower forbids TLE, and upper requires it.
func withTimingAsVerdicts(rules []rule) []rule {
	all := slices.Clone(rules)
	for _, r := range rules {
		switch r.timing {
		case "lower":
			all = append(all, rule{cases: r.cases, permitted: []string{"AC", "WA", "RTE"}})
		case "upper":
			all = append(all, rule{cases: r.cases, required: []string{"TLE"}})
		}
	}
	return all
}

// expectation joins a submission's rules. It permits nothing if they contradict each other.
func expectation(rules []rule) (e problem.Expectation) {
	rules = withTimingAsVerdicts(rules)
	if names := permittedByAll(rules); len(names) > 0 {
		e.Permitted = translatePermitted(names)
	}
	for _, r := range rules {
		scoped := problem.ScopedExpectation{
			Cases:     r.cases,
			Permitted: translatePermitted(r.permitted),
			Required:  translate(r.required),
			Message:   r.message,
		}
		if r.cases == nil {
			e.Accepted, e.Score = e.Accepted || r.accepted, overlap(e.Score, r.score)
			if len(e.Required) == 0 {
				e.Required, scoped.Required = scoped.Required, nil
			}
		} else if r.score != nil {
			for _, name := range r.groups {
				e.GroupScores = append(e.GroupScores, problem.GroupScore{Group: name, Score: *r.score})
			}
		}
		if len(scoped.Required) > 0 || scoped.Message != "" || r.cases != nil && len(r.permitted) > 0 {
			e.Scoped = append(e.Scoped, scoped)
		}
	}
	return e
}

// permittedByAll returns the verdicts that every rule for all cases permits.
func permittedByAll(rules []rule) []string {
	names, restricted := anyVerdict(), false
	for _, r := range rules {
		switch {
		case r.cases != nil || len(r.permitted) == 0:
		case restricted:
			names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(r.permitted, name) })
		default:
			names, restricted = slices.Clone(r.permitted), true
		}
	}
	return names
}

// overlap takes nil for any score.
func overlap(a, b *[2]float64) *[2]float64 {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return &[2]float64{max(a[0], b[0]), min(a[1], b[1])}
}

// translate turns the format's names into verdicts. It has no MLE, which judges
// report as RTE.
func translate(names []string) (list []problem.Verdict) {
	for _, name := range names {
		if name == "RTE" {
			list = append(list, problem.RE, problem.MLE)
		} else {
			list = append(list, problem.Verdict(name))
		}
	}
	return list
}

// translatePermitted takes no names for all. It adds OLE, which judges report
// as either WA or RTE.
func translatePermitted(names []string) []problem.Verdict {
	if len(names) == 0 {
		names = anyVerdict()
	}
	list := translate(names)
	if slices.Contains(names, "WA") || slices.Contains(names, "RTE") {
		list = append(list, problem.OLE)
	}
	return list
}

// timedCases returns the cases on which a submission bounds the time limit from
// below: those where it may not get TLE, unless use_for_time_limit says
// otherwise. What that says for some cases wins over what it says for all.
func timedCases(rules []rule, data testData) (names []string) {
	forbidsTLE := func(r rule) bool { return len(r.permitted) > 0 && !slices.Contains(r.permitted, "TLE") }
	timing, inTime := "", false
	scopedTiming, scopedInTime := map[string]string{}, map[string]bool{}
	for _, r := range rules {
		if r.cases == nil {
			timing, inTime = cmp.Or(r.timing, timing), inTime || forbidsTLE(r)
		}
		for _, name := range r.cases {
			scopedTiming[name] = cmp.Or(r.timing, scopedTiming[name])
			scopedInTime[name] = scopedInTime[name] || forbidsTLE(r)
		}
	}
	for _, c := range data.cases {
		switch cmp.Or(scopedTiming[c.Name], timing) {
		case "lower":
			names = append(names, c.Name)
		case "":
			if inTime || scopedInTime[c.Name] {
				names = append(names, c.Name)
			}
		case "upper":
			if scopedInTime[c.Name] && scopedTiming[c.Name] == "" {
				names = append(names, c.Name)
			}
		}
	}
	slices.Sort(names)
	return names
}
