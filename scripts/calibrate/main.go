// Calibrate measures how far the timing experiments can be trusted on this
// machine, idle and beside a busy neighbour. Run it from the repository's root:
//
//	go run ./scripts/calibrate
//
// It needs gcc and Valgrind, and exits 1 if a target is missed.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"slices"
	"time"

	"batchjudge/scripts/internal/lab"
)

var (
	sameTrials      = flag.Int("same", 40, "trials with two copies of one program")
	differentTrials = flag.Int("different", 20, "trials with a true difference of 10%")
	scaleTrials     = flag.Int("scale", 3, "trials of each growth law")
	lawTrials       = flag.Int("laws", 10, "trials of each growth law on short runs, at sizes that scale chooses")
	countTrials     = flag.Int("counts", 5, "trials of each comparison of instructions")
	puzzleTrials    = flag.Int("puzzle", 1, "trials of the eight-puzzle comparison")
)

type calibration struct {
	lab.Folder
	load string
	// steps is the number of turns of the loop in 20 ms.
	steps  int
	missed bool
}

func main() {
	flag.Parse()
	lab.Main(func(l *lab.Lab) bool {
		c := &calibration{Folder: l.Folder("calibrate", "-- judge.yaml --")}
		const trial = 200_000_000
		c.write("tune", fmt.Sprint(trial))
		c.steps = int(trial * 20 / c.Results("judge run tune --time-limit 20s").Cases()[0].CPUMillis)

		fmt.Println("| Load | Measure | Result | Target | |\n|---|---|---|---|---|")
		c.measure("idle")
		l.Busy()
		c.measure("busy")
		return !c.missed
	})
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

// write makes a problem with one case, and a solution for each expression.
func (c *calibration) write(id string, expressions ...string) {
	c.Write("problems/"+id+"/problem.yaml", "generator: gen.c\n")
	c.Write("problems/"+id+"/gen.c", "#include <stdio.h>\nint main(int argc, char **argv) { puts(argv[2]); }\n")
	c.Write("cases/"+id+"/one.yaml", "- {input: 1, output: 1}\n")
	for i, expression := range expressions {
		c.Write(fmt.Sprintf("solutions/%s/%c.c", id, 'a'+i), fmt.Sprintf(spin, expression))
	}
}

func (c *calibration) report(measure, target string, met bool, format string, args ...any) {
	status := "met"
	if !met {
		status, c.missed = "MISSED", true
	}
	fmt.Printf("| %s | %s | %s | %s | %s |\n", c.load, measure, fmt.Sprintf(format, args...), target, status)
}

func (c *calibration) measure(load string) {
	c.load = load
	if n := *sameTrials; n > 0 {
		// Sampling error is two standard deviations of a count at a true rate of 5%.
		found, allowed := n-c.outcomes(n, 100)["undecided"], 0.05*float64(n)+2*math.Sqrt(0.05*0.95*float64(n))
		c.report("Two copies told apart", "at most 5%", float64(found) <= allowed, "%d of %d", found, n)
	}
	if n := *differentTrials; n > 0 {
		found := c.outcomes(n, 110)["slower"]
		c.report("10% found on 20 ms", "at least 90%", 10*found >= 9*n, "%d of %d", found, n)
	}
	if *scaleTrials > 0 {
		c.growth()
	}
	if *lawTrials > 0 {
		c.shortGrowth()
	}
	if *countTrials > 0 {
		c.counts()
	}
	for range *puzzleTrials {
		start := time.Now()
		outcome := lab.Folder(".").Results("judge compare eight-puzzle bfs bidirectional").Outcome()
		took := time.Since(start)
		allowed := map[string]time.Duration{"idle": 12 * time.Second, "busy": time.Minute}[load]
		c.report("Eight-puzzle comparison", fmt.Sprintf("within %.0f s", allowed.Seconds()), took <= allowed && outcome == "faster", "%.0f s, %s", took.Seconds(), outcome)
	}
}

// outcomes counts what compare finds of a program against one that does
// percent as much work. Each trial has new builds, which land in new pages.
func (c *calibration) outcomes(trials, percent int) map[string]int {
	counts := map[string]int{}
	for trial := range trials {
		steps := c.steps + trial
		c.write("pair", fmt.Sprint(steps), fmt.Sprint(steps*percent/100))
		counts[c.Results("judge compare pair a.c b.c").Outcome()]++
	}
	return counts
}

func (c *calibration) growth() {
	// Each expression is about 1,024 at the last of its sizes, which takes 200 ms.
	for _, law := range []struct {
		name, expression, sizes, model string
		parameter, tolerance           float64
	}{
		{"Exponent 1", "n", "32,64,128,256,512,1024", "power", 1, 0.15},
		{"Exponent 2", "n * n", "4,6,10,16,24,32", "power", 2, 0.15},
		{"Exponent 3", "n * n * n / 32", "4,6,10,16,24,32", "power", 3, 0.15},
		{"Base 2", "1ULL << n", "2,4,6,8,9,10", "exponential", 2, 0.1},
	} {
		c.write("law", fmt.Sprintf("%d * (%s)", 10*c.steps/1024, law.expression))
		var found []float64
		within := 0
		for range *scaleTrials {
			g := c.Results("judge scale law --sizes " + law.sizes).Growth[0]
			if found = append(found, g.Parameter); g.Model == law.model && math.Abs(g.Parameter-law.parameter) <= law.tolerance {
				within++
			}
		}
		c.report(law.name, fmt.Sprint("within ", law.tolerance), within == len(found),
			"%d of %d, from %.2f to %.2f", within, len(found), slices.Min(found), slices.Max(found))
	}
}

// shortGrowth sets a limit at which the sizes stop before any run takes 100 ms.
func (c *calibration) shortGrowth() {
	for _, law := range []struct {
		name, expression, model string
		parameter, tolerance    float64
	}{
		{"2^n", "1ULL << n", "exponential", 2, 0.1},
		{"1.5^n", "__builtin_powi(1.5, n)", "exponential", 1.5, 0.075},
		{"n", "n", "power", 1, 0.15},
		{"n²", "n * n", "power", 2, 0.15},
	} {
		c.write("law", law.expression)
		right, longest := 0, 0.0
		for range *lawTrials {
			r := c.Results("judge scale law --time-limit 25ms")
			slowest := slices.MaxFunc(r.Cases(), func(a, b lab.Case) int { return cmp.Compare(a.CPUMillis, b.CPUMillis) }).CPUMillis
			if g := r.Growth[0]; g.Model == law.model && math.Abs(g.Parameter-law.parameter) <= law.tolerance && slowest < 100 {
				right++
			}
			longest = max(longest, slowest)
		}
		c.report(law.name+" on runs under 100 ms", "at least 90%", 10*right >= 9**lawTrials, "%d of %d, runs up to %.0f ms", right, *lawTrials, longest)
	}
}

func (c *calibration) counts() {
	compare := func(steps, percent int) lab.Results {
		c.write("pair", fmt.Sprint(steps), fmt.Sprint(steps*percent/100))
		return c.Results("judge compare pair a.c b.c --measure instructions")
	}
	apart, found := 0.0, 0
	for trial := range *countTrials {
		apart = max(apart, math.Abs(compare(c.steps+trial, 100).Comparisons[0].Ratio-1))
		if r := compare(c.steps+trial, 101); r.Outcome() == "slower" && r.Timing.Rounds == 1 {
			found++
		}
	}
	c.report("Instructions of two copies", "within 0.1%", apart <= 0.001, "at most %.4f%% apart", 100*apart)
	c.report("1% more instructions found in one round", "always", found == *countTrials, "%d of %d", found, *countTrials)
}
