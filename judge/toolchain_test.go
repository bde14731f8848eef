package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"batchjudge/judge/internal/fsys"
)

// usesToolchain puts one of those that scripts/toolchains installs first on the PATH.
func (s *site) usesToolchain(name string) {
	bin := filepath.Join(os.Getenv("JUDGE_TOOLCHAINS"), name, "bin")
	if !filepath.IsAbs(bin) || !fsys.IsDir(bin) {
		lacking(s.t, name+" in $JUDGE_TOOLCHAINS")
	}
	s.env = append(s.env, "PATH="+bin+":"+os.Getenv("PATH"))
}

func (o outcome) wantToolchain(name, pattern string) {
	o.t.Helper()
	if got := o.solution(name).Toolchain; !regexp.MustCompile(pattern).MatchString(got) {
		o.t.Errorf("%s was built by %q, want %s", name, got, pattern)
	}
}

var cppSpecimens = []specimen{
	is(AC, "gnu.cpp", "#include <bits/stdc++.h>\nint main() { __int128 x = -1; typeof(x) y = std::abs(x); if (y == 1) puts(\"ok\"); }"),
	is(RE, "throws.cpp", `std::vector<int>().at(1);`, "SIGABRT"),
	is(MLE, "grows.cpp", `std::vector<char> v(1L << 40); puts(v.data());`),
	is(CE, "broken.cpp", `nothing;`, "nothing"),
}

func TestCppCompilers(t *testing.T) {
	for name, c := range map[string]struct {
		choose  func(*site)
		version string
	}{
		"default": {func(s *site) { needs(s.t, "g++") }, `-std=gnu\+\+2[0a]`},
		"g++ 9":   {func(s *site) { s.usesToolchain("gxx-9") }, ` 9\.\d.*-std=gnu\+\+2a`},
		"clang":   {(*site).usesClang, `clang.*-std=gnu\+\+2[0a]`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, okProblem)
			c.choose(s)
			s.try(cppSpecimens).wantToolchain("gnu.cpp", c.version)
		})
	}
}

// usesClang makes Clang the g++ on the PATH, as it is on macOS.
func (s *site) usesClang() {
	needs(s.t, "clang++")
	clang, _ := exec.LookPath("clang++")
	check(s.t, os.Mkdir(s.root+"/bin", 0o777))
	check(s.t, os.Symlink(clang, s.root+"/bin/g++"))
	s.env = append(s.env, "PATH="+s.root+"/bin:"+os.Getenv("PATH"))
}

func TestJavaReleases(t *testing.T) {
	class := func(body string) string {
		return "public class Main { static int f(int n) { return f(n + 1) + 1; } public static void main(String[] a) { " + body + " } }"
	}
	for release, compact := range map[string]specimen{
		"8":  is(CE, "compact.java", `void main() { IO.println("ok"); }`),
		"25": is(AC, "compact.java", `void main() { IO.println("ok"); }`),
	} {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, okProblem)
			s.usesToolchain("openjdk-" + release)
			s.try([]specimen{
				is(AC, "right.java", class(`System.out.println("ok");`)),
				is(RE, "index.java", class(`a[3] = "";`), "ArrayIndexOutOfBounds"),
				is(MLE, "heap.java", class(`System.out.println(new long[100000000].length);`)),
				compact,
			}).wantToolchain("right.java", `^Java (1\.)?`+release)
		})
	}
}

func TestNodeReleases(t *testing.T) {
	for _, release := range []string{"18", "default"} {
		t.Run(release, func(t *testing.T) {
			needs(t, "node")
			t.Parallel()
			s := newSite(t, okProblem+"-- package.json --\n{\"type\": \"module\"}\n")
			if release == "18" {
				s.usesToolchain("nodejs-18")
			}
			s.try([]specimen{
				is(AC, "module.js", `import {readFileSync} from "node:fs"; if (readFileSync(0, "utf8") == "1 2\n") console.log("ok")`),
				is(AC, "common.cjs", `console.log(require("path").basename("/ok"))`),
				is(RE, "throws.js", "\nnull.x", "TypeError"),
				is(CE, "broken.js", "let let"),
			})
		})
	}
}

func TestARuntimeMayTuneItsOwnThreads(t *testing.T) {
	needs(t, "mcs", "mono")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("judge.yaml", "defaults: {time_limit: 10s}\n"+
		`languages: {csharp: {extensions: [.cs], compile: "mcs -out:{dir}/main.exe {source}", run: "mono {dir}/main.exe"}}`)
	s.try([]specimen{is(AC, "a.cs", `using System.Threading; class A { static void Main() {
		var t = new Thread(() => System.Console.WriteLine("ok")); t.Priority = ThreadPriority.Lowest; t.Start(); t.Join(); } }`)})
}

func TestASnapsLauncherIsPassed(t *testing.T) {
	t.Parallel()
	s := newSite(t, okProblem)
	root, err := exec.Command("go", "env", "GOROOT").Output()
	check(t, err)
	s.write("../snap/bin/go", "#!/bin/sh\necho snap-confine has no privileges >&2; exit 1\n")
	check(t, os.Mkdir(s.root+"/snap/go", 0o777))
	check(t, os.Symlink(strings.TrimSpace(string(root)), s.root+"/snap/go/current"))
	s.env = append(s.env, "PATH="+s.root+"/snap/bin:"+os.Getenv("PATH"))
	s.try([]specimen{is(AC, "a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }")})
}

func TestAModulesLibrariesAreFound(t *testing.T) {
	needs(t, "gcc", "python3")
	t.Parallel()
	s := newSite(t, okProblem+"-- ../module/word.c --\nint word(void) { return 7; }\n")
	check(t, s.command("gcc", "-shared", "-o", "../module/libword.so", "../module/word.c").Run())
	s.env = append(s.env, "LD_LIBRARY_PATH="+s.root+"/module:"+os.Getenv("LD_LIBRARY_PATH"))
	s.try([]specimen{is(AC, "a.py", "import ctypes\nif ctypes.CDLL('libword.so').word() == 7: print('ok')")})
	if protected() {
		s.try([]specimen{is(RE, "b.py", "print(open('"+s.root+"/module/word.c').read())", "PermissionError")})
	}
}

func TestDoctorFindsOnlyWhatBuildsAndRuns(t *testing.T) {
	needs(t, "gcc", "g++")
	t.Parallel()
	s := newSite(t, "")
	s.wrapCompiler("g++", "-Wl,--wrap=main")
	out, err := s.command(binary, "doctor").Output()
	check(t, err)
	for _, want := range []string{`(?m)^  cpp +missing +a small program does not build`, `(?m)^  c +found`} {
		if !regexp.MustCompile(want).Match(out) {
			t.Errorf("no %s in:\n%s", want, out)
		}
	}
}

func TestOnlineJudgeIsDefinedAsByTheProblemsOwnJudge(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	template := func(macro string) []specimen {
		return []specimen{is(AC, "a.c", macro+"\n"+`freopen("p.in", "r", stdin); freopen("p.out", "w", stdout);`+
			"\n#endif\n"+`if (getchar() == '1') puts("ok");`)}
	}
	s := newSite(t, okProblem)
	s.try(template("#ifndef ONLINE_JUDGE"))
	s.try(template("#ifndef ONLINE_JUDGE"), "--debug")
	s.try(template("#ifndef ONLINE_JUDGE"), "--files", "p")
	s.try(template("#ifdef LOCAL"), "--debug")
	s.try(template("#ifndef LOCAL"), "--debug", "--files", "p")
}

func TestDebugLeavesTheHelpersAlone(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem+"-- hash.c --\nint main(int n) { volatile int h = 1 << 30; h *= 31 * n; }\n")
	s.try([]specimen{is(AC, "a.c", "")}, "--debug", "--checker", "hash.c")
}

func TestPrintedWordsDecideNoVerdict(t *testing.T) {
	needs(t, "gcc", "python3", "javac", "node")
	t.Parallel()
	o := newSite(t, okProblem).try([]specimen{
		is(RE, "comment.py", "[][0]  # not a MemoryError, nor a RecursionError", "IndexError"),
		is(RE, "says.py", "import sys\nsys.exit('MemoryError')"),
		is(RE, "says.c", `fputs("std::bad_alloc: out of memory\n", stderr); return 1;`),
		is(CE, "error.c", "#error Killed: no space left on device\n"),
		is(WA, "says.java", `class A { public static void main(String[] a) { System.err.println("java.lang.OutOfMemoryError"); } }`),
		is(RE, "says.js", `throw new Error("JavaScript heap out of memory")`),
	})
	if strings.Contains(o.stdout, "--debug") {
		t.Errorf("a sanitizer has nothing to say of a plain exit status:\n%s", o.stdout)
	}
}
