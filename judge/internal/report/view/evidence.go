package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

// A length holds the most lines that a failure shows of each kind of text.
type length struct {
	excerpt, log, message int
	// diffRun bounds the lines shown of one side of a change, and diffRows the rows
	// after which no further change is begun.
	diffContext, diffRun, diffRows int
	// brief leaves out what says little. whole does not shorten what the program printed.
	brief, whole bool
}

var (
	// briefly fits one screen.
	briefly = length{excerpt: 4, log: 3, message: 12, diffContext: 1, diffRun: 1, diffRows: 3, brief: true}
	inFull  = length{excerpt: 10, log: 15, message: 60, diffContext: 3, diffRun: 6, diffRows: 12}
)

func (room Room) length() length {
	if !room.TopDown && !room.Show {
		return briefly
	}
	l := inFull
	l.whole = room.Show
	return l
}

// maxLineBytes bounds a line that is shown without being asked for.
const maxLineBytes = 500

// Evidence shows what a run was given and what it printed.
func Evidence(c *result.Case) []doc.Block { return evidence(c, inFull) }

func evidence(c *result.Case, l length) []doc.Block {
	d, message := c.Detail, c.Message
	if d != nil && d.Line > 0 && !d.PlaceInMessage {
		message = words.Join(": ", fmt.Sprintf("line %d, column %d", d.Line, d.Column), message)
	}
	var said doc.Sentence
	if message != "" {
		said = doc.Sentence{doc.Plain(message)}
	}
	if d == nil {
		return []doc.Block{said}
	}
	if l.brief {
		return briefEvidence(c, said)
	}
	body := []doc.Block{said, excerptListing("input", d.Input, inFull)}
	if l.whole || !hasDiff(d) && d.Dialogue == "" {
		body = append(body, excerptListing("output", d.Output, l))
	}
	if hasDiff(d) {
		changes, _ := diff(c, l)
		body = append(body, changes)
	} else if d.Answer != nil && c.Verdict.Failed() && d.Dialogue == "" {
		body = append(body, excerptListing("answer", *d.Answer, inFull))
	}
	body = append(body, logListing(dialogueLabel, readableLines(d.Dialogue), l), logListing("stderr", readableLines(d.Stderr), l))
	var where doc.Facts
	where.Add("input", doc.Literal(d.InputPath))
	where.Add("output", doc.Literal(d.OutputPath))
	where.Add("answer", doc.Literal(d.AnswerPath))
	where.Add("rerun", doc.Literal(d.Rerun))
	return slices.Concat(body, hints(d), []doc.Block{where})
}

const dialogueLabel = "dialogue (> solution, < interactor)"

func hints(d *result.Detail) (list []doc.Block) {
	for _, hint := range linesOf(d.Hint) {
		list = append(list, doc.Sentence{doc.Warn("hint: "), doc.Plain(hint)})
	}
	return list
}

// briefEvidence says each thing once, and gives the path only of a text that it clips.
func briefEvidence(c *result.Case, said doc.Sentence) []doc.Block {
	d := c.Detail
	var where doc.Facts
	excerpt := func(label string, e result.Excerpt, path string) doc.Listing {
		listing := excerptListing(label, e, briefly)
		if isClipped(e, briefly.excerpt) && path != "" {
			listing.Label, listing.Lines = label+": "+path, listing.Lines[:min(len(listing.Lines), briefly.excerpt/2)]
		}
		return listing
	}
	input := excerpt("input", d.Input, d.InputPath)
	body := []doc.Block{said, input}
	switch wrong := c.Verdict == problem.WA || c.Verdict == problem.PE; {
	case hasDiff(d) && d.PlaceInMessage && isOneWord(d.Output) && isOneWord(*d.Answer):
	case hasDiff(d):
		// The message heads the diff, and says which side is which.
		changes, whole := diff(c, briefly)
		changes.Label, body = said.String(), []doc.Block{input}
		body = append(body, changes)
		if !whole || isClipped(d.Output, math.MaxInt) || isClipped(*d.Answer, math.MaxInt) {
			where.Add("output", doc.Literal(d.OutputPath))
			where.Add("answer", doc.Literal(d.AnswerPath))
		}
	case d.Dialogue != "":
		body = append(body, logListing(dialogueLabel, readableLines(d.Dialogue), length{log: 2 * briefly.log}))
	case wrong || d.Output.Text != "":
		body = append(body, excerpt("output", d.Output, d.OutputPath))
		if wrong && d.Answer != nil {
			body = append(body, excerpt("answer", *d.Answer, d.AnswerPath))
		}
	}
	// The message has the gist of a runtime's report, and a cause or a hint its line.
	own := readableLines(d.Stderr)
	own = slices.DeleteFunc(own[:max(0, len(own)-d.ReportLines)], func(line string) bool { return line == "" })
	where.Add("rerun", doc.Literal(d.Rerun))
	return slices.Concat(body, []doc.Block{logListing("stderr", own, briefly)}, hints(d), []doc.Block{where})
}

// shortLine fits a narrow screen.
const shortLine = 70

// isClipped reports whether so many lines on a screen would not hold all of a text.
func isClipped(e result.Excerpt, shown int) bool {
	lines := linesOf(e.Text)
	isLong := func(line string) bool { return len(line) > shortLine }
	return e.More || e.FirstLine > 1 || len(lines) > shown || slices.ContainsFunc(lines, isLong)
}

func isOneWord(e result.Excerpt) bool {
	const quotedWhole = 24
	return !isClipped(e, 1) && len(strings.Fields(e.Text)) <= 1 && len(e.Text) <= quotedWhole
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
func excerptListing(label string, e result.Excerpt, length length) doc.Listing {
	whole := length.whole
	if e.FirstLine > 1 {
		label += ", from line " + words.Number(e.FirstLine)
	}
	l := doc.Listing{Label: label, Whole: whole}
	lines, more := linesOf(e.Text), e.More
	if !whole && len(lines) > length.excerpt {
		lines, more = lines[:length.excerpt], true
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
func logListing(label string, lines []string, length length) doc.Listing {
	whole := length.whole
	l := doc.Listing{Label: label, Whole: !length.brief}
	if !whole && len(lines) > length.log {
		lines = lines[len(lines)-length.log:]
		l.Add(doc.Faint("…"))
	}
	for _, line := range lines {
		l.Add(shownLine(line, whole))
	}
	return l
}

// messageListing shows the start of a compiler's or a loader's words.
func messageListing(message string, length length) doc.Listing {
	l := doc.Listing{Whole: true}
	lines := readableLines(message)
	for _, line := range lines[:min(len(lines), length.message)] {
		l.Add(doc.Plain(text.Clip(line, 2*maxLineBytes)))
	}
	if more := andMore(len(lines)-length.message, "line", words.If(length.brief, "--show prints more")); more != "" {
		l.Add(more.Sentence()...)
	}
	return l
}
