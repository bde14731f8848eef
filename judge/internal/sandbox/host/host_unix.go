//go:build unix

package host

import (
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"

	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/worker"
)

// Becoming the worker here, and not in main, skips the set-up of most other
// packages and works in test binaries too.
func init() { worker.ServeIfWorker(system) }

var liftLimits = sync.OnceFunc(worker.LiftLimits)

// NewRunner returns a runner that gets ready in the background. It calls tempDir
// for each empty folder that it needs, and removes them itself.
func NewRunner(tempDir func() (string, error)) sandbox.Runner {
	liftLimits()
	return worker.NewRunner(system, tempDir)
}

// ProcessorName is empty if the system does not say.
func ProcessorName() string { return system.ProcessorName() }

// StopSignals are those by which a user or a scheduler asks the judge to stop.
func StopSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} }

// SurviveClosedPipes makes a write to a closed stdout or stderr an error, not the
// end of the judge. Ignoring the signal instead would pass on to its programs.
func SurviveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// StartDetached starts the judge's own program again, with name as its only
// argument and stdin as its input. The process may outlive the command.
func StartDetached(name string, stdin []byte) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	input, err := system.NewFile()
	if err != nil {
		return err
	}
	defer input.Close()
	if _, err := input.WriteAt(stdin, 0); err != nil {
		return err
	}
	cmd := &exec.Cmd{Path: self, Args: []string{name}, Dir: "/", Stdin: input, SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if err := cmd.Start(); err != nil {
		return err
	}
	go cmd.Wait()
	return nil
}

// LowerPriority gives a process from StartDetached, and all that it then starts,
// the lowest priority.
func LowerPriority() {
	// It leads a group of its own, and on Linux only a group stands for every thread.
	syscall.Setpriority(syscall.PRIO_PGRP, 0, 19)
}
