package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare PROBLEM [SOLUTION...]",
		Short: "Find which solution is faster, by how much, and how surely",
		Long: `Find which solution is faster, by how much, and how surely.

The first solution named is the baseline. They run one at a time, in rounds, and
every answer is checked: a wrong solution is not ranked. Source files may stand
in place of PROBLEM and its solutions.`,
		Example: `  judge compare eight-puzzle bfs bidirectional
  judge compare slow.cpp fast.cpp --html report.html
  judge compare maze/bfs --rev HEAD`,
		Args: needs(1, -1),
	}
	var o experiment.CompareOptions
	f := cmd.Flags()
	f.IntVar(&o.Rounds, "rounds", 0, "measure `N` rounds (default: as the budget allows)")
	f.DurationVar(&o.Budget, "budget", 3*time.Second, "aim to measure for `TIME`; slow programs take longer")
	rev := f.String("rev", "", "compare each solution with itself at the git revision `REV`")
	margin := f.Float64("margin", 5, "with --rev, exit 1 if it is slower by more than `PERCENT`")
	e := a.experimenting(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case f.Changed("rounds") && (o.Rounds < 1 || o.Rounds > maxRepeats):
			return fmt.Errorf("--rounds must be from 1 to %d", maxRepeats)
		case o.Budget <= 0:
			return errors.New("--budget must be more than zero, such as 10s")
		case !(*margin > 0 && *margin <= 1e6):
			return errors.New("--margin must be a percentage above zero, such as 5")
		case *rev == "" && (f.Changed("margin") || f.Changed("rev")):
			return errors.New("name the revision to compare with, as in --rev HEAD")
		case *rev != "":
			o.Margin = *margin / 100
		}
		o.Named = len(args) > 1
		adjust := func(s *session, p *problem.Problem) error {
			dropUnusedTools(p)
			if *rev != "" {
				return s.addRevision(cmd.Context(), p, *rev)
			}
			if len(p.Solutions) < 2 {
				return fmt.Errorf("there is only %s to compare\nName a second solution, or compare it with an earlier self: --rev HEAD", p.Solutions[0].Name)
			}
			return nil
		}
		return e.perform(cmd.Context(), args, adjust, func(l *experiment.Lab, run *result.Run) error {
			l.Compare(cmd.Context(), o, run)
			return nil
		})
	}
	return cmd
}
