// Package regress serves checks that span several runs: the shards of one run, a
// saved run as a baseline, and solutions as they were at a git revision.
package regress

import (
	"context"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// A Shard is part Index, from 1, of Count. The zero Shard is the whole work.
type Shard struct{ Index, Count int }

// Judge fills in the run with this shard's part of the problems.
func (s Shard) Judge(ctx context.Context, e *engine.Engine, problems []*problem.Problem, run *result.Run) {
	if s.Count == 0 {
		run.Problems = e.Judge(ctx, problems)
		return
	}
	run.Shard = &result.Shard{Index: s.Index, Count: s.Count, Plan: string(e.Fingerprint(problems))}
	mine, positions := s.part(problems)
	run.Problems = e.Judge(ctx, mine)
	for i, p := range run.Problems {
		for k := range p.Solutions {
			p.Solutions[k].Position = positions[i][k]
		}
	}
}

// part returns each problem with this shard's solutions alone, and their places
// among all. It keeps a solution's cases together, for its score, and a problem
// whose limit is inferred together, for its limit.
func (s Shard) part(problems []*problem.Problem) (mine []*problem.Problem, positions [][]int) {
	var weights []int
	unitOf := make([][]int, len(problems))
	for i, p := range problems {
		for k := range p.Solutions {
			if k == 0 || p.Infer == nil {
				weights = append(weights, 0)
			}
			weights[len(weights)-1] += len(p.Cases) + 1
			unitOf[i] = append(unitOf[i], len(weights)-1)
		}
	}
	shardOf := deal(weights, s.Count)
	positions = make([][]int, len(problems))
	for i, p := range problems {
		var solutions []problem.Solution
		for k, unit := range unitOf[i] {
			if shardOf[unit] == s.Index {
				solutions = append(solutions, p.Solutions[k])
				positions[i] = append(positions[i], k+1)
			}
		}
		mine = append(mine, p.With(solutions))
	}
	return mine, positions
}
