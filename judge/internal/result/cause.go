package result

// A Cause is something that explains a failure, or may lead to one.
type Cause struct {
	Kind CauseKind `json:"kind"`
	// Case is empty for what the compiler said.
	Case string `json:"case"`
	// Path and Line are in the user's own source, and empty if there is no such place.
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Source is the text of that line.
	Source string `json:"source,omitempty"`
}

// A CauseKind says what a Cause is about.
type CauseKind string

const (
	CrashCause CauseKind = "crash"
	// UndefinedCause is undefined behaviour, or a read of uninitialised memory.
	UndefinedCause CauseKind = "undefined"
	WarningCause   CauseKind = "warning"
	HotCause       CauseKind = "hot"
	MemoryCause    CauseKind = "memory"
	IOCause        CauseKind = "io"
	FormatCause    CauseKind = "format"
	RulesCause     CauseKind = "rules"
)

// A HotLine is a line's part of a solution's time, with that of the libraries that
// it calls. The time outside all of the user's lines has no Path.
type HotLine struct {
	Solution string `json:"solution"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Function string `json:"function"`
	// Share is a fraction of the solution's samples, and Samples their number here.
	Share   float64 `json:"share"`
	Samples int     `json:"samples"`
	// Calls names the library's function that takes most of the line's time, if one does.
	Calls string `json:"calls,omitempty"`
}
