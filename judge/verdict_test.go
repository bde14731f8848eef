package main

import (
	"fmt"
	"strings"
	"testing"
)

// Every runaway program here ends by itself, in case the guard fails.
const (
	spin      = `while (clock() < 20 * CLOCKS_PER_SEC) {}`
	burn100ms = `while (clock() < CLOCKS_PER_SEC / 10) {}`
)

func TestEachVerdictIsToldApart(t *testing.T) {
	needs(t, "gcc", "g++")
	t.Parallel()
	o := newSite(t, okProblem).try([]specimen{
		is(AC, "right.c", `puts("ok");`),
		is(WA, "wrong.c", `puts("no");`, "line 1"),
		is(PE, "layout.c", `puts("\nok");`),
		is(CE, "broken.c", `int x = ;`, "solutions/p/broken.c:", "expected expression"),
		is(CE, "unlinked.c", `void f(void); f();`, "undefined reference"),
		is(RE, "exit.c", `puts("ok"); return 3;`, "exit status 3"),
		is(RE, "segv.c", `*(volatile int *)0 = 1;`, "SIGSEGV", "--explain"),
		is(RE, "suicide.c", `raise(SIGKILL);`, "SIGKILL"),
		is(RE, "assert.cpp", `assert(1 + 1 == 3);`, "SIGABRT", "1 + 1 == 3"),
		is(MLE, "array.c", `static volatile char a[200 << 20]; for (int i = 0; i < sizeof a; i += 512) a[i] = 1; puts("ok");`),
		is(MLE, "vector.cpp", `std::vector<char> v(200 << 20, 1); volatile char *p = v.data(); puts(p[7] ? "ok" : "");`),
		is(MLE, "absurd.cpp", `std::vector<char> v(1LL << 50, 1); volatile char *p = v.data(); puts(p[7] ? "ok" : "");`),
		is(AC, "untouched.c", `static volatile char a[900 << 20]; a[5] = 1; puts("ok");`),
		is(MLE, "brief-peak.c", `volatile char *p = malloc(70 << 20); for (int i = 0; i < 70 << 20; i += 512) p[i] = 1; free((void *)p); puts("ok");`),
		is(OLE, "forever.c", `for (long i = 0; i < 1e9; i++) puts("okokokokokokokokokokokokokokokok");`),
		is(OLE, "ignores-signal.c", `signal(SIGXFSZ, SIG_IGN); for (long i = 0; i < 1e9; i++) puts("okokokokokokokokokokokokokokokok");`),
		is(AC, "reopens.c", `FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w"); fputs(fgetc(in) == '1' ? "ok" : "", out);`),
		is(AC, "closes-all.c", `puts("ok"); fflush(stdout); close(0); close(1); close(2); usleep(30000);`),
		is(AC, "main-leaves.c", `void *f(void *p) { usleep(20000); puts("ok"); return p; }
			int main() { pthread_t t; pthread_create(&t, 0, f, 0); pthread_exit(0); }`),
		is(MLE, "main-leaves-hog.c", `void *f(void *p) { usleep(20000); volatile char *m = malloc(200 << 20); for (int i = 0; i < 200 << 20; i += 512) m[i] = 1; puts("ok"); return p; }
			int main() { pthread_t t; pthread_create(&t, 0, f, 0); pthread_exit(0); }`),
	}, "--memory-limit", "64MiB")
	o.wantExit(1)
}

func TestTimeLimits(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	o := newSite(t, okProblem).try([]specimen{
		is(TLE, "spin.c", spin, "CPU time"),
		is(TLE, "just-over.c", `while (clock() < CLOCKS_PER_SEC * 0.051) {} puts("ok");`),
		is(TLE, "threads.c", `void *f(void *p) {`+spin+`return p; } int main() { pthread_t t; pthread_create(&t, 0, f, 0); pthread_join(t, 0); }`),
		is(TLE, "sleep.c", `sleep(60);`, "wall clock", "1.15 s", "CPU time"),
	}, "--time-limit", "50ms")
	if c := o.solution("spin.c").Cases[0]; c.CPU <= c.TimeLimit {
		t.Errorf("TLE shown with %v ms under a limit of %v", c.CPU, c.TimeLimit)
	}
	if c := o.solution("sleep.c").Cases[0]; c.Wall <= 1150 {
		t.Errorf("wall TLE shown with %v ms", c.Wall)
	}
}

func TestStackIsAsLargeAsTheMemoryLimit(t *testing.T) {
	needs(t, "gcc")
	if !confined {
		t.Skip("only Linux can raise the stack limit this far, and name an overflow")
	}
	t.Parallel()
	const dfs = `int f(long n) { volatile char pad[1000]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; } int main() { f(%s); puts("ok"); }`
	s := newSite(t, okProblem)
	s.write("solutions/p/endless.c", "#include <stdio.h>\n"+fmt.Sprintf(dfs, "-1"))
	o := s.try([]specimen{
		is(AC, "deep.c", fmt.Sprintf(dfs, "100000")),
		is(RE, "frame.c", `volatile char a[1000000000]; a[0] = 1; puts("ok");`, "stack overflow"),
	})
	if c := o.solution("endless.c").Cases[0]; c.Verdict != MLE && c.Verdict != RE || !strings.Contains(c.Message, "stack overflow") {
		t.Errorf("endless recursion: %s, %s", c.Verdict, c.Message)
	}
}

func TestMemoryIsTheProgramsOwn(t *testing.T) {
	needs(t, "gcc")
	if !confined {
		t.Skip("small peaks are only bounded here")
	}
	t.Parallel()
	o := newSite(t, okProblem).try([]specimen{
		is(AC, "tiny.c", `write(1, "ok", 2);`),
		is(AC, "64.c", `volatile char *p = malloc(64 << 20); for (int i = 0; i < 64 << 20; i += 512) p[i] = 1; write(1, "ok", 2);`),
	}, "--flags", "-static")
	if c := o.solution("tiny.c").Cases[0]; c.Memory >= 1024 || c.Memory == 0 {
		t.Errorf("a no-op used %d KiB", c.Memory)
	}
	if c := o.solution("64.c").Cases[0]; c.Memory < 64<<10 || c.Memory > 66<<10 {
		t.Errorf("64 MiB was reported as %d KiB", c.Memory)
	}
}

func TestLargeStreams(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("cases/p/big.in", strings.Repeat("123456789\n", 5<<20/10))
	s.write("cases/p/big.ans", "ok\n")
	o := s.try([]specimen{
		is(AC, "never-reads.c", `puts("ok");`),
		is(AC, "chatty.c", `static char b[1 << 16]; memset(b, 'x', sizeof b); b[sizeof b - 1] = '\n';
			fputs("@count steps 2\n", stderr);
			for (int i = 0; i < 3200; i++) { fwrite(b, 1, sizeof b, stderr); if (i == 1600) fputs("@count steps 5\n", stderr); }
			fputs("the end\n", stderr); puts("ok");`),
		is(WA, "million.c", `for (int i = 0; i < 1000000; i++) printf("%d\n", i);`),
	}, "--show", "--case", "big")
	c := o.solution("chatty.c").Cases[0]
	if len(c.Detail.Stderr) > 40<<10 || !strings.HasSuffix(c.Detail.Stderr, "the end\n") || c.Counts["steps"] != 7 {
		t.Errorf("kept %d bytes of stderr, and counted %v", len(c.Detail.Stderr), c.Counts)
	}
	if excerpt := o.solution("million.c").Cases[0].Detail.Output.Text; len(excerpt) > 4<<10 {
		t.Errorf("an excerpt of %d bytes", len(excerpt))
	}

	s = newSite(t, "-- judge.yaml --\ndefaults: {time_limit: 10s}")
	s.write("cases/p/echo.in", strings.Repeat("1234567\n", 2<<20/8))
	s.write("cases/p/echo.ans", strings.Repeat("1234567\n", 2<<20/8))
	s.try([]specimen{is(AC, "echo.c", `for (int c; (c = getchar()) != EOF;) putchar(c);`)})
}

// cat prints its input as it is, and hex prints it in hexadecimal.
const (
	cat = `for (int c; (c = getchar()) != EOF;) putchar(c);`
	hex = `for (int c; (c = getchar()) != EOF;) printf("%02x", c);`
)

func TestDataAsPeopleSaveIt(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, "-- judge.yaml --\ndefaults: {time_limit: 10s}")
	for name, pair := range map[string][2]string{
		"bom":      {"\xef\xbb\xbf7\n", "\xef\xbb\xbf370a\n"},
		"crlf":     {"7\r\n", "370a\r\n"},
		"utf16":    {"\xff\xfe7\x00\r\x00\n\x00", "\xfe\xff\x003\x007\x000\x00a"},
		"unended":  {"7", "370a"},
		"empty":    {"", ""},
		"boundary": {strings.Repeat("7", 65535) + "\r\n7", strings.Repeat("37", 65535) + "0a370a"},
		"cr":       {"7\r7\r", "370a370a\r"},
	} {
		s.write("cases/p/"+name+".in", pair[0])
		s.write("cases/p/"+name+".ans", pair[1])
	}
	s.write("cases/p/typed.yaml", "- {input: 012, output: 3031320a}\n- {input: 1e5, output: 3165350a}\n- {input: 1.50, output: 312e35300a}\n- {input: null, output: 6e756c6c0a}\n")
	s.try([]specimen{is(AC, "hex.c", hex)}).wantExit(0)

	s.write("cases/p/crlf.ans", "370d0a")
	s.judge("run", "--case", "crlf", "--check", "exact").want("hex.c", AC)
}

func TestEmptyAndAbsentAnswers(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, "-- judge.yaml --\n-- cases/p/a.yaml --\n- {name: empty, input: 1, output: \"\"}\n- {name: none, input: 1}")
	o := s.try([]specimen{is(AC, "silent.c", ``), is(WA, "loud.c", `puts("x");`)})
	o.wantCases("silent.c", "AC UNCHECKED")
	o.wantCases("loud.c", "WA UNCHECKED")
	s.judge("run", "p/silent.c", "--case", "none").wantExit(2)
}

func TestHostileOutputStaysText(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	o := newSite(t, okProblem).try([]specimen{
		is(WA, "noise.c", `const char s[] = "\xb5\xc4\0\x1b]0;x\a\x1b[2J</script>\n"; fwrite(s, 1, sizeof s - 1, stdout); fwrite(s, 1, sizeof s - 1, stderr);`),
	})
	if strings.ContainsAny(o.stdout+o.stderr, "\x1b\x00\a") || !strings.Contains(o.stdout, `\xb5`) || !strings.Contains(o.stdout, `\x1b[2J`) {
		t.Errorf("unescaped output:\n%q", o.stdout)
	}
}

func TestUnusualNames(t *testing.T) {
	needs(t, "g++", "python3", "javac")
	t.Parallel()
	s := newSite(t, "")
	for _, dir := range []string{"练习 一", "it's $HOME #1", "\xc1\xb7\xcf\xb0"} {
		if !confined && strings.HasPrefix(dir, "\xc1") {
			continue // macOS refuses names that are not UTF-8
		}
		s.write(dir+"/最短 路.cpp", "// \xd7\xee\xb6\xcc\xc2\xb7\n#include \"h h.h\"\nint main() { std::puts(WORD); }\n")
		s.write(dir+"/h h.h", "#include <cstdio>\n#define WORD \"ok\"\n")
		s.write(dir+"/最短 路.py", "print('ok')\n")
		s.write(dir+"/最短 路.yaml", "time_limit: 10s\ncases: [{input: 1, output: ok}]\n")
		s.judge("run", dir+"/最短 路.cpp", dir+"/最短 路.py").wantExit(0)
		s.write(dir+"/h h.h", "#include <cstdio>\n#define WORD \"no\"\n")
		s.judge("run", dir+"/最短 路.cpp").want("最短 路.cpp", WA)
	}
	s.write("练习 一/最短 路.java", "\xef\xbb\xbf// \xd7\xee\xb6\xcc\nclass A { public static void main(String[] a) { System.out.println(\"ok\"); } }\n")
	s.judge("run", "练习 一/最短 路.java").wantExit(0)
}

func TestFiles(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	const both = `freopen("road.in", "r", stdin); freopen("road.out", "w", stdout); puts(getchar() == '1' ? "ok" : "no");`
	newSite(t, okProblem).try([]specimen{
		is(AC, "both.c", both),
		is(WA, "streams.c", `puts("ok");`, "road.out", "freopen"),
		is(WA, "reads-stdin.c", `freopen("road.out", "w", stdout); puts(getchar() == '1' ? "ok" : "no");`, "road.in"),
		is(OLE, "forever.c", `freopen("road.out", "w", stdout); signal(SIGXFSZ, SIG_IGN); for (long i = 0; i < 1e9; i++) puts("okokokokokokokokokok");`),
	}, "--files", "road", "--output-limit", "1MiB")
	newSite(t, okProblem).try([]specimen{is(WA, "both.c", both, "standard output", "road.out", "freopen")})

	s := newSite(t, "-- road.in --\n1\n-- road.ans --\nok\n-- road.out --\nleft from a run by hand")
	s.write("road.c", preambles[".c"]+"int main() {"+both+"}")
	if o := s.judge("run", "road.c"); o.exit != 0 || !strings.Contains(o.stderr, "--files road") {
		t.Errorf("files were not inferred:\n%s%s", o.stdout, o.stderr)
	}
	s.write("road.c", preambles[".c"]+"int main() {\n#ifdef LOCAL\n"+both+"\n#endif\nputs(getchar() == '1' ? \"ok\" : \"no\"); }")
	if o := s.judge("run", "road.c"); o.exit != 0 || strings.Contains(o.stderr, "--files road") {
		t.Errorf("files were inferred from code that is not compiled:\n%s%s", o.stdout, o.stderr)
	}
}

func TestDebugShowsTheFaultingLine(t *testing.T) {
	needs(t, "g++")
	t.Parallel()
	newSite(t, okProblem).try([]specimen{
		is(RE, "heap.cpp", "int *volatile a = new int[3];\na[3] = 1;\nputs(\"ok\");", "heap-buffer-overflow", "heap.cpp:6: a[3] = 1;"),
		is(RE, "index.cpp", "std::vector<int> v(3);\nv[5] = 1;\nputs(\"ok\");", "index.cpp:6: v[5] = 1;"),
		is(RE, "overflow.cpp", "volatile int n = 2e9;\nn = n + n;\nputs(\"ok\");", "signed integer overflow", "overflow.cpp:6: n = n + n;"),
		is(AC, "local.cpp", "#ifdef LOCAL\nnew int; puts(\"ok\");\n#endif"),
	}, "--debug", "--memory-limit", "16MiB")
}
