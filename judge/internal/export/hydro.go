package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
)

type hydroConfig struct {
	Type        string         `yaml:"type"`
	Time        string         `yaml:"time"`
	Memory      string         `yaml:"memory"`
	Filename    string         `yaml:"filename,omitempty"`
	CheckerType string         `yaml:"checker_type,omitempty"`
	Checker     string         `yaml:"checker,omitempty"`
	Interactor  string         `yaml:"interactor,omitempty"`
	ExtraFiles  []string       `yaml:"judge_extra_files,omitempty"`
	Subtasks    []hydroSubtask `yaml:"subtasks"`
}

type hydroSubtask struct {
	ID       int         `yaml:"id"`
	Score    int         `yaml:"score"`
	Type     string      `yaml:"type"`
	Requires []int       `yaml:"if,omitempty,flow"`
	Cases    []hydroCase `yaml:"cases"`
}

type hydroCase struct {
	Input  string `yaml:"input"`
	Output string `yaml:"output"`
	Time   string `yaml:"time,omitempty"`
	Memory string `yaml:"memory,omitempty"`
}

// writeHydro writes what Hydro takes as a problem's test data, which has no place for solutions.
func writeHydro(s *source, out *pack) {
	s.refuseExtras(out)
	config := hydroConfig{Type: "default"}
	config.Time, config.Memory = hydroLimits(s.cases[0].limits)
	if s.Files != (problem.Files{}) {
		if config.Filename = strings.TrimSuffix(s.Files.Input, ".in"); s.Files != (problem.Files{Input: config.Filename + ".in", Output: config.Filename + ".out"}) {
			out.refuse("files that are not NAME.in and NAME.out")
		}
	}
	cases := make([]hydroCase, len(s.cases))
	for i, c := range s.cases {
		cases[i] = hydroCase{Input: out.unique(fmt.Sprint(i+1), ".in"), Output: out.unique(fmt.Sprint(i+1), ".ans")}
		if time, memory := hydroLimits(c.limits); time != config.Time || memory != config.Memory {
			cases[i].Time, cases[i].Memory = time, memory
		}
		out.add(cases[i].Input, c.input)
		out.add(cases[i].Output, c.answer)
	}
	if judge := s.judge(); judge != nil {
		config.setProgram(s, *judge, out)
	} else {
		config.setComparison(s, out)
	}
	config.Subtasks = hydroSubtasks(s, cases, out)
	addYAML(out, "config.yaml", config)
}

func hydroLimits(l problem.Limits) (time, memory string) {
	return fmt.Sprintf("%dms", max(1, l.Time.Milliseconds())), fmt.Sprintf("%dm", (l.Memory+problem.MiB-1)/problem.MiB)
}

func (config *hydroConfig) setComparison(s *source, out *pack) {
	rule := s.cases[0].Comparison
	if slices.ContainsFunc(s.cases, func(c sourceCase) bool { return c.Comparison != rule }) {
		out.refuse("cases that are compared by different rules")
	}
	config.CheckerType = "testlib"
	switch tolerance := rule.Absolute; {
	case rule.IgnoreCase:
		out.refuse("ignore_case")
	case tolerance != 0 || rule.Relative != 0:
		config.Checker = map[float64]string{1e-4: "rcmp4", 1e-6: "rcmp6", 1e-9: "rcmp9"}[tolerance]
		if config.Checker == "" || rule.Relative != tolerance {
			out.refuse("a tolerance other than 1e-4, 1e-6 or 1e-9")
		}
		out.notice("the checker is %s, which wants nothing but numbers, and allows the tolerance between integers too", config.Checker)
	case rule.Mode == problem.Lines:
		config.CheckerType = "default"
	case rule.Mode == problem.ExactLines:
		config.CheckerType = "strict"
	default:
		standard := map[problem.Mode]string{problem.Tokens: "wcmp", problem.LineTokens: "lcmp", problem.WholeLines: "fcmp", problem.Unordered: "uncmp"}
		if config.Checker = standard[rule.Mode]; config.Checker == "" {
			out.refuse("the comparison " + string(rule.Mode))
		}
	}
}

// setProgram takes only one that is built on testlib, since Hydro goes by testlib's
// messages and not by the exit code.
func (config *hydroConfig) setProgram(s *source, judge problem.Checker, out *pack) {
	alone, lacking := s.standalone(judge.Program)
	isTestlib := judge.Protocol == problem.Testlib || judge.Protocol == problem.HydroTestlib
	switch {
	case lacking != "" || len(alone.sources()) != 1 || slices.ContainsFunc(alone.names(), func(name string) bool { return strings.Contains(name, "/") }):
		out.refuse(judge.Name + ", which is not one source file with its headers")
		return
	case !isTestlib:
		out.refuse(judge.Name + ", which does not speak testlib's protocol")
		return
	case alone.files["testlib.h"] == "" && judge.Protocol != problem.HydroTestlib && !judge.Assumed:
		out.notice("Hydro reads the verdict of %s from its stderr, which must start as testlib's does: ok, wrong answer", judge.Name)
	}
	alone.addTo(out, "")
	main := alone.sources()[0]
	config.ExtraFiles = slices.DeleteFunc(alone.names(), func(name string) bool { return name == main })
	if s.Interactor != nil {
		config.Type, config.Interactor = "interactive", main
	} else {
		config.CheckerType, config.Checker = "testlib", main
	}
}

func hydroSubtasks(s *source, cases []hydroCase, out *pack) (list []hydroSubtask) {
	subtasks, worthless := s.subtasks(out)
	if len(subtasks) == 0 {
		whole := subtask{aggregate: problem.Sum, points: 100}
		if s.isPassFail() {
			whole.aggregate = problem.All
		}
		for i := range cases {
			whole.cases = append(whole.cases, i)
		}
		subtasks, worthless = []subtask{whole}, nil
	}
	if len(worthless) > 0 {
		subtasks = append(subtasks, subtask{aggregate: problem.All, cases: worthless})
	}
	total := 0.0
	for i, t := range subtasks {
		one := hydroSubtask{ID: i + 1, Score: int(math.Round(t.points)), Type: "min"}
		if total += t.points; math.Abs(t.points-float64(one.Score)) > 1e-6 {
			out.refuse("the points of " + t.name + ", which are not whole")
		}
		if t.aggregate == problem.Sum {
			if one.Type = "sum"; one.Score%len(t.cases) != 0 {
				out.notice("Hydro shares the %d points of %s in whole numbers, so some cases are worth one more", one.Score, cmp.Or(t.name, "the problem"))
			}
		} else if t.aggregate == problem.All && s.judge() != nil {
			out.notice("in Hydro, a partial score from %s gives that share of a subtask, and not nothing", s.judge().Name)
		}
		for _, earlier := range t.requires {
			one.Requires = append(one.Requires, earlier+1)
		}
		for _, c := range t.cases {
			one.Cases = append(one.Cases, cases[c])
		}
		list = append(list, one)
	}
	// Hydro gives what is left of 100 to the subtasks that have no points.
	if total < 100 && slices.ContainsFunc(list, func(t hydroSubtask) bool { return t.Score == 0 }) {
		out.refuse("cases that are worth nothing, unless the groups add up to 100")
	}
	return list
}
