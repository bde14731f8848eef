package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"batchjudge/judge/internal/problem"
)

// The state of the machine is never the solution's fault, and costs no result.

// judgeInShell runs a shell command that writes ../results.json.
func (s *site) judgeInShell(command string) outcome {
	return s.collect(s.command("sh", "-c", command), nil)
}

func TestInheritedLimitsGiveTheRightVerdictOrJE(t *testing.T) {
	needs(t, "gcc")
	if raceDetector {
		t.Skip("the race detector itself needs terabytes of address space")
	}
	for ulimit, body := range map[string]string{
		"-v 3000000": `if (!malloc(1L << 30) || mmap(0, 1L << 36, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) abort();`,
		"-d 1000000": `if (mmap(0, 1L << 31, 3, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) == MAP_FAILED) abort();`,
		"-f 2000":    `printf("ok%4000000s", "");`,
		"-t 2":       `while (clock() < 2.5 * CLOCKS_PER_SEC) {}`,
	} {
		t.Run(ulimit, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, okProblem)
			s.try([]specimen{is(AC, "a.c", body+`if (ftell(stdout) <= 0) puts("ok");`)})
			s.judgeInShell("ulimit -S "+ulimit+" && exec judge run --json ../results.json").want("a.c", AC)
			s.judgeInShell("ulimit "+ulimit+" && exec judge run --json ../results.json").wantPassOrJE("a.c", "ulimit "+ulimit[:2])
			s.judge("run", "--changed").want("a.c", AC)
		})
	}
}

// wantPassOrJE is for a hard limit, which only a privileged user can lift.
func (o outcome) wantPassOrJE(name, phrase string) {
	o.t.Helper()
	if o.solution(name).Verdict != AC {
		o.want(name, JE, phrase)
	}
}

func TestASuspendedJobIsNoTLE(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem+"-- held --\n")
	s.write("solutions/p/a.c", preambles[".c"]+`int main() { creat("begun", 0600);
		for (int i = 0; i < 3000 && access("`+s.dir+`/held", F_OK) == 0; i++) usleep(10000);
		puts("ok"); }`)
	const wallLimit = 4 * time.Second
	s.collect(s.command(binary, "run", "--time-limit", "1s", "--json", s.root+"/results.json"), func() {
		eventually(t, "the solution runs", func() bool { return len(s.cached("begun")) > 0 })
		var job []int
		for _, line := range s.survivors() {
			var pid int
			fmt.Sscan(line, &pid)
			job = append(job, pid)
			syscall.Kill(pid, syscall.SIGSTOP)
		}
		time.Sleep(wallLimit + time.Second)
		check(t, os.Remove(s.dir+"/held"))
		for _, pid := range job {
			syscall.Kill(pid, syscall.SIGCONT)
		}
	}).want("a.c", AC)
}

func TestReportsAreWrittenWhenStdoutIsClosed(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem)
	s.write("solutions/p/a.c", preambles[".c"]+`int main() { puts("ok"); }`)
	reader, writer, err := os.Pipe()
	check(t, err)
	defer writer.Close()
	reader.Close()
	cmd := s.command(binary, "run", "--json", "saved.json")
	cmd.Stdout, cmd.Stderr = writer, writer
	check(t, cmd.Run())
	s.judge("report", "saved.json").want("a.c", AC)
}

func TestARepeatedSignalKeepsTheResults(t *testing.T) {
	t.Parallel()
	s, awaitStuck := stuckSite(t)
	cmd := s.command(binary, "run", "-j", "1", "--json", s.root+"/results.json")
	s.collect(cmd, func() {
		awaitStuck()
		// As timeout(1) does, to its child and then to the child's group.
		cmd.Process.Signal(syscall.SIGTERM)
		cmd.Process.Signal(syscall.SIGTERM)
	}).wantCases("a.c", "AC SKIPPED")
}

func TestAnInterruptedInferenceBlamesNoOne(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, "-- problem.yaml --\n-- data/secret/1.in --\n1\n-- data/secret/1.ans --\nok\n-- data/secret/2.in --\n2\n-- data/secret/2.ans --\nok\n")
	source := preambles[".c"] + `int main() { if (getchar() == '2') { creat("stuck", 0600); sleep(25); } puts("ok"); }`
	s.write("submissions/accepted/a.c", source)
	s.write("submissions/wrong_answer/b.c", source)
	cmd := s.command(binary, "run", "-j", "1", "--json", s.root+"/results.json")
	o := s.collect(cmd, func() {
		eventually(t, "the solution is stuck", func() bool { return len(s.cached("stuck")) > 0 })
		cmd.Process.Signal(os.Interrupt)
	})
	o.wantExit(130)
	o.wantCases("accepted/a.c", "AC SKIPPED")
	if !o.solution("wrong_answer/b.c").AsExpected {
		t.Errorf("a solution that never ran is blamed:\n%s", o.stdout)
	}
}

func (s *site) cacheSize() (size problem.Size) {
	filepath.Walk(s.cache, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += problem.Size(info.Size())
		}
		return nil
	})
	return size
}

func TestEndlessPrintersLeaveLittleInTheCache(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, okProblem)
	const printer = `for (int i = 0; i < 1000000; i++) printf("%99d\n", i);`
	s.try([]specimen{is(OLE, "a.c", printer), is(OLE, "b.c", printer)})
	if size := s.cacheSize(); size > 8*problem.MiB {
		t.Errorf("the cache holds %v", size)
	}
}

func TestALargeInputIsReadInPlaceAndCannotBeChanged(t *testing.T) {
	needs(t, "gcc")
	t.Parallel()
	s := newSite(t, "-- judge.yaml --\ndefaults: {time_limit: 10s}\n-- cases/p/big.ans --\nok\n")
	input := strings.Repeat("1 2\n", 2<<20)
	s.write("cases/p/big.in", input)
	specimens := []specimen{is(AC, "links.c", `struct stat st; fstat(0, &st); if (st.st_nlink == 1 && st.st_size == 8 << 20) puts("ok");`)}
	if protected() {
		specimens = append(specimens,
			is(AC, "reopens.c", `if (fgetc(fopen("/dev/stdin", "r")) == '1') puts("ok");`),
			is(AC, "writes.c", `if (open("/dev/stdin", O_WRONLY) < 0 && open("/dev/stdin", O_RDONLY | O_TRUNC) < 0) puts("ok");`))
	}
	s.try(specimens)
	if after, _ := os.ReadFile(s.dir + "/cases/p/big.in"); string(after) != input {
		t.Error("the input was changed")
	}
}
