package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
	"batchjudge/judge/internal/result"
)

// maxRepeats guards --rounds and --seeds against a slip of the finger.
const maxRepeats = 100_000

// experimentFlags are the flags of the timing experiments.
type experimentFlags struct {
	common  *commonFlags
	cap     time.Duration
	measure string
}

func (a *app) addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	e := &experimentFlags{measure: string(result.CPUTime)}
	if cmd.Name() != "limits" {
		cmd.Flags().StringVar(&e.measure, "measure", e.measure, "compare `WHAT`: cpu, or instructions as Valgrind counts them")
	}
	help := fmt.Sprintf("stop a run at `TIME` (default: %d times the time limit)", experiment.CapFactor)
	cmd.Flags().DurationVar(&e.cap, "cap", 0, help)
	e.common = a.addCommonFlags(cmd, cmd.Name() == "compare")
	cmd.Flags().Lookup("jobs").Usage = "build up to `N` programs at once; timed runs go one at a time"
	return e
}

// perform does work that loads its own problems.
func (e *experimentFlags) perform(ctx context.Context, work func(*session, experiment.Setup) error) error {
	measure := result.Measure(e.measure)
	switch {
	case e.common.cmd.Flags().Changed("cap") && (e.cap < time.Millisecond || e.cap > 24*time.Hour):
		return usageError("--cap must be from 1ms to 24h")
	case measure != result.CPUTime && measure != result.Instructions:
		return usageError("--measure must be cpu or instructions")
	case measure == result.Instructions && e.common.engine.Debug:
		return usageError("Valgrind cannot count a program that has sanitizers; leave out --debug")
	}
	return e.common.judge(ctx, func(s *session) error {
		return work(s, experiment.Setup{Engine: s.engine, Cap: e.cap, Measure: measure})
	})
}

// performOn loads one problem, and does the work on it.
func (e *experimentFlags) performOn(ctx context.Context, args []string, work func(*session, experiment.Setup) error) error {
	return e.perform(ctx, func(s *session, setup experiment.Setup) (err error) {
		if setup.Problem, err = s.loadSolutions(ctx, args, e.common.load); err != nil {
			return err
		}
		return work(s, setup)
	})
}
