//go:build unix

package worker

import (
	"context"
	"slices"
	"sync"

	"batchjudge/judge/internal/sandbox"
)

// A Runner is a sandbox.Runner.
type Runner struct {
	system           System
	main, interactor worker
	starting         sync.WaitGroup
	files            filePool
}

// NewRunner starts its worker in the background. It calls tempDir for each empty
// folder that it needs, and removes them itself.
func NewRunner(system System, tempDir func() (string, error)) *Runner {
	r := &Runner{
		system:     system,
		main:       worker{system: system, tempDir: tempDir},
		interactor: worker{system: system, tempDir: tempDir},
		files:      filePool{system: system},
	}
	// An error comes again at first use.
	r.starting.Go(func() { r.main.start() })
	return r
}

func (r *Runner) Dir() (string, error) {
	r.starting.Wait()
	return r.main.folder()
}

func (r *Runner) InteractorDir() (string, error) { return r.interactor.folder() }

func (r *Runner) Run(ctx context.Context, c sandbox.Command) (res sandbox.Result, err error) {
	r.starting.Wait()
	stdin, err := r.files.input(c.Stdin)
	if err != nil {
		return res, err
	}
	defer stdin.Close()
	if c.Stdin.Path != "" {
		// Without this the process could not reopen the file as /dev/stdin.
		wider := *c.Policy
		wider.Read = append(slices.Clip(wider.Read), c.Stdin.Path)
		c.Policy = &wider
		defer r.main.closeLane(c.Policy)
	}
	stdout, err := r.files.empty()
	if err != nil {
		return res, err
	}
	res.Usage, err = r.main.run(ctx, c, streams{stdin: stdin.File, stdout: stdout.File}, r.files.restock)
	if err == nil {
		err = stdout.measure()
	}
	if err != nil {
		stdout.Close()
		return res, err
	}
	res.Stdout = sandbox.NewOutput(stdout, stdout.size, stdout)
	return res, nil
}

func (r *Runner) Clean() {
	r.starting.Wait()
	r.main.clean()
	r.interactor.clean()
}

func (r *Runner) Close() {
	r.starting.Wait()
	r.files.close()
	r.main.close()
	r.interactor.close()
}
