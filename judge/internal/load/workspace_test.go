package load

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

func TestTargets(t *testing.T) {
	runAll(t, files{
		"judge.yaml cases/p2/1.in cases/p2/1.ans cases/p10/2.in cases/p10/10.in cases/p10/10.out my.cpp other/my.cpp": "",
		"solutions/p2/bfs/main.go solutions/p2/bfs/main_test.go solutions/p2/bfs.cpp solutions/p2/dfs.py":             "",
		"solutions/p10/a.c solutions/p10/a.py solutions/p10/notes.md solutions/p10/a.c~ solutions/lib/x.h":            "",
	}, []scenario{
		{name: "whole workspace", want: "p2: 1 | bfs bfs.cpp dfs.py; p10: 2? 10 | a.c a.py",
			has: list("sources bfs: [solutions/p2/bfs/main.go] [solutions/lib]", "hidden: [cases problems]", "add to: cases/p2/added.yaml")},
		{name: "exact name wins", args: "p2/bfs", want: "p2: 1 | bfs"},
		{name: "unique stem", args: "p2/dfs", want: "p2: 1 | dfs.py"},
		{name: "ambiguous stem", args: "p10/a", has: list(`"a" could be any of a.c, a.py`)},
		{name: "unknown solution", args: "p2/dsf.py", has: list(`p2 has no solution "dsf.py"`, `Did you mean "dfs.py"?`)},
		{name: "unknown problem", args: "p100", has: list(`no problem, file or folder "p100"`, `Did you mean "p10"?`)},
		{name: "lib is no problem", args: "lib", has: list("no problem")},
		{name: "merged", args: "p2/dfs p10/a.c p2/bfs p2/dfs.py", want: "p2: 1 | dfs.py bfs; p10: 2? 10 | a.c"},
		{name: "by path", args: "solutions/p2/bfs/main.go problems/../cases/p10/", want: "p2: 1 | bfs; p10: 2? 10 | a.c a.py"},
		{name: "own problem after a solution", args: "p2/dfs solutions/p10/a.c", want: "p2: 1 | dfs.py; p10: 2? 10 | a.c"},
		{name: "sources follow a problem", args: "p2 my.cpp other/my.cpp", want: "p2: 1 | my.cpp other/my.cpp"},
		{name: "in the order named", args: "one p2 dfs bfs my.cpp dfs", want: "p2: 1 | dfs.py bfs my.cpp dfs.py#2"},
		{name: "one of several", args: "one .", has: list("takes one problem")},
		{name: "only", options: Options{Only: list("1*")}, want: "p2: 1 | bfs bfs.cpp dfs.py; p10: 10 | a.c a.py", has: list("partial: true")},
		{name: "problems without the case go", options: Options{Only: list("2")}, want: "p10: 2? | a.c a.py"},
		{name: "no such case", options: Options{Only: list("2", "zz")}, has: list(`--case: no case matches "zz"`)},
		{name: "all skipped", options: Options{Skip: list("*")}, has: list("no case is left")},
		{name: "a name is no glob", files: files{"cases/p2/[x].in cases/p2/x.in cases/p2/d/[x].in": ""}, args: "p2/dfs",
			options: Options{Only: list("[x]")}, want: "p2: [x]? | dfs.py"},
		{name: "a folder of cases", files: files{"cases/p2/d/x.in cases/p2/d/e/y.in": ""}, args: "p2/dfs",
			options: Options{Only: list("d")}, want: "p2: d/e/y? d/x? | dfs.py"},
		{name: "input", files: files{"x.txt problems/p2/c.cpp": "", "problems/p2/problem.yaml": "checker: c.cpp"}, args: "p2/dfs",
			options: Options{Input: "x.txt"}, want: "p2: x.txt? | dfs.py", lacks: list("checker:")},
		{name: "other cases", files: files{"more/7.in more/7.ans": ""}, args: "p2/dfs", options: Options{Cases: "more"}, want: "p2: 7 | dfs.py"},
		{name: "language and flags", args: "p2", options: Options{Language: "pypy", Flags: list("-g")},
			has: list("solution dfs.py: pypy", "solution bfs.cpp: cpp", "[-g]")},
		{name: "unknown language", options: Options{Language: "pyppy"}, has: list(`Did you mean "pypy"?`)},
		{name: "a broken problem stops no other", files: files{"problems/p2/problem.yaml": "x: 1"}, want: "p2: broken; p10: 2? 10 | a.c a.py"},
		{name: "others are not read", files: files{"problems/p2/problem.yaml": "x: 1"}, args: "p10/a.c", want: "p10: 2? 10 | a.c"},
		{name: "no cases", files: files{"solutions/q/a.c": ""}, args: "q", has: list("cases/q: there are no cases for q")},
		{name: "no cases wanted", files: files{"solutions/q/a.c": ""}, args: "q", options: Options{NoCases: true}, want: "q: | a.c"},
		{name: "no solutions", files: files{"cases/q/1.in": ""}, args: "q", has: list("no solution to judge on q")},
		{name: "a language that is not set up", files: files{"solutions/p2/a.kt": ""}, args: "p2", has: list("solutions/p2/a.kt: is passed over")},
		{name: "another workspace", files: files{"w/judge.yaml": "defaults: {time_limit: 3s}", "w/cases/p2/5.in w/solutions/p2/z.c": ""},
			args: "w", want: "p2: 5? | z.c", has: list("limits 5: {3s")},
	})
}

func TestSettings(t *testing.T) {
	const settings = "problems/p/problem.yaml"
	layers := files{
		"CONFIG/judge.yaml": "defaults: {time_limit: 9s, memory_limit: 9MB, output_limit: 9MB}",
		"judge.yaml":        "defaults: {time_limit: 8s, memory_limit: 8 mb}",
		settings:            "time_limit: 7S",
		"cases/p/a.yml":     "time_limit: 6000 ms\ncases:\n- input: 1\n- {input: 1, time_limit: 0.5s}",
	}
	runAll(t, files{"cases/p/1.in cases/p/1.ans solutions/p/a.cpp solutions/p/b.py problems/p/tool.cpp": ""}, []scenario{
		{name: "built in, with no judge.yaml", has: list("limits 1: {1s 256 MiB 0 B}", "Mode:lines", "scoring: none")},
		{name: "the nearest wins", files: layers, has: list("limits 1: {7s 8 MiB 9 MiB}", "limits a-1: {6s", "limits a-2: {500ms")},
		{name: "flags win over all", files: layers, options: flags("time_limit", "2s"), has: list("limits 1: {2s", "limits a-2: {2s 8 MiB")},
		{name: "every key", files: files{settings: "title: 1984\ncheck: Tokens\ntolerance: 1e-6\nignore_case: yes\nchecker: tool.cpp\nprotocol: icpc\n" +
			"files: {input: r.in, output: r.out}\ngenerator: tool.cpp\nsizes: [4, 1e3]\nvalidator: tool.cpp\nreference: b\nexpect: {a: TLE, b.py: [AC, wa]}"},
			has: list("title: 1984", "Mode:tokens Absolute:1e-06 Relative:1e-06 LooseIntegers:false IgnoreCase:true", "checker: problems/p/tool.cpp icpc cpp [problems/p]",
				"files: {r.in r.out}", "sizes: [4 1000]", "reference: solutions/p/b.py", "a.cpp: cpp [AC TLE] [TLE]", "b.py: python [AC WA] []")},
		{name: "as flags", options: flags("files", "road", "sizes", "1,2", "checker", "problems/p/tool.cpp", "ignore_case", "true"),
			has: list("files: {road.in road.out}", "sizes: [1 2]", "tool.cpp testlib", "IgnoreCase:true")},
		{name: "a standard checker", files: files{settings: "checker: tool.cpp"}, options: flags("checker", "yesno"), has: list("IgnoreCase:true"), lacks: list("checker:")},
		{name: "a bad flag", options: flags("time_limit", "2", "memory_limit", "2 parsecs"), has: list(`--time-limit: the time "2" has no unit`, `--memory-limit: "2 parsecs" is not a size`)},
		{name: "all faults at once", files: files{settings: "timelimit: 1s\nmemory_limit: 256\ncheck: token\nsizes: [2, 1]\nexpect:\n  c: TLE\n  a: slow\nchecker: x.cpp\ncheck: exact\nfiles: ../x"},
			has: list("problems/p/problem.yaml:1: unknown key \"timelimit\"\nDid you mean \"time_limit\"?", ":2: the size \"256\" has no unit", `Did you mean "tokens"?`,
				`:4: the size "1"`, `:6: p has no solution "c"`, `:7: "slow" is not allowed`, `:8: there is no file "problems/p/x.cpp"`, `:9: "check" is already set on line 3`, ":10: ")},
		{name: "exact with a tolerance", options: flags("check", "exact", "tolerance", "0.1"), has: list("allows neither")},
		{name: "both spellings", files: files{settings + " problems/p/problem.yml": ""}, has: list("there is also a problem.yaml")},
		{name: "groups", files: files{"cases/p/big/1.in cases/p/big/2.in cases/p/x.in": "", settings: "groups:\n- {name: one, cases: 1, points: 10}\n" +
			"- {name: big, cases: [big], points: 60, scoring: sum, requires: one}\n- {name: m, cases: [1, big/2], points: 30, scoring: min}"},
			has: list("scoring: =sum(one=all10(1:10) big=sum[one](big/1:30 big/2:30) m=min(1:30 big/2:30) x:0)")},
		{name: "bad groups", files: files{settings: "groups:\n- {name: a, cases: 1, points: 1, requires: b}\n- {name: b}"}, has: list(`:2: no earlier group is called "b"`, ":3: a group needs")},
		{name: "an empty group", files: files{settings: "groups:\n- {name: a, cases: z*, points: 1}"}, has: list(`:2: no case matches "z*"`)},
	})
}

func utf16le(s string) string {
	b := []byte{0xff, 0xfe}
	for _, u := range utf16.Encode([]rune(s)) {
		b = append(b, byte(u), byte(u>>8))
	}
	return string(b)
}

func TestCaseFiles(t *testing.T) {
	const clean = "cases:\n  - name: 样例\n    input: |\n      1  2\n       3\n    output: 012\n"
	want := list(`case 样例: "1  2\n 3\n" "012\n"`)
	yaml := func(s string) files { return files{"cases/p/s.yaml": s} }
	runAll(t, files{"judge.yaml solutions/p/a.c": ""}, []scenario{
		{name: "clean", files: yaml(clean), has: want},
		{name: "CRLF and BOM", files: yaml("\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")), has: want},
		{name: "UTF-16", files: yaml(utf16le(clean)), has: want},
		{name: "documents", files: yaml("---\n---\n- input: a\n---\ninput: b\n...\n---\n" + clean), want: "p: s-1? s-2? 样例 | a.c"},
		{name: "anchors", files: yaml("- &c {input: &i x, output: y}\n- {<<: *c, output: *i}"), has: list(`case s-2: "x\n" "x\n"`)},
		{name: "pasted from a web page", files: yaml("- input: 1\u00a02"), has: list("s.yaml:1: the text holds a no-break space")},
		{name: "empty text", files: yaml(`- {input: "", output: ""}`), has: list(`case s-1: "" ""`)},
		{name: "natural order", files: files{"cases/p/10.yaml cases/p/2.YML": "- input: 1", "cases/p/3.IN cases/p/3.OUT cases/p/in4.txt cases/p/out4.txt": ""},
			want: "p: 2-1? 3 10-1? 4 | a.c"},
		{name: "litter", files: files{"cases/p/1.in cases/p/._1.in cases/p/__MACOSX/2.in cases/p/1.in~ cases/p/1.in.bak cases/p/#3.in#": ""}, want: "p: 1? | a.c"},
		{name: "ans wins", files: files{"cases/p/1.in cases/p/1.out cases/p/1.ans": ""}, has: list("cases/p/1.in cases/p/1.ans")},
		{name: "an executable is no answer", files: files{"cases/p/a.in": "", "cases/p/a.out cases/p/b.out": elf}, want: "p: a? | a.c"},
		{name: "nor is what the solution writes", files: files{"cases/p/r.in cases/p/r.out": ""}, options: flags("files", "r"), want: "p: r? | a.c"},
		{name: "named files", files: files{"cases/p/s.yaml": "- {input_file: b.in, output_file: ../../d/b.ans}", "cases/p/b.in d/b.ans": ""},
			want: "p: s-1 | a.c", has: list("hidden: [cases d/b.ans problems]")},
		{name: "linked files", files: files{"cases/p/1.in d/x d/e/2.in": "", "cases/p/1.ans": "-> ../../d/x", "cases/p/e": "-> ../../d/e", "cases/p/loop": "-> .."},
			want: "p: 1 e/2? | a.c", has: list("hidden: [cases d/e d/x problems]")},
		{name: "generated", files: files{"cases/p/s.yaml": "- generate: 7 'a b'", "problems/p/g.py": "", "problems/p/problem.yaml": "generator: g.py"}, has: list(`args s-1: ["7" "a b"]`)},
		{name: "no generator", files: yaml("- generate: 7"), has: list("s.yaml:1: the case is generated")},
		{name: "faults", files: yaml("checker: x\ncases:\n- {name: a, input: 1}\n- {name: a, input: 1}\n- input: 1\n  output:\n- inptu: 1\n- output: 1\n- input_file: no\n- {input: 1, generate: 1}"),
			has: list(`:1: "checker" belongs to a whole problem`, `:4: there is already a case "a", at cases/p/s.yaml:3`, `:6: "output" has no value`,
				`:7: unknown key "inptu"`, ":8: the case has no input", `:9: there is no file "no"`, ":10: the case has more than one input")},
		{name: "an answer alone", files: files{"cases/p/1.in cases/p/2.ans": ""}, has: list("cases/p/2.ans: is an answer with no input")},
		{name: "a broken link", files: files{"cases/p/1.in": "-> gone"}, has: list("cases/p/1.in: cannot be read")},
		{name: "a device", files: yaml("- input_file: /dev/null"), has: list("is not an ordinary file")},
		{name: "a link to a secret", files: files{"~/.secret/key": "", "cases/p/1.in": "-> ~/.secret/key"}, has: list("1.in: leads to", "private")},
		{name: "a link to a secret folder", files: files{"~/.secret/1.in": "", "cases/p/d": "-> ~/.secret"}, has: list("private")},
		{name: "a secret by name", files: files{"~/.key": "", "cases/p/s.yaml": "- input_file: ../../../.key"}, has: list("private")},
		{name: "a secret as a source", files: files{"~/.key cases/p/1.in": "", "solutions/p/b.c": "-> ~/.key"}, has: list("private")},
		{name: "a workspace in a hidden folder", files: files{"~/.w/judge.yaml ~/.w/solutions/q/a.c": "", "~/.w/cases/q/s.yaml": "- input: 1"}, args: "../.w", want: "q: s-1? | a.c"},
	})
}

func TestLanguages(t *testing.T) {
	w, err := open(t, files{
		"CONFIG/judge.yaml": "read: [~/inc]\ncache_limit: 1GB\nlanguages: {c: {flags: -g -Wall, read: /opt}}",
		"judge.yaml": "languages:\n  cpp: {flags: [-std=c++14], optional: true}\n  python: {time_factor: 3}\n  pypy: {extensions: [.py]}\n" +
			"  ruby: {extensions: rb, run: 'ruby {source}', env: {A: 1}}",
	})
	if err != nil {
		t.Fatal(err)
	}
	r, c, cpp, python := w.Reader(""), w.Language("c"), w.Language("cpp"), w.Language("python")
	for what, ok := range map[string]bool{
		"the user's changes are trusted": !c.Untrusted && slices.Equal(c.Flags, list("-g", "-Wall")) && slices.Equal(c.Read, list("/opt")),
		"a workspace's flags are not":    cpp.Untrusted && cpp.Optional,
		"a time factor is harmless":      !python.Untrusted && python.TimeFactor == 3,
		"an extension moves":             r.Language("a.py").Name == "pypy",
		"a new language":                 slices.Equal(r.Language("a.rb").Run, list("ruby", "{source}")) && slices.Equal(r.Language("a.rb").RunEnv, list("A=1")),
		"letter case":                    r.Language("a.C") == cpp && r.Language("A.CPP") == cpp,
		"the user's own keys":            w.CacheLimit == problem.GiB && len(w.Read) == 1 && !strings.Contains(w.Read[0], "~") && len(w.ConfigFiles) == 2,
	} {
		if !ok {
			t.Error("wrong:", what)
		}
	}
	runAll(t, nil, []scenario{{name: "faults",
		files: files{"judge.yaml": "read: /\ncache_limit: 1GB\nlanguages:\n  c: {read: /}\n  pyhton: {optional: true}\n  go: {run: '{progam}'}\n  rust:\n    run: [{program}]\ndefaults: {title: x}"},
		has: list(`judge.yaml:1: "read" may only be set in your own configuration`, `:2: "cache_limit" may only`, `:4: "read" may only`, `Did you mean "python"?`,
			`Did you mean "{program}"?`, ":8: YAML reads a word in braces", `:9: "title" belongs`)}})
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		"time_limit: 1s\ncases:\n- input: |\n    #.\n  output: &a 1\n- {<<: {input: *a}, generate: [1]}",
		"groups: [{name: a, cases: '*', points: 1}]\nexpect: {a: [AC]}\nsizes: 1,2\nfiles: {input: a}",
		"languages: {x: {run: a, extensions: x, env: [A=1]}}\ndefaults: {check: exact}",
		"subtasks: [{cases: [{input: 1.in}], if: [1]}]\nchecker_type: testlib\nchecker: {file: wcmp}", "1.in: {score: 1}",
		"type: scoring\nconstants: {a: {b: 1}}\nlimits: {time_limit: 1}\nrange: 0 1\nname: {}\naccepted: {score: [1], '*': {required: AC}}",
	} {
		f.Add(seed)
	}
	w, _ := open(f, files{"a.c h/1.in h/a.c i/data/secret/1.in i/data/secret/1.ans i/submissions/accepted/a.c w/x": ""})
	f.Fuzz(func(t *testing.T, text string) {
		if strings.HasPrefix(text, "-> ") {
			t.Skip()
		}
		files{"a.yaml h/config.yaml i/problem.yaml i/data/testdata.yaml i/submissions/submissions.yaml w/judge.yaml": text}.write(t, w.Dir)
		for _, args := range []string{"a.c", "h h/a.c", "i", "w"} {
			if _, err := w.LoadOne(strings.Fields(args), Options{}); err != nil {
				for _, fault := range err.(diag.List) {
					if fault.Cause == "" || fault.Fix == "" || strings.Count(fault.Error(), "\n") != 1 {
						t.Errorf("a fault is not a cause and a fix: %q", fault)
					}
				}
			}
		}
	})
}
