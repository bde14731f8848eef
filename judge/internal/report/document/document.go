// Package document is what a report says before it has a medium: headings,
// sentences, tables, listings and charts. Package view writes a document, and a
// renderer draws it.
//
// A document holds users' text raw. Each renderer passes all of it through
// text.Line and its own escaping, so no other code has to remember to.
package document

// A Document is a whole report.
type Document struct {
	Title string
	// Findings sum it up: last on a terminal, where the eye rests, and first on a page.
	Findings []Block
	// Caveats counts the last of the findings, which only qualify the others.
	Caveats int
	Body    []Block
	// Provenance records the machine and the tools.
	Provenance Facts
	// Measured is set when the findings are measurements, which mean little
	// without their provenance.
	Measured bool
}

// A Block is a Section, Sentence, Omission, Table, Listing, Facts or Chart.
type Block interface{ empty() bool }

// IsEmpty reports whether a block, which may be nil, has nothing to draw.
func IsEmpty(b Block) bool { return b == nil || b.empty() }

// A Section is blocks under a title.
type Section struct {
	Title Sentence
	// Anchor, if set, is the name by which a Span links to the section.
	Anchor string
	// Minor marks a section about one solution or case, not a whole problem.
	Minor bool
	// Closed asks that the body be hidden until it is wanted, where it can be.
	Closed bool
	Body   []Block
}

func (Section) empty() bool { return false }

// An Omission says what the table above it leaves out.
type Omission string

func (o Omission) empty() bool { return o == "" }

// Sentence is the omission as it is shown.
func (o Omission) Sentence() Sentence { return Sentence{Faint(string(o))} }

// A Listing is text whose layout matters.
type Listing struct {
	Label string
	Lines []Sentence
	// Whole forbids cutting lines to fit.
	Whole bool
}

func (l Listing) empty() bool { return len(l.Lines) == 0 }

// Add appends a line.
func (l *Listing) Add(line ...Span) { l.Lines = append(l.Lines, line) }

// Facts are labelled values, which are never cut. A Literal one is not wrapped either.
type Facts []Fact

// A Fact is one labelled value.
type Fact struct {
	Label string
	Value Span
}

func (f Facts) empty() bool { return len(f) == 0 }

// Add appends a fact, unless its value is empty.
func (f *Facts) Add(label string, value Span) {
	if value.Text != "" {
		*f = append(*f, Fact{label, value})
	}
}
