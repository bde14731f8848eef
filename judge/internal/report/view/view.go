// Package view decides what a result says: it turns a result.Run into a
// document, and knows of each medium only how much room it has. There is a file
// for each command, and for each part that several share.
package view

import (
	"cmp"
	"maps"
	"slices"

	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// A Room says how much of a run a medium can hold.
type Room struct {
	// Cases and Solutions bound the rows of a table, and SideBySide the solutions
	// that get a column each.
	Cases, Solutions, SideBySide int
	// Failures bounds the failures that are shown in full.
	Failures int
	// ExpectedDiffs bounds the expected failures that get a diff, in a run where
	// nothing needs attention.
	ExpectedDiffs int
	// Show adds what every case printed.
	Show bool
	// TopDown is set where readers start at the top, unlike on a terminal.
	TopDown bool
	// Page adds charts, and sections that stay closed until they are wanted.
	Page bool

	// anchorPrefix keeps apart the anchors of a document's parts.
	anchorPrefix string
}

var (
	// Screen is the room in a terminal.
	Screen = Room{Cases: 30, Solutions: 30, SideBySide: 10, Failures: 50, ExpectedDiffs: 2}
	// Summary is the room in a text that is read from the top.
	Summary = Room{Cases: 30, Solutions: 30, SideBySide: 10, Failures: 50, ExpectedDiffs: 2, TopDown: true}
	// Page is the room in a browser.
	Page = Room{Cases: 300, Solutions: 2000, SideBySide: 24, Failures: 2000, TopDown: true, Page: true}
)

// Of returns the document of a run.
func Of(r *result.Run, room Room) doc.Document {
	var d doc.Document
	switch {
	case len(r.Parts) > 0:
		d = lesson(r, room)
	case r.Revision != nil:
		d = revision(r, room)
	case r.Command == "grade":
		d = doc.Document{Body: gradeBlocks(r, room), Findings: []doc.Block{summary(r)}}
	case tally.IsExperiment(r):
		d = experiment(r, room)
	default:
		d = doc.Document{Body: problemBlocks(r, room), Findings: []doc.Block{summary(r)}}
	}
	switch causes := causeBlocks(r, room); {
	case len(causes) == 0 || len(r.Parts) > 0:
	case room.TopDown:
		d.Body = append([]doc.Block{doc.Section{Title: doc.Sentence{doc.Strong("Causes")}, Body: causes}}, d.Body...)
	default:
		// On a screen they come last, since they are found after the rest is shown.
		d.Findings = append(causes, d.Findings...)
	}
	if r.Changes != nil {
		d.Body = room.urgentFirst([]doc.Block{changeSection(r.Changes, room)}, d.Body)
		d.Findings = append(d.Findings, changeSummary(r))
	}
	d.Title, d.Provenance, d.Measured = Title(r), provenance(r), tally.IsExperiment(r) || len(r.Parts) > 0 || r.Revision != nil
	return d
}

// urgentFirst puts what is urgent where the reader looks first.
func (room Room) urgentFirst(urgent, other []doc.Block) []doc.Block {
	if room.TopDown {
		return append(urgent, other...)
	}
	return append(other, urgent...)
}

// Title names the command, and its problem if there is only one.
func Title(r *result.Run) string {
	title := words.Join(" ", "judge", words.If(len(r.Parts) == 0, r.Command), words.If(len(r.Parts) > 0, "report"))
	if len(r.Problems) == 1 {
		title += " " + r.Problems[0].ID
	}
	return title
}

// provenance records what the figures depend on.
func provenance(r *result.Run) doc.Facts {
	var facts doc.Facts
	m := r.Machine
	cores := words.If(m.Cores > 0, words.Plural(m.Cores, "core"))
	facts.Add("machine", doc.Plain(words.Join(words.Dot, m.CPU, cores, words.Join("/", m.OS, m.Arch))))
	type tool struct{ language, toolchain string }
	tools := map[tool]bool{}
	for _, p := range r.Problems {
		for _, s := range p.Solutions {
			tools[tool{s.Language, s.Toolchain}] = true
		}
	}
	inOrder := func(a, b tool) int {
		return cmp.Or(cmp.Compare(a.language, b.language), cmp.Compare(a.toolchain, b.toolchain))
	}
	for _, t := range slices.SortedFunc(maps.Keys(tools), inOrder) {
		facts.Add(cmp.Or(t.language, "toolchain"), doc.Literal(t.toolchain))
	}
	facts.Add("judge", doc.Plain(r.Judge))
	if !r.Started.IsZero() {
		facts.Add("started", doc.Plain(r.Started.Format("2006-01-02 15:04:05 -07:00")))
	}
	return facts
}
