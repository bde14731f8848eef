package experiment

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

var byDefault = CompareOptions{Budget: 3 * time.Second}

func findings(t *testing.T, l *lab, o CompareOptions) []result.Comparison {
	t.Helper()
	list := l.compare(t.Context(), o).findings()
	if _, err := json.Marshal(list); err != nil {
		t.Fatal(err) // NaN or Inf
	}
	return list
}

func outcomes(list []result.Comparison) string {
	return strings.Join(each(list, func(c result.Comparison) string { return string(c.Outcome) }), " ")
}

func hasDoubt(l *lab, words string) bool {
	return strings.Contains(strings.Join(l.doubts, "\n"), words)
}

func TestCompareOutcomes(t *testing.T) {
	wrongOnSecond := func(input string, _ int) (result.Millis, string) {
		return 1, map[string]string{"0": "right"}[input]
	}
	wrongLater := func(_ string, n int) (result.Millis, string) { return 1, map[bool]string{true: "right"}[n != 5] }
	for name, c := range map[string]struct {
		a, b program
		want string
	}{
		"each case for itself":       {steady(10, 40), steady(20, 4), "slower faster faster"},
		"equal":                      {steady(10, 40), steady(10, 40), "undecided undecided undecided"},
		"a steady one percent":       {steady(100, 100), steady(101, 101), "undecided undecided undecided"},
		"no time at all":             {steady(0, 0), steady(0, 5), "undecided slower slower"},
		"wrong on one case":          {steady(10, 40), wrongOnSecond, "failed failed failed"},
		"wrong in one round":         {steady(10, 40), wrongLater, "failed failed failed"},
		"a wrong baseline":           {wrongOnSecond, steady(10, 40), "failed failed failed"},
		"both past the cap":          {steady(10, 5000), steady(1, 9000), "faster undecided undecided"},
		"a bound that is too close":  {steady(10, 5000), steady(10, 900), "undecided undecided undecided"},
		"a bound on the wrong side":  {steady(990, 990), steady(1, 5000), "faster undecided undecided"},
		"each capped on its own one": {steady(5000, 1), steady(1, 5000), "faster slower undecided"},
	} {
		_, l := newFake(2, c.a, c.b)
		if got := outcomes(findings(t, l, CompareOptions{Budget: time.Second, Named: true})); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTheCapGivesABoundAndIsHitOnce(t *testing.T) {
	f, l := newFake(1, steady(5000), steady(10))
	c := l.compare(t.Context(), byDefault)
	if v := c.findings()[1]; v.Outcome != result.Faster || v.Bound != result.AtMost || math.Abs(v.Ratio-0.01) > 1e-9 {
		t.Errorf("got %+v", v)
	}
	k := c.table.summaries(l.caseNames())[0][0]
	if k.Verdict != problem.TLE || k.Unexpected || k.TimeLimit != 100 || k.CPU != 1000 || f.runs[[2]string{"a", "0"}] != 1 {
		t.Errorf("got %+v after %v", k, f.runs)
	}
}

func TestAnUnnamedBaselineIsOneThatIsRight(t *testing.T) {
	_, l := newFake(1, func(string, int) (result.Millis, string) { return 1, "" }, steady(10), steady(5))
	if list := findings(t, l, byDefault); outcomes(list) != "failed failed faster faster" || list[3].Baseline != "b" {
		t.Errorf("got %+v", list)
	}
}

func TestWarmUpIsLeftOutAndOrderVaries(t *testing.T) {
	cold := func(_ string, n int) (result.Millis, string) { return result.Millis(10 + 500*(1-min(n, 1))), "right" }
	f, l := newFake(1, cold, steady(20))
	v := findings(t, l, CompareOptions{Rounds: 100})[1]
	if math.Abs(v.Low-2) > 1e-9 || math.Abs(v.High-2) > 1e-9 || len(f.order) != 202 {
		t.Errorf("got %+v after %d runs", v, len(f.order))
	}
	seen := map[string]bool{}
	for round := range slices.Chunk(f.order, 2) {
		seen[strings.Join(round, "")] = true
	}
	if len(seen) != 2 || !seen["ab"] || !seen["ba"] {
		t.Errorf("rounds went %v", seen)
	}
}

func TestTooFewRoundsDecideNothing(t *testing.T) {
	for rounds, want := range map[int]string{5: "undecided undecided undecided", 6: "undecided undecided faster", 9: "faster faster faster"} {
		_, l := newFake(2, steady(50, 50), steady(5, 5))
		if got := outcomes(findings(t, l, CompareOptions{Rounds: rounds})); got != want || hasDoubt(l, "--rounds") != (rounds < 9) {
			t.Errorf("%d rounds: got %s and %q, want %s", rounds, got, l.doubts, want)
		}
	}
}

func TestAnInterruptionKeepsWholeRounds(t *testing.T) {
	for stop := 1; stop < 60; stop++ {
		f, l := newFake(2, steady(50, 50), steady(5, 5))
		f.stopAfter = stop
		list := findings(t, l, byDefault)
		if decided := len(list) > 0 && list[2].Outcome == result.Faster; decided != (stop >= 4*(1+6)) {
			t.Errorf("after %d runs: %s", stop, outcomes(list))
		}
	}
}

func TestStartUpIsMarked(t *testing.T) {
	_, l := newFake(3, steady(1, 1.5, 30), steady(1, 9, 30))
	got := each(findings(t, l, byDefault), func(c result.Comparison) bool { return c.StartUp })
	if !slices.Equal(got, []bool{true, false, false, false}) {
		t.Errorf("got %v", got)
	}
	if _, l = newFake(1, steady(30), steady(30)); findings(t, l, byDefault)[0].StartUp {
		t.Error("the only case was taken for start-up")
	}
}

// noisy varies by 8%, and doubles in one run of thirty.
func noisy(seed uint64, cpu float64) program {
	r := rand.New(rand.NewPCG(seed, 1))
	return func(string, int) (result.Millis, string) {
		return result.Millis(cpu * math.Exp(0.08*r.NormFloat64()) * float64(1+r.IntN(30)/29)), "right"
	}
}

func TestErrorRatesOnFixedData(t *testing.T) {
	const trials = 400
	falseFindings, found := 0, 0
	for seed := range uint64(trials) {
		_, l := newFake(10, noisy(seed, 10), noisy(seed+trials, 10), noisy(seed+2*trials, 10))
		if slices.ContainsFunc(findings(t, l, byDefault), func(c result.Comparison) bool { return c.Outcome != result.Undecided }) {
			falseFindings++
		}
		if _, l = newFake(1, noisy(seed, 20), noisy(seed+trials, 22)); findings(t, l, byDefault)[1].Outcome == result.Slower {
			found++
		}
	}
	if falseFindings > trials/20 || found < trials*9/10 {
		t.Errorf("in %d trials, %d had a false finding and %d found a true one", trials, falseFindings, found)
	}
}

func TestPlanRounds(t *testing.T) {
	for _, c := range []struct {
		costs []result.Millis
		want  []int
	}{
		{[]result.Millis{0, 0}, []int{100, 100}},
		{[]result.Millis{20, 80}, []int{30, 30}},
		{[]result.Millis{2000, 5}, []int{12, 12}},
		{[]result.Millis{9000, 5}, []int{6, 12}},
	} {
		if got := planRounds(c.costs, 3000, 6, []int{12, 12}); !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.costs, got, c.want)
		}
	}
}

func TestOnlyALongRunThatIsFarBehindRunsOnce(t *testing.T) {
	for name, c := range map[string]struct {
		rival program
		o     CompareOptions
		once  bool
	}{
		"far behind":             {steady(5, 20), byDefault, true},
		"near on the case":       {steady(5, 400), byDefault, false},
		"near in all":            {steady(400, 20), byDefault, false},
		"rounds that were asked": {steady(5, 20), CompareOptions{Rounds: 8}, false},
	} {
		f, l := newFake(2, steady(10, 900), c.rival)
		total := findings(t, l, c.o)[2]
		if once := f.runs[[2]string{"a", "1"}] == 1; once != c.once || total.Once != c.once || total.Outcome != result.Faster {
			t.Errorf("%s: %v, %+v", name, f.runs, total)
		}
		if c.once && total.High/total.Low < 2 {
			t.Errorf("%s: the interval does not allow for the single run: %+v", name, total)
		}
	}
}

func TestInstructionsDecideInOneRoundOnlyWhereTheyAreSteady(t *testing.T) {
	for _, isSteady := range []bool{true, false} {
		f, l := newFake(2, steady(100, 100), steady(100.05, 101))
		l.metric = result.Instructions
		for _, s := range l.prepared.Solutions {
			s.Language.Steady = isSteady
		}
		want := map[bool]string{true: "undecided slower slower", false: "undecided undecided undecided"}[isSteady]
		// The warm-up is one more run.
		if got := outcomes(findings(t, l, byDefault)); got != want || (f.runs[[2]string{"a", "0"}] == 2) != isSteady {
			t.Errorf("steady %v: got %s after %v, want %s", isSteady, got, f.runs, want)
		}
	}
}
