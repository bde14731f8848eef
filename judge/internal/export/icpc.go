package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"uuid"

	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/problem"
)

type icpcProblem struct {
	Version string     `yaml:"problem_format_version"`
	Type    []string   `yaml:"type,flow"`
	Name    string     `yaml:"name"`
	UUID    string     `yaml:"uuid"`
	Limits  icpcLimits `yaml:"limits"`
}

type icpcLimits struct {
	Seconds float64 `yaml:"time_limit"`
	// Resolution must divide Seconds.
	Resolution float64      `yaml:"time_resolution"`
	MemoryMiB  problem.Size `yaml:"memory"`
	OutputMiB  problem.Size `yaml:"output"`
}

type icpcGroup struct {
	MaxScore    *float64 `yaml:"max_score,omitempty"`
	Aggregation string   `yaml:"score_aggregation,omitempty"`
	Requires    []string `yaml:"require_pass,omitempty,flow"`
	OutputArgs  []string `yaml:"output_validator_args,omitempty,flow"`
	InputArgs   []string `yaml:"input_validator_args,omitempty,flow"`
}

// writeICPC writes a package in the 2025-09 format.
func writeICPC(s *source, out *pack) {
	s.refuseExtras(out)
	if s.Files != (problem.Files{}) {
		out.refuse("files in place of the standard streams")
	}
	about := icpcProblem{Version: "2025-09", Type: []string{"pass-fail"}, Name: cmp.Or(s.Title, s.ID), UUID: uuid.New().String(), Limits: s.icpcLimits(out)}
	subtasks, worthless := s.subtasks(out)
	if len(subtasks) > 0 {
		about.Type = []string{"scoring"}
	} else if !s.isPassFail() {
		out.notice("without groups the package is pass-fail: a solution that fails a case scores nothing")
	}
	if s.Interactor != nil {
		about.Type = append(about.Type, "interactive")
	}
	addYAML(out, "problem.yaml", about)
	if s.Statement != "" {
		out.addCopy("statement/problem.en.md", s.Statement)
	} else {
		out.add("statement/problem.en.md", casedata.Of(about.Name+"\n"))
		out.notice("there is no statement.md, so the statement is just the title")
	}
	s.addICPCData(subtasks, worthless, out)
	s.addICPCValidators(out)
	s.addICPCSubmissions(len(subtasks) > 0, out)
}

func (s *source) icpcLimits(out *pack) icpcLimits {
	first, output := s.cases[0].limits, problem.Size(0)
	for _, c := range s.cases {
		if c.limits != first {
			out.refuse("cases with limits of their own")
		}
		if output = max(output, cmp.Or(c.limits.Output, problem.DefaultOutput)); c.limits.Output == 0 && c.answer != nil {
			output = max(output, 2*c.answer.Size)
		}
	}
	inMiB := func(size problem.Size) problem.Size { return (size + problem.MiB - 1) / problem.MiB }
	return icpcLimits{first.Time.Seconds(), first.Time.Seconds(), inMiB(first.Memory), inMiB(output)}
}

// outputArgs are those of the package's own validator, or those that make the default one compare as here.
func (s *source) outputArgs(out *pack) (args []string) {
	first := s.cases[0]
	if slices.ContainsFunc(s.cases, func(c sourceCase) bool {
		return c.Comparison != first.Comparison || !slices.Equal(c.CheckerArgs, first.CheckerArgs)
	}) {
		out.refuse("cases that are compared by different rules")
	}
	if s.judge() != nil {
		return first.CheckerArgs
	}
	rule := first.Comparison
	switch rule.Mode {
	case problem.Tokens:
	case problem.Exact, problem.Spaces:
		args = append(args, "space_change_sensitive")
	case problem.Unordered:
		out.refuse("the comparison " + string(rule.Mode))
	default:
		out.notice("the package compares tokens, so it accepts a right answer that is laid out on other lines")
	}
	if !rule.IgnoreCase {
		args = append(args, "case_sensitive")
	}
	if rule.Absolute > 0 {
		args = append(args, "float_absolute_tolerance", strconv.FormatFloat(rule.Absolute, 'g', -1, 64))
	}
	if rule.Relative > 0 {
		args = append(args, "float_relative_tolerance", strconv.FormatFloat(rule.Relative, 'g', -1, 64))
	}
	if rule.Absolute+rule.Relative > 0 && !rule.LooseIntegers {
		out.notice("the package allows the tolerance between two integers too")
	}
	return args
}

func isSample(name string) bool { return strings.Contains(strings.ToLower(name), "sample") }

// numbered gives a name that sorts as the ith of n.
func numbered(i, n int, name string) string {
	return fmt.Sprintf("%0*d-%s", len(strconv.Itoa(n)), i+1, fileName(name, unicode.MaxASCII))
}

func (s *source) addICPCData(subtasks []subtask, worthless []int, out *pack) {
	args := s.outputArgs(out)
	addFolder := func(dir string, settings icpcGroup, cases []int) {
		if settings.OutputArgs = args; len(args) > 0 || settings.MaxScore != nil {
			addYAML(out, "data/"+dir+"/test_group.yaml", settings)
		}
		for n, i := range cases {
			c := s.cases[i]
			stem := "data/" + dir + "/" + numbered(n, len(cases), strings.TrimPrefix(c.Name, dir+"/"))
			out.add(stem+".in", c.input)
			out.add(stem+".ans", c.answer)
		}
	}
	// The format gives the samples of an interactive problem another form.
	isShown := func(i int) bool { return isSample(s.cases[i].Name) && s.Interactor == nil }
	var samples, secret []int
	for i := range s.cases {
		if isShown(i) {
			samples = append(samples, i)
		} else {
			secret = append(secret, i)
		}
	}
	if len(samples) > 0 {
		addFolder("sample", icpcGroup{}, samples)
	}
	if len(subtasks) == 0 {
		if len(secret) == 0 {
			secret = samples
		}
		addFolder("secret", icpcGroup{}, secret)
		return
	}
	if worthless = slices.DeleteFunc(worthless, isShown); len(worthless) > 0 {
		subtasks = append(subtasks, subtask{aggregate: problem.All, cases: worthless})
	}
	dirOf := func(i int) string {
		return "secret/" + numbered(i, len(subtasks), cmp.Or(strings.TrimPrefix(subtasks[i].name, "secret/"), "rest"))
	}
	total := 0.0
	for i, t := range subtasks {
		total += t.points
		g := icpcGroup{MaxScore: &t.points, Aggregation: string(t.aggregate)}
		if t.aggregate == problem.All {
			g.Aggregation = "pass-fail"
		}
		if s.Validator != nil && t.name != "" {
			g.InputArgs = []string{"--group", t.name}
		}
		for _, earlier := range t.requires {
			if g.Requires = append(g.Requires, dirOf(earlier)); subtasks[earlier].aggregate != problem.All {
				out.refuse("that " + t.name + " requires " + subtasks[earlier].name + ", which is not all or nothing")
			}
		}
		addFolder(dirOf(i), g, t.cases)
	}
	addFolder("secret", icpcGroup{MaxScore: &total, Aggregation: "sum"}, nil)
}
