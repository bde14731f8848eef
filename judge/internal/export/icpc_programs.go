package export

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// These scripts give the format's exit codes for testlib's. Each has a %s for the
// program. A partial score is a fault, since the package could not count it.
const (
	checkerScript = `output=$3/team_output
cat >"$output"
%s "$1" "$output" "$2" 2>"$3/judgemessage.txt"
code=$?
rm -f "$output"
` + verdictScript
	interactorScript = `%s "$1" /dev/null "$2" 2>"$3/judgemessage.txt"
code=$?
` + verdictScript
	verdictScript = `if grep -q '^partially correct' "$3/judgemessage.txt"; then exit 1; fi
case $code in
0) exit 42 ;;
1 | 2 | 4 | 8) exit 43 ;;
esac
exit 1
`
	validatorScript = `%s "$@" && exit 42
exit 43
`
)

func (s *source) addICPCValidators(out *pack) {
	if judge := s.judge(); judge != nil {
		alone, lacking := s.standalone(judge.Program)
		script := checkerScript
		if s.Interactor != nil {
			script = interactorScript
		}
		switch {
		case lacking != "":
			out.refuse(judge.Name + ", which needs " + lacking + " from outside its folder")
		case judge.Protocol == problem.ICPC:
			alone.addTo(out, "output_validator")
		case judge.Protocol != problem.Testlib || !alone.addWrapped(out, "output_validator", script):
			out.refuse(judge.Name + ", which is not a testlib program in C, C++ or Python")
		default:
			out.notice("a script calls %s for the package, and takes any partial score for a fault", judge.Name)
		}
	}
	if s.Validator != nil {
		alone, lacking := s.standalone(*s.Validator)
		if lacking == "" && alone.addWrapped(out, "input_validators/validator", validatorScript) {
			return
		}
	}
	out.notice("the package has no input validator, which the format asks for: that takes a validator that stands alone in C, C++ or Python")
}

// addWrapped adds a program with the scripts that build and call it, if its language is one that any judge has.
func (a standalone) addWrapped(out *pack, dir, script string) bool {
	sources := a.sources()
	for i := range sources {
		sources[i] = "./" + sources[i]
	}
	const here = `"$(dirname "$0")"/`
	build, call := "", here+"program"
	switch language := a.Language.Name; {
	case a.files["build"] != "" || a.files["run"] != "":
		return false
	case language == "cpp":
		build = "c++ -O2 -std=gnu++20 -I. -o program " + shellquote.Join(sources...) + "\n"
	case language == "c":
		build = "cc -O2 -I. -o program " + shellquote.Join(sources...) + " -lm\n"
	case (language == "python" || language == "pypy") && len(sources) == 1:
		call = "python3 " + here + shellquote.Join(sources[0])
	default:
		return false
	}
	if a.addTo(out, dir); build != "" {
		out.addScript(dir+"/build", "cd "+here+" || exit\n"+build)
	}
	out.addScript(dir+"/run", fmt.Sprintf(script, call))
	return true
}

// An icpcRule is an entry of submissions.yaml.
type icpcRule struct {
	Permitted []string  `yaml:"permitted,omitempty,flow"`
	Required  []string  `yaml:"required,omitempty,flow"`
	Score     []float64 `yaml:"score,omitempty,flow"`
	Entry     string    `yaml:"entrypoint,omitempty"`
}

func (s *source) addICPCSubmissions(scored bool, out *pack) {
	rules := map[string]icpcRule{}
	var left []string
	for _, solution := range s.Solutions {
		alone, lacking := s.standalone(solution.Program)
		if lacking != "" {
			left = append(left, solution.Name)
			continue
		}
		folder, rule := icpcExpectation(solution.Expect, scored)
		name := folder + "/" + fileName(fsys.Stem(solution.Name), unicode.MaxASCII)
		if main := alone.sources()[0]; len(alone.files) == 1 && solution.Language.Name != "java" {
			name = out.unique(name, filepath.Ext(main))
			out.addCopy("submissions/"+name, alone.files[main])
		} else {
			name = out.unique(name, "")
			if alone.addTo(out, "submissions/"+name); len(alone.Sources) == 1 && filepath.Ext(main) == ".py" {
				rule.Entry = main
			}
			rule.Entry = cmp.Or(solution.Entry, rule.Entry)
		}
		if out.solutions++; len(rule.Permitted) > 0 || rule.Entry != "" {
			rules[name] = rule
		}
		if len(solution.Expect.Scoped)+len(solution.Expect.GroupScores) > 0 {
			out.notice("what %s should get in each group is not exported", solution.Name)
		}
	}
	if len(left) > 0 {
		out.notice("these solutions are left out, since they need files from outside their folders and include paths: %s", strings.Join(left, ", "))
	}
	if len(rules) > 0 {
		addYAML(out, "submissions/submissions.yaml", rules)
	}
}

// icpcExpectation returns the folder that says it all or, with a rule, one that says nothing.
func icpcExpectation(e problem.Expectation, scored bool) (folder string, _ icpcRule) {
	rule := icpcRule{Permitted: icpcVerdicts(e.Permitted), Required: icpcVerdicts(e.Required)}
	if scored && e.Score != nil {
		rule.Score = e.Score[:]
	}
	// Under the package's comparison, what was PE is accepted.
	if slices.Contains(e.Required, problem.PE) {
		rule.Required = nil
	}
	folders := map[string]string{"/": "accepted", "AC/": "accepted", "AC WA/WA": "wrong_answer", "AC TLE/TLE": "time_limit_exceeded", "AC RTE/RTE": "run_time_error"}
	if folder := folders[strings.Join(rule.Permitted, " ")+"/"+strings.Join(rule.Required, " ")]; folder != "" && rule.Score == nil {
		return folder, icpcRule{}
	}
	return "other", rule
}

func icpcVerdicts(list []problem.Verdict) (names []string) {
	for _, v := range list {
		switch v {
		case problem.AC, problem.TLE:
			names = append(names, string(v))
		case problem.WA, problem.PE, problem.OLE:
			names = append(names, "WA")
		default:
			names = append(names, "RTE")
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
