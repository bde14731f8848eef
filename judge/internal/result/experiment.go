package result

import (
	"math"

	"batchjudge/judge/internal/problem"
)

// A Measure is what an experiment compares.
type Measure string

const (
	CPUTime      Measure = "cpu"
	Instructions Measure = "instructions"
)

// Of gives a run's cost, in milliseconds or instructions.
func (m Measure) Of(c Case) float64 {
	if m == Instructions {
		return float64(c.Instructions)
	}
	return float64(c.CPU)
}

// A Revision says what else became of a workspace's solutions, beside those that were
// compared with their earlier selves. Each is named PROBLEM/SOLUTION.
type Revision struct {
	Name      string   `json:"name"`
	Unchanged int      `json:"unchanged"`
	Added     []string `json:"added,omitempty"`
	Removed   []string `json:"removed,omitempty"`
	// Unmeasured have changed, and are expected to fail.
	Unmeasured []string `json:"unmeasured,omitempty"`
}

// A Comparison is one solution's cost over the baseline's.
type Comparison struct {
	// Problem is set under a Revision.
	Problem  string `json:"problem,omitempty"`
	Baseline string `json:"baseline"`
	Solution string `json:"solution"`
	// Case is empty for all cases together.
	Case string `json:"case"`
	// Low and High are the ends of Ratio's 95% interval. They are zero after
	// too few rounds. All three are under Failed, or if both sides hit the cap.
	Ratio   float64 `json:"ratio"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Outcome Outcome `json:"outcome"`
	// Bound is set when one side hit the cap, and Ratio is only a bound.
	Bound Bound `json:"bound,omitempty"`
	// StartUp marks a case whose time is mostly that of starting a process.
	StartUp bool `json:"start_up,omitempty"`
	// Once marks an interval that rests on a single long run of the slower side.
	Once bool `json:"once,omitempty"`
	// Regressed marks a total that is slower than at a revision by more than the margin.
	Regressed bool `json:"regressed,omitempty"`
}

// An Outcome is the finding of a comparison.
type Outcome string

const (
	Faster    Outcome = "faster"
	Slower    Outcome = "slower"
	Undecided Outcome = "undecided"
	Failed    Outcome = "failed"
)

// A Bound says on which side of a figure the truth lies.
type Bound string

const (
	AtLeast Bound = "at_least"
	AtMost  Bound = "at_most"
)

// Timing says how an experiment measured. The Run's cases hold the medians;
// one that is TLE hit the cap, and its time is a lower bound.
type Timing struct {
	// Measure is empty in the results of earlier releases, which had only CPUTime.
	Measure Measure `json:"measure,omitempty"`
	// Rounds counts those that every case had.
	Rounds int    `json:"rounds"`
	Cap    Millis `json:"cap_ms"`
	// Regressed is set when a solution became slower than at a revision by
	// more than Margin, a fraction.
	Margin    float64 `json:"margin,omitempty"`
	Regressed bool    `json:"regressed,omitempty"`
	// Doubts are sentences that qualify the figures.
	Doubts []string `json:"doubts,omitempty"`
}

// Limits says which time limits separate the solutions of a problem.
type Limits struct {
	// Suggested is nil when no limit separates them.
	Suggested *Millis `json:"suggested_ms"`
	// Needs has an entry for each solution, fastest first.
	Needs []Need `json:"needs"`
	// Sweep is the ascending range of limits at which to show verdicts.
	Sweep []Millis `json:"sweep_ms"`
	// Pass is the slowest solution that should pass, and Fail the fastest that
	// should be TLE: the two ends of the window. Either may be nil.
	Pass *Need `json:"pass,omitempty"`
	Fail *Need `json:"fail,omitempty"`
}

// A Need is the least time limit under which a solution is not TLE.
type Need struct {
	Solution string `json:"solution"`
	// Case is the slowest one.
	Case  string `json:"case"`
	Limit Millis `json:"limit_ms"`
	// Capped is set when Limit is only a lower bound.
	Capped bool `json:"capped,omitempty"`
	// Verdict is what the solution gets when it has time enough.
	Verdict problem.Verdict `json:"verdict"`
}

// VerdictAt is what the solution gets under the limit. It is empty beyond the
// cap, where nothing is known.
func (n Need) VerdictAt(limit Millis) problem.Verdict {
	switch {
	case limit < n.Limit:
		return problem.TLE
	case n.Capped:
		return ""
	}
	return n.Verdict
}

// Growth is the law by which one cost of a solution grows with size.
type Growth struct {
	Solution string `json:"solution"`
	// Metric is a Measure or a counter's name.
	Metric string `json:"metric"`
	Model  Model  `json:"model"`
	// Parameter is the exponent or the base, between Low and High with 95%
	// confidence. All are zero under Unclear.
	Parameter float64 `json:"parameter"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	// Fit is nil under Unclear.
	Fit *Fit `json:"fit,omitempty"`
	// Reason says why the model is Unclear.
	Reason string `json:"reason,omitempty"`
	// Crossing is the size at which CPU time reaches the limit, if known.
	Crossing     *float64 `json:"crossing,omitempty"`
	Extrapolated bool     `json:"extrapolated,omitempty"`
}

// A Fit places a law: at Size, the cost is StartUp plus Cost.
type Fit struct {
	StartUp float64 `json:"start_up"`
	Size    float64 `json:"size"`
	Cost    float64 `json:"cost"`
}

// At gives the cost at a size by a law that has a Fit.
func (g Growth) At(size float64) float64 {
	if g.Model == Power {
		return g.Fit.StartUp + g.Fit.Cost*math.Pow(size/g.Fit.Size, g.Parameter)
	}
	return g.Fit.StartUp + g.Fit.Cost*math.Pow(g.Parameter, size-g.Fit.Size)
}

// A Model is a family of growth laws.
type Model string

const (
	Power       Model = "power"
	Exponential Model = "exponential"
	Unclear     Model = "unclear"
)

// A ScaleSeries is one solution's costs at ascending sizes.
type ScaleSeries struct {
	Solution string       `json:"solution"`
	Points   []ScalePoint `json:"points"`
}

// A ScalePoint holds the medians over the seeds of one size. A verdict that is
// not a pass ends the series; TLE means that the cap was hit.
type ScalePoint struct {
	Size         int             `json:"size"`
	Verdict      problem.Verdict `json:"verdict"`
	CPU          Millis          `json:"cpu_ms"`
	Instructions int64           `json:"instructions,omitempty"`
	Memory       KiB             `json:"memory_kib"`
	Counts       Counts          `json:"counts"`
}

// Stress is the outcome of a search for an input that a solution gets wrong.
type Stress struct {
	Runs int `json:"runs"`
	// Seed is the first seed tried.
	Seed           int64           `json:"seed"`
	Counterexample *Counterexample `json:"counterexample"`
	Slowest        *Slowest        `json:"slowest,omitempty"`
	// Doubts are sentences that qualify the finding.
	Doubts []string `json:"doubts,omitempty"`
}

// A Counterexample is the smallest failing input found. The Run's only
// solution holds its case, with the detail.
type Counterexample struct {
	Input string `json:"input"`
	// Output is the reference's answer.
	Output  string          `json:"output"`
	Verdict problem.Verdict `json:"verdict"`
	// Seed and Size generate the input that shrinking started from.
	Seed int64 `json:"seed"`
	Size int   `json:"size"`
	// FoundBytes is the length of the first failing input.
	FoundBytes int `json:"found_bytes"`
	// SavedIn is the YAML file to which the case was added.
	SavedIn string `json:"saved_in,omitempty"`
	// Reproduce is a shell command that finds it again.
	Reproduce string `json:"reproduce,omitempty"`
}

// Slowest is the generated input on which a solution took longest.
type Slowest struct {
	Seed int64 `json:"seed"`
	Size int   `json:"size"`
	// CPU is its time when run alone, and a lower bound if Capped. Typical is the
	// median of all the inputs tried.
	CPU     Millis `json:"cpu_ms"`
	Capped  bool   `json:"capped,omitempty"`
	Typical Millis `json:"typical_ms"`
	// SavedIn is the YAML file to which the case was added.
	SavedIn string `json:"saved_in,omitempty"`
}
