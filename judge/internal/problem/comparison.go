package problem

// A Comparison is the rule by which an output matches an answer.
type Comparison struct {
	Mode Mode
	// A number matches when it is within either tolerance. Zero is none.
	Absolute, Relative float64
	// LooseIntegers applies the tolerances between two integers too, which
	// otherwise compare exactly.
	LooseIntegers bool
	IgnoreCase    bool
}

// A Mode says which differences in white space matter.
type Mode string

const (
	// Lines ignores blanks at line ends, blank lines at the end, and CR before
	// LF. The same tokens laid out differently are PE.
	Lines Mode = "lines"
	// Tokens ignores all white space between tokens.
	Tokens Mode = "tokens"
	// Exact wants the same bytes.
	Exact Mode = "exact"
	// Spaces compares token by token, and wants each run of white space to
	// match byte for byte.
	Spaces Mode = "spaces"
)
