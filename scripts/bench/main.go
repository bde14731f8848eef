// Bench times the judge's commands, each beside a baseline in the same run.
//
//	go run ./scripts/bench [-rcmp6 PROGRAM] [GROUP...]
//
// The contenders take turns, and a ratio is the median over the rounds. It
// needs Linux, gcc, g++ and bash; Python and Java are timed where installed.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"batchjudge/scripts/internal/lab"
)

var rcmp6 = flag.String("rcmp6", "", "testlib's rcmp6, built, as the baseline for floats")

type bench struct {
	*lab.Lab
	missed int
}

var groups = []struct {
	name string
	run  func(*bench)
}{
	{"tiny", (*bench).tiny},
	{"accuracy", (*bench).accuracy},
	{"unchanged", (*bench).unchanged},
	{"edit", (*bench).edit},
	{"output", (*bench).output},
	{"floats", (*bench).floats},
	{"stress", (*bench).stress},
	{"growth", (*bench).growth},
	{"commands", (*bench).commands},
}

func main() {
	flag.Parse()
	lab.Main(func(l *lab.Lab) bool {
		b := &bench{Lab: l}
		l.Folder("bin", tools).Run("gcc -O2 -o spawn spawn.c")
		l.Folder("bin", tools).Run("gcc -O2 -o peak peak.c")
		ran := 0
		for _, g := range groups {
			if flag.NArg() == 0 || slices.Contains(flag.Args(), g.name) {
				fmt.Println(g.name)
				g.run(b)
				ran++
			}
		}
		if ran < flag.NArg() {
			fmt.Fprintln(os.Stderr, "no such group")
			return false
		}
		fmt.Println(b.missed, "targets missed")
		return true
	})
}

const tools = `
-- spawn.c --
// spawn N PROGRAM runs the program on cases/p/0.in and so on.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char **argv) {
	int null = open("/dev/null", O_WRONLY), status = 0;
	for (int i = 0; i < atoi(argv[1]) && !status; i++) {
		char name[64];
		sprintf(name, "cases/p/%d.in", i);
		int in = open(name, O_RDONLY);
		if (vfork() == 0) { dup2(in, 0); dup2(null, 1); execve(argv[2], argv + 2, 0); _exit(1); }
		wait(&status);
		close(in);
	}
	return status != 0;
}
-- peak.c --
// peak COMMAND prints the peak memory of its largest process, in KiB.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char **argv) {
	struct rusage usage;
	if (fork() == 0) { freopen("/dev/null", "w", stdout); execvp(argv[1], argv + 1); _exit(1); }
	wait3(0, 0, &usage);
	printf("%ld", usage.ru_maxrss);
}
`

// A contender does its work once, and returns the time that counts, in ms.
type contender func() float64

// timed makes a contender of a command, which must exit with the code.
func timed(f lab.Folder, code int, line string) contender {
	return func() float64 {
		cmd := f.Command(line)
		began := time.Now()
		err := cmd.Run()
		elapsed := time.Since(began)
		if cmd.ProcessState.ExitCode() != code {
			out, _ := f.Command(line).CombinedOutput()
			lab.Check(fmt.Errorf("%s: %v, want exit %d\n%s", line, err, code, out))
		}
		return float64(elapsed) / float64(time.Millisecond)
	}
}

// race warms the contenders up, and returns each round's times.
func race(rounds int, contenders ...contender) [][]float64 {
	times := make([][]float64, rounds+1)
	for round := range times {
		times[round] = make([]float64, len(contenders))
		for i := range contenders {
			turn := (i + round) % len(contenders)
			times[round][turn] = contenders[turn]()
		}
	}
	return times[1:]
}

func median[T any](items []T, value func(T) float64) float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// ratio shows the first contender's time over the second's. A target of zero is none.
func (b *bench) ratio(what string, atMost float64, rounds int, judge, baseline contender) {
	times := race(rounds, judge, baseline)
	b.show(what, median(times, func(t []float64) float64 { return t[0] / t[1] }), "×", atMost, against(times))
}

func against(times [][]float64) string {
	return fmt.Sprintf("%.1f ms against %.1f", median(times, func(t []float64) float64 { return t[0] }), median(times, func(t []float64) float64 { return t[1] }))
}

func (b *bench) show(what string, value float64, unit string, atMost float64, note string) {
	target := ""
	if atMost > 0 {
		if target = fmt.Sprintf("≤ %g", atMost); value > atMost {
			target += " MISSED"
			b.missed++
		}
	}
	fmt.Printf("  %-58s %7.2f %-3s  %-14s %s\n", what, value, unit, target, note)
}

func (b *bench) memory(what string, atMostMiB float64, f lab.Folder, line string) {
	var kib float64
	fmt.Sscan(f.Run("peak "+line), &kib)
	b.show(what, kib/1024, "MiB", atMostMiB, "")
}

func installed(tool string) bool {
	_, err := exec.LookPath(tool)
	return err == nil
}
