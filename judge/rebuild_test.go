package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// wrapCompiler puts a compiler first on the PATH that adds a flag to the real one.
func (s *site) wrapCompiler(name, flag string) {
	real, err := exec.LookPath(name)
	check(s.t, err)
	s.write("../bin/"+name, "#!/bin/sh\nexec "+real+" "+flag+" \"$@\"\n")
	s.env = append(s.env, "PATH="+s.root+"/bin:"+os.Getenv("PATH"))
}

// cached lists the files of a name in the cache.
func (s *site) cached(name string) (paths []string) {
	filepath.WalkDir(s.cache, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == name {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func TestAStaleProgramNeverRuns(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem+`
-- solutions/p/a.c --
#include <stdio.h>
#include "word.h"
#include <far.h>
#if __has_include("maybe.h") || defined(BREAK)
#undef WORD
#define WORD "no"
#endif
int main() { puts(WORD FAR); }
-- solutions/lib/word.h --
#define WORD "ok"
-- ../home/.local/include/far.h --
#define FAR ""
`)
	s.env = append(s.env, "C_INCLUDE_PATH="+s.root+"/home/.local/include")
	s.judge("run").want("a.c", AC)
	s.judge("run").want("a.c", AC)
	built := len(s.cached("program"))
	if s.judge("run"); len(s.cached("program")) != built {
		t.Error("rebuilt though nothing had changed")
	}
	flips := func(name, broken, mended string) {
		t.Helper()
		path := filepath.Join(s.dir, name)
		info, err := os.Stat(path)
		s.write(name, broken)
		if err == nil { // the same size and time must not deceive
			check(t, os.Chtimes(path, time.Time{}, info.ModTime()))
		}
		s.judge("run", "p/a.c").want("a.c", WA)
		if s.write(name, mended); mended == "" {
			check(t, os.Remove(path))
		}
		s.judge("run", "p/a.c").want("a.c", AC)
	}
	flips("solutions/lib/word.h", "#define WORD \"no\"\n", "#define WORD \"ok\"\n")
	flips("../home/.local/include/far.h", "#define FAR \"x\"\n", "#define FAR \"\"\n")
	flips("solutions/p/word.h", "#define WORD \"no\"\n", "")
	flips("solutions/p/maybe.h", "\n", "")
	flips("solutions/lib/far.h", "#define FAR \"x\"\n", "")
	s.judge("run", "--flags", "-DBREAK").want("a.c", WA)
	s.wrapCompiler("gcc", "-DFINE")
	s.judge("run").want("a.c", AC)
	s.wrapCompiler("gcc", "-DBREAK")
	s.judge("run").want("a.c", WA)
}

func TestGoPackagesAndSeveralSources(t *testing.T) {
	needs(t, "gcc", "rustc")
	t.Parallel()
	s := newSite(t, okProblem+`
-- go.mod --
module m
go 1.21
-- solutions/lib/w/w.go --
package w
var Word = "ok"
-- solutions/p/go/main.go --
package main
import ("fmt"; "m/solutions/lib/w")
func main() { fmt.Println(w.Word) }
-- solutions/p/c/a.c --
#include <stdio.h>
#include "../../lib/w.h"
const char *rest(void);
int main() { printf("%s%s\n", FIRST, rest()); }
-- solutions/p/c/z.c --
const char *rest(void) { return "k"; }
-- solutions/lib/w.h --
#define FIRST "o"
-- solutions/p/a.rs --
#[path = "../lib/w.rs"] mod w;
fn main() { println!("{}", w::WORD); }
-- solutions/lib/w.rs --
pub const WORD: &str = "ok";
`)
	s.judge("run").wantExit(0)
	s.write("solutions/lib/w/more.go", "package w\nfunc init() { Word = \"no\" }\n")
	s.write("solutions/lib/w.h", `#define FIRST "n"`)
	s.write("solutions/lib/w.rs", `pub const WORD: &str = "no";`)
	o := s.judge("run")
	o.want("go", WA)
	o.want("c", WA)
	o.want("a.rs", WA)
}

func TestPrecompiledHeaderChangesNoVerdict(t *testing.T) {
	needs(t, "g++")
	if !confined {
		t.Skip("needs GCC")
	}
	t.Parallel()
	s := newSite(t, okProblem)
	const include, main = "#include <bits/stdc++.h>\n", "int main() { std::cout << \"ok\"; }\n"
	s.write("solutions/p/first.cpp", include+main)
	s.judge("run").want("first.cpp", AC)
	eventually(t, "the header is precompiled", func() bool { return len(s.cached("stdc++.h.gch")) > 0 && len(s.survivors()) == 0 })

	for name, source := range map[string]string{
		"twice.cpp":   include + include + main,
		"pragma.cpp":  "#pragma GCC optimize(\"O3\")\n" + include + main,
		"ndebug.cpp":  "#define NDEBUG\n" + include + "int main() { assert(false); puts(\"ok\"); }\n",
		"asserts.cpp": include + "int main() { assert(false); puts(\"ok\"); }\n",
		"missing.cpp": "// " + include + main,
		"macro.cpp":   "#define vector 1\n" + include + main,
	} {
		s.write("solutions/p/"+name, source)
	}
	o := s.judge("run")
	o.want("twice.cpp", AC)
	o.want("pragma.cpp", AC)
	o.want("ndebug.cpp", AC)
	o.want("asserts.cpp", RE)
	o.want("missing.cpp", CE)
	o.want("macro.cpp", CE)
	if n := len(s.cached("stdc++.h.gch")); n != 1 || strings.Contains(o.stdout, "/entries/") {
		t.Errorf("%d precompiled headers\n%s", n, o.stdout)
	}
}

func TestMissingHeadersAreExplained(t *testing.T) {
	needs(t, "g++")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("solutions/p/a.cpp", "#include <bits/stdc++.h>\n")
	s.write("solutions/p/b.cpp", "#include \"testlib.h\"\n")
	s.wrapCompiler("g++", "-nostdinc")
	o := s.judge("run")
	o.want("a.cpp", CE, "Install GCC")
	o.want("b.cpp", CE, "Put testlib.h")
	eventually(t, "the attempt to precompile ends", func() bool { return len(s.survivors()) == 0 })
}
