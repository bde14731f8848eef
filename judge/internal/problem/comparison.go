package problem

// A Comparison is the rule by which an output matches an answer.
type Comparison struct {
	Mode Mode
	// A number matches when it is within either tolerance. Zero is none.
	Absolute, Relative float64
	// LooseIntegers applies the tolerances between two integers too, which
	// otherwise compare exactly. As in ICPC's and testlib's checkers, all is then
	// reckoned in doubles, with no allowance for their rounding.
	LooseIntegers bool
	// IgnoreCase concerns ASCII letters.
	IgnoreCase bool
	// Testlib reads as testlib does: the output may start with a UTF-8 byte
	// order mark, and vertical tab and form feed are not white space.
	Testlib bool
	// NoPE makes WA of what would be PE, for judges that have no such verdict.
	NoPE bool
}

// A Mode says which differences in white space matter.
type Mode string

const (
	// Lines ignores blanks at line ends, blank lines at the end, and CR before
	// LF. The same tokens laid out differently are PE.
	Lines Mode = "lines"
	// Tokens ignores all white space between tokens.
	Tokens Mode = "tokens"
	// Exact wants the same bytes, whatever else the Comparison says.
	Exact Mode = "exact"
	// Spaces compares token by token, and wants each run of white space to
	// match byte for byte.
	Spaces Mode = "spaces"
	// LineTokens wants the same tokens on each line.
	LineTokens Mode = "line-tokens"
	// WholeLines wants each line of the answer byte for byte, apart from CR
	// before LF. Only white space may follow.
	WholeLines Mode = "whole-lines"
	// ExactLines wants the same lines byte for byte, however each one ends: with
	// LF, with CRs and LF, or with the end of the text.
	ExactLines Mode = "exact-lines"
	// Unordered wants the same 64-bit integers, in any order.
	Unordered Mode = "unordered"
)
