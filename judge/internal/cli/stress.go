package cli

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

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
	f.BoolVar(&o.Slowest, "slowest", false, "search the largest size for the input that takes longest")
	explain := addExplainFlag(f)
	common := a.addCommonFlags(cmd, false)
	common.explain = explain
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case f.Changed("runs") && o.Runs < 1:
			return usageError("--runs must be at least 1")
		case f.Changed("duration") && o.Duration <= 0:
			return usageError("--duration must be above zero, such as 30s")
		case o.Seed < 0 || o.Seed > maxSeed:
			return usageError("--seed must be from 0 to 10^18")
		case o.Runs == 0 && o.Duration == 0:
			o.Duration = stressTime
		}
		if !f.Changed("seed") {
			o.Seed = 1 + rand.Int64N(1e8) // these fit a generator's int
		}
		common.load.NoCases = true
		return common.judge(cmd.Context(), func(s *session) error { return common.stress(cmd.Context(), s, args, o) })
	}
	return cmd
}

func (c *commonFlags) stress(ctx context.Context, s *session, args []string, o stress.Options) error {
	p, err := s.loadOne(ctx, args, c.load)
	if err != nil {
		return err
	}
	s.engine.Explain = c.explain.isOn()
	found, err := stress.Run(ctx, s.engine, p, o)
	if err != nil {
		return err
	}
	target := scaffold.Target{Workspace: s.workspace, Args: args, Options: c.load}
	if x := found.Stress.Slowest; x != nil {
		x.SavedIn = c.app.saveFinding(target, p, "slowest", &found)
	}
	if x := found.Stress.Counterexample; x != nil {
		x.SavedIn = c.app.saveFinding(target, p, "stress", &found)
		if found.Repeatable {
			seed, runs := strconv.FormatInt(o.Seed, 10), strconv.Itoa(found.Stress.Runs)
			x.Reproduce = c.commandLine("stress", append(args, "--seed", seed, "--runs", runs)...)
		}
	}
	s.run.Problems, s.run.Stress = []result.Problem{found.Problem}, &found.Stress
	return nil
}

// saveFinding turns a failure to save into a doubt: the finding still stands.
func (a *app) saveFinding(target scaffold.Target, p *problem.Problem, prefix string, found *stress.Finding) (file string) {
	c := scaffold.Case{Prefix: prefix, Input: found.Input, Answer: found.Answer}
	if c.Answer != nil && p.Comparison.Mode != problem.Exact {
		c.Answer = new(doc.Terminate(*c.Answer))
	}
	switch saved, err := target.Add(c); {
	case err != nil:
		found.Stress.Doubts = append(found.Stress.Doubts, text.Valid("The case was not saved: "+strings.ReplaceAll(err.Error(), "\n", ". ")+"."))
	case saved.Already:
		found.Stress.Doubts = append(found.Stress.Doubts, text.Valid("This input is already the case "+saved.Name+", so it was not saved again."))
	default:
		return text.Valid(a.show(saved.File))
	}
	return ""
}
