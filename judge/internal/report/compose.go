package report

import (
	"batchjudge/judge/internal/result"
)

// A scope says how much of a Run a medium has room for.
type scope struct {
	// problems is the number beyond which those that went as expected get a
	// line each.
	problems int
	// cases and solutions bound the rows of a table, and columns the solutions
	// that stand side by side.
	cases, solutions, columns int
	// failures bounds the failures shown in full.
	failures int
	// show adds what every case printed.
	show bool
	// page adds plots, and sections that stay closed until they are wanted.
	page bool
}

var (
	screenScope = scope{problems: 3, cases: 30, solutions: 40, columns: 10, failures: 20}
	pageScope   = scope{problems: 3, cases: 300, solutions: 2000, columns: 24, failures: 2000, page: true}
)

// A composer turns a Run into a document.
type composer struct {
	scope
	run *result.Run
	// anchors names the sections that cells can lead to.
	anchors map[*result.Case]string
}

// compose returns the body of a report, and the line that sums it up.
func compose(r *result.Run, s scope) (body []block, verdict sentence) {
	c := &composer{scope: s, run: r, anchors: map[*result.Case]string{}}
	return c.problemSections(), summary(r)
}
