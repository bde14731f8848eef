package main

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// These are set-ups that people really have.

const okFiles = "-- problem.yaml --\ntime_limit: 10s\n-- 1.in --\n-- 1.ans --\nok\n"

func TestImportsBesideTheSource(t *testing.T) {
	needs(t, "python3", "node")
	t.Parallel()
	s := newSite(t, okFiles+`
-- helper.py --
word = "ok"
-- elsewhere/real.py --
import far
-- elsewhere/far.py --
print("ok")
-- a.js --
console.log(require("./t.json").o + require("pq"))
-- t.json --
{"o": "o"}
-- node_modules/pq/index.js --
module.exports = require("k")
-- node_modules/k/index.js --
module.exports = "k"
`)
	s.write("bom.py", "\ufeffimport helper\nprint(helper.word)\n")
	check(t, os.Symlink("elsewhere/real.py", s.dir+"/link.py"))
	s.judge("run", "--cases", ".", "bom.py", "link.py", "a.js").wantExit(0)
}

func TestInstalledPackagesCountAsImports(t *testing.T) {
	needs(t, "python3")
	t.Parallel()
	s := newSite(t, okProblem+"-- solutions/p/a.py --\nimport acl, edited\nprint(acl.word + edited.word)\n")
	if s.command("python3", "-m", "venv", "--without-pip", "../home/.venv").Run() != nil {
		lacking(t, "Python's venv")
	}
	s.env = append(s.env, "PATH="+s.root+"/home/.venv/bin:"+os.Getenv("PATH"))
	out, err := s.command(s.root+"/home/.venv/bin/python3", "-c", "import os, site; print(os.path.relpath(site.getsitepackages()[0]))").Output()
	check(t, err)
	packages := strings.TrimSpace(string(out))
	s.write(packages+"/acl.py", `word = "o"`)
	s.write(packages+"/mine.pth", s.root+"/home/code\n")
	s.write("../home/code/edited.py", `word = "k"`)
	s.judge("run").want("a.py", AC)
	s.write(packages+"/acl.py", `word = "n"`)
	s.judge("run", "--changed").want("a.py", WA)
}

func TestWorkspacesInOddPlaces(t *testing.T) {
	needs(t, "gcc", "python3", "javac")
	t.Parallel()
	for _, place := range []string{"Round 1: A", "home/.oj"} {
		s := newSite(t, okProblem+`
-- debug.h --
#define WORD "ok"
-- solutions/lib/u.py --
word = "ok"
-- solutions/lib/U.java --
class U { static String word = "ok"; public static void main(String[] a) {} }
`)
		check(t, os.Rename(s.dir, s.root+"/"+place))
		if s.dir = s.root + "/" + place; place == "home/.oj" {
			check(t, os.Symlink(s.dir, s.root+"/link"))
			s.dir = s.root + "/link"
			s.env = append(s.env, "PWD="+s.dir)
		}
		s.try([]specimen{
			is(AC, "a.c", "#include \"../../debug.h\"\nint main() { puts(WORD); }"),
			is(CE, "b.c", `puts(": No space left on device")`),
			is(AC, "a.py", "import u\nprint(u.word)"),
			is(AC, "a.java", `class Log { static void p(String... s) {} static String n = "main"; }
				class Zed { public static void main(String[] a) { System.out.println(U.word); } }`),
		})
	}
}

func TestGoWithoutAHomeOrTooOld(t *testing.T) {
	t.Parallel()
	s := newSite(t, okProblem)
	s.env = slices.DeleteFunc(s.env, func(e string) bool { return strings.HasPrefix(e, "HOME=") || strings.HasPrefix(e, "GOMODCACHE=") })
	s.try([]specimen{is(AC, "a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }")})
	s.write("go.mod", "module m\ngo 1.999\n")
	s.judge("run").want("a.go", JE, "requires go")
}

func TestAThreadOutOfHeapIsMLE(t *testing.T) {
	needs(t, "python3")
	t.Parallel()
	newSite(t, okProblem).try([]specimen{is(MLE, "a.py", "import threading\nthreading.Thread(target=lambda: print([0] * 10**15)).start()")})
}

func TestTheShellsStackLimitIsNeverTheSolutionsFault(t *testing.T) {
	needs(t, "gcc")
	if !confined {
		t.Skip("only Linux can name an overflow")
	}
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("solutions/p/a.c", preambles[".c"]+`int f(long n) { volatile char pad[1000]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; } int main() { f(100000); puts("ok"); }`)
	under := func(ulimit string) outcome {
		return s.collect(s.command("sh", "-c", "ulimit "+ulimit+" 8192 && exec judge run --json ../results.json"), nil)
	}
	under("-Ss").want("a.c", AC)
	// Root may be able to lift a hard limit.
	if o := under("-s"); o.solution("a.c").Verdict != AC {
		o.want("a.c", JE, "ulimit -Hs")
	}
}
