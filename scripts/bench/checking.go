package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strconv"

	"batchjudge/scripts/internal/lab"
)

// replay is a workspace whose solution prints a file, so that judging it with
// and without an answer differs only in the checking.
func (b *bench) replay(name string, output, answer []byte) (f lab.Folder, checked, unchecked string) {
	f = b.Folder(name, `
-- judge.yaml --
defaults: {time_limit: 10s, output_limit: 200MiB}
-- cases/p/checked.in --
-- cases/p/unchecked.in --
`)
	f.Write("output", string(output))
	f.Write("cases/p/checked.ans", string(answer))
	f.Write("solutions/p/a.c", fmt.Sprintf(`#include <fcntl.h>
		#include <unistd.h>
		int main() { static char b[1 << 16]; int f = open(%q, O_RDONLY); for (int n; (n = read(f, b, sizeof b)) > 0;) write(1, b, n); }`, f.Path("output")))
	line := "judge run --allow-read output --case "
	return f, line + "checked", line + "unchecked"
}

// adds shows the time that checking adds, over the baseline's.
func (b *bench) adds(what string, atMost float64, with, without, baseline contender) {
	times := race(11, with, baseline, without)
	for _, t := range times {
		t[0] -= t[2]
	}
	b.show(what, median(times, func(t []float64) float64 { return t[0] / t[1] }), "×", atMost, against(times))
}

func (b *bench) output() {
	var answer []byte
	for len(answer) < 80e6 {
		answer = append(strconv.AppendInt(answer, rand.Int64N(1e9), 10), '\n')
	}
	for _, variant := range []struct {
		name   string
		output []byte
		exit   int
		atMost float64
	}{
		{"right", answer, 0, 2},
		{"wrong at the end", append(answer[:len(answer)-2:len(answer)-2], "x\n"...), 1, 2},
		{"a blank at each line end", bytes.ReplaceAll(answer, []byte("\n"), []byte(" \n")), 0, 5},
	} {
		f, checked, unchecked := b.replay("output", variant.output, answer)
		f.Write("copy", string(answer))
		b.adds("checking 80 MB, "+variant.name+", over cmp", variant.atMost,
			timed(f, variant.exit, checked), timed(f, 2, unchecked), timed(f, 0, "cmp copy cases/p/checked.ans"))
		b.memory("  the judge's memory", 48, f, checked)
	}
}

func (b *bench) floats() {
	var output, answer []byte
	for range 1_000_000 {
		x := rand.Float64() * 1e4
		output, answer = fmt.Appendf(output, "%.7f\n", x), fmt.Appendf(answer, "%.10f\n", x)
	}
	f, checked, unchecked := b.replay("floats", output, answer)
	what, baseline, atMost := "testlib's rcmp6", *rcmp6, 0.25
	if baseline == "" {
		f.Write("scan.c", `#include <math.h>
			#include <stdio.h>
			int main(int argc, char **argv) { FILE *o = fopen(argv[2], "r"), *a = fopen(argv[3], "r"); double x, y;
			while (fscanf(a, "%lf", &y) == 1) if (fscanf(o, "%lf", &x) != 1 || fabs(x - y) > 1e-6 * fmax(1, fabs(y))) return 1; }`)
		f.Run("gcc -O2 -o scan scan.c -lm")
		what, baseline, atMost = "a scanf checker", "./scan", 0
	}
	b.adds("checking a million floats, over "+what, atMost, timed(f, 0, checked+" --tolerance 1e-6"), timed(f, 2, unchecked),
		timed(f, 0, baseline+" cases/p/checked.in output cases/p/checked.ans"))
}
