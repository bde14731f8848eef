package report

import (
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// The most lines that a failure shows of each kind of text.
const (
	excerptLines = 10
	tailLines    = 15
	proseLines   = 60
)

// details explains the solutions that did not simply pass: a line for each
// that was expected not to, and a section for each of the others.
func (c *composer) details(p *result.Problem, list []*outcome) []block {
	var lines facts
	var sections []block
	for _, o := range list {
		urgent := surprising(o.Solution) || o.Verdict.Failed() && (len(p.Solutions) == 1 || c.show)
		full := urgent && c.failures > 0
		switch {
		case full:
			c.failures -= count(!c.show)
			sections = append(sections, c.solutionSection(o))
		case urgent:
			lines.add(fullName(o.Solution), bad.of(o.headline()))
		case c.specimens > 0 && o.telling != nil && differs(o.telling.Detail):
			c.specimens--
			sections = append(sections, specimen(o))
		case o.Verdict.Failed():
			lines.add(fullName(o.Solution), faint.of("as expected, "+o.headline()))
		case o.Message != "":
			lines.add(fullName(o.Solution), faint.of(o.headline()))
		}
		for _, k := range pointers(o.Cases) {
			if k.Detail != nil && (c.show || c.page) && !(full && k == o.telling) {
				s := c.caseSection(o.Solution, k)
				s.closed = true
				sections = append(sections, s)
			}
		}
	}
	return append([]block{lines}, sections...)
}

func differs(d *result.Detail) bool { return d != nil && d.Line > 0 && d.Answer != nil }

// specimen shows how a solution that was expected to be wrong is wrong.
func specimen(o *outcome) section {
	k := o.telling
	return section{
		minor: true,
		title: sentence{plain.of(fullName(o.Solution) + "  "), faint.of("as expected, " + o.headline())},
		body:  []block{difference(k.Detail, k.Verdict == problem.PE)},
	}
}

// solutionSection shows in full why a solution failed, or failed to fail.
func (c *composer) solutionSection(o *outcome) section {
	s := section{minor: true, title: sentence{strong.of(fullName(o.Solution) + "  "), solutionVerdict(o.Solution)}}
	if o.telling != nil {
		s = c.caseSection(o.Solution, o.telling)
	}
	if surprising(o.Solution) && o.Expected != string(problem.AC) && o.Expected != "" {
		s.title = append(s.title, plain.of(", expected "+o.Expected))
	}
	if strings.Contains(strings.TrimSpace(o.Message), "\n") || o.Verdict == problem.CE {
		s.body = append(s.body, prose("", o.Message))
	} else if o.Message != "" {
		s.body = append([]block{sentence{plain.of(strings.TrimSpace(o.Message))}}, s.body...)
	}
	return s
}

// caseSection shows all that is known of one run.
func (c *composer) caseSection(s *result.Solution, k *result.Case) section {
	anchor := "c" + strconv.Itoa(len(c.anchors))
	c.anchors[k] = anchor
	title := sentence{strong.of(fullName(s) + "  "), caseVerdict(k), plain.of(" on "), strong.of(k.Name)}
	return section{title: title, anchor: anchor, minor: true, body: evidence(k, c.show)}
}

// evidence is the body of a case's section. With whole, it does not shorten
// what the program printed.
func evidence(k *result.Case, whole bool) []block {
	var body []block
	d, message := k.Detail, k.Message
	if d != nil && d.Line > 0 && !strings.Contains(message, "line "+strconv.Itoa(d.Line)) {
		message = joined(": ", "line "+strconv.Itoa(d.Line)+", column "+strconv.Itoa(d.Column), message)
	}
	if message != "" {
		body = append(body, sentence{plain.of(message)})
	}
	if d == nil {
		return body
	}
	body = append(body, excerpt("input", d.Input, false))
	if whole || !differs(d) && d.Dialogue == "" {
		body = append(body, excerpt("output", d.Output, whole))
	}
	if differs(d) {
		body = append(body, difference(d, k.Verdict == problem.PE))
	} else if d.Answer != nil && k.Verdict.Failed() && d.Dialogue == "" {
		body = append(body, excerpt("answer", *d.Answer, false))
	}
	body = append(body, tail("dialogue (> solution, < interactor)", d.Dialogue, whole), tail("stderr", d.Stderr, whole))
	for _, hint := range linesOf(d.Hint) {
		body = append(body, sentence{warn.of("hint: "), plain.of(hint)})
	}
	var where facts
	where.add("input", literal.of(d.InputPath))
	where.add("output", literal.of(d.OutputPath))
	where.add("answer", literal.of(d.AnswerPath))
	where.add("rerun", literal.of(d.Rerun))
	return append(body, where)
}

// maxLineBytes bounds a line that is shown without being asked for.
const maxLineBytes = 500

// linesOf splits a text at LF or CRLF.
func linesOf(s string) []string {
	var lines []string
	for line := range strings.Lines(s) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

func (l *listing) add(lines []string) {
	for _, line := range lines {
		l.lines = append(l.lines, sentence{plain.of(line)})
	}
}

func (l *listing) remark(s string) { l.lines = append(l.lines, sentence{faint.of(s)}) }

// excerpt shows the start of a case's data.
func excerpt(label string, e result.Excerpt, whole bool) listing {
	l := listing{label: label + when(e.FirstLine > 1, ", from line "+number(e.FirstLine)), whole: whole}
	lines := linesOf(e.Text)
	if !whole {
		e.More = e.More || len(lines) > excerptLines
		lines = lines[:min(len(lines), excerptLines)]
		for i := range lines {
			lines[i] = text.Clip(lines[i], maxLineBytes)
		}
	}
	l.add(lines)
	if e.More {
		l.remark("…")
	} else if len(lines) == 0 {
		l.remark("(empty)")
	}
	return l
}

// messageLines splits text meant for people, in which a tab is only an indent.
func messageLines(s string) []string {
	return linesOf(strings.ReplaceAll(strings.TrimRight(s, "\r\n"), "\t", "    "))
}

// tail shows the end of a log.
func tail(label, s string, whole bool) listing {
	l := listing{label: label, whole: true}
	lines := messageLines(s)
	if !whole {
		if len(lines) > tailLines {
			lines = lines[len(lines)-tailLines:]
			l.remark("…")
		}
		for i := range lines {
			lines[i] = text.Clip(lines[i], maxLineBytes)
		}
	}
	l.add(lines)
	return l
}

// prose shows the start of a compiler's or a loader's words.
func prose(label, s string) listing {
	l := listing{label: label, whole: true}
	lines := messageLines(s)
	for _, line := range lines[:min(len(lines), proseLines)] {
		l.add([]string{text.Clip(line, 2*maxLineBytes)})
	}
	if more := rest(len(lines)-proseLines, "line", ""); more != nil {
		l.lines = append(l.lines, more)
	}
	return l
}
