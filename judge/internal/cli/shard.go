package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A shard is the --shard flag. Its zero value is the whole work.
type shard struct{ index, count int }

const maxShards = 100000

func (s *shard) addFlag(f *pflag.FlagSet) {
	f.Var(s, "shard", "judge only part `I/N` of the work, for judge report to merge")
}

func (s *shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.count)
}

func (s *shard) Set(value string) error {
	i, n, _ := strings.Cut(value, "/")
	s.index, _ = strconv.Atoi(i)
	s.count, _ = strconv.Atoi(n)
	if s.index < 1 || s.index > s.count || s.count > maxShards {
		return errors.New("write I/N with I from 1 to N, such as 2/4")
	}
	return nil
}

// judge fills in the run with this shard's part of the problems.
func (s shard) judge(ctx context.Context, session *session, run *result.Run, problems []*problem.Problem) {
	if s.count == 0 {
		run.Problems = session.engine.Judge(ctx, problems)
		return
	}
	run.Shard = &result.Shard{Index: s.index, Count: s.count, Plan: plan(problems, session.engine.FailFast, session.engine.Debug)}
	mine, positions := s.deal(problems)
	run.Problems = session.engine.Judge(ctx, mine)
	for i, p := range run.Problems {
		for k := range p.Solutions {
			p.Solutions[k].Position = positions[i][k]
		}
	}
}

// deal keeps a solution's cases together, for its score, and a problem whose
// limit is inferred together, for its limit.
func (s shard) deal(problems []*problem.Problem) (mine []*problem.Problem, positions [][]int) {
	var weights []int
	units := make([][]int, len(problems))
	for i, p := range problems {
		for k := range p.Solutions {
			if k == 0 || p.Infer == nil {
				weights = append(weights, 0)
			}
			weights[len(weights)-1] += len(p.Cases) + 1
			units[i] = append(units[i], len(weights)-1)
		}
	}
	shards := result.Deal(weights, s.count)
	positions = make([][]int, len(problems))
	for i, p := range problems {
		part := *p
		part.Solutions = nil
		for k, unit := range units[i] {
			if shards[unit] == s.index {
				part.Solutions, positions[i] = append(part.Solutions, p.Solutions[k]), append(positions[i], k+1)
			}
		}
		mine = append(mine, &part)
	}
	return mine, positions
}

// plan identifies the work by names, settings and sources. It leaves out paths,
// which differ between machines, and case files, which are costly to read.
func plan(problems []*problem.Problem, failFast, debug bool) string {
	parts := []string{fmt.Sprint(failFast, debug)}
	for _, p := range problems {
		parts = append(parts, p.ID, fmt.Sprint(p.TimeFactor, p.Files))
		for _, c := range p.Cases {
			parts = append(parts, c.Name, c.Input.Text, fmt.Sprint(c.Limits, c.Comparison, c.Generate))
			if c.Answer != nil {
				parts = append(parts, c.Answer.Text)
			}
		}
		for _, s := range p.Solutions {
			parts = append(append(parts, s.Student, s.Name, s.Expect.String()), s.Flags...)
			for _, source := range s.Sources {
				sum, _ := cache.SumFile(source)
				parts = append(parts, string(sum))
			}
		}
	}
	return string(cache.Sum(parts...))
}
