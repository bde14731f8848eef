package engine

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// minHelperTime is the least CPU time that a generator, validator, checker or
// interactor gets. It gets ten times the problem's limit if that is more.
const minHelperTime = 5 * time.Second

func (r *Ready) helperCommand(program *build.Executable, args []string) sandbox.Command {
	cpu := max(minHelperTime, time.Duration(10*float64(max(r.TimeLimit, r.Problem.Limits.Time))*r.TimeFactorOf(nil)))
	l := sandbox.Limits{CPU: cpu, Wall: cpu + cpu/2, Memory: 2 * problem.GiB, Output: problem.GiB, Disk: 4 * problem.GiB}
	c := program.Command(l.Memory)
	c.Args, c.Limits = slices.Concat(c.Args, args), l
	return c
}

// runHelper runs a generator or a validator.
func (r *Ready) runHelper(ctx context.Context, s *slot, program *build.Executable, args []string, input *datum) (output, sandbox.Usage, error) {
	defer s.clean()
	return r.engine.execute(ctx, s, program, r.helperCommand(program, args), input)
}

// execute runs a command in the slot's main worker, on a copy of the input that
// it cannot change. The caller closes the output.
func (e *Engine) execute(ctx context.Context, s *slot, program *build.Executable, c sandbox.Command, input source) (out output, u sandbox.Usage, err error) {
	err = input.read(func(r io.Reader) error {
		c.Stdin.Content = r
		res, err := s.Run(ctx, c)
		out, u = output{res.Stdout, res.Stdout.Size}, res.Usage
		return err
	})
	e.noticeMissing(u.Missing)
	if err == nil && !u.OK() && !program.Intact() {
		err = errCacheLost
	}
	return out, u, err
}

var errCacheLost = errors.New("the program was deleted from the cache while in use; run again")

// helperFailure says in a line how a helper ended, with its last words.
func helperFailure(program *build.Executable, u sandbox.Usage) string {
	how := u.Ending()
	switch u.Exceeded {
	case sandbox.CPULimit, sandbox.WallLimit:
		how = "still running after " + duration(u.Wall)
	case sandbox.MemoryLimit:
		how = "out of memory"
	case sandbox.OutputLimit, sandbox.DiskLimit:
		how = "too much output"
	}
	if words := lastWords(program.Rename(u.Stderr)); words != "" {
		return words + " (" + how + ")"
	}
	return how
}

const maxMessage = 200

// lastWords picks the line of stderr that most likely names the failure.
func lastWords(stderr string) string {
	var last string
	for line := range strings.Lines(stderr) {
		line = strings.TrimSpace(line)
		if m := failureLine().FindString(line); m != "" {
			return text.Clip(m, maxMessage)
		}
		if line != "" && !strings.HasPrefix(line, "@count ") {
			last = line
		}
	}
	return text.Clip(last, maxMessage)
}
