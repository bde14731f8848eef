package experiment

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const (
	// One run of a few milliseconds is mostly noise, so all cases run
	// quickRounds times if one pass takes less than quickPass.
	quickPass   = result.Millis(1000)
	quickRounds = 3
	// A window narrower than either of these is within the noise of timing.
	leastWindowFactor = 1.25
	leastWindow       = result.Millis(1)
	// maxSweep limits, and the two of note, fit across a terminal.
	maxSweep = 8
)

// Limits finds the time limits that separate the solutions.
func Limits(ctx context.Context, setup Setup, run *result.Run) error {
	l, err := newLab(ctx, setup, engine.Needs{})
	if err == nil {
		l.findLimits(ctx, run)
	}
	return err
}

func (l *lab) findLimits(ctx context.Context, run *result.Run) {
	t, rounds := l.measureAll(ctx)
	cases := t.summaries(l.caseNames())
	var needs []need
	for i, r := range t {
		factor := l.prepared.TimeFactor(r.solution)
		if n, ok := needOf(r.solution.Solution, cases[i], l.cap, factor); ok {
			if needs = append(needs, n); factor != 1 {
				l.doubt("%s gets %g times the limit, so it needs a limit of its time divided by that.", r.solution.Name, factor)
			}
		}
	}
	if len(needs) > 0 {
		run.Limits = separate(needs, result.MillisOf(l.prepared.TimeLimit))
		if f := run.Limits.Fail; f != nil && f.Capped && run.Limits.Pass != nil && run.Limits.Suggested == nil {
			l.doubt("%s hit the cap, so a limit beyond it may yet separate them; raise --cap.", f.Solution)
		}
	}
	l.doubtAnswers(t)
	l.record(run, cases, result.Timing{Rounds: rounds})
}

// measureAll stops a solution at its first failure or at the cap, since no later
// case can change its verdict under any limit.
func (l *lab) measureAll(ctx context.Context) (t table, rounds int) {
	n := len(l.prepared.Cases)
	t, l.total = l.newTable(n), n*len(l.prepared.Solutions)
	for ; rounds < quickRounds; rounds++ {
		var cost result.Millis
		for i := range n {
			if l.round(ctx, t, i, true) != nil {
				return t, rounds
			}
			cost += t.cost(i)
			for _, r := range t {
				r.out = r.out || r.cells[i].capped()
			}
		}
		if rounds == 0 && cost > quickPass {
			return t, 1
		}
		l.total = quickRounds * n * len(t)
	}
	return t, rounds
}

// A need is a solution's least limit, and the side of the limit it should be on.
type need struct {
	result.Need
	shouldPass, shouldFail bool
}

// needOf reports false for a solution whose verdict is not known.
func needOf(s problem.Solution, cases []result.Case, cap time.Duration, factor float64) (n need, known bool) {
	n.Need = result.Need{Solution: text.Valid(s.Name), Verdict: problem.Unchecked}
	for _, c := range cases {
		if c.Verdict == problem.Skipped || c.Verdict == problem.JE {
			return n, false
		}
		least := max(c.CPU.Duration(), timeForWall(c.Wall.Duration()))
		if n.Capped = c.Verdict == problem.TLE; n.Capped {
			least = min(least, cap)
		}
		if limit := result.MillisOf(time.Duration(float64(least) / factor)); limit >= n.Limit {
			n.Limit, n.Case = limit, c.Name
		}
		if c.Verdict != problem.Unchecked {
			n.Verdict = c.Verdict
		}
		if c.Verdict.Failed() {
			break
		}
	}
	n.shouldFail = slices.Equal(s.Expect.Required, []problem.Verdict{problem.TLE})
	n.shouldPass = !problem.TLE.Among(s.Expect.Permitted) && (n.Capped || n.Verdict.Among(s.Expect.Permitted))
	return n, len(cases) > 0
}

// separate finds the window between the needs.
func separate(needs []need, current result.Millis) *result.Limits {
	slices.SortStableFunc(needs, func(a, b need) int { return cmp.Compare(a.Limit, b.Limit) })
	l := &result.Limits{Needs: each(needs, func(n need) result.Need { return n.Need })}
	if i := slices.IndexFunc(needs, func(n need) bool { return n.shouldFail }); i >= 0 {
		l.Fail = &l.Needs[i]
		for i, n := range needs {
			if n.shouldPass && (l.Pass == nil || !l.Pass.Capped) {
				l.Pass = &l.Needs[i]
			}
		}
	}
	l.Sweep = append(sweep(needs[0].Limit, needs[len(needs)-1].Limit), current)
	if p, f := l.Pass, l.Fail; p != nil && !p.Capped && f.Limit >= max(leastWindowFactor*p.Limit, p.Limit+leastWindow) {
		l.Suggested = new(suggest(max(p.Limit, leastTime), f.Limit))
		l.Sweep = append(l.Sweep, *l.Suggested)
	}
	slices.Sort(l.Sweep)
	l.Sweep = slices.Compact(l.Sweep)
	return l
}

// suggest picks the roundest limit near the middle of the window, where the
// margins on both sides are the same factor.
func suggest(pass, fail result.Millis) result.Millis {
	middle, slack := math.Sqrt(float64(pass*fail)), math.Pow(float64(fail/pass), 1.0/6)
	for unit := math.Pow(10, math.Floor(math.Log10(middle))); ; unit /= 10 {
		if limit := math.Round(middle/unit) * unit; limit < middle*slack && limit > middle/slack {
			return result.MillisOf(result.Millis(limit).Duration())
		}
	}
}

// sweep spans the needs with round limits, as finely as there is room for.
func sweep(least, most result.Millis) (limits []result.Millis) {
	for _, steps := range [][]result.Millis{{1, 2, 5}, {1, 3}, {1}} {
		limits = nil
		for decade := result.Millis(1); len(limits) == 0 || limits[len(limits)-1] < most; decade *= 10 {
			for _, step := range steps {
				if limit := step * decade; limit < least {
					limits = []result.Millis{limit}
				} else if len(limits) == 0 || limits[len(limits)-1] < most {
					limits = append(limits, limit)
				}
			}
		}
		if len(limits) <= maxSweep {
			break
		}
	}
	return limits
}

// timeForWall is the inverse of problem.Limits.Wall, which is linear.
func timeForWall(wall time.Duration) time.Duration {
	fixed := problem.Limits{}.Wall()
	return (wall - fixed) / (problem.Limits{Time: 1}.Wall() - fixed)
}
