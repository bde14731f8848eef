package engine

import (
	"encoding/json"
	"fmt"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
)

// Fingerprint identifies the work of judging the problems, without building or
// running anything. It is made of the key of every run, with each program's
// sources standing in for its build, so it is the same on every machine.
func (e *Engine) Fingerprint(problems []*problem.Problem) cache.Digest {
	sum := cache.Sum(fmt.Sprint(e.FailFast))
	for _, loaded := range problems {
		sum = cache.Sum(string(sum), loaded.ID)
		if loaded.Err == nil {
			sum = cache.Sum(string(sum), string(e.unbuilt(loaded).fingerprint()))
		}
	}
	return sum
}

// unbuilt returns a problem that has all its digests, and cannot be run.
func (e *Engine) unbuilt(loaded *problem.Problem) *PreparedProblem {
	p := &PreparedProblem{Problem: loaded, Cases: listedCases(loaded.Cases), TimeLimit: loaded.Limits.Time, engine: e}
	p.helpers, _ = p.makeHelpers(func(_ judging.Role, source problem.Program) (*judging.Program, error) {
		return e.standIn(source), nil
	})
	for _, s := range loaded.Solutions {
		p.Solutions = append(p.Solutions, &BuiltSolution{Solution: s, program: e.standIn(s.Program)})
	}
	for _, c := range p.Cases {
		// What cannot be read is left for the shard that judges it to report.
		p.open(c)
		if c.Generate != nil && p.helpers.generatorOf(c) != nil {
			c.input = casedata.Of(string(p.generationKey(c)))
			if c.answer == nil && p.helpers.reference != nil {
				c.answer = casedata.Of(string(p.answerKey(c)))
			}
		}
	}
	return p
}

func (e *Engine) standIn(source problem.Program) *judging.Program {
	files, _ := judging.LoadWorkFiles(e.loader, source.WorkFiles)
	parts := append([]string{string(files.Digest), source.Entry, fmt.Sprint(source.Processes)}, source.Flags...)
	if l := source.Language; l != nil {
		parts = append(append(parts, l.Name), l.Flags...)
	}
	for _, path := range source.Sources {
		sum, _ := cache.SumFile(path)
		parts = append(parts, string(sum))
	}
	return &judging.Program{Name: source.Name, Digest: cache.Sum(parts...)}
}

// fingerprint adds to the keys of the runs what is made of their verdicts.
func (p *PreparedProblem) fingerprint() cache.Digest {
	scoring, _ := json.Marshal(p.Problem.Scoring)
	parts := []string{string(scoring)}
	if v := p.helpers.validator; v != nil {
		parts = append(parts, string(v.Digest))
	}
	if rule := p.Problem.Infer; rule != nil {
		parts = append(parts, fmt.Sprint(rule.Multiplier, rule.Resolution, p.Problem.TimeFactor))
	}
	for _, c := range p.Cases {
		parts = append(parts, c.Name)
	}
	for _, s := range p.Solutions {
		expect, _ := json.Marshal(s.Expect)
		runs := []string{s.Student, s.Name, string(expect)}
		for _, c := range p.Cases {
			spec := p.specFor(s, c, RunOptions{})
			runs = append(runs, string(spec.Key()))
		}
		parts = append(parts, string(cache.Sum(runs...)))
	}
	return cache.Sum(parts...)
}
