// Soak judges a long mix of right and wrong programs on a busy machine, and
// checks the verdicts and what the judge leaves or leaks.
//
//	go run ./scripts/soak [-runs 20000]
//
// It needs Linux and gcc.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"batchjudge/scripts/internal/lab"
)

// The program does what its input says. Each runaway ends by itself.
const workspace = `
-- judge.yaml --
defaults: {time_limit: 50ms, memory_limit: 16MiB, output_limit: 256KiB}
-- solutions/p/all.c --
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int deep(long n) { volatile char pad[999]; pad[0] = 1; return n > 1e6 ? 0 : deep(n + 1) + pad[0]; }
int main() {
	char what[20];
	scanf("%19s", what);
#define ON(word) if (!strcmp(what, word))
	ON("wrong") puts("no");
	ON("layout") puts("");
	ON("scratch") fputs("x", fopen("scratch", "wx"));
	ON("chatty") for (int i = 0; i < 20; i++) fprintf(stderr, "%9999d\n", i);
	ON("exit") return 1;
	ON("abort") abort();
	ON("segv") *(volatile int *)0 = 1;
	ON("fork") if (fork() < 0) return 1;
	ON("memory") for (int i = 0; i < 8000; i++) *(volatile char *)malloc(4096) = 1;
	ON("stack") deep(0);
	ON("output") for (int i = 0; i < 1000; i++) printf("%999d\n", i);
	ON("spin") while (clock() < CLOCKS_PER_SEC) {}
	ON("sleep") sleep(20);
	puts("ok");
}
`

var kinds = []struct {
	name     string
	perMille int
	verdicts string
}{
	{"right", 400, "AC"}, {"scratch", 50, "AC"}, {"chatty", 50, "AC"}, {"wrong", 100, "WA"}, {"layout", 50, "PE"},
	{"exit", 50, "RE"}, {"abort", 50, "RE"}, {"segv", 50, "RE"}, {"fork", 50, "RE"},
	{"memory", 40, "MLE"}, {"stack", 30, "MLE RE"}, {"output", 50, "OLE"}, {"spin", 28, "TLE"}, {"sleep", 2, "TLE"},
}

func main() {
	runs := flag.Int("runs", 20000, "the number of runs, a multiple of 1,000")
	flag.Parse()
	lab.Main(func(l *lab.Lab) bool {
		f := l.Folder("soak", workspace)
		var plan []int
		for k, kind := range kinds {
			plan = append(plan, slices.Repeat([]int{k}, kind.perMille**runs/1000)...)
		}
		rand.Shuffle(len(plan), func(i, j int) { plan[i], plan[j] = plan[j], plan[i] })
		var yaml strings.Builder
		for _, k := range plan {
			fmt.Fprintf(&yaml, "- {input: %s, output: ok}\n", kinds[k].name)
		}
		f.Write("cases/p/all.yaml", yaml.String())

		l.Busy()
		began := time.Now()
		results, samples := observe(f)
		wrong := 0
		for i, c := range results.Cases() {
			if kind := kinds[plan[i]]; !slices.Contains(strings.Fields(kind.verdicts), c.Verdict) {
				fmt.Printf("%s: %s got %s: %s\n", c.Name, kind.name, c.Verdict, c.Message)
				wrong++
			}
		}
		survivors := len(started(l.Dir))
		left, _ := filepath.Glob(l.Dir + "/cache/*/tmp/*")
		fmt.Printf("%d runs in %v: %d wrong verdicts, %d surviving processes, %d temporary files\n",
			len(plan), time.Since(began).Round(time.Second), wrong, survivors, len(left))
		// The first quarter is left to warming up.
		n := len(samples)
		early, late := highest(samples[n/4:n/2]), highest(samples[n*3/4:])
		fmt.Printf("highest in the second quarter, then in the last:\n  descriptors, in all  %d, %d\n  judge's memory       %d, %d KiB\n  workers' memory      %d, %d KiB\n",
			early.descriptors, late.descriptors, early.judgeKiB, late.judgeKiB, early.workersKiB, late.workersKiB)
		// A run in flight holds a few descriptors, and a result less than a KiB.
		steady := late.descriptors <= early.descriptors+8*runtime.NumCPU() &&
			late.judgeKiB <= early.judgeKiB+len(plan)+8<<10 && late.workersKiB <= early.workersKiB+runtime.NumCPU()*4<<10
		return wrong == 0 && survivors == 0 && len(left) == 0 && steady
	})
}

type sample struct{ descriptors, judgeKiB, workersKiB int }

func highest(samples []sample) (top sample) {
	for _, s := range samples {
		top = sample{max(top.descriptors, s.descriptors), max(top.judgeKiB, s.judgeKiB), max(top.workersKiB, s.workersKiB)}
	}
	return top
}

// observe runs the judge, and samples it and its workers until it ends.
func observe(f lab.Folder) (results lab.Results, samples []sample) {
	var stdout bytes.Buffer
	cmd := f.Command("judge run --json -")
	cmd.Stdout, cmd.Stderr = &stdout, os.Stderr
	lab.Check(cmd.Start())
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for ; len(done) == 0; time.Sleep(100 * time.Millisecond) {
		var s sample
		s.descriptors, s.judgeKiB = usage(fmt.Sprint("/proc/", cmd.Process.Pid))
		for _, proc := range started("judge-worker\x00" + filepath.Dir(string(f))) {
			descriptors, kib := usage(proc)
			s.descriptors, s.workersKiB = s.descriptors+descriptors, s.workersKiB+kib
		}
		samples = append(samples, s)
	}
	lab.Check(json.Unmarshal(stdout.Bytes(), &results))
	return results, samples
}

func usage(proc string) (descriptors, residentKiB int) {
	open, _ := os.ReadDir(proc + "/fd")
	status, _ := os.ReadFile(proc + "/status")
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	fmt.Sscan(rest, &residentKiB)
	return len(open), residentKiB
}

// started lists the processes with a text in their arguments.
func started(text string) (procs []string) {
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, proc := range all {
		if args, _ := os.ReadFile(proc + "/cmdline"); strings.Contains(string(args), text) {
			procs = append(procs, proc)
		}
	}
	return procs
}
