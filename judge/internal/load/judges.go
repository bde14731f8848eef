package load

import (
	"cmp"
	"fmt"
	"slices"

	"batchjudge/judge/internal/check"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// withJudges gives their one meaning to checker, interactor and protocol, once the
// programs that they name are in the problem:
//
//   - A checker program judges the output or, after an interactor, its report.
//   - A standard checker is a comparison, of the output or of that report.
//   - An interactor alone gives the verdict.
//
// It returns the conflicts among the settings, and notices of those with no effect.
func withJudges(p problem.Problem, stated settings.Settings, spec format.Spec) (problem.Problem, diag.List) {
	p = withProtocol(p, stated.Protocol)
	if stated.Checker != nil || p.Interactor == nil {
		p.CompareReport = p.Interactor != nil && stated.StandardChecker() != nil
	}
	if p.Interactor != nil {
		// A file that was taken by its name gives way to what is stated.
		p.Checkers = slices.DeleteFunc(slices.Clone(p.Checkers), func(c problem.Checker) bool {
			return stated.Checker == nil && c.Path == p.Interactor.Path || c.Assumed && !check.WritesReport(p.Interactor.Protocol)
		})
	}

	var found diag.List
	if p.Interactor != nil && !check.WritesReport(p.Interactor.Protocol) && (len(p.Checkers) > 0 || p.CompareReport) {
		found.Add(origin(stated.Checker, stated.Interactor).At,
			"a checker cannot follow an interactor with the ICPC protocol, which writes no report",
			`Let the interactor give the verdict, and remove the checker or set it to ""`)
	}
	// The input is the interactor's secret.
	if p.Interactor != nil {
		if stated.Files.StatedFrom(settings.ProblemLayer) {
			found = append(found, diag.Unused(stated.Files.At, "files is not used, since the solution talks to the interactor", ""))
		}
		p.Files = problem.Files{}
	}
	if stated.Protocol.StatedFrom(settings.ProblemLayer) && p.Interactor == nil && len(p.Checkers) == 0 {
		const cause = "protocol is not used, since there is no checker program or interactor"
		found = append(found, diag.Unused(stated.Protocol.At, cause, ""))
	}
	for _, c := range p.Checkers {
		if c.Assumed {
			found = append(found, diag.New(diag.Assumed, c.Name+" is used as a testlib checker", ""))
		}
	}
	return p, slices.Concat(found, comparisonFaults(p, stated, spec.Own.Cases.Settings), unusedJudges(p, stated, spec.Judges))
}

// withProtocol lets a protocol that is stated for this problem reach the programs
// that its format brought. A default reaches only those that the settings name.
func withProtocol(p problem.Problem, protocol *settings.Value[problem.CheckerProtocol]) problem.Problem {
	if !protocol.StatedFrom(settings.ProblemLayer) {
		return p
	}
	p.Checkers = slices.Clone(p.Checkers)
	for i := range p.Checkers {
		p.Checkers[i].Protocol, p.Checkers[i].Assumed = protocol.Is, false
	}
	if p.Interactor != nil {
		p.Interactor = new(*p.Interactor)
		p.Interactor.Protocol = protocol.Is
	}
	return p
}

// origin returns that of the first value that is stated, or else the format's.
func origin(values ...*settings.Value[settings.Program]) settings.Origin {
	if v := cmp.Or(values...); v != nil {
		return v.Origin
	}
	return settings.Origin{Layer: settings.FormatLayer}
}

// comparisonFaults checks check, tolerance and ignore_case, of the problem and of
// each case. Where a program judges the output, it names each unused key once.
func comparisonFaults(p problem.Problem, stated settings.Settings, ofCases map[string]*settings.Settings) (found diag.List) {
	examine := (*settings.Settings).Conflicts
	if len(p.Checkers) > 0 {
		examine = func(s *settings.Settings) diag.List { return s.UnusedBeside("checker", origin(stated.Checker).Layer) }
	} else if p.Interactor != nil && !p.CompareReport {
		examine = func(s *settings.Settings) diag.List {
			return s.UnusedBeside("interactor", origin(stated.Interactor).Layer)
		}
	}
	if len(p.Cases) == 0 {
		return examine(&stated)
	}
	var previous *settings.Settings
	noticed := map[string]bool{}
	for _, s := range mergedForEach(p.Cases, stated, ofCases) {
		if s == previous || found.Full() {
			continue
		}
		previous = s
		for _, d := range examine(s) {
			if d.Kind.IsError() || !noticed[d.Cause] {
				noticed[d.Cause] = true
				found = append(found, d)
			}
		}
	}
	return found
}

// unusedJudges names the files that look like a checker or an interactor, where the
// problem has none and the user has said nothing about one.
func unusedJudges(p problem.Problem, stated settings.Settings, files []string) (notices diag.List) {
	used := pathSet{}
	for _, program := range p.Programs() {
		used.add(program.Path)
	}
	for _, file := range files {
		role, settled := "checker", stated.Checker != nil || len(p.Checkers) > 0
		if naming.IsInteractor(tree.BaseStem(file)) {
			role, settled = "interactor", stated.Interactor != nil || p.Interactor != nil
		}
		if !settled && !used.covers(file) {
			fix := fmt.Sprintf("if it is the %[1]s, name it with --%[1]s or %[1]s:", role)
			notices = append(notices, diag.Unused(diag.Place{File: file}, "is not used", fix))
		}
	}
	return notices
}
