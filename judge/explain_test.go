package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A mystery is a program with the first cause that it must be given. That is on the
// line with the word HERE, if it has one.
type mystery struct {
	name, source string
	verdict      problem.Verdict
	kind         result.CauseKind
	phrase       string
}

func cpp(declarations, body string) string {
	return "#include <algorithm>\n#include <cstdio>\n#include <cstring>\n#include <queue>\n#include <unistd.h>\nusing namespace std;\n" +
		declarations + "\nint main() {\nint a = 0, b = 0; scanf(\"%d%d\", &a, &b);\n" + body + "\n}\n"
}

func (s *site) explain(mysteries []mystery, args ...string) outcome {
	s.t.Helper()
	for _, m := range mysteries {
		s.write("solutions/p/"+m.name, m.source)
	}
	o := s.judge(append([]string{"run", "--explain"}, args...)...)
	for _, m := range mysteries {
		o.want(m.name, m.verdict)
		want := result.Cause{Kind: m.kind}
		if before, _, marked := strings.Cut(m.source, "HERE"); marked {
			want.Path, want.Line = "solutions/p/"+m.name, 1+strings.Count(before, "\n")
		}
		causes := append(o.solution(m.name).Causes, result.Cause{})
		if got := causes[0]; got.Kind != want.Kind || got.Path != want.Path || got.Line != want.Line || !strings.Contains(got.Text, m.phrase) {
			s.t.Errorf("%s: got %+v, want %+v with %q\n%s", m.name, causes, want, m.phrase, o.stderr)
		} else if got.Line > 0 && !strings.Contains(got.Source, "HERE") {
			s.t.Errorf("%s: it quotes %q", m.name, got.Source)
		}
	}
	return o
}

var cppMysteries = []mystery{
	{"index.cpp", cpp("", "vector<int> v(10);\nreturn v[a * 1000000000]; // HERE"), RE, result.CrashCause, "index 1000000000 of a vector of 10"},
	{"overflow.cpp", cpp("", "a *= 100000;\nprintf(\"%d\", a * a); // HERE"), WA, result.UndefinedCause, "100000 * 100000"},
	{"unset.cpp", cpp("", "int *p = new int[b];\nprintf(\"%d\", p[a]);"), WA, result.UndefinedCause, "never set"},
}

func TestCausesOfCrashesAndWrongAnswersInCpp(t *testing.T) {
	needs(t, "g++", "gcc")
	t.Parallel()
	newSite(t, okProblem).explain(append([]mystery{
		{"empty.cpp", cpp("", "priority_queue<int> q;\nreturn q.top(); // HERE"), RE, result.CrashCause, "an empty priority_queue"},
		{"divides.cpp", cpp("", "int hash = a * 2000000000 * b; a = hash / (b - 2); // HERE\nreturn a;"), RE, result.CrashCause, "overflow"},
		{"late.cpp", cpp("", "printf(\"%d\", a * 2000000000 * b);\nreturn a / (b - 2); // HERE"), RE, result.CrashCause, "division by zero"},
		{"throws.cpp", cpp("", "vector<int> v;\nv.at(a); // HERE"), RE, result.CrashCause, "out_of_range"},
		{"global.c", "#include <stdio.h>\nint t[4], u[4];\nint main() { int *p = t;\np[getchar() - 45] = 1; // HERE\n}", WA, result.UndefinedCause, "past the end of t: index 4 of 4"},
		{"sorts.cpp", cpp("", "vector<int> v(5);\nsort(v.begin(), v.end(), [](int x, int y) { return x <= y; }); // HERE"), WA, result.UndefinedCause, "comparator"},
		{"returns.cpp", cpp("int f(int x) { if (x > 5) return 1; } // HERE", `printf("%d", f(a));`), WA, result.UndefinedCause, "without a return"},
		{"sum.cpp", cpp("", "int sum; for (int i = 0; i < b; i++) sum += getchar(); printf(\"%d\", sum); // HERE"), WA, result.UndefinedCause, "never set"},
		// Nothing is wrong with these but the answer.
		{"wrong.cpp", cpp("", `vector<int> v(b); printf("%d", v[a]);`), WA, "", ""},
		{"random.cpp", cpp("", `printf("%d", getpid());`), WA, "", ""},
		{"exits.cpp", cpp("", `return 3;`), RE, "", ""},
	}, cppMysteries...))
}

func TestCausesUnderOtherCompilers(t *testing.T) {
	for name, choose := range map[string]func(*site){"clang": (*site).usesClang, "g++ 9": func(s *site) { s.usesToolchain("gxx-9") }} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, okProblem)
			choose(s)
			mysteries := slices.Clone(cppMysteries)
			mysteries[0].phrase = "" // this build of g++ 9 crashes in its own report, and so gives only the line
			s.explain(mysteries)
		})
	}
}

func TestCausesOfCrashesInOtherLanguages(t *testing.T) {
	needs(t, "python3", "javac", "rustc", "node")
	t.Parallel()
	o := newSite(t, okProblem).explain([]mystery{
		{"a.py", "import json\njson.loads('{')  # HERE", RE, result.CrashCause, "JSONDecodeError"},
		{"deep.py", "def down(n):\n    return down(n + 1)  # HERE\ndown(0)", RE, result.CrashCause, "recursion in down, about 1,000 calls deep"},
		{"a.java", "class A { public static void main(String[] a) {\nnew java.util.ArrayList<String>().get(3); // HERE\n} }", RE, result.CrashCause, "IndexOutOfBounds"},
		{"a.rs", "fn main() {\nNone::<u8>.unwrap(); // HERE\n}", RE, result.CrashCause, "None"},
		{"a.go", "package main\nimport \"strings\"\nfunc main() {\nstrings.Repeat(\"a\", -1) // HERE\n}", RE, result.CrashCause, "negative"},
		{"a.js", "\nJSON.parse('{') // HERE", RE, result.CrashCause, "SyntaxError"},
	})
	for _, frame := range []string{"decoder.py", "java.base", "goroutine", "node:internal"} {
		if strings.Contains(o.stdout, frame) {
			t.Errorf("a library's frame is shown: %s\n%s", frame, o.stdout)
		}
	}
}

// Each spends nearly all of its time on one line, so that chance cannot pick another.
var slowMysteries = []mystery{
	{"copies.cpp", cpp("__attribute__((noinline)) int at(vector<int> v, int i) { return v[i]; }",
		"vector<int> v(100000);\nfor (int i = 0; i < 1000000; i++) b += at(v, a); // HERE\nreturn b;"), TLE, result.HotCause, "std::vector"},
	{"scans.py", "v = list(range(100000))\nfor i in range(100000):\n    i += 1\n    if -i in v:  # HERE\n        break\n    i -= 1", TLE, result.HotCause, "% of the time"},
	{"sorts.go", "package main\nimport \"sort\"\nfunc main() {\nv := make([]int, 100000)\nfor i := 0; i < 1000000; i++ {\nsort.Ints(v) // HERE\n}\n}", TLE, result.HotCause, "sort.Ints"},
	{"finds.java", "class A { public static void main(String[] a) {\njava.util.List<Integer> v = new java.util.LinkedList<>(java.util.Collections.nCopies(99999, 0));\n" +
		"for (int i = 0; i < 999999; i++)\nv.contains(1); // HERE\n} }", TLE, result.HotCause, "LinkedList.contains"},
	{"inserts.rs", "fn main() {\nlet mut v = vec![0u64; 100000];\nfor i in 0..1000000 {\nv.insert(0, i); // HERE\n}\nprintln!(\"{}\", v[9]);\n}", TLE, result.HotCause, "insert"},
	{"sums.js", "function main() {\nlet s = 0;\nfor (let i = 0; i < 1e11; i++) s = (s * 3 + i) % 1000003; // HERE\nreturn s; }\nmain()", TLE, result.HotCause, "% of the time"},
}

func TestCausesOfSlowness(t *testing.T) {
	needs(t, "g++", "python3", "javac", "rustc", "node")
	t.Parallel()
	newSite(t, okProblem).explain(append([]mystery{
		{"reads.cpp", cpp("", "for (long i = 0; i < 1e11 && scanf(\"%d\", &a); i++) {} // HERE"), TLE, result.IOCause, "after the input has ended"},
		{"logs.cpp", cpp("", "for (long i = 0; i < 1e9; i++) fprintf(stderr, \"%300ld\\n\", i); // HERE"), TLE, result.IOCause, "to stderr"},
		{"sleeps.cpp", cpp("", "sleep(30); // HERE\nfor (;;) sleep(30);"), TLE, result.IOCause, "asleep"},
	}, slowMysteries...), "--time-limit", "400ms")
}

func TestAProfileFindsTheHotLineInEachLanguage(t *testing.T) {
	needs(t, "g++", "python3", "javac", "rustc", "node")
	t.Parallel()
	s := newSite(t, okProblem)
	for _, m := range slowMysteries {
		s.write("solutions/p/"+m.name, m.source)
	}
	o := s.judge("profile", "p", "--time-limit", "300ms", "--html", "profile.html")
	o.wantExit(0)
	page, err := os.ReadFile(s.dir + "/profile.html")
	check(t, err)
	hottest, totals := map[string]result.HotLine{}, map[string]float64{}
	for _, l := range o.Profile {
		if totals[l.Solution] += l.Share; l.Share > hottest[l.Solution].Share && l.Path != "" {
			hottest[l.Solution] = l
		}
	}
	for _, m := range slowMysteries {
		before, _, _ := strings.Cut(m.source, "HERE")
		got, place := hottest[m.name], fmt.Sprintf("solutions/p/%s:%d", m.name, 1+strings.Count(before, "\n"))
		if fmt.Sprint(got.Path, ":", got.Line) != place || totals[m.name] < 0.999 || totals[m.name] > 1.001 {
			t.Errorf("got %+v of %g in all, want %s\n%s", got, totals[m.name], place, o.stderr)
		}
		if !strings.Contains(o.stdout, place) || !strings.Contains(string(page), place) {
			t.Errorf("a report lacks %s:\n%s", place, o.stdout)
		}
	}
}

func TestCausesOfMemory(t *testing.T) {
	needs(t, "g++", "python3")
	t.Parallel()
	mysteries := []mystery{
		{"table.cpp", cpp("int small[9];\nint dp[5000][10000]; // HERE", "memset(dp, a, sizeof dp); return dp[b][b] + small[a];"), MLE, result.MemoryCause, "dp takes 190.7 MiB"},
		{"grows.cpp", cpp("", "vector<vector<int>> v;\nfor (int i = 0; i < 200000; i++) v.push_back(vector<int>(1000, a)); // HERE"), MLE, result.MemoryCause, "the heap"},
		{"asks.py", "n = 10 ** 13\nv = [0] * n  # HERE", MLE, result.MemoryCause, "the heap"},
	}
	if confined {
		mysteries = append(mysteries, mystery{"deep.cpp",
			cpp("void down(int n) { volatile int pad[9] = {}; if (n) down(n + 1); pad[0] = 1; } // HERE", "down(a);"), MLE, result.MemoryCause, "the stack: recursion in down, about"})
	}
	newSite(t, okProblem).explain(mysteries, "--memory-limit", "128MiB")
}

func TestCausesInFiles(t *testing.T) {
	needs(t, "gcc", "python3")
	if !protected() {
		t.Skip("only a confined program can be watched")
	}
	t.Parallel()
	const c = "#include <stdio.h>\nint main() {\n"
	s := newSite(t, okProblem+"-- secret.txt --\n")
	s.explain([]mystery{
		{"typo.c", c + `freopen("sun.in", "r", stdin); // HERE` + "\n" + `freopen("sum.out", "w", stdout); }`, WA, result.IOCause, `did not find "sun.in"; the input is in sum.in`},
		{"out.go", "package main\nimport \"os\"\nfunc main() { os.ReadFile(\"sum.in\")\nos.WriteFile(\"sum.txt\", nil, 0o600) // HERE\n}", WA, result.IOCause, "must go to sum.out"},
		{"far.py", "open('sum.in')\nopen('" + s.dir + "/secret.txt')  # HERE", RE, result.IOCause, "--allow-read"},
	}, "--files", "sum")
	// It looks for a file, and does without.
	s.explain([]mystery{{"tries.c", c + `fopen("local.txt", "r"); putchar(getchar()); }`, WA, "", ""}}, "p/tries.c")
}

func TestCausesInTheOutput(t *testing.T) {
	needs(t, "python3")
	t.Parallel()
	prints := func(output, phrase string) mystery {
		m := mystery{fmt.Sprintf("%x.py", output), fmt.Sprintf("print(%q)", output), WA, result.FormatCause, phrase}
		if phrase == "" {
			m.kind = ""
		}
		return m
	}
	spaced := prints("Yes 0.5 2\n3", "--check tokens")
	spaced.verdict = PE
	twin := prints("YES\n0.5 2\n3", "--ignore-case")
	twin.name = "twin.py"
	o := newSite(t, "-- judge.yaml --\ndefaults: {time_limit: 10s}\n-- cases/p/1.in --\n-- cases/p/1.ans --\nYes\n0.5 2\n3\n").explain([]mystery{
		spaced, twin,
		prints("YES\n0.5 2\n3", "--ignore-case"),
		prints("Yes\n0.50002 2\n3", "--tolerance 1e-4"),
		prints("Yes\ndp 7\n0.5 2\n3", `without line 2, "dp 7"`),
		prints("Yes\n0.5 2", "after 2 of 3 lines"),
		prints("Yes\n0.5", "after 1 of the 2 words of line 2"),
		prints("Yes\n0.7 2\n3", ""),
		prints("No", ""),
	})
	if n := strings.Count(o.stdout, "--ignore-case"); n != 1 {
		t.Errorf("a shared cause is told %d times:\n%s", n, o.stdout)
	}
}

func TestCausesOfCompileErrors(t *testing.T) {
	needs(t, "g++")
	t.Parallel()
	o := newSite(t, okProblem).explain([]mystery{
		{"old.cpp", cpp("int size;", "return size;"), CE, result.RulesCause, "C++14"},
		{"typo.cpp", cpp("int f() {}", "return c;"), CE, "", ""},
		{"library.cpp", "#include <atcoder/all>\n", CE, "", ""},
	})
	o.want("library.cpp", CE, "Put atcoder/all in")
	if message := o.solution("typo.cpp").Message; strings.Contains(message, "warning") {
		t.Errorf("the error is not first:\n%s", message)
	}
}

func TestWarnings(t *testing.T) {
	needs(t, "g++")
	t.Parallel()
	s := newSite(t, okProblem)
	usual := cpp("", `vector<long> v(1); int unused; for (int i = 0; i < v.size(); i++) if (a > 5) printf("%d %lld", v.size(), v[i]); puts("ok");`)
	for range 2 { // the second time from the cache
		s.explain([]mystery{
			{"format.cpp", cpp("", "if (a > 5) printf(\"%d\", 1.5); // HERE\nputs(\"ok\");"), AC, result.WarningCause, "double"},
			{"usual.cpp", usual, AC, "", ""},
		})
	}
	if causes := s.judge("run", "p/usual.cpp", "--explain=false", "--flags", "-Wall -Wextra").solution("usual.cpp").Causes; len(causes) < 4 {
		t.Errorf("the warnings that were asked for are %+v", causes)
	}
	s.judge("run", "p/format.cpp", "--flags", "-Werror=return-type -Wno-format").want("format.cpp", AC)
}

func TestAFailureFitsOneScreen(t *testing.T) {
	needs(t, "g++")
	t.Parallel()
	numbers := func(n int) string { return strings.Repeat("1\n", n) }
	s := newSite(t, "-- a.yaml --\ntime_limit: 10s\ncases: [{input: 100000 2, output: 7}]\n")
	s.write("a.cpp", cpp("", `printf("%d", a * a);`))
	s.write("b.cpp", cpp("", `for (int i = 0; i < 50; i++) printf("%d\n", i < 20 ? 1 : a << (b + 40));`))
	for i := range 12 {
		s.write(fmt.Sprint("b", i, ".in"), numbers(50))
		s.write(fmt.Sprint("b", i, ".ans"), strings.Repeat("1\n", 20)+"7\n"+numbers(29))
	}
	short := s.judge("run", "a.cpp")
	if strings.Count(short.stdout, "1410065408") != 1 || strings.Contains(short.stdout, s.cache) || strings.Count(short.stdout, "\n") > 12 {
		t.Errorf("it says more than it need:\n%s", short.stdout)
	}
	long := s.judge("run", "b.cpp")
	if !strings.Contains(long.stdout, "output.txt") || !strings.Contains(long.stdout, "shift") || strings.Count(long.stdout, "\n") >= 20 {
		t.Errorf("it lacks a clipped text's path or the cause, or is too long:\n%s", long.stdout)
	}
}

func TestLookingIsCachedAndChangesNoResult(t *testing.T) {
	needs(t, "g++")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("solutions/p/a.cpp", cppMysteries[1].source)
	s.write("solutions/p/right.cpp", cpp("", `puts("ok");`))
	off := s.judge("run", "--explain=false")
	if built := len(s.cached("program")); built != 2 || off.solution("a.cpp").Causes != nil {
		t.Errorf("%d programs were built, for %+v", built, off.solution("a.cpp").Causes)
	}
	for range 2 {
		on := s.judge("run")
		if on.wantExit(off.exit); len(on.solution("a.cpp").Causes) != 1 || len(s.cached("program")) != 3 {
			t.Errorf("%d programs were built, for %+v", len(s.cached("program")), on.solution("a.cpp").Causes)
		}
	}
	// More than three solutions must ask.
	s.write("solutions/p/c.py", "")
	s.write("solutions/p/d.py", "")
	if causes := s.judge("run").solution("a.cpp").Causes; causes != nil {
		t.Errorf("got %+v", causes)
	}
}

// slowToExplain is a WA whose checked build waits, and marks its folder.
const slowToExplain = `int main() {
#ifdef __SANITIZE_ADDRESS__
creat("looking", 0600); sleep(25);
#endif
puts("no"); }`

func TestAnInterruptOnlyEndsTheLooking(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("solutions/p/a.c", preambles[".c"]+slowToExplain)
	cmd := s.command(binary, "run", "--json", s.root+"/results.json")
	o := s.collect(cmd, func() {
		eventually(t, "it looks", func() bool { return len(s.cached("looking")) > 0 })
		cmd.Process.Signal(os.Interrupt)
	})
	o.wantExit(1)
	o.want("a.c", WA)
}

func TestWatchShowsTheVerdictFirstAndASaveEndsTheLooking(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("solutions/p/a.c", preambles[".c"]+slowToExplain)
	await := s.keepRunning("run", "--watch")
	await(`got "no"`)
	s.write("solutions/p/a.c", preambles[".c"]+`int main() { puts("ok"); }`)
	await("1 solution as expected")
}

func TestStressAndGradeExplain(t *testing.T) {
	needs(t, "gcc", "python3")
	t.Parallel()
	s := newSite(t, "-- gen.py --\nprint(100000)\n-- square.py --\nprint(int(input()) ** 2)\n-- exam/a/1.in --\n100000\n-- exam/a/1.ans --\n10000000000\n")
	s.write("class/Li/a.c", preambles[".c"]+`int main() { int n; scanf("%d", &n); printf("%d\n", n * n); }`)
	for _, args := range [][]string{
		{"grade", "exam", "class", "--explain"},
		{"stress", "class/Li/a.c", "--generator", "gen.py", "--reference", "square.py", "--time-limit", "10s"},
	} {
		if o := s.judge(args...); !strings.Contains(o.stdout, "signed integer overflow") {
			t.Errorf("%s gives no cause:\n%s%s", args[0], o.stdout, o.stderr)
		}
	}
}
