package judging

import (
	"io"
	"strings"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

const (
	stderrShown = 4 << 10
	// OutputShown is the most that a detail holds of an output.
	OutputShown = problem.MiB
)

// DetailOptions say how a run is shown. They have no bearing on its verdict.
type DetailOptions struct {
	// Whole keeps all of stderr, and the output up to OutputShown.
	Whole bool
	// Language is the solution's.
	Language *problem.Language
	// Explained is set if the causes will be looked for, which then replace most hints.
	Explained bool
}

// Detail returns what a person needs to understand a run. It does what it can: a
// verdict stands even if its excerpts cannot be read.
func Detail(spec *RunSpec, o *Outcome, options DetailOptions) *result.Detail {
	stderr := spec.Solution.executable.Rename(o.Usage.Stderr)
	stderr, shadow, _ := strings.Cut(stderr, "Shadow bytes around the buggy address")
	if !options.Whole && len(stderr) > stderrShown {
		stderr = "…" + stderr[len(stderr)-stderrShown:]
	}
	detail := &result.Detail{Stderr: text.Valid(stderr), Dialogue: text.Valid(o.Transcript)}
	detail.ReportLines = max(0, o.Crash.Lines-strings.Count(shadow, "\n"))
	if o.Verdict.Failed() {
		detail.Hint = text.Valid(describeHints(spec, o, options))
	}
	spec.Input.Read(func(input io.Reader) (err error) {
		detail.Input, err = check.Head(input)
		return err
	})
	detail.Output, _ = check.Head(o.Output.Reader())
	if spec.Answer != nil && (spec.Interactor == nil || o.Difference != nil) {
		spec.Answer.Read(func(answer io.Reader) error {
			return check.Excerpts(detail, o.Output.Reader(), answer, spec.Comparison, o.Difference)
		})
	}
	if options.Whole && o.Difference == nil {
		shown, _ := io.ReadAll(io.LimitReader(o.Output.Reader(), int64(OutputShown)))
		detail.Output = result.Excerpt{Text: text.Valid(string(shown)), FirstLine: 1, More: o.Output.Size > OutputShown}
	}
	return detail
}
