package cli

import (
	"time"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
)

func (a *app) scaleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scale PROBLEM [SOLUTION...]",
		Short: "Find how cost grows with size, and where it crosses the limit",
		Long: `Find how cost grows with size, and where it crosses the limit.

The generator is called with SEED SIZE, and the solutions must agree on its
inputs. Where no sizes are stated, they grow until the time limit is crossed. A
power law or an exponential is fitted to CPU time, and to each @count counter.`,
		Example: `  judge scale eight-puzzle bfs bidirectional
  judge scale a.cpp --generator gen.py`,
		Args: needs(1, -1),
	}
	var o experiment.ScaleOptions
	cmd.Flags().IntVar(&o.Seeds, "seeds", 0, "generate `N` inputs of each size (default 5, or 3 where a run is long)")
	cmd.Flags().DurationVar(&o.Budget, "budget", 10*time.Second, "spend up to `TIME` on more inputs, where noise hides a law")
	e := a.addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("seeds") && (o.Seeds < 1 || o.Seeds > maxRepeats) {
			return usageError("--seeds must be from 1 to %d", maxRepeats)
		}
		e.common.load.NoCases = true
		return e.performOn(cmd.Context(), args, func(s *session, setup experiment.Setup) error {
			return experiment.Scale(cmd.Context(), setup, o, s.run)
		})
	}
	return cmd
}
