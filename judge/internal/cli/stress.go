package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/scaffold"
	"batchjudge/judge/internal/stress"
	"batchjudge/judge/internal/text"
)

const (
	stressTime = 30 * time.Second
	// maxSeed leaves room for the seeds that follow the first.
	maxSeed = 1e18
)

func (a *app) stressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stress PROBLEM/SOLUTION|SOURCE",
		Short: "Search for an input that a solution gets wrong, and shrink it",
		Long: `Search for an input that a solution gets wrong, and shrink it.

The generator is called with SEED SIZE, smallest sizes first, and the reference
supplies the answers. The failing input is shrunk, further if there is a
validator, and saved as a case. judge new --stress writes all three to start from.`,
		Example: `  judge stress word-ladder/bidirectional-by-node
  judge stress a.cpp --generator gen.cpp --reference brute.cpp`,
		Args: needs(1, 2),
	}
	var o stress.Options
	f := cmd.Flags()
	f.IntVar(&o.Runs, "runs", 0, "give up after `N` inputs")
	f.DurationVar(&o.Duration, "duration", 0, "give up after this `TIME` (default 30s, unless --runs is given)")
	f.Int64Var(&o.Seed, "seed", 0, "start from seed `N` (default: a random one)")
	j := a.judging(cmd, false)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case f.Changed("runs") && o.Runs < 1:
			return errors.New("--runs must be at least 1")
		case f.Changed("duration") && o.Duration <= 0:
			return errors.New("--duration must be above zero, such as 30s")
		case o.Seed < 0 || o.Seed > maxSeed:
			return errors.New("--seed must be from 0 to 10^18")
		case o.Runs == 0 && o.Duration == 0:
			o.Duration = stressTime
		}
		if !f.Changed("seed") {
			o.Seed = 1 + rand.Int64N(1e8) // these fit a generator's int
		}
		return j.judge(cmd.Context(), func(s *session, run *result.Run) error {
			j.load.NoCases = true
			p, err := s.loadOne(cmd.Context(), args, j.load)
			if err == nil {
				err = a.readyForStress(p)
			}
			if err != nil {
				return err
			}
			found := stress.Run(cmd.Context(), s.engine, p, o)
			if x := found.Stress.Counterexample; x != nil {
				j.saveCounterexample(scaffold.Target{Workspace: s.workspace, Args: args, Options: j.load}, p, &found)
				if found.Repeatable {
					x.Reproduce = j.commandLine("stress", append(args, "--seed", strconv.FormatInt(o.Seed, 10), "--runs", strconv.Itoa(found.Stress.Runs))...)
				}
			}
			run.Problems, run.Stress = []result.Problem{found.Problem}, &found.Stress
			return nil
		})
	}
	return cmd
}

// readyForStress leaves the problem with the one solution that can be meant.
func (a *app) readyForStress(p *problem.Problem) error {
	if len(p.Solutions) > 1 && p.Reference != nil {
		p.Solutions = slices.DeleteFunc(p.Solutions, func(s problem.Solution) bool { return s.Path == p.Reference.Path })
	}
	// Which cases were found has no bearing here.
	p.Notices = slices.DeleteFunc(p.Notices, func(d diag.Diagnostic) bool { return d.Kind == diag.CasesFound })
	switch {
	case len(p.Solutions) == 0:
		return fmt.Errorf("%s has no solution\nName a source file after the problem", p.ID)
	case len(p.Solutions) > 1:
		return fmt.Errorf("stress takes one solution, and there are %d\nName one, as in %s; the right one goes in --reference", len(p.Solutions), strings.Join(p.Solutions[0].Target, " "))
	case p.Generator == nil:
		target := p.ID
		if s := p.Solutions[0]; len(s.Target) > 0 && a.path(s.Target[0]) == s.Path {
			target = s.Target[0]
		}
		return fmt.Errorf("%s has no generator\nName one with --generator FILE, or start one with: judge new %s --stress", p.ID, shellquote.Join(target))
	}
	return nil
}

// saveCounterexample turns a failure to save into a doubt: the finding still stands.
func (j *judging) saveCounterexample(target scaffold.Target, p *problem.Problem, found *stress.Finding) {
	c := scaffold.Case{Prefix: "stress", Input: found.Input, Answer: found.Answer}
	if c.Answer != nil && p.Comparison.Mode != problem.Exact {
		c.Answer = new(doc.Terminate(*c.Answer))
	}
	switch saved, err := target.Add(c); {
	case err != nil:
		found.Stress.Doubts = append(found.Stress.Doubts, text.Valid("The case was not saved: "+strings.ReplaceAll(err.Error(), "\n", ". ")+"."))
	case saved.Already:
		found.Stress.Doubts = append(found.Stress.Doubts, text.Valid("This input is already the case "+saved.Name+", so it was not saved again."))
	default:
		found.Stress.Counterexample.SavedIn = text.Valid(j.show(saved.File))
	}
}
