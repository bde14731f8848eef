package view

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/result"
)

// questions head the parts of a lesson, by their commands.
var questions = map[string]string{
	"run":     "Which solutions are right, and fast enough?",
	"compare": "Which is faster?",
	"limits":  "Which time limit separates them?",
	"scale":   "How does the cost grow?",
	"profile": "Where does the time go?",
	"stress":  "What does a search of inputs find?",
}

// lesson has the statement, a section for each part, and the sources. Its findings
// are the conclusions of all the parts.
func lesson(r *result.Run, room Room) (d doc.Document) {
	section := func(title string, body []doc.Block) doc.Section {
		return doc.Section{Title: doc.Sentence{doc.Strong(title)}, Body: body}
	}
	if r.Statement != "" {
		d.Body = append(d.Body, section("The problem", statementBlocks(r.Statement)))
	}
	for i, part := range r.Parts {
		room.anchorPrefix = "part" + strconv.Itoa(i) + "-"
		inner := Of(part, room)
		var body []doc.Block
		for _, block := range inner.Body {
			// The problem's heading becomes a line under the question.
			if s, ok := block.(doc.Section); ok {
				body = append(append(body, s.Title), s.Body...)
			} else {
				body = append(body, block)
			}
		}
		conclusions := inner.Findings[:len(inner.Findings)-inner.Caveats]
		if !room.TopDown {
			conclusions, body = slices.Clone(conclusions), append(body, inner.Findings[len(conclusions):]...)
		} else {
			body = slices.Concat(inner.Findings, body)
		}
		d.Findings, d.Body = append(d.Findings, conclusions...), append(d.Body, section(questions[part.Command], body))
	}
	if len(r.Sources) > 0 && room.Page {
		var files []doc.Block
		for _, path := range slices.Sorted(maps.Keys(r.Sources)) {
			files = append(files, doc.Section{Title: doc.Sentence{doc.Plain(path)}, Minor: true, Closed: true, Body: []doc.Block{code(readableLines(r.Sources[path]))}})
		}
		d.Body = append(d.Body, section("The sources", files))
	}
	return d
}

func code(lines []string) doc.Listing {
	listing := doc.Listing{Whole: true}
	for _, line := range lines {
		listing.Add(doc.Plain(line))
	}
	return listing
}

// statementBlocks knows as much of Markdown as statements use: headings, paragraphs,
// items, fenced blocks and code in a line. All else stays as it is written.
func statementBlocks(markdown string) (blocks []doc.Block) {
	var paragraph, fenced []string
	endParagraph := func() {
		var s doc.Sentence
		for i, piece := range strings.Split(strings.Join(paragraph, " "), "`") {
			if i%2 == 1 {
				s = append(s, doc.Literal(piece))
			} else if piece != "" {
				s = append(s, doc.Plain(piece))
			}
		}
		blocks, paragraph = append(blocks, s), nil
	}
	inFence := false
	for _, line := range append(readableLines(markdown), "") {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(trimmed, "```"):
			endParagraph()
			blocks, fenced, inFence = append(blocks, code(fenced)), nil, !inFence
		case inFence:
			fenced = append(fenced, line)
		case strings.HasPrefix(trimmed, "#"):
			endParagraph()
			blocks = append(blocks, doc.Sentence{doc.Strong(strings.TrimLeft(trimmed, "# "))})
		case trimmed == "":
			endParagraph()
		case strings.HasPrefix(trimmed, "- ") || strings.HasPrefix(trimmed, "|"):
			endParagraph()
			fallthrough
		default:
			paragraph = append(paragraph, trimmed)
		}
	}
	return append(blocks, code(fenced))
}
