package result

import "batchjudge/judge/internal/problem"

// Changes lists how a run differs from a saved one.
type Changes struct {
	// Against is the saved run's file.
	Against string   `json:"against"`
	List    []Change `json:"list"`
}

// A Change concerns a case or, if Case is empty, a whole solution or, if
// Solution is empty too, a whole problem.
type Change struct {
	Kind     ChangeKind      `json:"kind"`
	Problem  string          `json:"problem"`
	Student  string          `json:"student,omitempty"`
	Solution string          `json:"solution,omitempty"`
	Case     string          `json:"case,omitempty"`
	Before   problem.Verdict `json:"before,omitempty"`
	After    problem.Verdict `json:"after,omitempty"`
	// Counter grew From one sum To another.
	Counter string `json:"counter,omitempty"`
	From    int64  `json:"from,omitempty"`
	To      int64  `json:"to,omitempty"`
}

// A ChangeKind is a way in which two runs differ.
type ChangeKind string

const (
	NewlyFailing ChangeKind = "newly_failing"
	NewlySkipped ChangeKind = "newly_skipped"
	Gone         ChangeKind = "gone"
	Fixed        ChangeKind = "fixed"
	New          ChangeKind = "new"
	CounterGrew  ChangeKind = "counter_grew"
)

// Regression reports whether the change should fail a check.
func (k ChangeKind) Regression() bool { return k == NewlyFailing || k == NewlySkipped || k == Gone }
