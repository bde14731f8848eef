package problem

import (
	"strconv"
	"time"
)

// A Size is a number of bytes.
type Size int64

const (
	KiB Size = 1 << (10 * (iota + 1))
	MiB
	GiB
)

// String gives the size in the largest unit that keeps it at 1 or more, to a
// tenth: "256 MiB", "1.5 GiB".
func (s Size) String() string {
	unit, name := Size(1), "B"
	switch {
	case s >= GiB:
		unit, name = GiB, "GiB"
	case s >= MiB:
		unit, name = MiB, "MiB"
	case s >= KiB:
		unit, name = KiB, "KiB"
	}
	tenths := (s*10 + unit/2) / unit
	return strconv.FormatFloat(float64(tenths)/10, 'f', -1, 64) + " " + name
}

// Limits bound one run of a solution.
type Limits struct {
	// Time is CPU time.
	Time time.Duration
	// Memory is peak resident memory, and the size of the stack.
	Memory Size
	// Output is zero for the default: DefaultOutput, or twice the answer's
	// size if that is more.
	Output Size
}

// The built-in limits.
const (
	DefaultTime   = time.Second
	DefaultMemory = 256 * MiB
	DefaultOutput = 64 * MiB
)

// Wall is the limit on elapsed time, which stops a program that only waits.
func (l Limits) Wall() time.Duration { return 3*l.Time + time.Second }
