package load

import "testing"

func TestBareFiles(t *testing.T) {
	const prob = `{"name":"A. Sum","timeLimit":2000,"memoryLimit":64,"tests":[{"input":"1","output":"2"},{"input":"3\n","output":""}]}`
	none, doubt := list("no cases were found"), list("may be those of another problem", "--cases")
	runAll(t, nil, []scenario{
		{name: "by name", files: files{"a.cpp b.cpp a.in a.ans a2.in a2.out a-3.in A_big.in ab.in b1.in b1.ans": ""}, args: "a.cpp",
			want: "a: A_big? a2 a-3? a | a.cpp", has: list("cases from A_big.in to a.in", "files: { } true", "add to: a.yaml"), lacks: list("case b1")},
		{name: "not a longer name's", files: files{"a.cpp a1.cpp a1.in a1-2.in a2.in a12.in": ""}, args: "a.cpp a1.cpp", want: "a: a2? a12? | a.cpp; a1: a1-2? a1? | a1.cpp"},
		{name: "not another's", files: files{"a.cpp b1.in b1.ans": ""}, args: "a.cpp", has: none},
		{name: "outputs of runs by hand", files: files{"a.cpp a1.in a1.ans a.out out.txt": ""}, args: "a.cpp", want: "a: a1 | a.cpp"},
		{name: "the compiler's a.out", files: files{"a.cpp a.in": "", "a.out": elf}, args: "a.cpp", want: "a: a? | a.cpp"},
		{name: "freopen", files: files{"road.cpp": `freopen("road.out","w",stdout);`, "road.in road.out": ""}, args: "road.cpp", want: "road: road? | road.cpp"},
		{name: "freopen by macro", files: files{"road.cpp": `freopen(NAME ".out","w",stdout);`, "road.in road.out": ""}, args: "road.cpp", want: "road: road? | road.cpp"},
		{name: "declared files", files: files{"road.cpp road1.in": ""}, args: "road.cpp", options: flags("files", "road"), has: list("{road.in road.out} false")},
		{name: "yaml with settings", files: files{"a.cpp a1.in slow.py": "", "a.yaml": "time_limit: 3s\nreference: slow.py\nexpect: {a: WA, slow: TLE}\ncases: [{input: 1}]"},
			args: "a.cpp", want: "a: a-1? a1? | a.cpp", has: list("limits a1: {3s", "reference: slow.py", "[AC WA] [WA]")},
		{name: "yaml hides no folder", files: files{"a.cpp test/sample-1.in test/sample-1.out": "", "a.yaml": "- input: 1"}, args: "a.cpp", want: "a: a-1? sample-1 | a.cpp", has: list("hidden: [a.yaml test]")},
		{name: "general names", files: files{"x.cpp brute.cpp gen.py x_slow.cpp 1.in 1.ans in2.txt out2.txt input3.txt output3.txt": ""}, args: "x.cpp", want: "x: 1 2 3 | x.cpp"},
		{name: "general names, two problems", files: files{"a.cpp b.cpp 1.in": ""}, args: "a.cpp b.cpp", want: "a: broken; b: broken", has: doubt},
		{name: "named together", files: files{"bfs.cpp astar.py tests/1.in": ""}, args: "bfs.cpp astar.py", want: "bfs: 1? | bfs.cpp astar.py"},
		{name: "main", files: files{"main.cpp road1.in road2.in": ""}, args: "main.cpp", want: "main: road1? road2? | main.cpp"},
		{name: "input and output folders", files: files{"a.cpp input/input1.txt output/output1.txt": ""}, args: "a.cpp", want: "a: 1 | a.cpp"},
		{name: "own folder", files: files{"a.cpp b.cpp A/1.in b/2.in a1.in": ""}, args: "a.cpp", want: "a: a1? A/1? | a.cpp"},
		{name: "contest by folder", files: files{"road.cpp tree.cpp data/day1/road/road1.in data/day1/tree/tree1.in": ""}, args: "road.cpp", want: "road: road1? | road.cpp"},
		{name: "contest by prefix", files: files{"a.cpp tests/a1.in tests/b1.in": ""}, args: "a.cpp", want: "a: a1? | a.cpp"},
		{name: "contest without it", files: files{"c.cpp tests/a/1.in tests/b/1.in": ""}, args: "c.cpp", has: doubt},
		{name: "another's subfolder", files: files{"a.cpp tests/b/1.in": ""}, args: "a.cpp", has: doubt},
		{name: "compared together", files: files{"bfs.cpp astar.py 1.in": ""}, args: "one bfs.cpp astar.py", want: "bfs: 1? | bfs.cpp astar.py"},
		{name: "another's folder", files: files{"road.cpp data/tree1.in": ""}, args: "road.cpp", has: doubt},
		{name: "cph", files: files{"a.cpp": "", ".cph/.a.cpp_0123.prob .cph/.a.cpp_x.cpp_9.prob": prob}, args: "a.cpp", want: "a: cph-1 cph-2? | a.cpp",
			has: list(`case cph-1: "1\n" "2\n"`, "{2s 64 MiB", "title: A. Sum")},
		{name: "cph, interactive", files: files{"a.cpp": "", ".cph/.a.cpp_0.prob": `{"interactive":true,"tests":[{"input":"1"}]}`}, args: "a.cpp", has: list("--interactor")},
		{name: "given folder", files: files{"a.cpp b.cpp a1.in d/small.in d/big.in": ""}, args: "a.cpp b.cpp", options: Options{Cases: "d"}, want: "a: big? small? | a.cpp b.cpp"},
		{name: "given yaml", files: files{"a.cpp": "", "s.yaml": "check: tokens\ncases: [{input: 1}]"}, args: "a.cpp", options: Options{Cases: "s.yaml"}, want: "a: s-1? | a.cpp", has: list("Mode:tokens")},
		{name: "given zip", files: files{"road.cpp": "", "d.zip": files{"down/road/road1.in down/tree/tree1.in": "", "down/road/x.yaml": "- input: 1"}.zip()},
			args: "road.cpp", options: Options{Cases: "d.zip"}, want: "road: road1? x-1? | road.cpp"},
		{name: "given contest without it", files: files{"x.cpp d/road/road1.in d/tree/tree1.in": ""}, args: "x.cpp", options: Options{Cases: "d"}, has: list("several problems")},
		{name: "given package", files: files{"x.cpp d/data/secret/1.in d/data/secret/1.ans": ""}, args: "x.cpp", options: Options{Cases: "d"}, want: "d: secret/1 | x.cpp"},
		{name: "given nothing", files: files{"x.cpp": ""}, args: "x.cpp", options: Options{Cases: "d"}, has: list(`--cases: there is no file or folder "d"`)},
		{name: "compared on the first's cases", files: files{"slow.py a.cpp b.cpp a1.in": ""}, args: "one slow.py a.cpp b.cpp", want: "a: a1? | slow.py a.cpp b.cpp"},
		{name: "the folder as a whole", files: files{"a.cpp a1.in b.py b1.in c.cpp gen.cpp": ""}, want: "a: a1? | a.cpp; b: b1? | b.py"},
		{name: "the same name twice", files: files{"x/a.cpp x/a.in y/a.cpp y/a.in": ""}, args: "x/a.cpp y/a.cpp", want: "x/a.cpp: a? | a.cpp; y/a.cpp: a? | a.cpp"},
		{name: "a source called judge", files: files{"judge.cpp judge1.in": ""}, args: "judge.cpp", has: list("add to: judge-cases.yaml")},
		{name: "no language", files: files{"a.xyz a.in": ""}, args: "a.xyz", has: list("a.xyz: is not source code in a known language")},
		{name: "cases as a target", files: files{"a.in": ""}, args: "a.in", has: list("holds cases")},
		{name: "nothing here", has: list("there is no judge.yaml")},
	})
}
