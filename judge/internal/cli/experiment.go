package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// maxRepeats guards --rounds and --seeds against a slip of the finger.
const maxRepeats = 100_000

// experimenting holds the flags of the timing experiments.
type experimenting struct {
	*judging
	cap time.Duration
}

func (a *app) experimenting(cmd *cobra.Command) *experimenting {
	e := &experimenting{}
	cmd.Flags().DurationVar(&e.cap, "cap", 0, fmt.Sprintf("stop a run at `TIME` (default: %d times the time limit)", experiment.CapFactor))
	e.judging = a.judging(cmd, false)
	cmd.Flags().Lookup("jobs").Usage = "build up to `N` programs at once; timed runs go one at a time"
	return e
}

// perform loads one problem, lets adjust change it, and does the work on it.
func (e *experimenting) perform(ctx context.Context, args []string, adjust func(*session, *problem.Problem) error, work func(*experiment.Lab, *result.Run) error) error {
	if e.cmd.Flags().Changed("cap") && (e.cap < time.Millisecond || e.cap > 24*time.Hour) {
		return errors.New("--cap must be from 1ms to 24h")
	}
	return e.judge(ctx, func(s *session, run *result.Run) error {
		p, err := s.loadOne(ctx, args, e.load)
		if err != nil {
			return err
		}
		if len(p.Solutions) == 0 {
			return fmt.Errorf("%s has no solution to measure\nName source files after the problem or, in a workspace, put them in solutions/%[1]s/", p.ID)
		}
		if err := adjust(s, p); err != nil {
			return err
		}
		ready, err := s.engine.Prepare(ctx, p)
		if err != nil {
			return err
		}
		return work(experiment.NewLab(ready, s.progress, e.cap), run)
	})
}

// dropUnusedTools spares the build of a generator and a reference that no case needs.
func dropUnusedTools(p *problem.Problem) {
	if !slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Generate != nil }) {
		p.Generator, p.Reference = nil, nil
	}
}
