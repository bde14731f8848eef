// Package result records what happened as plain data. Every report is a view
// of a Run, and its JSON is the format that users store.
//
// Text that came from a program has been through text.Valid, and may still
// hold control characters.
package result

import (
	"time"

	"batchjudge/judge/internal/problem"
)

// Version is the version of the JSON format.
const Version = 1

// Commands lists the commands that give a Run.
var Commands = []string{"run", "grade", "compare", "limits", "scale", "stress", "profile", "lesson"}

// A Run is all that one command found.
type Run struct {
	Version int `json:"version"`
	// Command is one of Commands.
	Command string `json:"command"`
	// Judge is the version of the program that judged.
	Judge       string    `json:"judge"`
	Started     time.Time `json:"started"`
	Elapsed     Millis    `json:"elapsed_ms"`
	Machine     Machine   `json:"machine"`
	Interrupted bool      `json:"interrupted,omitempty"`
	Shard       *Shard    `json:"shard,omitempty"`
	Problems    []Problem `json:"problems"`

	Changes     *Changes      `json:"changes,omitempty"`
	Comparisons []Comparison  `json:"comparisons,omitzero"`
	Timing      *Timing       `json:"timing,omitempty"`
	Limits      *Limits       `json:"limits,omitempty"`
	Growth      []Growth      `json:"growth,omitzero"`
	Scaling     []ScaleSeries `json:"scaling,omitempty"`
	Stress      *Stress       `json:"stress,omitempty"`
	// Profile is by falling share, and Sources holds the text of each file in it.
	Profile  []HotLine         `json:"profile,omitzero"`
	Sources  map[string]string `json:"sources,omitempty"`
	Revision *Revision         `json:"revision,omitempty"`
	// A lesson has the runs of several commands on one problem, its statement, and in
	// Sources its solutions. Its Problems are those of its first part.
	Parts     []*Run `json:"parts,omitempty"`
	Statement string `json:"statement,omitempty"`
}

// Millis is a time in milliseconds.
type Millis float64

// MillisOf rounds a duration to the microsecond.
func MillisOf(d time.Duration) Millis { return Millis(d.Round(time.Microsecond)) / 1e6 }

// Duration is the inverse of MillisOf.
func (m Millis) Duration() time.Duration { return time.Duration(m * 1e6).Round(time.Microsecond) }

// KiB is an amount of memory in units of 1,024 bytes.
type KiB int64

// KiBOf rounds a size up.
func KiBOf(s problem.Size) KiB { return KiB((s + problem.KiB - 1) / problem.KiB) }

// Size is the amount in bytes.
func (k KiB) Size() problem.Size { return problem.Size(k) * problem.KiB }

// A Machine describes where the times were measured.
type Machine struct {
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
}

// A Shard says which part of the work a Run holds.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
	// Plan identifies the whole work, and is the same in all of its shards.
	Plan string `json:"plan"`
}

// A Problem holds the results of its solutions.
type Problem struct {
	ID    string `json:"id"`
	Title string `json:"title,omitempty"`
	// Error says why nothing was judged.
	Error        string `json:"error,omitempty"`
	TimeLimit    Millis `json:"time_limit_ms"`
	TimeInferred bool   `json:"time_limit_inferred,omitempty"`
	// TimeLimitFrom names the solution whose time set an inferred limit.
	TimeLimitFrom string `json:"time_limit_from,omitempty"`
	MemoryLimit   KiB    `json:"memory_limit_kib"`
	// Check describes how outputs were checked: "lines", "checker check.cpp".
	Check string `json:"check,omitempty"`
	// Scored is set when the problem has groups, so that scores are worth showing.
	Scored bool `json:"scored,omitempty"`
	// Partial is set when some of the problem's cases were left out.
	Partial   bool       `json:"partial,omitempty"`
	Solutions []Solution `json:"solutions"`
}

// A Solution is one program's results on a problem.
type Solution struct {
	Name    string `json:"name"`
	Student string `json:"student,omitempty"`
	// Position is the solution's place among all of its problem's, from 1. It
	// is set only in a shard.
	Position int `json:"position,omitempty"`
	// Path is relative to the folder that the command ran in, if it is inside it.
	Path     string `json:"path,omitempty"`
	Language string `json:"language,omitempty"`
	// Toolchain gives the compiler's version and flags.
	Toolchain string          `json:"toolchain,omitempty"`
	Verdict   problem.Verdict `json:"verdict"`
	// Expected describes the expectation: "AC", "TLE", "AC or TLE".
	Expected   string `json:"expected"`
	AsExpected bool   `json:"as_expected"`
	// Message holds the compiler's words under CE. Otherwise it says why the
	// solution was skipped or not judged, or what was expected and not seen.
	Message  string  `json:"message,omitempty"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Groups   []Group `json:"groups,omitempty"`
	// Statement is the path of the problem's, for a file from outside that failed.
	Statement string `json:"statement,omitempty"`
	// Causes has the likeliest first.
	Causes []Cause `json:"causes,omitempty"`
	// TimeLimit is the problem's limit times the language's factor.
	TimeLimit Millis `json:"time_limit_ms"`
	// Cases is empty if the solution never ran. Otherwise every solution of a
	// problem has the same cases in the same order.
	Cases []Case `json:"cases"`
}

// A Group is the outcome of one subtask.
type Group struct {
	Name     string          `json:"name"`
	Verdict  problem.Verdict `json:"verdict"`
	Score    float64         `json:"score"`
	MaxScore float64         `json:"max_score"`
}

// A Case is the outcome of one run.
type Case struct {
	Name    string          `json:"name"`
	Verdict problem.Verdict `json:"verdict"`
	CPU     Millis          `json:"cpu_ms"`
	Wall    Millis          `json:"wall_ms"`
	Memory  KiB             `json:"memory_kib"`
	Counts  Counts          `json:"counts"`
	// Message says in one line what went wrong, or what the checker said.
	Message string `json:"message"`

	// TimeLimit and MemoryLimit are the limits that this run was held to.
	TimeLimit   Millis `json:"time_limit_ms"`
	MemoryLimit KiB    `json:"memory_limit_kib"`
	// MemoryAtMost marks Memory as an upper bound.
	MemoryAtMost bool `json:"memory_at_most,omitempty"`
	// Unexpected marks a verdict that the expectation does not permit.
	Unexpected bool `json:"unexpected,omitempty"`
	// Unstable marks a run that was TLE beside other work, and not when alone.
	Unstable bool `json:"unstable,omitempty"`
	// IsAnswer marks a run of the reference that is UNCHECKED because its output is the answer.
	IsAnswer bool `json:"is_answer,omitempty"`
	// Reused marks a result taken from an earlier run with the same inputs.
	Reused bool `json:"reused,omitempty"`
	// Instructions is set if they were counted.
	Instructions int64 `json:"instructions,omitempty"`
	// Fraction is the share of the case's points, and Points the score itself,
	// that a checker gave.
	Fraction *float64 `json:"fraction,omitempty"`
	Points   *float64 `json:"points,omitempty"`
	// Detail is kept for a solution's first few failures, or on request.
	Detail *Detail `json:"detail,omitempty"`
}

// Close reports whether the run passed with more than 80% of its time limit.
func (c Case) Close() bool { return c.Verdict.Passed() && c.TimeLimit > 0 && c.CPU > 0.8*c.TimeLimit }

// Detail is what a person needs to understand a run.
type Detail struct {
	// Hint suggests a cause or a next step.
	Hint  string  `json:"hint,omitempty"`
	Input Excerpt `json:"input"`
	// Output and Answer hold the lines around the first difference or, if
	// there is none, the start of each.
	Output Excerpt  `json:"output"`
	Answer *Excerpt `json:"answer,omitempty"`
	// Line and Column place the first difference in the output, from 1. They
	// are zero if no comparison found one.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// PlaceInMessage is set when the case's message gives that line and column.
	PlaceInMessage bool `json:"place_in_message,omitempty"`
	// Accepted pairs the lines of the two excerpts that differ as text, and not
	// to the comparison.
	Accepted []LinePair `json:"accepted,omitempty"`
	// Exact is set when blanks at line ends, and CR, count as differences.
	Exact  bool   `json:"exact,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	// ReportLines counts those at the end of Stderr in which a runtime reports a crash.
	ReportLines int `json:"report_lines,omitempty"`
	// Dialogue is the end of an interactive run. Lines start with "> " from
	// the solution and "< " from the interactor.
	Dialogue string `json:"dialogue,omitempty"`
	// The paths of the whole texts, where they were saved.
	InputPath  string `json:"input_path,omitempty"`
	OutputPath string `json:"output_path,omitempty"`
	AnswerPath string `json:"answer_path,omitempty"`
	// Rerun is a shell command that judges this case alone.
	Rerun string `json:"rerun,omitempty"`
}

// A LinePair holds the numbers of a line of the output and of one of the answer.
// One of them is zero for a line whose tokens are right, where the other text
// breaks its lines elsewhere.
type LinePair struct {
	Output int `json:"output"`
	Answer int `json:"answer"`
}

// An Excerpt is some consecutive lines of a text, with their line ends. Where
// a long line was cut, it has "…".
type Excerpt struct {
	Text string `json:"text"`
	// FirstLine is the number of the first line, from 1.
	FirstLine int `json:"first_line"`
	// More is set when the text goes on after the excerpt.
	More bool `json:"more,omitempty"`
}
