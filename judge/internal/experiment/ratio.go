package experiment

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"batchjudge/judge/internal/result"
)

const (
	// The chance of any false finding in one command is 5%. The totals share
	// this much of it and the single cases the rest (Bonferroni).
	totalsRisk = 0.034
	casesRisk  = 0.016
	// Two copies of one program can differ steadily by up to this factor, through
	// where their pages happen to lie. No number of rounds averages that out.
	leastFactor = 1.02
	// A long run that is not repeated is taken to be within this factor of its median.
	leastBound = 1.5
	// leastTime, in milliseconds, keeps a ratio finite.
	leastTime = 0.001
)

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// roundsFor is the least number of rounds that can decide at the risk: all of
// them fall the same way by chance with probability 2/2^n.
func roundsFor(risk float64) int { return int(math.Ceil(math.Log2(2 / risk))) }

// A series holds one solution's CPU time in each round.
type series struct {
	times []float64
	// capped is set when the times are lower bounds.
	capped bool
	// once is the part of each time that was measured only once.
	once float64
}

// scaled returns the series as if the part measured once were off by a factor.
func (s series) scaled(factor float64) series {
	return series{times: each(s.times, func(t float64) float64 { return t + s.once*(factor-1) }), capped: s.capped}
}

// ratio compares two series of equal length, round by round. It assumes nothing
// of their distributions: the interval is that of the sign test.
func ratio(base, other series, risk float64) (c result.Comparison) {
	if base.once > 0 || other.once > 0 {
		low, high := ratio(base.scaled(leastBound), other.scaled(1/leastBound), risk), ratio(base.scaled(1/leastBound), other.scaled(leastBound), risk)
		c = ratio(base.scaled(1), other.scaled(1), risk)
		if c.Once = true; c.Bound == "" {
			c.Low, c.High = low.Low, high.High
		}
		if low.Outcome != high.Outcome {
			c.Outcome = result.Undecided
		}
		return c
	}
	c.Outcome = result.Undecided
	if base.capped && other.capped || len(base.times) == 0 {
		return c
	}
	logs := make([]float64, len(base.times))
	for i := range logs {
		logs[i] = math.Log(max(other.times[i], leastTime) / max(base.times[i], leastTime))
	}
	s := benchmath.AssumeNothing.Summary(benchmath.NewSample(logs, &benchmath.DefaultThresholds), 1-risk)
	c.Ratio = math.Exp(s.Center)
	slower, faster := false, false
	switch {
	case other.capped:
		c.Low, c.High, c.Bound, slower = c.Ratio, c.Ratio, result.AtLeast, c.Ratio > leastBound
	case base.capped:
		c.Low, c.High, c.Bound, faster = c.Ratio, c.Ratio, result.AtMost, c.Ratio < 1/leastBound
	case len(logs) >= roundsFor(risk):
		// The library's interval may be open at one end where the whole range will do.
		c.Low, c.High = math.Exp(max(s.Lo, slices.Min(logs))), math.Exp(min(s.Hi, slices.Max(logs)))
		slower, faster = c.Low > 1 && c.Ratio > leastFactor, c.High < 1 && c.Ratio < 1/leastFactor
	}
	if slower {
		c.Outcome = result.Slower
	} else if faster {
		c.Outcome = result.Faster
	}
	return c
}

// steadyFactor is by how much two copies of a steady program can differ in their
// instructions, through the lengths of their paths.
const steadyFactor = 1.001

// exactRatio compares instructions that would be the same on every run.
func exactRatio(base, other series) (c result.Comparison) {
	if c.Outcome = result.Undecided; base.capped || other.capped || len(base.times) == 0 {
		return c
	}
	c.Ratio = median(other.times) / median(base.times)
	if c.Low, c.High = c.Ratio/steadyFactor, c.Ratio*steadyFactor; c.Low > 1 {
		c.Outcome = result.Slower
	} else if c.High < 1 {
		c.Outcome = result.Faster
	}
	return c
}

const (
	// maxRounds keeps the comparison of tiny programs quick.
	maxRounds = 100
	// stretch times the budget may go on letting single cases be decided.
	stretch = 10
)

// shareRisk divides a risk among cases: half equally, and half by cost, so that
// the slowest case can be decided in the fewest rounds.
func shareRisk(risk float64, costs []result.Millis) []float64 {
	sum := total(costs)
	return each(costs, func(cost result.Millis) float64 { return risk / 2 * (1/float64(len(costs)) + float64(cost/sum)) })
}

// total is never zero.
func total(costs []result.Millis) (sum result.Millis) {
	for _, cost := range costs {
		sum += cost
	}
	return max(sum, leastTime)
}

// planRounds fixes the rounds of each case, given what one round of each costs.
// All get what the budget pays for, and enough to decide the totals. Then,
// cheapest first, they get enough to be decided by themselves.
func planRounds(costs []result.Millis, budget result.Millis, forTotals int, forCases []int) []int {
	common := max(forTotals, int(min(maxRounds, budget/total(costs))))
	order := make([]int, len(costs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
	rounds, spare := slices.Repeat([]int{common}, len(costs)), stretch*budget
	for _, i := range order {
		if extra := result.Millis(forCases[i]-common) * costs[i]; forCases[i] > common && extra <= spare {
			rounds[i], spare = forCases[i], spare-extra
		}
	}
	return rounds
}
