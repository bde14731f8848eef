package problem

// A Checker is a program that judges an output, or talks to a solution.
type Checker struct {
	Program
	Protocol CheckerProtocol
	// Assumed is set when only the file's name says that it speaks the protocol.
	// Its verdict then counts only if it comes with the protocol's own message.
	Assumed bool
	// Limits replace the usual ones of a helper, where they are not zero.
	Limits Limits
}

// A CheckerProtocol says how a checker is called and how it gives its verdict.
type CheckerProtocol string

const (
	Testlib CheckerProtocol = "testlib"
	ICPC    CheckerProtocol = "icpc"
	// HydroTestlib and HydroKattis are called as those two are, and read as Hydro reads them.
	HydroTestlib CheckerProtocol = "hydro-testlib"
	HydroKattis  CheckerProtocol = "hydro-kattis"
)

// LongestMessage is how many bytes of a checker's message are kept.
const LongestMessage = 300
