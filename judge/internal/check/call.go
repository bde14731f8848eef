package check

import (
	"cmp"
	"os"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// A protocol says how a checker is called and how it gives its verdict.
type protocol struct {
	// feedback is set if it takes a folder to write in, and the output on stdin.
	feedback bool
	judge    func(Call, Ending) Judgement
}

func protocolOf(name problem.CheckerProtocol) protocol {
	switch name {
	case problem.ICPC:
		return protocol{feedback: true, judge: judgeICPC}
	case problem.HydroKattis:
		return protocol{feedback: true, judge: judgeHydroKattis}
	case problem.HydroTestlib:
		return protocol{judge: judgeHydroTestlib}
	}
	return protocol{judge: judgeTestlib}
}

// A Call is one run of a checker or an interactor.
type Call struct {
	Protocol    problem.CheckerProtocol
	Interactive bool
	// Assumed is set when only the file's name says that the program speaks the
	// protocol. It must then show the protocol's own message.
	Assumed bool
	// Input, Output and Answer are files. Answer may be empty, and Output is the
	// report if WritesReport. Feedback is an empty folder, which must exist if
	// NeedsFeedback.
	Input, Output, Answer, Feedback string
	// Extra arguments follow those of the protocol.
	Extra []string
}

// A Judgement is what a checker found.
type Judgement struct {
	// Verdict is AC, WA, PE or JE. Only Hydro lets a checker give another.
	Verdict problem.Verdict
	// Message is one short line.
	Message string
	// Fraction is a share of the case's points, and Points the score itself.
	Fraction, Points *float64
}

// Args returns the program's arguments.
func (c Call) Args() []string {
	answer := cmp.Or(c.Answer, os.DevNull)
	if c.NeedsFeedback() {
		return append([]string{c.Input, answer, strings.TrimSuffix(c.Feedback, "/") + "/"}, c.Extra...)
	}
	return append([]string{c.Input, c.Output, answer}, c.Extra...)
}

// OutputOnStdin reports whether the program reads the Output file on stdin.
func (c Call) OutputOnStdin() bool { return c.NeedsFeedback() && !c.Interactive }

// NeedsFeedback reports whether the caller must make the Feedback folder.
func (c Call) NeedsFeedback() bool { return protocolOf(c.Protocol).feedback }

// WritesReport reports whether an interactor of this protocol is given the Output
// file to write, which a checker or a comparison can then judge.
func WritesReport(name problem.CheckerProtocol) bool { return !protocolOf(name).feedback }

// An Ending is how a program exited by itself, within its limits.
type Ending struct {
	Exit   int
	Stderr string
	// Crash is what its runtime reported, if it died. Several runtimes then exit
	// with 1 or 2, which to testlib are verdicts.
	Crash string
}

// Judge interprets the end of the program.
func (c Call) Judge(e Ending) Judgement {
	j := protocolOf(c.Protocol).judge(c, e)
	j.Message = text.Valid(text.Clip(strings.Join(strings.Fields(j.Message), " "), problem.LongestMessage))
	return j
}

// fault is a JE, followed by whatever the program said.
func fault(cause, said string) Judgement {
	if strings.TrimSpace(said) != "" {
		cause += ": " + said
	}
	return Judgement{Verdict: problem.JE, Message: cause}
}
