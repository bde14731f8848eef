package experiment

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// measured gives five runs of each size, which vary by 5%.
func measured(seed uint64, sizes []int, cost func(n float64) float64) []point {
	r := rand.New(rand.NewPCG(seed, 2))
	return each(sizes, func(size int) point {
		return pointOf(size, each(make([]int, 5), func(int) float64 { return cost(float64(size)) * math.Exp(0.05*r.NormFloat64()) }))
	})
}

// timed is a start-up that was not measured.
var timed = startUp{exists: true, timed: true}

func TestLawsAreRecoveredBeneathStartUp(t *testing.T) {
	const trials = 40
	doubling := []int{1000, 2000, 4000, 8000, 16000, 32000}
	for _, c := range []struct {
		sizes     []int
		cost      func(float64) float64
		model     result.Model
		parameter float64
	}{
		{doubling, func(n float64) float64 { return 1 + n/200 }, result.Power, 1},
		{doubling, func(n float64) float64 { return 15 + n*n/1e6 }, result.Power, 2},
		{doubling, func(n float64) float64 { return 1 + n*n*n/1e10 }, result.Power, 3},
		{[]int{16, 18, 20, 22, 24, 26, 28}, func(n float64) float64 { return 1 + math.Exp2(n)/1e6 }, result.Exponential, 2},
	} {
		near, covered := 0, 0
		for seed := range uint64(trials) {
			g := grow(measured(seed, c.sizes, c.cost), timed)
			if g.Model == c.model && math.Abs(g.Parameter-c.parameter) < 0.1 {
				near++
			}
			if g.Low <= c.parameter && c.parameter <= g.High {
				covered++
			}
		}
		if min(near, covered) < trials*95/100 {
			t.Errorf("%s %v: of %d fits, %d were near and %d intervals held it", c.model, c.parameter, trials, near, covered)
		}
	}
}

func TestUnclearGrowth(t *testing.T) {
	sizes := []int{4, 8, 12, 16, 20, 24, 28, 32}
	for name, points := range map[string][]point{
		"no sizes":           nil,
		"two sizes":          measured(1, sizes[:2], math.Exp2),
		"constant":           measured(1, sizes, func(float64) float64 { return 5 }),
		"falling":            measured(1, sizes, func(n float64) float64 { return 100 / n }),
		"states run out":     measured(1, sizes, func(n float64) float64 { return min(math.Pow(1.6, n), 181440) }),
		"a power that stops": measured(1, sizes, func(n float64) float64 { return math.Pow(min(n, 20), 4) }),
		"a step":             measured(1, sizes, func(n float64) float64 { return 1 + 50*math.Floor(n/18) }),
		"one size rises":     measured(1, sizes, func(n float64) float64 { return 1 + 5*math.Floor(n/32) }),
		"one seed, by luck": each([]int{6, 8, 10, 12, 14, 16, 18}, func(n int) point {
			return pointOf(n, []float64{2.5 + 60*math.Pow(float64(n)/18, 5.7)})
		}),
		"a narrow range": measured(1, []int{100, 105, 110, 115}, func(n float64) float64 { return math.Pow(n, 8) }),
	} {
		if g := grow(points, timed); g.Model != result.Unclear || g.Reason == "" || g.Parameter != 0 || g.curve != nil {
			t.Errorf("%s: got %+v", name, g)
		}
	}
}

func TestCrossing(t *testing.T) {
	points := each([]int{10, 20, 40, 80}, func(n int) point { return pointOf(n, []float64{float64(1 + n*n)}) })
	c := grow(points, timed).curve
	for _, k := range []struct {
		curve        *curve
		limit, want  float64
		last         result.ScalePoint
		extrapolated bool
	}{
		{curve: c, limit: 901, want: 30},
		{limit: 901, want: 30},
		{curve: c, limit: 40001, want: 200, extrapolated: true},
		{curve: c, limit: 40001, want: 160, extrapolated: true, last: result.ScalePoint{Size: 160, Verdict: problem.TLE, CPU: 5e4}},
		{limit: 40001},
		{curve: c, limit: 0.1},
	} {
		size, extrapolated := crossing(points, k.curve, k.limit, k.last)
		if (size == nil) != (k.want == 0) || size != nil && math.Abs(*size/k.want-1) > 0.01 || extrapolated != k.extrapolated {
			t.Errorf("%+v: got %v, %v", k, size, extrapolated)
		}
	}
}

// growing takes size^exponent ms, and is wrong from a size on.
func growing(exponent float64, wrongFrom int) program {
	return func(input string, _ int) (result.Millis, string) {
		n, _ := strconv.Atoi(input)
		return result.Millis(math.Pow(float64(n), exponent)), map[bool]string{true: "right"}[n < wrongFrom]
	}
}

func TestScaleDropsWhatHitsTheCapOrDisagrees(t *testing.T) {
	f, l := newFake(0, growing(3, 99), growing(1, 99), growing(1, 8))
	l.prepared.Problem.Sizes, f.largest = []int{2, 4, 8, 16, 32, 64}, 32
	s, err := l.scale(t.Context(), f, ScaleOptions{Seeds: 3})
	if err != nil {
		t.Fatal(err)
	}
	cases := s.table.summaries(each(s.sizes, sizeName))
	const u, ac = problem.Unchecked, problem.AC
	for i, want := range [][]problem.Verdict{{u, u, u, problem.TLE}, {ac, ac, ac, u, u}, {ac, ac, problem.WA}} {
		series := s.series(s.table[i], cases[i])
		if got := each(series.Points, func(p result.ScalePoint) problem.Verdict { return p.Verdict }); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", series.Solution, got, want)
		}
		for _, g := range s.laws(s.table[i], series, 100) {
			if math.Abs(g.Parameter-[]float64{3, 1, 0}[i]) > 0.01 {
				t.Errorf("got %+v", g)
			}
		}
	}
	if f.runs[[2]string{"a", "16"}] != 1 || f.runs[[2]string{"a", "32"}] != 0 || f.runs[[2]string{"b", "32"}] != 3 {
		t.Errorf("runs: %v", f.runs)
	}
	if !hasDoubt(l, "c and a disagree") || !hasDoubt(l, "the sizes stop at 64") || !hasDoubt(l, "b ran alone") {
		t.Errorf("doubts: %q", l.doubts)
	}
}

func TestScaleBelievesTheReference(t *testing.T) {
	for _, reference := range []string{"b", "elsewhere"} {
		f, l := newFake(0, growing(1, 0), growing(1, 99))
		l.prepared.Problem.Sizes, l.prepared.Problem.Reference = []int{2}, &problem.Program{Name: reference, Path: reference}
		s, err := l.scale(t.Context(), f, ScaleOptions{Seeds: 1})
		if err != nil || s.table[0].cells[0].latest.Verdict != problem.WA || s.table[1].cells[0].failed() {
			t.Errorf("%s: %v, %+v", reference, err, s.table.summaries([]string{""}))
		}
	}
}

// costing has a start-up of 1 ms, and varies by 4%.
func costing(cost func(n float64) float64) program {
	r := rand.New(rand.NewPCG(1, 2))
	return func(input string, _ int) (result.Millis, string) {
		ms := 1.0
		if n, err := strconv.ParseFloat(input, 64); err == nil {
			ms += cost(n)
		}
		return result.Millis(ms * math.Exp(0.04*r.NormFloat64())), "right"
	}
}

func TestChosenSizesJustCrossTheLimitAndShowTheLaw(t *testing.T) {
	for _, c := range []struct {
		cost      func(float64) float64
		model     result.Model
		parameter float64
	}{
		{func(n float64) float64 { return math.Exp2(n) / 1e6 }, result.Exponential, 2},
		{func(n float64) float64 { return math.Pow(1.5, n) / 1e6 }, result.Exponential, 1.5},
		{func(n float64) float64 { return n / 1e6 }, result.Power, 1},
		{func(n float64) float64 { return n * n / 1e6 }, result.Power, 2},
		{func(n float64) float64 { return n * n * n / 10 }, result.Power, 3},
	} {
		f, l := newFake(0, costing(c.cost))
		s, err := l.scale(t.Context(), f, ScaleOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if _, g := s.fit(s.table[0], string(result.CPUTime)); g.Model != c.model || math.Abs(g.Parameter-c.parameter) > 0.06 {
			t.Errorf("%s %v: got %+v at %v", c.model, c.parameter, g.Growth, s.sizes)
		}
		if last := c.cost(float64(s.sizes[len(s.sizes)-1])); last < 90 || last > 400 || len(s.sizes) > 15 {
			t.Errorf("%s %v: the sizes are %v, and the last takes %v ms", c.model, c.parameter, s.sizes, last)
		}
	}
}

func TestChosenSizesEndWhereTheGeneratorDoes(t *testing.T) {
	f, l := newFake(0, costing(func(float64) float64 { return 0 }))
	f.largest = 30
	if s, err := l.scale(t.Context(), f, ScaleOptions{}); err != nil || slices.Max(s.sizes) != 30 || !hasDoubt(l, "the sizes stop at") {
		t.Errorf("%v, %v, %q", err, s.sizes, l.doubts)
	}
}
