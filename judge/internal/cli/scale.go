package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/experiment"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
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
	e := a.experimenting(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *seeds < 1 || *seeds > maxRepeats {
			return fmt.Errorf("--seeds must be from 1 to %d", maxRepeats)
		}
		e.load.NoCases = true
		return e.perform(cmd.Context(), args, keepGenerator, func(l *experiment.Lab, run *result.Run) error {
			return l.Scale(cmd.Context(), *seeds, run)
		})
	}
	return cmd
}

// keepGenerator drops the problem's cases, for which the generator stands in.
func keepGenerator(_ *session, p *problem.Problem) error {
	switch {
	case p.Generator == nil:
		return fmt.Errorf("%s has no generator\nName a program that takes SEED SIZE and prints an input, with --generator or with generator: in problem.yaml", p.ID)
	case len(p.Sizes) == 0:
		return fmt.Errorf("%s has no sizes\nGive them as --sizes 1000,2000,4000,8000 or with sizes: in problem.yaml", p.ID)
	}
	p.Cases, p.Scoring = nil, nil
	return nil
}
