package view

import (
	"fmt"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// The most lines that a failure shows of each kind of text.
const (
	excerptLines = 10
	logLines     = 15
	messageLines = 60
)

// maxLineBytes bounds a line that is shown without being asked for.
const maxLineBytes = 500

// Evidence shows what a run was given and what it printed.
func Evidence(c *result.Case) []doc.Block { return evidence(c, false) }

// evidence, with whole, does not shorten what the program printed.
func evidence(c *result.Case, whole bool) []doc.Block {
	var body []doc.Block
	d, message := c.Detail, c.Message
	if d != nil && d.Line > 0 && !d.PlaceInMessage {
		message = words.Join(": ", fmt.Sprintf("line %d, column %d", d.Line, d.Column), message)
	}
	if message != "" {
		body = append(body, doc.Sentence{doc.Plain(message)})
	}
	if d == nil {
		return body
	}
	body = append(body, excerptListing("input", d.Input, false))
	if whole || !hasDiff(d) && d.Dialogue == "" {
		body = append(body, excerptListing("output", d.Output, whole))
	}
	if hasDiff(d) {
		body = append(body, diff(c))
	} else if d.Answer != nil && c.Verdict.Failed() && d.Dialogue == "" {
		body = append(body, excerptListing("answer", *d.Answer, false))
	}
	body = append(body, logListing("dialogue (> solution, < interactor)", d.Dialogue, whole))
	body = append(body, logListing("stderr", d.Stderr, whole))
	for _, hint := range linesOf(d.Hint) {
		body = append(body, doc.Sentence{doc.Warn("hint: "), doc.Plain(hint)})
	}
	var where doc.Facts
	where.Add("input", doc.Literal(d.InputPath))
	where.Add("output", doc.Literal(d.OutputPath))
	where.Add("answer", doc.Literal(d.AnswerPath))
	where.Add("rerun", doc.Literal(d.Rerun))
	return append(body, where)
}

// linesOf splits a text at LF or CRLF.
func linesOf(s string) []string {
	var lines []string
	for line := range strings.Lines(s) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

// readableLines splits text meant for people, in which a tab is only an indent.
func readableLines(s string) []string {
	return linesOf(strings.ReplaceAll(strings.TrimRight(s, "\r\n"), "\t", "    "))
}

// shownLine clips a line unless it is wanted whole.
func shownLine(line string, whole bool) doc.Span {
	if whole {
		return doc.Plain(line)
	}
	return doc.Plain(text.Clip(line, maxLineBytes))
}

// excerptListing shows the start of a case's data.
func excerptListing(label string, e result.Excerpt, whole bool) doc.Listing {
	if e.FirstLine > 1 {
		label += ", from line " + words.Number(e.FirstLine)
	}
	l := doc.Listing{Label: label, Whole: whole}
	lines, more := linesOf(e.Text), e.More
	if !whole && len(lines) > excerptLines {
		lines, more = lines[:excerptLines], true
	}
	for _, line := range lines {
		l.Add(shownLine(line, whole))
	}
	if more {
		l.Add(doc.Faint("…"))
	} else if len(lines) == 0 {
		l.Add(doc.Faint("(empty)"))
	}
	return l
}

// logListing shows the end of a log.
func logListing(label, log string, whole bool) doc.Listing {
	l := doc.Listing{Label: label, Whole: true}
	lines := readableLines(log)
	if !whole && len(lines) > logLines {
		lines = lines[len(lines)-logLines:]
		l.Add(doc.Faint("…"))
	}
	for _, line := range lines {
		l.Add(shownLine(line, whole))
	}
	return l
}

// messageListing shows the start of a compiler's or a loader's words.
func messageListing(message string) doc.Listing {
	l := doc.Listing{Whole: true}
	lines := readableLines(message)
	for _, line := range lines[:min(len(lines), messageLines)] {
		l.Add(doc.Plain(text.Clip(line, 2*maxLineBytes)))
	}
	if more := andMore(len(lines)-messageLines, "line", ""); more != "" {
		l.Add(more.Sentence()...)
	}
	return l
}
