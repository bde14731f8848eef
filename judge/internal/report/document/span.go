package document

import (
	"math"
	"strings"
)

// A Tone is what a piece of text means, which a renderer turns into a look.
type Tone uint8

const (
	TonePlain Tone = iota
	ToneStrong
	ToneFaint
	ToneGood
	ToneWarn
	ToneBad
	// ToneLiteral is for a path or a command, to be copied.
	ToneLiteral
)

// A Span is text in one tone.
type Span struct {
	Text string
	Tone Tone
	// BreakAfter, if set, replaces the space as where a line may be wrapped.
	BreakAfter string
	// Link is the anchor of a section.
	Link string
	// Bar is a length from 0 to 1, drawn instead of text.
	Bar float64
}

// Plain and its siblings make a span in the tone that they name.
func Plain(text string) Span   { return Span{Text: text} }
func Strong(text string) Span  { return Span{Text: text, Tone: ToneStrong} }
func Faint(text string) Span   { return Span{Text: text, Tone: ToneFaint} }
func Good(text string) Span    { return Span{Text: text, Tone: ToneGood} }
func Warn(text string) Span    { return Span{Text: text, Tone: ToneWarn} }
func Bad(text string) Span     { return Span{Text: text, Tone: ToneBad} }
func Literal(text string) Span { return Span{Text: text, Tone: ToneLiteral} }

// LinkedTo returns the span as a link, or as it is if the anchor is empty.
func (s Span) LinkedTo(anchor string) Span {
	s.Link = anchor
	return s
}

func (s Span) blank() bool { return s.Text == "" && s.Bar <= 0 }

// A Sentence is a line of spans, which may be wrapped.
type Sentence []Span

func (s Sentence) empty() bool { return len(s) == 0 }

// String returns the text alone.
func (s Sentence) String() string {
	var b strings.Builder
	for _, span := range s {
		b.WriteString(span.Text)
	}
	return b.String()
}

// BarWidth is the number of columns that a full bar takes as text.
const BarWidth = 14

// BarText draws the span's bar in eighths of a column, and never as nothing.
func (s Span) BarText() string {
	eighths := max(1, int(math.Round(min(s.Bar, 1)*BarWidth*8)))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
