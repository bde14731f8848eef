package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/regress"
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
	run.Shard = &result.Shard{Index: s.index, Count: s.count, Plan: plan(session, problems)}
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
	shards := regress.Deal(weights, s.count)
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

// plan identifies the work by names, settings and the content of files. It
// leaves out paths and tools, which differ between machines.
func plan(session *session, problems []*problem.Problem) string {
	parts := []string{fmt.Sprint(session.engine.FailFast, session.engine.Debug)}
	for _, p := range problems {
		d := description{cache: session.workspace.Cache}
		d.problem(p)
		parts = append(parts, string(cache.Sum(d.parts...)))
	}
	return string(cache.Sum(parts...))
}

// A description lists what bears on the results of a problem.
type description struct {
	cache *cache.Cache
	parts []string
}

// add takes plain data, for which JSON follows the pointers.
func (d *description) add(values ...any) {
	data, _ := json.Marshal(values)
	d.parts = append(d.parts, string(data))
}

func (d *description) problem(p *problem.Problem) {
	d.add(p.ID, p.TimeFactor, p.Files, p.Scoring, p.RawData)
	for _, c := range p.Cases {
		d.add(c.Name, c.Limits, c.Comparison, c.Generate, c.Args, c.CheckerArgs)
		d.data(&c.Input)
		d.data(c.Answer)
	}
	for _, c := range p.Checkers {
		d.checker(&c)
	}
	d.checker(p.Interactor)
	d.program(p.Generator)
	d.program(p.Validator)
	d.program(p.Reference)
	for _, s := range p.Solutions {
		d.add(s.Student, s.Name, s.Expect)
		d.program(&s.Program)
	}
}

func (d *description) checker(c *problem.Checker) {
	if c != nil {
		d.add(c.Protocol)
		d.program(&c.Program)
	}
}

func (d *description) program(p *problem.Program) {
	if p == nil || p.Language == nil {
		return
	}
	d.add(p.Flags, p.Language.Name, p.Language.Flags, p.Language.TimeFactor)
	for _, source := range p.Sources {
		d.data(&problem.Data{Path: source})
	}
}

// rememberAbove is the size from which a file's digest is worth a cache entry.
const rememberAbove = problem.MiB

// data leaves a file that cannot be read for the shard that judges it to report.
func (d *description) data(data *problem.Data) {
	if data == nil {
		return
	}
	var sum cache.Digest
	switch info, err := os.Stat(data.Path); {
	case err != nil || !info.Mode().IsRegular():
	case problem.Size(info.Size()) > rememberAbove:
		sum, _ = d.cache.SumLarge(data.Path)
	default:
		sum, _ = cache.SumFile(data.Path)
	}
	d.parts = append(d.parts, data.Text, string(sum))
}
