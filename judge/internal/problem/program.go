package problem

// A Program is source code: a solution, generator, validator or checker.
type Program struct {
	Name string
	// Path is the source file, or the folder that holds Sources.
	Path string
	// Sources are the files in Language, in a fixed order.
	Sources  []string
	Language *Language
	// Entry is the source file's base name, or the class, at which the program
	// starts. If empty, it is found by the language's custom.
	Entry string
	// Include lists folders on the include or import path.
	Include []string
	// Flags follow the language's compiler flags.
	Flags []string
	// WorkFiles are copied into the working folder of each run: a file under its
	// own name, and a folder's entries under theirs.
	WorkFiles []string
	// Processes lets it start other processes, whatever its language allows.
	Processes bool
	// Home is a student's folder. If it is set, the program and its compiler may
	// read no other files but the toolchain's and those that the user allows.
	Home string
	// Snapshot is set for a program from another revision of its repository.
	Snapshot *Snapshot
}

// A Snapshot is a Copy of the folder Original as it once was. A program in it
// is built wholly from the copy, also where a flag or a variable names the original.
type Snapshot struct{ Original, Copy string }

// A Solution is a program to be judged.
type Solution struct {
	Program
	// Student owns the solution, when a class is graded.
	Student string
	// Missing says why there is no program to judge. It scores nothing.
	Missing string
	Expect  Expectation
	// TimeFactor and MemoryFactor multiply the limits, as a package asks for the
	// solution's language. Zero means 1.
	TimeFactor, MemoryFactor float64
	// MayUseFiles lets a solution that opens NAME.in or NAME.out, where NAME is its
	// own name or the problem's, use those files though the problem declares none.
	MayUseFiles bool
	// Outside is set for a file that the user brought to the problem.
	Outside bool
	// Target holds the arguments that make `judge run` judge just this.
	Target []string
}
