package experiment

import (
	"slices"
	"testing"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

func passing(limit result.Millis) need {
	return need{Limit: limit, shouldPass: true}
}

func failing(limit result.Millis) need {
	return need{Limit: limit, shouldFail: true}
}

func TestSuggestedLimit(t *testing.T) {
	capped := passing(50)
	capped.Capped = true
	for name, c := range map[string]struct {
		needs []need
		want  result.Millis
	}{
		"a wide window":           {[]need{failing(4000), passing(20), passing(130), failing(9000)}, 700},
		"a narrow one":            {[]need{passing(100), failing(130)}, 110},
		"milliseconds":            {[]need{passing(1.5), failing(6)}, 3},
		"either verdict will do":  {[]need{passing(10), {Limit: 900}, failing(1000)}, 100},
		"within the noise":        {[]need{passing(100), failing(110)}, 0},
		"the wrong way round":     {[]need{passing(100), failing(20)}, 0},
		"no expectations":         {[]need{passing(1), passing(1000)}, 0},
		"nothing should pass":     {[]need{failing(100)}, 0},
		"one to pass hit the cap": {[]need{capped, passing(60), failing(900)}, 0},
	} {
		var got result.Millis
		if l := separate(c.needs, 1000); l.Suggested != nil {
			got = *l.Suggested
		}
		if got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestSweep(t *testing.T) {
	for _, want := range [][]result.Millis{{1}, {2, 5, 10, 20}, {1, 3, 10, 30, 100, 300, 1000}, {1, 10, 100, 1000, 10000}} {
		if got := sweep(min(want[0]+0.5, want[len(want)-1]-0.5), want[len(want)-1]-0.5); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestNeed(t *testing.T) {
	quick := result.Case{Name: "quick", Verdict: problem.AC, CPU: 30}
	skipped := result.Case{Verdict: problem.Skipped}
	for _, c := range []struct {
		cases  []result.Case
		factor float64
		want   result.Need
	}{
		{[]result.Case{quick, {Verdict: problem.Unchecked, CPU: 3}}, 3, result.Need{Case: "quick", Limit: 10, Verdict: problem.AC}},
		{[]result.Case{quick, {Verdict: problem.WA, CPU: 3}, skipped}, 1, result.Need{Case: "quick", Limit: 30, Verdict: problem.WA}},
		{[]result.Case{quick, {Name: "sleeps", Verdict: problem.AC, CPU: 1, Wall: 1600}}, 1, result.Need{Case: "sleeps", Limit: 200, Verdict: problem.AC}},
		{[]result.Case{{Name: "long", Verdict: problem.TLE, CPU: 1003}, skipped}, 1, result.Need{Case: "long", Limit: 1000, Verdict: problem.TLE, Capped: true}},
	} {
		if got, known := needOf(problem.Solution{}, c.cases, fakeCap, c.factor); !known || got.Need != c.want {
			t.Errorf("got %+v, want %+v", got.Need, c.want)
		}
	}
	if _, known := needOf(problem.Solution{}, []result.Case{quick, skipped}, fakeCap, 1); known {
		t.Error("an interrupted solution has a need")
	}
}

func TestSurveyRepeatsOnlyWhatIsQuick(t *testing.T) {
	for want, times := range map[int][]result.Millis{6: {1, 1}, 2: {900, 900}, 1: {5000, 1}} {
		f, l := newFake(2, steady(times...))
		if l.measureAll(t.Context()); len(f.order) != want {
			t.Errorf("%v: %d runs, want %d", times, len(f.order), want)
		}
	}
}
