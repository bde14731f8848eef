package cli

import (
	"github.com/spf13/cobra"

	"batchjudge/judge/internal/explain"
)

func (a *app) profileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile TARGET [SOLUTION...]",
		Short: "Show where the time goes, by line and by function",
		Long: `Show where the time goes, by line and by function.

The solutions are sampled on the case that takes them longest, of those that
--case selects. Time in a library counts for the line that called it.`,
		Example: `  judge profile a.cpp
  judge profile eight-puzzle bidirectional astar --html profile.html`,
		Args: needs(1, -1),
	}
	common := a.addCommonFlags(cmd, false)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return common.judge(cmd.Context(), func(s *session) error {
			p, err := s.loadSolutions(cmd.Context(), args, common.load)
			if err != nil {
				return err
			}
			return explain.Profile(cmd.Context(), s.engine, p, s.run)
		})
	}
	return cmd
}
