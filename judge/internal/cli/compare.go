package cli

import (
	"time"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/regress"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare PROBLEM [SOLUTION...]",
		Short: "Find which solution is faster, by how much, and how surely",
		Long: `Find which solution is faster, by how much, and how surely.

The first solution named is the baseline. They run one at a time, in rounds, and
every answer is checked: a wrong solution is not ranked. Source files may stand
in place of PROBLEM and its solutions.

With --rev and no PROBLEM, each solution of the workspace that has changed is
compared with its earlier self.`,
		Example: `  judge compare eight-puzzle bfs bidirectional
  judge compare slow.cpp fast.cpp --html report.html
  judge compare maze/bfs --rev HEAD
  judge compare --rev main --measure instructions --junit junit.xml`,
	}
	var o experiment.CompareOptions
	f := cmd.Flags()
	f.IntVar(&o.Rounds, "rounds", 0, "measure `N` rounds (default: as the budget allows)")
	f.DurationVar(&o.Budget, "budget", 3*time.Second, "aim to measure for `TIME`; slow programs take longer")
	rev := f.String("rev", "", "compare each solution with itself at the git revision `REV`")
	margin := f.Float64("margin", 5, "with --rev, exit 1 if it is slower by more than `PERCENT`")
	e := a.addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case f.Changed("rounds") && (o.Rounds < 1 || o.Rounds > maxRepeats):
			return usageError("--rounds must be from 1 to %d", maxRepeats)
		case o.Budget <= 0:
			return usageError("--budget must be more than zero, such as 10s")
		case !(*margin > 0 && *margin <= 1e6):
			return usageError("--margin must be a percentage above zero, such as 5")
		case *rev == "" && (f.Changed("margin") || f.Changed("rev")):
			return usageError("name the revision to compare with, as in --rev HEAD")
		case *rev != "":
			o.Margin = *margin / 100
		}
		if len(args) == 0 && *rev != "" {
			return e.perform(cmd.Context(), func(s *session, setup experiment.Setup) error {
				problems, err := await(cmd.Context(), func() ([]*problem.Problem, error) { return s.workspace.Load(nil, e.common.load) })
				if err != nil {
					return err
				}
				changed, revision, err := regress.ChangedSince(cmd.Context(), s.engine, s.workspace, problems, *rev)
				if err != nil {
					return err
				}
				s.run.Revision = revision
				return experiment.CompareAll(cmd.Context(), setup, changed, o, s.run)
			})
		}
		if err := needs(1, -1)(cmd, args); err != nil {
			return err
		}
		o.Named = len(args) > 1
		return e.performOn(cmd.Context(), args, func(s *session, setup experiment.Setup) (err error) {
			if *rev != "" {
				if setup.Problem, err = regress.WithRevision(cmd.Context(), s.workspace.Cache, setup.Problem, *rev); err != nil {
					return err
				}
			}
			return experiment.Compare(cmd.Context(), setup, o, s.run)
		})
	}
	return cmd
}
