package cli

import (
	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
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
	e := a.experimenting(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		adjust := func(_ *session, p *problem.Problem) error {
			dropUnusedTools(p)
			return nil
		}
		return e.perform(cmd.Context(), args, adjust, func(l *experiment.Lab, run *result.Run) error {
			l.Limits(cmd.Context(), run)
			return nil
		})
	}
	return cmd
}
