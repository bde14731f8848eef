package main

import (
	"slices"
	"strings"
	"testing"
)

// A language's programs: each body goes into the frame, in place of BODY.
type language struct {
	name, tool, ext, frame string
	// deep recurses a million calls; garbage, if set, allocates a GiB or two
	// while it keeps more than half of the limit alive.
	right, broken, crash, spin, hog, deep, garbage string
}

var python = language{
	name: "python", tool: "python3", ext: ".py", frame: "BODY\nprint('ok')\n",
	right:  "assert input() == '1 2'",
	broken: "def f(:",
	crash:  "[][1]",
	spin:   "import time\nwhile time.process_time() < 20: pass",
	hog:    "a = [[i] * 1000 for i in range(200000)]",
	deep:   "import sys\nsys.setrecursionlimit(10**7)\ndef f(n): return f(n - 1) + 1 if n else 0\nf(100000)",
}

var languages = []language{
	{
		name: "c", tool: "gcc", ext: ".c",
		frame:  "int f(int n) { volatile int k = 1; return n ? f(n - 1) + k : 0; }\nint main() { BODY; puts(\"ok\"); }",
		right:  `int a, b; if (scanf("%d %d", &a, &b) != 2) return 1`,
		broken: "return return", crash: "abort()", spin: spin, deep: "f(1000000)",
		hog: "for (int i = 0; i < 1000; i++) { volatile char *p = malloc(1 << 20); for (int k = 0; k < 1 << 20; k += 512) p[k] = 1; }",
	},
	{
		name: "cpp", tool: "g++", ext: ".cpp",
		frame:  "#include <ctime>\nint f(int n) { volatile int k = 1; return n ? f(n - 1) + k : 0; }\nint main() { BODY; puts(\"ok\"); }",
		right:  `int a, b; if (scanf("%d %d", &a, &b) != 2) return 1`,
		broken: "return return", crash: "std::vector<int>().at(1)", spin: spin, deep: "f(1000000)",
		hog: "static std::vector<std::vector<int>> v; for (int i = 0; i < 1000; i++) v.emplace_back(1 << 18, i)",
	},
	{
		name: "go", tool: "go", ext: ".go",
		frame: "package main\nimport (\"fmt\"; \"time\")\nvar _ time.Time\nvar keep [][]byte\n" +
			"func f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }\n" +
			"func fill() []byte { b := make([]byte, 1<<20); for i := 0; i < len(b); i += 512 { b[i] = 1 }; return b }\n" +
			"func main() { BODY; fmt.Println(\"ok\") }\n",
		right:  "var a, b int; if n, _ := fmt.Scan(&a, &b); n != 2 { return }",
		broken: "x := 1", crash: "keep[1] = nil", deep: "f(1000000)",
		spin:    "for t := time.Now(); time.Since(t) < time.Minute; {}",
		hog:     "for range 1000 { keep = append(keep, fill()) }",
		garbage: "keep = make([][]byte, 150); for i := range 2000 { keep[i%150] = fill() }",
	},
	python,
	func(l language) language { l.name, l.tool = "pypy", "pypy3"; return l }(python),
	{
		name: "java", tool: "javac", ext: ".java",
		frame: "public class Main { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }\n" +
			"public static void main(String[] args) throws Exception { BODY; System.out.println(\"ok\"); } }",
		right:  "if (new java.util.Scanner(System.in).nextInt() != 1) return",
		broken: "int x = \"\"", crash: "args[1] = null", deep: "f(1000000)",
		spin:    "for (long t = System.nanoTime(); System.nanoTime() - t < 6e10;) {}",
		hog:     "Thread t = new Thread(() -> { int[][] a = new int[1000][1 << 18]; }); t.start(); t.join()",
		garbage: "int[][] a = new int[600][]; for (int i = 0; i < 8000; i++) a[i % 600] = new int[1 << 16]",
	},
	{
		name: "rust", tool: "rustc", ext: ".rs",
		frame: "#![allow(unused)]\nuse std::hint::black_box;\nfn f(n: u32) -> u32 { if n == 0 { 0 } else { black_box(f(n - 1)) + 1 } }\n" +
			"fn main() { BODY; println!(\"ok\"); }",
		right:  "assert!(std::io::stdin().lines().count() == 1)",
		broken: "let x: u8 = \"\"", crash: "black_box(vec![1])[1]", deep: "f(1000000)",
		spin: "let t = std::time::Instant::now(); while t.elapsed().as_secs() < 60 {}",
		hog:  "black_box((0..1000).map(|_| vec![1u8; 1 << 20]).collect::<Vec<_>>())",
	},
	{
		name: "javascript", tool: "node", ext: ".js", frame: "BODY;\nconsole.log('ok')\n",
		right:  "if (require('fs').readFileSync('/dev/stdin', 'utf8') !== '1 2\\n') throw 1",
		broken: "let let", crash: "null.x",
		spin: "for (const t = Date.now(); Date.now() - t < 6e4;) {}",
		hog:  "const a = []; for (let i = 0; i < 1000; i++) a.push(new Array(1 << 17).fill(i))",
		deep: "const f = n => n ? f(n - 1) + 1 : 0; f(1000000)",
	},
}

func TestLanguages(t *testing.T) {
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			needs(t, l.tool)
			t.Parallel()
			program := func(body string) string { return strings.Replace(l.frame, "BODY", body, 1) }
			specimens := []specimen{
				is(AC, "right"+l.ext, program(l.right)),
				is(CE, "broken"+l.ext, program(l.broken), "solutions/p/broken"+l.ext),
				is(RE, "crash"+l.ext, program(l.crash)),
				is(MLE, "hog"+l.ext, program(l.hog)),
				is(AC, "deep"+l.ext, program(l.deep)),
				is(AC, "garbage"+l.ext, program(l.garbage)),
			}
			if l.garbage == "" {
				specimens = slices.Delete(specimens, 5, 6)
			}
			o := newSite(t, okProblem).try(specimens, "--language", l.name)
			if got := o.solution("right" + l.ext).Language; got != l.name {
				t.Errorf("judged as %s", got)
			}
			if strings.Contains(o.stdout, "/entries/") {
				t.Errorf("a path in the cache is shown in place of the user's:\n%s", o.stdout)
			}
			newSite(t, okProblem).try([]specimen{is(TLE, "spin"+l.ext, program(l.spin))}, "--language", l.name, "--time-limit", "300ms")
		})
	}
}

func TestJavaClassNames(t *testing.T) {
	needs(t, "javac")
	t.Parallel()
	main := func(word string) string {
		return `{ public static void main(String[] a) { System.out.println("` + word + `"); } }`
	}
	newSite(t, okProblem).try([]specimen{
		is(AC, "a.java", "public class Main "+main("ok")),
		is(WA, "b.java", "public class Main "+main("no")),
		is(AC, "c.java", "// public class Decoy\npackage x.y; class Helper { public class Inner {} } public final class Other "+main("ok")),
		is(CE, "d.java", "class Main {}", "main"),
	})
}

func TestImports(t *testing.T) {
	needs(t, "python3", "node", "g++", "javac")
	t.Parallel()
	s := newSite(t, okProblem+`
-- solutions/lib/words.py --
word = "ok"
-- solutions/lib/words.js --
exports.word = "ok"
-- solutions/lib/words.h --
#define WORD "ok"
-- solutions/lib/Words.java --
class Words { static String word = "ok"; }
-- solutions/p/folder/main.py --
import part
-- solutions/p/folder/part.py --
print("ok")
`)
	specimens := []specimen{
		is(AC, "a.py", "from words import word\nprint(word)"),
		is(AC, "a.js", "console.log(require('../lib/words').word)"),
		is(AC, "a.cpp", "#include <words.h>\nint main() { puts(WORD); }"),
		is(AC, "a.java", "class A { public static void main(String[] a) { System.out.println(Words.word); } }"),
		is(AC, "bisect.py", "import bisect, words\nbisect.bisect_left([], 1)\nprint(words.word)"),
		is(AC, "user.py", "import bisect, words\nbisect.bisect_left([], 1)\nprint(words.word)"),
	}
	s.try(specimens).want("folder", AC)
	s.write("solutions/lib/words.py", `word = "no"`)
	s.write("solutions/lib/words.js", `exports.word = "no"`)
	s.write("solutions/lib/words.h", `#define WORD "no"`)
	s.write("solutions/lib/Words.java", `class Words { static String word = "no"; }`)
	s.write("solutions/p/folder/part.py", `print("no")`)
	o := s.judge("run")
	for _, sp := range specimens {
		o.want(sp.name, WA)
	}
	o.want("folder", WA)
}

func TestAddedAndMissingLanguages(t *testing.T) {
	needs(t, "perl")
	t.Parallel()
	s := newSite(t, okProblem)
	const config = "languages:\n  perl: {extensions: [.pl], compile: 'perl -c {source}', run: 'perl {source}'}\n  rare: {extensions: [.rare], run: 'no-such-tool {source}'"
	s.write("judge.yaml", config+", optional: true}\n")
	o := s.try([]specimen{is(AC, "a.pl", `print "ok\n";`), is("SKIPPED", "a.rare", "", "no-such-tool")})
	if o.wantExit(0); !strings.Contains(o.stderr, "no-such-tool is not installed") {
		t.Errorf("no notice: %s", o.stderr)
	}
	s.write("judge.yaml", config+"}\n")
	s.try([]specimen{is(AC, "a.pl", `print "ok\n";`), is(CE, "b.pl", "if (", "b.pl"), is(JE, "a.rare", "", "no-such-tool")}).wantExit(2)
}
