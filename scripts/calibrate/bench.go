package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A bench is a scratch workspace, and the judge to try in it.
type bench struct {
	judge, dir, condition                                  string
	sameTrials, differentTrials, scaleTrials, puzzleTrials int
	// steps is the number of turns of the loop in 20 ms.
	steps  int
	missed bool
}

// spin takes a time in proportion to an expression in its input n. Each step
// waits for the one before, so the compiler cannot shorten the loop.
const spin = `#include <stdio.h>
volatile unsigned long long sink;
int main(void) {
	unsigned long long n, x = 1;
	if (scanf("%%llu", &n) != 1) return 1;
	for (unsigned long long i = %s; i > 0; i--) x = (x ^ x >> 7) * 6364136223846793005ULL;
	sink = x;
	printf("%%llu\n", n);
}
`

const generator = `#include <stdio.h>
int main(int argc, char **argv) { puts(argv[2]); }
`

// write makes a problem with one case, and a solution for each expression.
func (b *bench) write(id string, expressions ...string) error {
	files := map[string]string{
		"judge.yaml":                       "defaults: {time_limit: 1s}\n",
		"problems/" + id + "/problem.yaml": "generator: gen.c\n",
		"problems/" + id + "/gen.c":        generator,
		"cases/" + id + "/one.yaml":        "- {input: 1, output: 1}\n",
	}
	for i, expression := range expressions {
		files[fmt.Sprintf("solutions/%s/%c.c", id, 'a'+i)] = fmt.Sprintf(spin, expression)
	}
	for name, content := range files {
		path := filepath.Join(b.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// findings are the parts of the judge's JSON that matter here.
type findings struct {
	Problems []struct {
		Solutions []struct {
			Cases []struct {
				CPU float64 `json:"cpu_ms"`
			}
		}
	}
	Comparisons []struct{ Case, Outcome string }
	Growth      []struct {
		Model     string
		Parameter float64
	}
}

// outcome is that of all cases together.
func (f findings) outcome() string { return f.Comparisons[len(f.Comparisons)-1].Outcome }

func (b *bench) ask(ctx context.Context, dir string, args ...string) (f findings, err error) {
	cmd := exec.CommandContext(ctx, b.judge, slices.Concat([]string{"-C", dir}, args, []string{"--json", "-"})...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "JUDGE_CACHE="+filepath.Join(b.dir, ".cache")), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return f, fmt.Errorf("judge %s: %w", strings.Join(args, " "), err)
	}
	err = json.Unmarshal(out, &f)
	if err == nil && args[0] != "run" && len(f.Comparisons)+len(f.Growth) == 0 {
		err = fmt.Errorf("judge %s measured nothing", strings.Join(args, " "))
	}
	return f, err
}

func (b *bench) report(measure, target string, met bool, format string, args ...any) {
	status := "met"
	if !met {
		status, b.missed = "MISSED", true
	}
	fmt.Printf("| %s | %s | %s | %s | %s |\n", b.condition, measure, fmt.Sprintf(format, args...), target, status)
}

func (b *bench) tune(ctx context.Context) error {
	const trial = 200_000_000
	if err := b.write("tune", fmt.Sprint(trial)); err != nil {
		return err
	}
	f, err := b.ask(ctx, b.dir, "run", "tune", "--time-limit", "20s")
	if err == nil {
		b.steps = int(trial * 20 / f.Problems[0].Solutions[0].Cases[0].CPU)
	}
	return err
}

// outcomes counts what compare finds of a program against one that does
// percent as much work. Each trial has new builds, which land in new pages.
func (b *bench) outcomes(ctx context.Context, trials, percent int) (map[string]int, error) {
	counts := map[string]int{}
	for trial := range trials {
		steps := b.steps + trial
		if err := b.write("pair", fmt.Sprint(steps), fmt.Sprint(steps*percent/100)); err != nil {
			return nil, err
		}
		f, err := b.ask(ctx, b.dir, "compare", "pair", "a.c", "b.c")
		if err != nil {
			return nil, err
		}
		counts[f.outcome()]++
	}
	return counts, nil
}

func (b *bench) falseFindings(ctx context.Context) error {
	n := b.sameTrials
	counts, err := b.outcomes(ctx, n, 100)
	if err == nil && n > 0 {
		// Sampling error is two standard deviations of a count at a true rate of 5%.
		found, allowed := n-counts["undecided"], 0.05*float64(n)+2*math.Sqrt(0.05*0.95*float64(n))
		b.report("Two copies told apart", "at most 5%", float64(found) <= allowed, "%d of %d", found, n)
	}
	return err
}

func (b *bench) power(ctx context.Context) error {
	n := b.differentTrials
	counts, err := b.outcomes(ctx, n, 110)
	if err == nil && n > 0 {
		b.report("10% found on 20 ms", "at least 90%", 10*counts["slower"] >= 9*n, "%d of %d", counts["slower"], n)
	}
	return err
}

// A law's expression is 1,024 at the last of its sizes.
type law struct {
	name, expression, sizes, model string
	parameter, tolerance           float64
}

func (b *bench) growth(ctx context.Context) error {
	for _, l := range []law{
		{"Exponent 1", "n", "32,64,128,256,512,1024", "power", 1, 0.15},
		{"Exponent 2", "n * n", "4,6,10,16,24,32", "power", 2, 0.15},
		{"Exponent 3", "n * n * n / 32", "4,6,10,16,24,32", "power", 3, 0.15},
		{"Base 2", "1ULL << n", "2,4,6,8,9,10", "exponential", 2, 0.1},
	} {
		// The largest size takes 200 ms.
		if err := b.write("law", fmt.Sprintf("%d * (%s)", 10*b.steps/1024, l.expression)); err != nil {
			return err
		}
		var found []float64
		within := 0
		for range b.scaleTrials {
			f, err := b.ask(ctx, b.dir, "scale", "law", "--sizes", l.sizes)
			if err != nil {
				return err
			}
			g := f.Growth[0]
			if found = append(found, g.Parameter); g.Model == l.model && math.Abs(g.Parameter-l.parameter) <= l.tolerance {
				within++
			}
		}
		if len(found) > 0 {
			b.report(l.name, fmt.Sprint("within ", l.tolerance), within == len(found), "%d of %d, from %.2f to %.2f", within, len(found), slices.Min(found), slices.Max(found))
		}
	}
	return nil
}

func (b *bench) puzzle(ctx context.Context) error {
	for range b.puzzleTrials {
		start := time.Now()
		f, err := b.ask(ctx, ".", "compare", "eight-puzzle", "bfs", "bidirectional")
		if err != nil {
			return err
		}
		took := time.Since(start)
		b.report("Eight-puzzle comparison", "within 60 s", took < time.Minute && f.outcome() == "faster", "%.0f s, %s", took.Seconds(), f.outcome())
	}
	return nil
}
