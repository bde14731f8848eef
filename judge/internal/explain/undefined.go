package explain

import (
	"context"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
)

// A checked build is some tens of times slower, and is given up on after a while.
const (
	checkedSlowdown  = 50
	leastCheckedTime = time.Second
	mostCheckedTime  = 3 * time.Second
)

// A checkedRun is one of a build that reports undefined behaviour.
type checkedRun struct {
	findings
	// diedOfIt is set if the last of the causes ended the run.
	diedOfIt bool
	// output is empty unless the run ended well.
	output cache.Digest
}

func (q inquiry) runChecked(ctx context.Context, v build.Variant) (run checkedRun) {
	exe, err := q.subject.Build(ctx, v)
	spec := q.within(min(leastCheckedTime+checkedSlowdown*q.result.CPU.Duration(), mostCheckedTime))
	spec.Limits.Memory = 4*spec.Limits.Memory + 512*problem.MiB
	if err == nil {
		err = q.subject.Rerun(ctx, spec, exe, func(o *judging.Outcome, _ string) { run = readChecked(exe, o) })
	}
	if err != nil {
		run.couldNot("build it with sanitizers", err)
	}
	return run
}

func readChecked(exe *build.Executable, o *judging.Outcome) (run checkedRun) {
	cutShort := o.Usage.Exceeded != sandbox.NoLimit
	for _, finding := range exe.Findings(o.Usage) {
		// The checks themselves take stack and heap.
		if finding.Kind != build.Uncaught {
			cutShort = true
			continue
		}
		run.diedOfIt = finding.Place.Line > 0 && !o.Usage.OK() && !cutShort
		samePlace := func(c result.Cause) bool { return c.Path == finding.Place.File && c.Line == finding.Place.Line }
		if i := slices.IndexFunc(run.causes, samePlace); i >= 0 {
			// The first report on a line is the one that says most.
			run.causes = append(slices.Delete(slices.Clone(run.causes), i, i+1), run.causes[i])
		} else if finding.Place.Line > 0 {
			run.add(result.UndefinedCause, finding.Place, withoutFill(finding.Summary))
		}
	}
	if cutShort {
		run.diedOfIt = false
	}
	if cutShort && len(run.causes) == 0 {
		run.gaps = []string{"this case is too large to check quickly for undefined behaviour; --debug checks all of it"}
	}
	if o.Usage.OK() {
		run.output = digestOf(o.Output)
	}
	return run
}

// fills are the patterns of GCC, Clang and AddressSanitizer, as an int and a long long.
var fills = []string{"-16843010", "-72340172838076674", "-1431655766", "-6148914691236517206", "-1094795586", "-4702111234474983746"}

// withoutFill replaces a report on a value that the checked build itself supplied.
func withoutFill(summary string) string {
	if slices.ContainsFunc(fills, func(fill string) bool { return strings.Contains(summary, fill) }) {
		return "uses a value that was never set"
	}
	return summary
}

// wrongOutput looks for undefined behaviour. If the checked build prints something
// else than the plain one, it asks whether uninitialised memory is why.
func (q inquiry) wrongOutput(ctx context.Context, plain func() plainRun) findings {
	exe := q.subject.Executable()
	if !exe.Has(build.Checked) {
		return findings{}
	}
	run := q.runChecked(ctx, build.Checked)
	// A debug build has the same pattern in it as the checked one.
	if len(run.causes) > 0 || run.output == "" || !exe.Has(build.Zeroed) || run.output == plain().output && !q.debug {
		return run.findings
	}
	// The last run tells that from a program whose output varies anyway.
	zeroed := q.runChecked(ctx, build.Zeroed)
	if zeroed.output != "" && zeroed.output != run.output && q.runChecked(ctx, build.Checked).output == run.output {
		at, text := diag.Place{}, "the output depends on memory that was never set"
		if w, found := q.uninitialisedVariable(ctx); found {
			at, text = diag.Place{File: w.File, Line: w.Line}, text+": "+w.Text
		}
		run.add(result.UndefinedCause, at, text)
	}
	run.unsure = run.unsure || zeroed.unsure
	return run.findings
}

// uninitialisedVariable asks the compiler, which can only suspect one.
func (q inquiry) uninitialisedVariable(ctx context.Context) (w build.Warning, found bool) {
	warnings := q.subject.Executable().Warnings()
	isIt := func(w build.Warning) bool { return w.Uninitialised }
	if !slices.ContainsFunc(warnings, isIt) {
		if exe, err := q.subject.Build(ctx, build.Suspicious); err == nil {
			warnings = exe.Warnings()
		}
	}
	if i := slices.IndexFunc(warnings, isIt); i >= 0 {
		return warnings[i], true
	}
	return w, false
}
