package problem

import "testing"

func TestExpectationsAreWordedBriefly(t *testing.T) {
	failures := []Verdict{WA, PE, TLE, MLE, OLE, RE}
	runs := append([]Verdict{AC}, failures...)
	for want, e := range map[string]Expectation{
		"AC":                    {},
		"AC or TLE":             {Permitted: []Verdict{AC, TLE}},
		"TLE":                   {Permitted: runs, Required: []Verdict{TLE}},
		"any failure":           {Permitted: runs, Required: failures},
		"any verdict":           Anything(),
		"any verdict but CE":    {Permitted: runs},
		"a score below 100":     {Permitted: runs, Score: &[2]float64{0, 100 - 1e-4}},
		"a score from 0 to 100": {Permitted: runs, Score: &[2]float64{0, 100}},
	} {
		if got := e.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
