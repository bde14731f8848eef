// Package sandbox says what it means to run a process under limits. It holds the
// Runner interface and its values; package host picks the back end that suits
// the system, and package fake is one that starts nothing.
package sandbox

import (
	"context"
	"io"
	"time"

	"batchjudge/judge/internal/problem"
)

// A Runner runs one command or one dialogue at a time, for one goroutine. It
// returns an error only if the sandbox itself failed or the context ended.
type Runner interface {
	// Dir is the working folder, which every command may read and write.
	Dir() (string, error)
	// Run runs a command to its end. The caller closes the result's Stdout.
	Run(context.Context, Command) (Result, error)
	// InteractorDir is the working folder of a dialogue's interactor.
	InteractorDir() (string, error)
	// Converse runs the two sides of a dialogue to their ends.
	Converse(context.Context, Dialogue) (DialogueResult, error)
	// Clean empties both folders, or replaces them with empty ones.
	Clean()
	// Close ends all processes, and removes the folders.
	Close()
}

// A Command is a process to run.
type Command struct {
	// Args starts with the program's absolute path.
	Args []string
	Env  []string
	// Dir is the working folder, by default the runner's own.
	Dir    string
	Policy *Policy
	Limits Limits
	Stdin  Input
}

// Limits bound one run. All must be set.
type Limits struct {
	CPU, Wall time.Duration
	// Memory is resident memory, and the size of the stack.
	Memory problem.Size
	// Output bounds standard output, and each file written.
	Output problem.Size
	// Disk bounds the runner's folder and deleted files that are still open.
	Disk problem.Size
}

// MaxTasks caps the threads of a run, in all of its processes.
const MaxTasks = 512

// An Input is what a process reads, and cannot change. The zero Input is empty.
type Input struct {
	// Content is copied into memory.
	Content io.Reader
	// Path names a file to read in place instead. That costs a millisecond more,
	// and no memory.
	Path string
}

// A Result is what a command left.
type Result struct {
	Usage
	Stdout Output
}

// A Dialogue joins the output of each of two commands to the other's input.
type Dialogue struct {
	Solution, Interactor Command
	// Rejects reports whether the way in which the interactor ended makes the
	// rest of the solution's run pointless.
	Rejects func(interactor Usage) bool
	// Record relays the streams, which doubles their latency, to keep their end.
	Record bool
}

// A DialogueResult is how a dialogue ended.
type DialogueResult struct {
	Solution, Interactor Usage
	// InteractorFirst is set when the interactor ended without seeing the end of
	// its input. If the solution failed, this does not depend on which process
	// was quicker: the interactor sees the end only once it has dealt with all
	// that came before.
	InteractorFirst bool
	// Stalled is set when one side passed its wall limit while the judge, which
	// should have told it that the other had ended, was suspended.
	Stalled bool
	// Transcript has "> " before the solution's lines and "< " before the interactor's.
	Transcript string
}
