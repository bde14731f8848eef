// Package fake is a sandbox.Runner that starts no process and reads no clock, for
// tests of what decides which commands run.
package fake

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A Call is a command as a Program sees it.
type Call struct {
	sandbox.Command
	// Input is all of standard input.
	Input string
}

// A Program stands for every process. It may block until ctx ends.
type Program func(ctx context.Context, c Call) (stdout string, u sandbox.Usage)

// A Runner answers each command by calling a Program.
type Runner struct {
	program       Program
	dir, otherDir string
}

// NewRunner takes an empty folder, which its caller removes.
func NewRunner(dir string, program Program) *Runner {
	return &Runner{program: program, dir: filepath.Join(dir, "main"), otherDir: filepath.Join(dir, "interactor")}
}

func (r *Runner) Dir() (string, error) { return r.dir, os.MkdirAll(r.dir, 0o700) }

func (r *Runner) InteractorDir() (string, error) { return r.otherDir, os.MkdirAll(r.otherDir, 0o700) }

func (r *Runner) Run(ctx context.Context, c sandbox.Command) (sandbox.Result, error) {
	var input []byte
	var err error
	if c.Stdin.Path != "" {
		input, err = os.ReadFile(c.Stdin.Path)
	} else if c.Stdin.Content != nil {
		input, err = io.ReadAll(c.Stdin.Content)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return sandbox.Result{}, err
	}
	c.Dir = cmp.Or(c.Dir, r.dir)
	stdout, u := r.program(ctx, Call{Command: c, Input: string(input)})
	if err := ctx.Err(); err != nil {
		return sandbox.Result{}, err
	}
	return sandbox.Result{Usage: u, Stdout: sandbox.NewOutput(strings.NewReader(stdout), problem.Size(len(stdout)), nil)}, nil
}

// Converse runs the solution, and then the interactor on its output.
func (r *Runner) Converse(ctx context.Context, d sandbox.Dialogue) (sandbox.DialogueResult, error) {
	solution, err := r.Run(ctx, d.Solution)
	if err != nil {
		return sandbox.DialogueResult{}, err
	}
	d.Interactor.Dir, d.Interactor.Stdin = r.otherDir, sandbox.Input{Content: solution.Stdout.Reader()}
	interactor, err := r.Run(ctx, d.Interactor)
	return sandbox.DialogueResult{Solution: solution.Usage, Interactor: interactor.Usage}, err
}

func (r *Runner) Clean() {
	os.RemoveAll(r.dir)
	os.RemoveAll(r.otherDir)
}

func (r *Runner) Close() { r.Clean() }
