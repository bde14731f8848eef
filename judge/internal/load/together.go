package load

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/format/plain"
	"batchjudge/judge/internal/problem"
)

// This file holds the steps that look at all the loaded problems together.

// withoutUnsolvedFolders drops the plain folders that have no solution, if some other
// problem has one. Beside a contest's packages they are often copies of the samples.
func withoutUnsolvedFolders(all []loaded) (kept []loaded, notices diag.List) {
	if !slices.ContainsFunc(all, func(l loaded) bool { return len(l.problem.Solutions) > 0 }) {
		return all, nil
	}
	for _, l := range all {
		if _, isPlain := l.selected.Format.(plain.Format); isPlain && l.problem.Err == nil && len(l.problem.Solutions) == 0 {
			const cause = "is passed over, since no solution goes with its cases"
			notices = append(notices, diag.Unused(diag.Place{File: l.selected.Dir}, cause, ""))
		} else {
			kept = append(kept, l)
		}
	}
	return kept, notices
}

// nameApart gives problems that share an ID their paths for IDs.
func nameApart(all []loaded) {
	counts := map[string]int{}
	for _, l := range all {
		counts[l.problem.ID]++
	}
	for _, l := range all {
		if counts[l.problem.ID] > 1 {
			l.problem.ID = path.Join(l.selected.Argument, l.selected.Prefix())
		}
	}
}

// unread keeps the notices about files that no problem has turned out to use, and
// that none has told of already.
func unread(notices diag.List, all []loaded) diag.List {
	if len(notices) == 0 {
		return nil
	}
	used := pathSet{}
	for _, l := range all {
		used.add(l.problem.LoadedFrom...)
	}
	return slices.DeleteFunc(slices.Clone(notices), func(d diag.Diagnostic) bool { return used.covers(d.File) })
}

// asErrors returns the notices of files that were passed over, as reasons for a refusal.
func asErrors(notices diag.List) (errs diag.List) {
	for _, d := range notices {
		if d.Kind == diag.PassedOver {
			fix := cmp.Or(d.Fix, "if it is meant to be judged, name it")
			errs.Add(d.Place, d.Cause, strings.ToUpper(fix[:1])+fix[1:])
		}
	}
	return errs
}

// requireAnswers breaks a problem that has a case on which any output would pass,
// since students would be graded on it. Only a checker or an interactor can do
// without answers, and then it must do so on all cases.
func (r request) requireAnswers(p *problem.Problem) *problem.Problem {
	hasJudge := len(p.Checkers) > 0 || p.Interactor != nil && !p.CompareReport
	if hasJudge && !slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Answer != nil }) {
		return p
	}
	var faults diag.List
	for _, c := range p.Cases {
		if c.Answer == nil && (c.Generate == nil || p.Reference == nil) {
			cause := "the case " + diag.Quote(c.Name) + " of " + p.ID + " has no answer, so students cannot be graded on it"
			faults.Add(diag.Place{File: c.Input.Path}, cause, "Give it its answer, or leave it out with --skip-case")
		}
	}
	if len(faults) == 0 {
		return p
	}
	faults = append(faults, asErrors(p.Notices)...)
	return &problem.Problem{ID: p.ID, Err: faults.Err(r.context.View.Show), LoadedFrom: p.LoadedFrom}
}
