package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// eventually waits long enough for the busiest machine.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// survivors lists the processes that the site's judges started, by the site's
// folder in their arguments.
func (s *site) survivors() (list []string) {
	needs(s.t, "ps")
	out, err := exec.Command("ps", "-A", "-ww", "-o", "pid=,args=").Output()
	check(s.t, err)
	for line := range strings.Lines(string(out)) {
		if strings.Contains(line, s.root) {
			list = append(list, strings.TrimSpace(line))
		}
	}
	return list
}

// kill signals the last of the site's processes whose arguments have a phrase.
func (s *site) kill(phrase string, signal syscall.Signal) {
	s.t.Helper()
	pid := 0
	for _, line := range s.survivors() {
		if strings.Contains(line, phrase) {
			fmt.Sscan(line, &pid)
		}
	}
	if pid == 0 {
		s.t.Fatalf("no %s is running", phrase)
	}
	check(s.t, syscall.Kill(pid, signal))
}

// stuckSite has a solution that passes one case, and marks its folder and
// sleeps on the next.
func stuckSite(t *testing.T) (s *site, awaitStuck func()) {
	needs(t, "gcc")
	s = newSite(t, okProblem+"- {name: stuck, input: 2, output: ok}\n")
	s.write("solutions/p/a.c", preambles[".c"]+`int main() { if (getchar() == '2') { creat("stuck", 0600); sleep(25); } puts("ok"); }`)
	return s, func() { eventually(t, "the solution is stuck", func() bool { return len(s.cached("stuck")) > 0 }) }
}

func (s *site) wantNothingLeft() {
	s.t.Helper()
	if left, _ := filepath.Glob(s.cache + "/*/tmp/*"); len(left) > 0 || len(s.survivors()) > 0 {
		s.t.Errorf("left behind: %v %v", left, s.survivors())
	}
}

func TestInterruptPrintsWhatWasFinished(t *testing.T) {
	t.Parallel()
	s, awaitStuck := stuckSite(t)
	cmd := s.command(binary, "run", "-j", "1", "--json", s.root+"/results.json")
	o := s.collect(cmd, func() {
		awaitStuck()
		cmd.Process.Signal(os.Interrupt)
	})
	o.wantExit(130)
	o.wantCases("a.c", "AC SKIPPED")
	s.wantNothingLeft()
	if c := s.judge("run", "--changed", "--case", "one").solution("a.c").Cases[0]; !c.Reused {
		t.Error("--changed did not resume")
	}
}

func TestNothingSurvivesAKilledJudge(t *testing.T) {
	t.Parallel()
	for _, victims := range []string{"judge", "worker", "judge and worker"} {
		if !confined && victims == "judge and worker" {
			continue
		}
		s, awaitStuck := stuckSite(t)
		cmd := s.command(binary, "run", "-j", "1", "--json", s.root+"/results.json")
		began := time.Now()
		o := s.collect(cmd, func() {
			awaitStuck()
			began = time.Now()
			if strings.Contains(victims, "worker") {
				if strings.Contains(victims, "judge") {
					cmd.Process.Signal(syscall.SIGSTOP)
				}
				s.kill("judge-worker", syscall.SIGKILL)
			}
			if strings.Contains(victims, "judge") {
				cmd.Process.Kill()
			}
		})
		eventually(t, "all are gone", func() bool { return len(s.survivors()) == 0 })
		if time.Since(began) > 20*time.Second {
			t.Errorf("%s killed: the solution ended only by itself", victims)
		}
		if victims == "worker" {
			o.wantCases("a.c", "AC JE")
			o.wantExit(2)
		}
		s.judge("run", "--case", "one").want("a.c", AC)
		s.wantNothingLeft()
	}
}

func TestASignalFromOutsideIsNotTheSolutionsFault(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem+"-- first --\n")
	s.write("solutions/p/a.c", preambles[".c"]+`int main() { if (access("`+s.dir+`/first", F_OK) == 0) { creat("stuck", 0600); sleep(25); } puts("ok"); }`)
	s.collect(s.command(binary, "run", "--json", s.root+"/results.json"), func() {
		eventually(t, "the solution is stuck", func() bool { return len(s.cached("stuck")) > 0 })
		check(t, os.Remove(s.dir+"/first"))
		s.kill("/program", syscall.SIGTERM)
	}).want("a.c", AC)
}

const generatedProblem = okProblem + `- {name: made, generate: 1 1}
-- problems/p/problem.yaml --
generator: gen.c
reference: a.c
-- problems/p/gen.c --
#include <stdio.h>
int main() { puts("a generated input"); }
-- solutions/p/a.c --
#include <stdio.h>
int main() { puts("ok"); }
-- solutions/p/b.py --
print("ok")
`

func TestDamagedCache(t *testing.T) {
	needs(t, "gcc", "python3")
	t.Parallel()
	s := newSite(t, generatedProblem)
	for _, part := range []string{"entries", "index", "loose"} {
		for _, damage := range []func(path string, size int64) error{
			func(path string, size int64) error { return os.Truncate(path, size/2) },
			func(path string, size int64) error { return os.WriteFile(path, make([]byte, size), 0o700) },
			func(path string, _ int64) error { return os.Remove(path) },
		} {
			s.judge("run").wantExit(0)
			roots, _ := filepath.Glob(s.cache + "/*/" + part)
			check(t, filepath.Walk(roots[0], func(path string, info fs.FileInfo, err error) error {
				if err == nil && info.Mode().IsRegular() {
					err = damage(path, info.Size())
				}
				return err
			}))
			s.judge("run", "--changed").wantCases("b.py", "AC AC")
		}
	}
}

func TestCacheDeletedDuringARunIsNotTheSolutionsFault(t *testing.T) {
	needs(t, "python3")
	t.Parallel()
	s := newSite(t, okProblem+`- {name: two, input: 2, output: ok}
-- solutions/p/a.py --
import os, time
open("here", "w")
for _ in range(1000):
    if os.path.exists("here"): time.sleep(0.02)
open("scratch", "w")
print("ok")
`)
	s.collect(s.command(binary, "run", "-j", "1", "--json", s.root+"/results.json"), func() {
		eventually(t, "the solution runs", func() bool { return len(s.cached("here")) > 0 })
		check(t, os.Rename(s.cache, s.cache+" gone"))
		os.RemoveAll(s.cache + " gone")
	}).wantCases("a.py", "JE JE")
}

func TestJudgesShareACache(t *testing.T) {
	needs(t, "gcc", "python3")
	t.Parallel()
	s := newSite(t, generatedProblem+"-- ../home/.config/judge/judge.yaml --\ncache_limit: 1MiB\n")
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for range 2 {
				if out, err := s.command(binary, "run").CombinedOutput(); err != nil {
					t.Errorf("%v\n%s", err, out)
				}
			}
		})
	}
	wg.Wait()
}

func TestAFalseTLEIsRunAgainAlone(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	// The program is slow while a file exists, which the test removes once both
	// runs are under way.
	s := newSite(t, okProblem+"- {name: two, input: 2, output: ok}\n-- busy --\n")
	s.write("solutions/p/a.c", preambles[".c"]+`int main() {
		if (access("`+s.dir+`/busy", F_OK) == 0) {
			creat("begun", 0600);
			for (int i = 0; i < 3000 && access("`+s.dir+`/busy", F_OK) == 0; i++) usleep(10000);
			`+spin+`
		}
		puts("ok");
	}`)
	o := s.collect(s.command(binary, "run", "-j", "2", "--time-limit", "2s", "--fail-fast", "--json", s.root+"/results.json"), func() {
		eventually(t, "both have begun", func() bool { return len(s.cached("begun")) == 2 })
		check(t, os.Remove(s.dir+"/busy"))
	})
	o.wantCases("a.c", "AC AC")
	for _, c := range o.solution("a.c").Cases {
		if !c.Unstable {
			t.Errorf("%s is not marked", c.Name)
		}
	}
}
