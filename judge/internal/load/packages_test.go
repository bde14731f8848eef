package load

import (
	"os"
	"strings"
	"testing"
)

func TestICPC(t *testing.T) {
	t.Setenv("PATH", "") // so that Python is not PyPy
	const about, modern = "p/problem.yaml", "problem_format_version: 2025-09\n"
	groups := "p/data/secret/g1/2.in p/data/secret/g1/2.ans p/data/secret/g2/3.in p/data/secret/g2/3.ans"
	runAll(t, files{"p/data/sample/1.in p/data/sample/1.ans p/data/invalid_input/x.in p/submissions/accepted/a.cc my.py": ""}, []scenario{
		{name: "legacy", args: "p", files: files{
			"p/data/secret/2.in p/data/secret/2.ans p/data/secret/10.in p/data/secret/10.ans p/data/secret/-x.in p/data/sample/2.interaction": "",
			"p/submissions/time_limit_exceeded/t.py p/submissions/run_time_error/r/x.c p/submissions/other/o.c p/submissions/accepted/b.bin":  "",
			"p/submissions/accepted/old.py": "#!/usr/bin/python2\n", "p/submissions/mixed/m.c": "// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n",
			about: "name: Sum\nvalidator_flags: float_relative_tolerance 1e-4\nlicense: x", "p/data/secret/testdata.yaml": "output_validator_flags: case_sensitive"},
			want: "p: sample/1 secret/10 secret/2 | accepted/a.cc mixed/m.c run_time_error/r time_limit_exceeded/t.py",
			has: list("title: Sum", "limits sample/1: {0s 2 GiB", "infer: 1 3 5 1s", "sample/1: {Mode:tokens Absolute:0 Relative:0.0001 LooseIntegers:true IgnoreCase:true",
				"secret/2: {Mode:tokens Absolute:0 Relative:0.0001 LooseIntegers:true IgnoreCase:false", "t.py: python [AC WA TLE OLE] [TLE]", "r: c [AC WA TLE RE MLE OLE] [RE MLE]",
				"m.c: c [AC AC TLE] []", "old.py: is not judged, since it is in python2", "o.c: is not judged, since nothing says", "scoring: =all100!(sample/1:0 secret/10:0 secret/2:0)", "hidden: [p/data]")},
		{name: "stated limits", args: "p", files: files{about: "limits: {time_limit: 1.5, memory: 512, output: 4}", "p/.timelimit": "9"}, has: list("{1.5s 512 MiB 4 MiB}"), lacks: list("infer")},
		{name: "ini", args: "p", files: files{"p/domjudge-problem.ini": "a=1\r\ntimelimit = '3'\r\n", "p/.timelimit": "9"}, has: list("{3s")},
		{name: "timelimit file", args: "p", files: files{"p/.timelimit": "2.5\n"}, has: list("{2.5s")},
		{name: "flag", args: "p", options: flags("time_limit", "4s"), has: list("{4s"), lacks: list("infer")},
		{name: "own source", args: "p my.py", want: "p: sample/1 | my.py", has: list("infer: 1 1", "files: { } false")},
		{name: "by name", args: "one p a my.py", want: "p: sample/1 | accepted/a.cc my.py"},
		{name: "by path", args: "p/submissions/accepted/a.cc", want: "p: sample/1 | accepted/a.cc"},
		{name: "validator is off", args: "p", files: files{"p/output_validators/v/v.cc": ""}, lacks: list("checker:")},
		{name: "validators", args: "p", files: files{about: "validation: custom\nvalidator_flags: x y", "p/output_validators/v/build p/output_validators/w.py": ""},
			has: list("checker: p/output_validators/v icpc script", "checker: p/output_validators/w.py icpc python", `["x" "y"]`)},
		{name: "no validator", args: "p", files: files{about: "validation: custom"}, has: list("needs an output validator")},
		{name: "interactive", args: "p", files: files{about: modern + "type: [interactive]", "p/output_validator/v/v.cc p/data/secret/1.in": ""},
			want: "p: sample/1 secret/1 | accepted/a.cc", has: list("interactor: p/output_validator/v icpc", "infer: 1 2 2 1s")},
		{name: "arguments", args: "p", files: files{about: modern + "constants: {e: 0.5}", "p/data/sample/test_group.yaml": "output_validator_args: [space_change_sensitive]\nargs: [x]",
			"p/data/sample/1.yaml": "output_validator_args: [float_tolerance, '{{e}}']"}, has: list("Mode:tokens Absolute:0.5 Relative:0.5", `[] ["x"]`)},
		{name: "bad flags", args: "p", files: files{about: "validator_flags: float_tolerance"}, has: list("problem.yaml:1: float_tolerance is not followed")},
		{name: "no answer", args: "p", files: files{"p/data/secret/1.in": ""}, has: list("secret/1.in: has no answer")},
		{name: "legacy scoring", args: "p", files: files{about: "type: scoring", groups + " p/submissions/partially_accepted/h.c": "",
			"p/data/secret/g2/2.in": "-> ../g1/2.in", "p/data/secret/g2/2.ans": "-> ../g1/2.ans",
			"p/data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample", "p/data/secret/g1/testdata.yaml p/data/secret/g2/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 50"},
			want: "p: sample/1 secret/g1/2 secret/g2/3 | accepted/a.cc partially_accepted/h.c",
			has:  list("=sum(sample=sum~(sample/1:1) secret=sum(secret/g1=min!(secret/g1/2:50) secret/g2=min!(secret/g1/2:50 secret/g2/3:50)))", " 99.9999]")},
		{name: "the validator scores within each range", args: "p", files: files{about: "type: scoring\nvalidation: custom score", "p/output_validators/v.py": "",
			groups + " p/data/secret/g2/4.in p/data/secret/g2/4.ans": "", "p/data/secret/g1/testdata.yaml p/data/secret/g2/testdata.yaml": "range: 0 10"},
			has: list("secret/g1=sum!(secret/g1/2:10) secret/g2=sum!(secret/g2/3:5 secret/g2/4:5)")},
		{name: "one point is not short of one", args: "p", files: files{about: "type: scoring", "p/submissions/partially_accepted/h.c": ""}, has: list(" 0.9999]")},
		{name: "lost inputs", args: "p", files: files{"p/data/secret/g/1.ans p/data/secret/g/2.ans p/data/sample/2.ans": ""},
			want: "p: sample/1 | accepted/a.cc", has: list("p lacks the input for 2 of its answers, such as data/secret/g/1.ans")},
		{name: "modern scoring", args: "p", files: files{about: modern + "type: scoring", groups: "", "p/data/secret/g1/test_group.yaml": "max_score: 40",
			"p/data/secret/g2/test_group.yaml": "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/g1"},
			has: list("secret=sum(secret/g1=all40!(secret/g1/2:40) secret/g2=sum[secret/g1](secret/g2/3:60))", "sample=all0!~")},
		{name: "submissions.yaml", args: "p", files: files{about: modern, groups + " p/submissions/x/b.py p/submissions/x/c.py": "",
			"p/submissions/submissions.yaml": "accepted: {permitted: [WA]}\nx: {permitted: [AC, TLE]}\nx/{b,z}.py:\n  permitted: [AC, WA]\n  secret/g2: {required: [AC]}"},
			has: list("a.cc: cpp [WA OLE] []", "c.py: python [AC TLE] []", "b.py: python [AC] [] [{[secret/g2/3]  [AC WA TLE RE MLE OLE] [AC] }]", "infer: 2")},
		{name: "a bound from one group", args: "p", files: files{about: modern, "p/submissions/x/b.py": "", "p/submissions/submissions.yaml": "x: {sample: {use_for_time_limit: lower}}"},
			has: list("timed x/b.py: [sample/1]", "infer: 2")},
		{name: "bounds by group and case", args: "p", files: files{about: modern, groups + " p/submissions/time_limit_exceeded/t.py p/submissions/time_limit_exceeded/u.py p/submissions/accepted/b.py p/submissions/accepted/c.py": "",
			"p/data/secret/g2/2.in": "-> ../g1/2.in", "p/data/secret/g2/2.ans": "-> ../g1/2.ans",
			"p/submissions/submissions.yaml": "'*/t.py': {secret/g2: {permitted: [AC, WA]}, sample: {permitted: [AC, TLE]}}\n" +
				"'*/u.py': {use_for_time_limit: false, sample: {permitted: [AC]}}\n" +
				"'*/b.py': {secret/g2/3: {use_for_time_limit: False}, secret: {permitted: [AC]}}\n" +
				"'*/c.py': {use_for_time_limit: false, secret/g1: {use_for_time_limit: lower}}"},
			has: list("timed accepted/a.cc: [sample/1 secret/g1/2 secret/g2/3]", "timed time_limit_exceeded/t.py: [secret/g1/2 secret/g2/3]",
				"timed accepted/b.py: [sample/1 secret/g1/2]", "timed accepted/c.py: [secret/g1/2]", "infer: 4")},
		{name: "no such bound", args: "p", files: files{about: modern, "p/submissions/submissions.yaml": "accepted: {use_for_time_limit: lowr}"},
			has: list("submissions.yaml:1:", `Did you mean "lower"?`)},
		{name: "a folder whose rule names no verdict", args: "p/x/b.py", files: files{"p/submissions/x/b.py": "", "p/submissions/submissions.yaml": "x: {authors: A}"},
			has: list("b.py: python [AC WA TLE RE MLE OLE] []")},
		{name: "multi-pass", args: "p", files: files{about: "validation: custom multi-pass"}, has: list("multi-pass problems are not supported")},
		{name: "output only", args: "p", files: files{about: modern + "type: submit-answer"}, has: list("output-only problems are not supported")},
		{name: "grader", args: "p", files: files{about: "type: scoring", "p/data/testdata.yaml": "grading: custom"}, has: list("custom graders are not supported")},
		{name: "a loop", args: "p", files: files{"p/data/sample/up": "-> .."}, has: list("in a loop")},
		{name: "in a workspace", files: files{"judge.yaml problems/q/data/secret/1.in problems/q/data/secret/1.ans problems/q/submissions/accepted/a.c solutions/q/b.c": ""},
			want: "q: secret/1 | accepted/a.c b.c"},
		{name: "a contest", args: ".", files: files{"day2/q/data/secret/1.in day2/q/data/secret/1.ans copies/p/1.in": ""}, want: "q: secret/1 |; p: sample/1 | accepted/a.cc"},
	})
}

func TestIncludedFilesAreLaidOverSolutions(t *testing.T) {
	w, _ := open(t, files{"p/data/secret/1.in p/data/secret/1.ans p/submissions/accepted/d/a.cc p/submissions/accepted/d/main.cc p/include/default/no.cc": "mine",
		"my.cc": "{{n}}", "p/include/cpp/main.cc": "{{n}} {{m.word}}", "p/problem.yaml": "constants: {n: 5, m: {value: 6, word: six}}"})
	p, err := w.LoadOne(list("p", "d", "my.cc"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, source := range append(p.Solutions[0].Sources, p.Solutions[1].Sources...) {
		data, _ := os.ReadFile(source)
		texts = append(texts, string(data))
	}
	if got := strings.Join(texts, ","); got != "mine,5 six,5 six,{{n}}" {
		t.Errorf("the sources hold %q", got)
	}
}

func TestHydroAndLuogu(t *testing.T) {
	const config = "h/config.yaml"
	runAll(t, files{"h/a1.in h/a1.out h/a2.in h/a2.out h/a3.in h/a3.ans my.cpp": ""}, []scenario{
		{name: "no configuration", files: files{"h/checker.cpp h/std.cpp": ""}, want: "h: a1 a2 a3 | my.cpp", args: "h my.cpp", has: list("checker: h/checker.cpp testlib")},
		{name: "limits", args: "h my.cpp", files: files{config: "time: 500\nmemory: 64m\nfilename: a\nchecker_type: testlib\nchecker: rcmp4"},
			has: list("limits a1: {500ms 64 MiB", "files: {a.in a.out} false", "Mode:tokens"), lacks: list("checker:")},
		{name: "subtasks", args: "h my.cpp", files: files{config: "time: 2s\nsubtasks:\n- {score: 31, cases: [{input: a1.in, output: a1.out}]}\n" +
			"- {type: sum, if: [1], cases: [{input: a1.in, output: a1.out}, {input: a2.in, output: a2.out, time: 3s}]}"},
			want: "h: a1 a2 | my.cpp", has: list("=sum(1=min(a1:31) 2=sum[1](a1:34 a2:35))", "limits a1: {2s", "limits a2: {3s")},
		{name: "subtasks by name", args: "g my.cpp", files: files{"g/x1-1.in g/x1-2.in g/x2-1.in g/x3_1.in": ""}, has: list("=sum(1=min(x1-1:33 x1-2:33) 2=min(x2-1:33) 3=min(x3_1:34))")},
		{name: "a problem's number is no subtask", args: "g my.cpp", files: files{"g/P1001_1.in g/P1001_2.in": ""}, has: list("scoring: none")},
		{name: "an export", args: "e my.cpp", files: files{"e/7/problem.yaml": "title: T\npid: P7", "e/7/testdata/input/input1.txt e/7/testdata/output/output1.txt": ""},
			want: "7: 1 | my.cpp", has: list("title: T")},
		{name: "interactive", args: "h my.cpp", files: files{config: "type: interactive\ninteractor: {file: i.cc}", "h/i.cc": ""}, has: list("interactor: h/i.cc hydro-testlib")},
		{name: "refused", args: "h my.cpp", files: files{config: "checker_type: syzoj\nmulti_pass: 2"}, has: list(`checkers of type "syzoj" are not`, "multi-pass")},
		{name: "a missing file", args: "h my.cpp", files: files{config: "cases: [{input: z.in}]"}, has: list(`config.yaml:1: there is no file "z.in"`)},
		{name: "Luogu", args: "h my.cpp", files: files{"h/config.yml": "a1.in: {timeLimit: 2000, memoryLimit: 65536, score: 10, subtaskId: 1}\na2.out: {subtaskId: 1}"},
			has: list("limits a1: {2s 64 MiB", "limits a2: {1s 256 MiB", "=sum(0=sum(a3:45) 1=sum(a1:10 a2:45))")},
		{name: "Luogu's library", args: "h my.cpp", files: files{"h/interactive_lib.cpp": ""}, has: list("interaction library are not supported")},
		{name: "Polygon", args: "h my.cpp", files: files{"h/problem.xml": ""}, has: list("Polygon packages are not supported")},
		{name: "Lemon", args: "h my.cpp", files: files{"h/day1.cdf": ""}, has: list("Lemon's .cdf")},
	})
}

func TestFoldersAndArchives(t *testing.T) {
	pkg := files{"x/data/secret/1.in x/data/secret/1.ans x/submissions/accepted/a.c __MACOSX/x/data/secret/._1.in": "",
		"x/data/secret/2.in": "-> 1.in", "x/data/secret/2.ans": "-> 1.ans"}
	refused := list("z.zip: cannot be unpacked")
	runAll(t, files{"a.cpp b.cpp": ""}, []scenario{
		{name: "a package", files: files{"z.kpp": pkg.zip()}, args: "z.kpp", want: "x: secret/1 | accepted/a.c"},
		{name: "flat, from Windows", files: files{"z.zip": files{`data\1.in data\1.ans`: ""}.zip()}, args: "z.zip a.cpp", want: "z: data/1 | a.cpp", has: list("files: { } true")},
		{name: "faults name the archive", files: files{"z.zip": files{"1.in 2.ans": ""}.zip()}, args: "z.zip a.cpp", has: list("z.zip/2.ans: is an answer")},
		{name: "a path out", files: files{"z.zip": files{"../1.in": ""}.zip()}, args: "z.zip", has: refused},
		{name: "a link out", files: files{"z.zip": files{"1.in": "-> ../../lock"}.zip()}, args: "z.zip", has: refused},
		{name: "a write through a link", files: files{"z.zip": files{"d": "-> ..", "d/1.in": ""}.zip()}, args: "z.zip", has: refused},
		{name: "too deep", files: files{"z.zip": files{strings.Repeat("d/", 40) + "1.in": ""}.zip()}, args: "z.zip", has: list("nested more than 32")},
		{name: "not a zip", files: files{"z.zip": "<html>"}, args: "z.zip", has: refused},
		{name: "parts of one problem", files: files{"d/subtask1/1.in d/samples/1.in": ""}, args: "d a.cpp", want: "d: samples/1? subtask1/1? | a.cpp"},
		{name: "sources find their problems", files: files{"d/a/1.in d/B/2.in d/c/3.in": ""}, args: "d a.cpp b.cpp", want: "a: 1? | a.cpp; B: 2? | b.cpp"},
		{name: "in a flat folder too", files: files{"d/a1.in d/b1.in d/c1.in": ""}, args: "d a.cpp b.cpp", want: "a: a1? | a.cpp; b: b1? | b.cpp"},
		{name: "or say that they cannot", files: files{"d/x/1.in d/y/1.in": ""}, args: "d a.cpp", has: list("named after none of them: x, y")},
		{name: "with settings", files: files{"d/problem.yaml": "time_limit: 2s", "d/big/1.in": ""}, args: "d a.cpp", want: "d: big/1? | a.cpp", has: list("{2s")},
		{name: "empty", files: files{"d/notes.txt": ""}, args: "d", has: list("d: holds no problem")},
	})
}

func TestClass(t *testing.T) {
	students := files{"s/s2/road.cpp s/s2/tree/tree.py s/s10/Road.cpp s/s10/tree/main.cpp s/张三/road.cpp.txt s/张三/road.in s/list.txt": ""}
	const want = "road: 1 | s2 s10 张三; tree: 1 | s2 s10 张三"
	runAll(t, files{"data/road/1.in data/road/1.ans data/tree/1.in data/tree/1.ans": ""}, []scenario{
		{name: "folders", files: students, args: "grade data s", want: want,
			has: list("s2: cpp [AC WA PE TLE MLE OLE RE CE]", "s2: python", "s10: misnamed: found Road.cpp", "s10: misnamed: found tree/main.cpp",
				"张三: misnamed: found road.cpp.txt", "张三: no file tree.cpp", "hidden: [data/road data/tree s]", "files: { } true")},
		{name: "a zip of students", files: files{"s.zip": students.zip()}, args: "grade data s.zip", want: want},
		{name: "a workspace", files: files{"judge.yaml cases/road/2.in cases/road/2.ans solutions/road/std.cpp s/a/road.c": ""}, args: "grade . s", want: "road: 2 | a"},
		{name: "two files", files: files{"s/a/road.py s/a/road.cpp": ""}, args: "grade data/road s", has: list("road.cpp is graded")},
		{name: "another's file", files: files{"s/a/road.c": "", "s/b/road.c": "-> ../a/road.c"}, args: "grade data/road s", has: list("missing b: road.c does not lead")},
		{name: "no students", args: "grade data nobody", has: list("not a folder of students")},
	})
}
