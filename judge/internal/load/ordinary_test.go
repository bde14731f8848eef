package load

import "testing"

func TestNothingIsSilentlyPassedOver(t *testing.T) {
	const (
		member  = "solutions/p/a.c cases/p/1.in"
		icpc    = "p/data/secret/1.in p/data/secret/1.ans p/submissions/accepted/a.c"
		oneCase = "input: 1"
	)
	runAll(t, nil, []scenario{
		{name: "saved by Notepad", files: files{member: "", "judge.yaml.txt": "defaults: {memory_limit: 64MiB}", "problems/p/problem.yaml.txt": "time_limit: 3s", "cases/p/input.yaml.txt": oneCase},
			want: "p: 1? input-1? | a.c", has: list("limits 1: {3s 64 MiB")},
		{name: "capitals", args: "a.c", files: files{"a.c": "", "a.YML": oneCase, "problem.YAML": "time_limit: 3s"}, has: list("limits a-1: {3s")},
		{name: "settings among the cases", files: files{member: "", "cases/p/problem.yaml": "time_limit: 3s"}, has: list("cases/p/problem.yaml: is passed over; move it to problems/p")},
		{name: "an ICPC input in capitals", args: "p", files: files{icpc + " p/data/secret/2.IN p/data/secret/2.ANS": ""}, has: list("2.IN: is not named as the format requires")},
		{name: "indented with no-break spaces", args: "p", files: files{icpc: "", "p/problem.yaml": "limits:\n\u00a0\u00a0time_limit: 5"}, has: list("problem.yaml:2: the line starts with a character")},
		{name: "stray ICPC limits", args: "p", files: files{icpc: "", "p/problem.yaml": "memory: 64\nlimits: {timelimit: 5, time_multiplier: 3}"},
			has: list(`problem.yaml:1: "memory" is ignored`, `problem.yaml:2: "timelimit" is ignored`), lacks: list(`"time_multiplier" is`)},
		{name: "a stray Hydro limit", args: "p a.c", files: files{"a.c p/1.in": "", "p/config.yaml": "time_limit: 5s"}, has: list(`config.yaml:1: "time_limit" is ignored`)},
	})
}

func TestLinkedCasesAreHidden(t *testing.T) {
	runAll(t, nil, []scenario{
		{name: "within the workspace", files: files{"solutions/p/a.c store/1.in store/1.ans": "", "cases/p": "-> ../store"}, has: list("hidden: [cases problems store]")},
	})
}

func TestCasesOfOtherSources(t *testing.T) {
	runAll(t, nil, []scenario{
		{name: "a number that could be either's", args: "a.c", files: files{"a.c a1.c a11.in a12.in": ""}, lacks: list("case a1")},
		{name: "advice that works", args: "a1.c", files: files{"a1.c": ""}, has: list("put a1-1.in and a1-1.ans or a1.yaml")},
		{name: "a longer name in a given folder", args: "a.c", options: Options{Cases: "s"}, files: files{"a.c a1.c s/a.in s/a1.in": ""}, want: "a: a? | a.c"},
		{name: "a contest without the source", args: "zoo.c", options: Options{Cases: "s"}, files: files{"zoo.c road.c s/road1.in s/tree1.in": ""}, has: list("holds the cases of several problems")},
		{name: "kinds of one problem's cases", args: "zoo.c", options: Options{Cases: "s"}, files: files{"zoo.c slow.c s/slow1.in s/big1.in": ""}, want: "zoo: big1? slow1? | zoo.c"},
	})
}
