package cli

import (
	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
)

func (a *app) limitsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "limits PROBLEM [SOLUTION...]",
		Short: "Find the time limits that separate the solutions",
		Long: `Find the time limits that separate the solutions.

It shows each solution's verdict over a range of limits. If problem.yaml expects
some to be TLE, it suggests a limit that fails those and passes the rest.`,
		Example: "  judge limits eight-puzzle\n  judge limits eight-puzzle bfs bidirectional --cap 10s",
		Args:    needs(1, -1),
	}
	e := a.addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return e.performOn(cmd.Context(), args, func(s *session, setup experiment.Setup) error {
			return experiment.Limits(cmd.Context(), setup, s.run)
		})
	}
	return cmd
}
