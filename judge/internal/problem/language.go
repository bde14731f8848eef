package problem

import "time"

// A Language says how to build and run programs. In its commands and its
// environment these stand for a value:
//
//	{source}      the file at which the program starts
//	{program}     the file that Compile writes and Run starts
//	{dir}         the folder for all that Compile writes
//	{class}       the class that has the main method
//	{path}        the include folders, joined by colons
//	{memory_mib}  the memory limit, in MiB
//	{heap_mib}    the memory limit less the runtime's own share, Overhead
//	{young_mib}   a size for the young generation of such a heap
//	{stack_mib}   a size for the stack; {stack_kib} in KiB
//
// and these, as a whole argument, for any number of arguments:
//
//	{sources}     every source file
//	{flags}       Flags, then the program's own
//	{includes}    -I and a folder, for each include folder
//	{online}      Online, unless the problem is of a kind set for judges that lack it
type Language struct {
	Name string
	// Extensions start with a dot. Letter case matters: .C is C++.
	Extensions []string
	// Compile is empty for a language that runs its sources as they are.
	Compile []string
	Run     []string
	Flags   []string
	// Online holds the arguments that define ONLINE_JUDGE.
	Online []string
	// DebugFlags follow Flags in a debug build.
	DebugFlags []string
	// CompileEnv and RunEnv hold NAME=VALUE settings.
	CompileEnv, RunEnv []string
	// Inherit names the user's environment variables that Compile needs.
	Inherit []string
	// SearchPaths names those that list folders of headers, libraries or modules.
	SearchPaths []string
	// Family names the toolchain, for package build alone. It is empty for a
	// language that a user added.
	Family string
	// Overhead is the memory that the runtime needs beside its heap.
	Overhead Size
	// StartUp is about the most CPU time that the runtime takes to start. It is zero
	// for a program that needs none.
	StartUp time.Duration
	// Steady is set if a program executes the same instructions on every run.
	Steady bool
	// OutOfMemory and StackOverflow hold what a user says that the runtime prints as
	// it dies. The reports of the built-in runtimes are known without them.
	OutOfMemory, StackOverflow []string

	// TimeFactor multiplies the time limit. Zero means 1.
	TimeFactor float64
	// Optional skips solutions, rather than fail, when the tools are missing.
	Optional bool
	// Processes lets programs start other processes.
	Processes bool
	// Read lists more files and folders that programs may read. Only the
	// user's own configuration may set it.
	Read []string
	// Untrusted is set when a workspace or package changed the commands, flags
	// or environment. Its compiler then gets no access to the user's caches.
	Untrusted bool
	// Sample is a program that prints "ok", with which the tools are tried.
	Sample string
	// Install says how to get the tools.
	Install string
}
