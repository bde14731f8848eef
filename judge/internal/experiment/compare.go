package experiment

import (
	"context"
	"slices"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// CompareOptions say what to compare, and for how long.
type CompareOptions struct {
	// Rounds, if zero, is fixed from the warm-up and the Budget.
	Rounds int
	Budget time.Duration
	// Named keeps the first solution as the baseline even if it fails.
	Named bool
	// Margin, unless zero, says that the solutions come in pairs, old then new,
	// and by what fraction the new one may be slower.
	Margin float64
	// Problems, unless zero, counts those that share the risk of a false finding.
	Problems int
}

// Compare finds out which solutions are faster than the baseline.
func Compare(ctx context.Context, setup Setup, o CompareOptions, run *result.Run) error {
	if solutions := setup.Problem.Solutions; len(solutions) < 2 {
		fix := "Name a second solution, or compare it with an earlier self: --rev HEAD"
		return diag.New(diag.BadInput, "there is only "+solutions[0].Name+" to compare", fix)
	}
	l, err := newLab(ctx, setup, engine.Needs{})
	if err != nil {
		return err
	}
	c := l.compare(ctx, o)
	run.Comparisons = c.findings()
	timing := result.Timing{Rounds: slices.Min(c.rounds), Margin: o.Margin}
	for i, v := range run.Comparisons {
		if o.Margin > 0 && v.Case == "" && v.Outcome == result.Slower && v.Ratio > 1+o.Margin {
			run.Comparisons[i].Regressed, timing.Regressed = true, true
		}
	}
	// Where nothing could be decided, nothing is said of the margin.
	if !timing.Regressed && (timing.Rounds < c.roundsFor(c.totalsRisk) ||
		slices.ContainsFunc(run.Comparisons, func(v result.Comparison) bool { return v.Case == "" && v.Ratio == 0 })) {
		timing.Margin = 0
	}
	l.doubtAnswers(c.table)
	l.record(run, c.table.summaries(l.caseNames()), timing)
	return nil
}

// A comparison is what Compare measured.
type comparison struct {
	*lab
	table table
	pairs []pair
	// rounds counts those that each case finished.
	rounds []int
	// The risks are those of one test.
	totalsRisk float64
	caseRisks  []float64
	// exact is set if one round says all that any number would.
	exact bool
}

type pair struct{ base, other *row }

func (p pair) failed() bool { return p.base.out || p.other.out }

func (l *lab) compare(ctx context.Context, o CompareOptions) *comparison {
	n := len(l.prepared.Cases)
	c := &comparison{lab: l, table: l.newTable(n), rounds: make([]int, n), totalsRisk: totalsRisk, caseRisks: make([]float64, n)}
	l.total = n * len(c.table)
	for i := range n {
		if l.round(ctx, c.table, i, false) != nil {
			return c
		}
	}
	c.pairs = pairsOf(c.table, o)
	tests := len(slices.DeleteFunc(slices.Clone(c.pairs), pair.failed))
	if tests == 0 {
		return c
	}
	c.exact = l.metric == result.Instructions && !slices.ContainsFunc(c.table, func(r *row) bool { return !r.out && !r.solution.Language.Steady })
	if o.Rounds == 0 && l.metric != result.Instructions {
		c.spareLongRuns(result.MillisOf(o.Budget))
	}
	planned := c.plan(o, tests*max(1, o.Problems))
	for round := range slices.Max(planned) {
		for i := range n {
			if round >= planned[i] {
				continue
			}
			if l.round(ctx, c.table, i, true) != nil {
				return c
			}
			c.rounds[i]++
		}
	}
	return c
}

func pairsOf(t table, o CompareOptions) (pairs []pair) {
	if o.Margin > 0 {
		for two := range slices.Chunk(t, 2) {
			pairs = append(pairs, pair{two[0], two[1]})
		}
	} else {
		base := t[0]
		if i := slices.IndexFunc(t, func(r *row) bool { return !r.out }); i > 0 && (!o.Named || base.solution.Skipped()) {
			base = t[i]
		}
		for _, r := range t {
			pairs = append(pairs, pair{base, r})
		}
	}
	return slices.DeleteFunc(pairs, func(p pair) bool { return p.base == p.other || p.base.solution.Skipped() || p.other.solution.Skipped() })
}

// wideMargin is a ratio that the noise of one long run cannot bring near 1.
const wideMargin = 4

// spareLongRuns lets the warm-up stand for a run that the budget could not repeat, where
// it is far behind each solution that it is compared with, on the case and in all.
func (c *comparison) spareLongRuns(budget result.Millis) {
	long := budget / result.Millis(roundsFor(totalsRisk))
	warmUp := func(r *row, from, to int) (sum result.Millis) {
		for _, k := range r.cells[from:to] {
			sum += k.latest.CPU
		}
		return sum
	}
	for _, r := range c.table {
		for i := range r.cells {
			isNear := func(p pair) bool {
				rival := p.base
				if rival == r {
					rival = p.other
				} else if p.other != r {
					return false
				}
				return !p.failed() && (warmUp(r, i, i+1) < wideMargin*warmUp(rival, i, i+1) || warmUp(r, 0, len(r.cells)) < wideMargin*warmUp(rival, 0, len(r.cells)))
			}
			if k := &r.cells[i]; k.latest.Verdict.Passed() && k.latest.CPU > long && !slices.ContainsFunc(c.pairs, isNear) {
				k.once = true
				c.doubt("%s was far behind on its longest cases, so those ran once, and the intervals allow for that; --rounds repeats them.", r.solution.Name)
			}
		}
	}
}

func (c *comparison) roundsFor(risk float64) int {
	if c.exact {
		return 1
	}
	return roundsFor(risk)
}

// plan fixes the risks and the rounds before any is measured: to stop once a difference
// shows would find differences that are not there.
func (c *comparison) plan(o CompareOptions, tests int) []int {
	costs := make([]result.Millis, len(c.rounds))
	for i := range costs {
		costs[i] = c.table.cost(i)
	}
	c.totalsRisk, c.caseRisks = totalsRisk/float64(tests), shareRisk(casesRisk/float64(tests), costs)
	if len(costs) == 1 {
		c.caseRisks[0] = c.totalsRisk // it is the same test
	}
	planned := slices.Repeat([]int{o.Rounds}, len(costs))
	if o.Rounds == 0 && c.metric == result.Instructions {
		planned = slices.Repeat([]int{c.roundsFor(c.totalsRisk)}, len(costs))
	} else if o.Rounds == 0 {
		planned = planRounds(costs, result.MillisOf(o.Budget), roundsFor(c.totalsRisk), each(c.caseRisks, roundsFor))
	}
	c.done, c.total = 0, 0
	for i, rounds := range planned {
		c.total += rounds * len(c.table.due(i))
	}
	return planned
}

// findings has, for each pair, a comparison for each case and then their total.
func (c *comparison) findings() []result.Comparison {
	list := []result.Comparison{}
	names := c.caseNames()
	for _, p := range c.pairs {
		for i, name := range names {
			list = append(list, c.test(p, name, i, i+1, c.caseRisks[i]))
		}
		all := c.test(p, "", 0, len(names), c.totalsRisk)
		list = append(list, all)
		if all.Outcome == result.Undecided && slices.Min(c.rounds) > 0 && (p.base.capped() || p.other.capped()) {
			c.doubt("the cap hides which of %s and %s is faster; raise --cap, or leave out the slowest cases.", p.base.solution.Name, p.other.solution.Name)
		}
	}
	if slices.ContainsFunc(c.pairs, func(p pair) bool { return !p.failed() }) {
		c.doubtRounds(names)
	}
	c.doubtLimit(names)
	return list
}

// test compares the sums of the cases from one index up to another.
func (c *comparison) test(p pair, name string, from, to int, risk float64) result.Comparison {
	v := result.Comparison{Outcome: result.Failed}
	if !p.failed() {
		rounds := slices.Min(c.rounds[from:to])
		base, other := p.base.series(from, to, rounds, c.metric), p.other.series(from, to, rounds, c.metric)
		switch {
		case c.metric != result.Instructions:
			v = ratio(base, other, risk)
			v.StartUp = p.base.mostlyStartUp(base, to-from) && p.other.mostlyStartUp(other, to-from)
		case c.exact || base.capped || other.capped:
			v = exactRatio(base, other)
		default:
			v = ratio(base, other, risk)
		}
	}
	v.Baseline, v.Solution, v.Case = text.Valid(p.base.solution.Name), text.Valid(p.other.solution.Name), name
	return v
}

func (r *row) series(from, to, rounds int, m result.Measure) series {
	s := series{times: make([]float64, rounds)}
	for _, c := range r.cells[from:to] {
		runs := c.runs
		if c.capped() || c.once {
			s.capped, runs = s.capped || c.capped(), slices.Repeat([]result.Case{c.summary()}, rounds)
		}
		if c.once {
			s.once += m.Of(c.latest)
		}
		for i := range s.times {
			s.times[i] += m.Of(runs[i])
		}
	}
	return s
}

// mostlyStartUp reports whether starting the processes took over half the time.
func (r *row) mostlyStartUp(s series, processes int) bool {
	return !s.capped && len(s.times) > 0 && median(s.times) < 2*float64(processes)*r.startUp()
}

// startUp is the solution's quickest run, unless that is more than its language
// would take to start: every case may be a large one.
func (r *row) startUp() float64 {
	least := max(2, float64(r.solution.Language.StartUp.Milliseconds()))
	for _, c := range r.cells {
		if len(c.runs) > 0 {
			least = min(least, median(each(c.runs, cpuOf)))
		}
	}
	return least
}

func (c *comparison) doubtRounds(names []string) {
	var short []string
	for i, rounds := range c.rounds {
		if rounds < c.roundsFor(c.caseRisks[i]) {
			short = append(short, names[i])
		}
	}
	if least := c.roundsFor(c.totalsRisk); slices.Min(c.rounds) < least {
		c.doubt("too few rounds to tell times apart; that takes --rounds %d or more.", least)
	} else if len(short) > 0 {
		c.doubt("too few rounds to decide %s singly; that takes --rounds %d or more.", some(short), roundsFor(slices.Min(c.caseRisks)))
	}
}

func (c *comparison) doubtLimit(names []string) {
	for i, cases := range c.table.summaries(names) {
		over := slices.DeleteFunc(cases, func(k result.Case) bool { return k.CPU <= k.TimeLimit })
		if len(over) > 0 && !c.table[i].out {
			c.doubt("%s is over its time limit on %s.", c.table[i].solution.Name, some(each(over, func(k result.Case) string { return k.Name })))
		}
	}
}
