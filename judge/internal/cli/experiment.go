package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
)

// maxRepeats guards --rounds and --seeds against a slip of the finger.
const maxRepeats = 100_000

// experimentFlags are the flags of the timing experiments.
type experimentFlags struct {
	common *commonFlags
	cap    time.Duration
}

func (a *app) addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	e := &experimentFlags{}
	help := fmt.Sprintf("stop a run at `TIME` (default: %d times the time limit)", experiment.CapFactor)
	cmd.Flags().DurationVar(&e.cap, "cap", 0, help)
	e.common = a.addCommonFlags(cmd, false)
	cmd.Flags().Lookup("jobs").Usage = "build up to `N` programs at once; timed runs go one at a time"
	return e
}

// perform loads one problem, and does the work on it.
func (e *experimentFlags) perform(ctx context.Context, args []string, work func(*session, experiment.Setup) error) error {
	if e.common.cmd.Flags().Changed("cap") && (e.cap < time.Millisecond || e.cap > 24*time.Hour) {
		return usageError("--cap must be from 1ms to 24h")
	}
	return e.common.judge(ctx, func(s *session) error {
		p, err := s.loadSolutions(ctx, args, e.common.load)
		if err != nil {
			return err
		}
		return work(s, experiment.Setup{Engine: s.engine, Problem: p, Cap: e.cap})
	})
}
