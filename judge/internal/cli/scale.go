package cli

import (
	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
)

func (a *app) scaleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scale PROBLEM [SOLUTION...]",
		Short: "Find how cost grows with size, and where it crosses the limit",
		Long: `Find how cost grows with size, and where it crosses the limit.

The generator is called with SEED SIZE for each of the sizes, and the solutions
must agree on its inputs. A power law or an exponential is fitted to CPU time,
and to each @count counter.`,
		Example: `  judge scale eight-puzzle bfs bidirectional
  judge scale a.cpp --generator gen.py --sizes 1000,2000,4000,8000,16000`,
		Args: needs(1, -1),
	}
	seeds := cmd.Flags().Int("seeds", 5, "generate `N` inputs of each size")
	e := a.addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *seeds < 1 || *seeds > maxRepeats {
			return usageError("--seeds must be from 1 to %d", maxRepeats)
		}
		e.common.load.NoCases = true
		return e.perform(cmd.Context(), args, func(s *session, setup experiment.Setup) error {
			return experiment.Scale(cmd.Context(), setup, *seeds, s.run)
		})
	}
	return cmd
}
