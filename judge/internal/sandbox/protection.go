package sandbox

import (
	"context"
	"time"

	"batchjudge/judge/internal/problem"
)

// A Protection is a guard that depends on the system.
type Protection string

const (
	Files   Protection = "file access"
	Calls   Protection = "network and process control"
	Signals Protection = "signal isolation"
	Tracing Protection = "exact small memory peaks"
	Stack   Protection = "a stack as large as the memory limit"
)

// Protections lists them all.
func Protections() []Protection { return []Protection{Files, Calls, Signals, Tracing, Stack} }

// Needs says what a system must have to give the protection.
func (p Protection) Needs() string {
	switch p {
	case Files:
		return "Linux 5.13 or later, with landlock in the lsm= boot option and allowed in the container"
	case Calls:
		return "Linux on amd64 or arm64, with seccomp filters"
	case Stack:
		return "a shell in which `ulimit -Hs` is unlimited; `ulimit -s N` lowers it for good, and `ulimit -Ss N` does not"
	case Signals:
		return "Linux 6.12 or later, with Landlock"
	}
	return "Linux with ptrace allowed, and no debugger attached to the judge"
}

// MissingProtections finds out by running a shell that does nothing.
func MissingProtections(ctx context.Context, r Runner) ([]Protection, error) {
	res, err := r.Run(ctx, Command{
		Args:   []string{"/bin/sh", "-c", ""},
		Policy: &Policy{Read: SystemPaths()},
		Limits: Limits{CPU: time.Second, Wall: 10 * time.Second, Memory: problem.DefaultMemory, Output: problem.MiB, Disk: problem.MiB},
	})
	res.Stdout.Close()
	return res.Missing, err
}
