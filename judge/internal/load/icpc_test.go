package load

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"batchjudge/judge/internal/problem"
)

const (
	icpcAbout  = "p/problem.yaml"
	icpcRules  = "p/submissions/submissions.yaml"
	icpcModern = "problem_format_version: 2025-09\n"
	icpcGroups = "p/data/secret/g1/2.in p/data/secret/g1/2.ans p/data/secret/g2/3.in p/data/secret/g2/3.ans"
)

var icpcBase = files{"p/data/secret/1.in p/data/secret/1.ans p/submissions/accepted/a.cc my.py": ""}

// loadOnly returns the one problem that the arguments name.
func loadOnly(t *testing.T, args []string, o Options, sets ...files) *problem.Problem {
	t.Helper()
	w, err := open(t, sets...)
	if err != nil {
		t.Fatal(err)
	}
	problems, err := w.Load(args, o)
	if err != nil || len(problems) != 1 || problems[0].Err != nil {
		t.Fatal(problems, err)
	}
	return problems[0]
}

func TestICPCNamesWhatItPassesOver(t *testing.T) {
	runAll(t, icpcBase, []scenario{
		{name: "submissions", args: "p", want: "p: secret/1 | accepted/a.cc",
			files: files{"p/submissions/accepted/b.erl p/submissions/accepted/-c.c p/submissions/d.c p/submissions/README.md": ""},
			has: list("b.erl: is not judged, since it is in no known language", "-c.c: is not judged, since the format hides",
				"d.c: is not judged, since it is in no folder"),
			lacks: list("README")},
		{name: "a language that is not set up", args: "p", files: files{icpcRules: "accepted: {language: zig}", "p/submissions/wrong_answer/b.c": ""},
			has: list("a.cc: is not judged, since it is in zig")},
		{name: "data", args: "p", files: files{"p/data/1.in p/data/more/1.in p/data/valid_output/1.in p/data/sample/1.in": ""},
			has: list("dash: 1.in, more\n", "without an answer is not judged: sample/1.in")},
		{name: "file writing", args: "p", files: files{icpcAbout: "allow_file_writing: false"}, has: list("allow_file_writing is not enforced")},
		{name: "a validator", args: "p", files: files{"p/output_validators/v.cc": ""}, has: list("v.cc: is not used", "validation: custom")},
		{name: "a second interactor", args: "p",
			files: files{icpcAbout: "validation: custom interactive", "p/output_validators/v.cc p/output_validators/w.cc": ""},
			has:   list("interactor: p/output_validators/v.cc", "w.cc: is not used")},
		{name: "rules", args: "p", files: files{icpcRules: "accepted:\n  score: 5\n  message: hi\n  secret/9: {required: [AC]}"},
			has: list(":2: score is not checked", ":3: message is not checked", `:4: no case matches "secret/9"`)},
	})
}

func TestICPCKeysAreAppliedOrRefused(t *testing.T) {
	const settings = "p/data/testdata.yaml"
	runAll(t, icpcBase, []scenario{
		{name: "no data yet", args: "q", files: files{"q/problem.yaml": icpcModern + "type: multi-pass"}, has: list("multi-pass problems")},
		{name: "blanks in braces", args: "p", files: files{icpcRules: "accepted: {'secret/{0, 1}': {required: [AC]}}"}, has: list("[{[secret/1]")},
		{name: "an unknown type", args: "p", files: files{icpcAbout: "type: scorring"}, has: list(`no type "scorring"`)},
		{name: "languages", args: "p my.py", files: files{icpcAbout: "languages: [cpp]"},
			has: list("problem.yaml:1: my.py cannot be submitted: languages does not allow python3")},
		{name: "languages for a class", args: "grade p s", files: files{icpcAbout: "languages: cppgmp", "s/a/p.py s/b/p.cc": ""},
			has: list("missing a: languages does not allow python3", "solution b: cpp")},
		{name: "code", args: "p", files: files{icpcAbout: "limits: {code: 1}", "p/submissions/accepted/b.c": fmt.Sprintf("%1025s", "")},
			want: "p: secret/1 | accepted/a.cc", has: list("b.c: is not judged, since it has 1025 bytes, and the code limit is 1 KiB")},
		{name: "compilation", args: "p", files: files{icpcAbout: "limits: {compilation_time: 60, compilation_memory: 8192}"},
			has: list("compilation_memory is more than"), lacks: list("compilation_time")},
		{name: "a stated language", args: "p", files: files{icpcRules: "'*/b.txt': {language: c}", "p/submissions/accepted/b.txt": ""},
			has: list("solution accepted/b.txt: c ")},
		{name: "on_reject", args: "p", files: files{settings: "on_reject: continue"}, has: list("=all100(secret/1:0)")},
		{name: "grader flags without scores", args: "p", files: files{settings: "grader_flags: always_accept"},
			has: list("always_accept in grader_flags are not supported")},
		{name: "a grader without scores", args: "p", files: files{settings: "grading: custom"}, has: list("custom graders")},
		{name: "reject_score", args: "p", files: files{icpcAbout: "type: scoring\ngrading: {reject_score: 1}"}, has: list("reject_score")},
		{name: "accept_score in problem.yaml", args: "p", files: files{icpcAbout: "type: scoring\ngrading: {accept_score: 7, on_reject: grade}"},
			has: list("secret=sum(secret/1:7)")},
		{name: "an empty group", args: "p", files: files{icpcAbout: "type: scoring", settings: "grader_flags: min", "p/data/sample/x.txt": ""},
			has: list("scoring: =min!(secret=min!(secret/1:1))")},
		{name: "a bad range", args: "p", files: files{icpcAbout: "type: scoring", settings: "range: 100"}, has: list("range: 0 100")},
		{name: "flags for a named validator", args: "p",
			files: files{icpcAbout: "validation: custom", "p/output_validators/v.cc": "", settings: "output_validator_flags: {name: v, flags: x y}"},
			has:   list(`["x" "y"]`)},
		{name: "a choice of validator", args: "p",
			files: files{icpcAbout: "validation: custom", "p/output_validators/v.cc p/output_validators/w.cc": "", settings: "output_validator_flags: {name: v}"},
			has:   list("output_validator_flags choose among validators")},
		{name: "groups share what is left", args: "p",
			files: files{icpcAbout: icpcModern + "type: scoring", icpcGroups: "", "p/data/secret/g1/test_group.yaml": "max_score: 40",
				"p/data/secret/g2/test_group.yaml": "require_pass: sample"},
			has: list("secret=sum(secret/1:30 secret/g1=all40!(secret/g1/2:40) secret/g2=all30!(secret/g2/3:30))")},
		{name: "a score for a case", args: "p", files: files{icpcAbout: icpcModern + "type: scoring", icpcRules: "accepted: {secret/1: {score: 5}}"},
			has: list(`score is for a group, and "secret/1" is none`)},
		{name: "scores hold together", args: "p",
			files: files{icpcAbout: icpcModern + "type: scoring", icpcRules: "'*/a.cc': {score: [0, 60]}\n'accepted/*': {score: [50, 100]}"},
			has:   list("&[50 60]")},
		{name: "an upper bound must be too slow", args: "p", files: files{"p/submissions/x/b.c": "", icpcRules: "x: {use_for_time_limit: upper}"},
			has: list("b.c: c [AC WA TLE RE MLE OLE] [TLE]")},
	})
}

func TestICPCValidatorLimits(t *testing.T) {
	for limits, want := range map[string]problem.Limits{
		"{}": {Time: time.Minute},
		"{validation_time: 90, validation_memory: 4096, validation_output: 2}": {Time: 90 * time.Second, Memory: 4 * problem.GiB, Output: 2 * problem.MiB},
	} {
		p := loadOnly(t, list("p"), Options{}, icpcBase, files{icpcAbout: icpcModern + "limits: " + limits, "p/output_validator/v.cc": ""})
		if got := p.Checkers[0].Limits; got != want {
			t.Errorf("%s: got %v, want %v", limits, got, want)
		}
	}
}

func TestICPCPythonIsPyPyWhereInstalled(t *testing.T) {
	bin := t.TempDir()
	files{"pypy3": ""}.write(t, bin)
	set := files{icpcAbout: icpcModern, "p/output_validator/v.py p/submissions/accepted/b.py p/submissions/accepted/n.py": "",
		icpcRules: "accepted/n.py: {language: python3numpy}"}
	for _, c := range []struct{ path, language, want string }{
		{bin, "", "pypy pypy python pypy"},
		{bin, "python", "python python python python"},
		{filepath.Join(bin, "none"), "", "python python python python"},
	} {
		t.Setenv("PATH", c.path)
		p := loadOnly(t, list("p"), Options{Language: c.language}, icpcBase, set)
		got := fmt.Sprint(p.Checkers[0].Language.Name, " ", p.Solutions[1].Language.Name, " ",
			p.Solutions[2].Language.Name, " ", p.Infer.From[1].Language.Name)
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
