package view

import (
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/result"
)

// caseAnchors names the section of each case that has one, so that tables can
// link to it.
type caseAnchors map[*result.Case]string

func (a caseAnchors) add(c *result.Case, room Room) string {
	anchor := room.anchorPrefix + "c" + strconv.Itoa(len(a))
	a[c] = anchor
	return anchor
}

func (a caseAnchors) linkedVerdict(c *result.Case) doc.Span { return caseVerdict(c).LinkedTo(a[c]) }

// An explainer writes the sections on the failures of one document, for as long
// as its room lasts.
type explainer struct {
	room                            Room
	failuresLeft, expectedDiffsLeft int
	anchors                         caseAnchors
}

func newExplainer(room Room) *explainer {
	return &explainer{
		room:              room,
		failuresLeft:      room.Failures,
		expectedDiffsLeft: room.ExpectedDiffs,
		anchors:           caseAnchors{},
	}
}

// explain covers the solutions that did not simply pass: a line for each that
// was expected not to, and a section for each of the others.
func (e *explainer) explain(p *result.Problem, list []*tally.Solution) []doc.Block {
	var lines doc.Facts
	var sections []doc.Block
	// A fault that keeps many from running, such as a missing compiler, is told once.
	sharers := map[string][]string{}
	for _, s := range list {
		if len(s.Cases) == 0 && s.Surprising() {
			sharers[s.Message] = append(sharers[s.Message], s.FullName())
		}
	}
	for _, s := range list {
		if names := sharers[s.Message]; len(names) > 1 && len(s.Cases) == 0 && s.Surprising() {
			if names[0] == s.FullName() {
				section := e.failureSection(s)
				section.Title[0].Text = enumerate(names) + "  "
				sections = append(sections, section)
			}
			continue
		}
		wanted := s.Surprising() || s.Verdict.Failed() && (len(p.Solutions) == 1 || e.room.Show)
		var explained *result.Case
		switch {
		case wanted && (e.failuresLeft > 0 || e.room.Show):
			e.failuresLeft--
			explained = s.MainFailure
			sections = append(sections, e.failureSection(s))
		case wanted:
			lines.Add(s.FullName(), doc.Bad(s.Headline()))
		case e.expectedDiffsLeft > 0 && s.MainFailure != nil && hasDiff(s.MainFailure.Detail):
			e.expectedDiffsLeft--
			sections = append(sections, expectedFailureSection(s))
		case s.Verdict.Failed():
			lines.Add(s.FullName(), doc.Faint("as expected, "+s.Headline()))
		case s.Message != "":
			lines.Add(s.FullName(), doc.Faint(s.Headline()))
		}
		if e.room.Show || e.room.Page {
			others := slices.DeleteFunc(pointers(s.Cases), func(c *result.Case) bool { return c == explained })
			sections = append(sections, e.closedSections(s, others)...)
		}
	}
	return append([]doc.Block{lines}, sections...)
}

func (e *explainer) failureSection(s *tally.Solution) doc.Section {
	summary, body := failure(s, e.room.length())
	section := solutionSection(s, summary, body)
	if s.MainFailure != nil {
		section.Anchor = e.anchors.add(s.MainFailure, e.room)
	}
	return section
}

// caseSection shows all that is known of one run.
func (e *explainer) caseSection(s *tally.Solution, c *result.Case) doc.Section {
	section := solutionSection(s, verdictOnCase(c), evidence(c, e.room.length()))
	section.Anchor = e.anchors.add(c, e.room)
	return section
}

// closedSections has a section for each of the cases whose detail was kept.
func (e *explainer) closedSections(s *tally.Solution, cases []*result.Case) []doc.Block {
	var sections []doc.Block
	for _, c := range cases {
		if c.Detail != nil {
			section := e.caseSection(s, c)
			section.Closed = true
			sections = append(sections, section)
		}
	}
	return sections
}

func solutionSection(s *tally.Solution, summary doc.Sentence, body []doc.Block) doc.Section {
	return doc.Section{Minor: true, Title: append(doc.Sentence{doc.Strong(s.FullName() + "  ")}, summary...), Body: body}
}

// expectedFailureSection shows how a solution that should be wrong is wrong.
func expectedFailureSection(s *tally.Solution) doc.Section {
	changes, _ := diff(s.MainFailure, inFull)
	return doc.Section{
		Minor: true,
		Title: doc.Sentence{doc.Plain(s.FullName() + "  "), doc.Faint("as expected, " + s.Headline())},
		Body:  []doc.Block{changes},
	}
}

func verdictOnCase(c *result.Case) doc.Sentence {
	return doc.Sentence{caseVerdict(c), doc.Plain(" on "), doc.Strong(c.Name)}
}

// Failure says why a solution failed, or failed to fail: in a few words that do
// not name it, and in full.
func Failure(s *tally.Solution) (summary doc.Sentence, body []doc.Block) {
	summary, body = failure(s, inFull)
	var causes []doc.Block
	for _, c := range s.Causes {
		causes = append(causes, cause(c, nil)...)
	}
	return summary, append(causes, body...)
}

func failure(s *tally.Solution, length length) (summary doc.Sentence, body []doc.Block) {
	summary = doc.Sentence{solutionVerdict(s.Solution)}
	if c := s.MainFailure; c != nil {
		summary, body = verdictOnCase(c), evidence(c, length)
	}
	if broken := brokenExpectation(s.Solution); broken != "" {
		summary = append(summary, doc.Plain(", "+broken))
	}
	switch message := strings.TrimSpace(s.Message); {
	case s.Verdict == problem.CE || strings.Contains(message, "\n"):
		body = append(body, messageListing(s.Message, length))
	case message != "":
		body = append([]doc.Block{doc.Sentence{doc.Plain(message)}}, body...)
	}
	if s.Statement != "" {
		body = append(body, doc.Sentence{doc.Warn("hint: "), doc.Plain("This problem may differ from the one that you solved: read "), doc.Literal(s.Statement)})
	}
	return summary, body
}
