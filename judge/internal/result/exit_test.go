package result

import "testing"

func TestExitCode(t *testing.T) {
	for _, c := range []struct {
		line string
		run  Run
		want int
	}{
		{"p/a 1:AC 2:TLE", Run{}, 0},
		{"p/a SKIPPED", Run{}, 0},
		{"p/a 1:WA!", Run{}, 1},
		{"p/a 1:WA! 2:JE!", Run{}, 2},
		{"p", Run{}, 2},
		{"p/a UNCHECKED!", Run{}, 2},
		{"p/a UNCHECKED", Run{}, 0},
		{"p", Run{Interrupted: true}, 130},
		{"p/a CE!", Run{Command: "grade"}, 0},
		{"p/a JE!", Run{Command: "grade"}, 2},
		{"p/a 1:WA!", Run{Changes: &Changes{List: []Change{{Kind: CounterGrew}, {Kind: New}}}}, 0},
		{"p/a 1:AC", Run{Changes: &Changes{List: []Change{{Kind: Gone}}}}, 1},
		{"p/a 1:JE!", Run{Changes: &Changes{}}, 2},
		{"p/a 1:TLE!", Run{Command: "compare", Comparisons: []Comparison{{Outcome: Slower}}}, 0},
		{"p/a 1:WA", Run{Command: "compare", Comparisons: []Comparison{{Outcome: Failed}}}, 1},
		{"p/a 1:AC", Run{Command: "compare", Timing: &Timing{Regressed: true}}, 1},
		{"p/a 1:TLE", Run{Command: "limits", Limits: &Limits{}}, 0},
		{"p/a 1:WA!", Run{Command: "scale"}, 1},
		{"p/a 1:AC", Run{Command: "stress", Stress: &Stress{}}, 0},
		{"p/a CE!", Run{Command: "stress", Stress: &Stress{}}, 1},
		{"p/a 1:WA", Run{Command: "stress", Stress: &Stress{Counterexample: &Counterexample{}}}, 1},
	} {
		c.run.Problems = runOf(c.line).Problems
		if got := c.run.ExitCode(); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
