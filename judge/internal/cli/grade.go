package cli

import (
	"github.com/spf13/cobra"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/regress"
)

func (a *app) gradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade PROBLEMS STUDENTS",
		Short: "Score a class: each student on each problem",
		Long: `Score a class: each student on each problem.

PROBLEMS is a workspace or a folder of problems. STUDENTS holds
STUDENT/PROBLEM.cpp or STUDENT/PROBLEM/PROBLEM.cpp. Low scores are no failure:
the exit code is 0 when grading was complete.`,
		Example: "  judge grade day1 source --csv scores.csv --html scores.html",
		Args:    needs(2, 2),
	}
	var shard regress.Shard
	addShardFlag(cmd.Flags(), &shard)
	changed := cmd.Flags().Bool("changed", false, "reuse the results whose inputs have not changed")
	explain := addExplainFlag(cmd.Flags())
	common := a.addCommonFlags(cmd, true)
	common.explain = explain
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		common.engine.Changed = *changed
		return common.judge(cmd.Context(), func(s *session) error {
			problems, err := await(cmd.Context(), func() ([]*problem.Problem, error) {
				return s.workspace.LoadClass(args[0], args[1], common.load)
			})
			if err == nil {
				s.engine.Explain = explain.isOn(problems...)
				shard.Judge(cmd.Context(), s.engine, problems, s.run)
			}
			return err
		})
	}
	return cmd
}
