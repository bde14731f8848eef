package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A Case is a case with its data at hand, once it has been opened.
type Case struct {
	*problem.Case

	// listed is set for one of the problem's own cases. What the helpers make of
	// those is kept in the cache; of others, in memory.
	listed        bool
	opened        sync.Once
	input, answer *casedata.Data
	workFiles     judging.WorkFiles
	// solved is set when the answer is the reference's.
	solved bool
	// err says why the case cannot be judged.
	err error
}

func listedCases(loaded []problem.Case) []*Case {
	cases, block := make([]*Case, len(loaded)), make([]Case, len(loaded))
	for i := range cases {
		cases[i] = &block[i]
		cases[i].Case, cases[i].listed = &loaded[i], true
	}
	return cases
}

// isRaw reports whether a case's data is used byte for byte.
func (p *PreparedProblem) isRaw(c *Case) bool {
	return p.Problem.RawData || c.Comparison.Mode == problem.Exact
}

// open reads a case's files, once, and returns why it cannot be judged.
func (p *PreparedProblem) open(c *Case) error {
	c.opened.Do(func() {
		loader := p.engine.loader
		var inputErr, answerErr, filesErr error
		if c.Generate == nil {
			c.input, inputErr = loader.LoadInput(c.Input, p.isRaw(c))
		}
		if c.Answer != nil {
			c.answer, answerErr = loader.Load(*c.Answer, p.isRaw(c))
		}
		c.workFiles, filesErr = judging.LoadWorkFiles(loader, c.WorkFiles)
		c.err = cmp.Or(inputErr, answerErr, filesErr)
	})
	return c.err
}

// Data returns a case's input and answer as programs get them. The answer may be nil.
func (p *PreparedProblem) Data(c *Case) (input, answer *casedata.Data, err error) {
	err = p.open(c)
	return c.input, c.answer, err
}

// makeListedCases completes those of the problem's cases that need a helper. The
// others are opened when they are first run.
func (p *PreparedProblem) makeListedCases(ctx context.Context) {
	cases := slices.DeleteFunc(slices.Clone(p.Cases), func(c *Case) bool { return c.Generate == nil && p.helpers.validator == nil })
	var valid *digestSet
	if p.helpers.validator != nil {
		valid = loadDigestSet(p.engine.cache, cache.Sum("valid", p.Problem.Validator.Path, p.Problem.ID))
		defer valid.save()
	}
	var groups map[string][]string
	if valid != nil {
		groups = p.Problem.Scoring.GroupsOfCases()
	}
	p.engine.slots.each(ctx, len(cases), func(r sandbox.Runner, i int) {
		c := cases[i]
		p.engine.progress.show("preparing " + p.Problem.ID + " " + c.Name)
		if p.open(c) == nil {
			c.err = p.complete(ctx, r, c, steps{validate: true, groups: groups[c.Name], knownValid: valid, solve: c.Generate != nil})
		}
	})
}

// A CaseRequest describes a case with the problem's settings.
type CaseRequest struct {
	Name string
	// Generate, unless nil, holds the generator's arguments, and replaces Input.
	Generate []string
	Input    string
	Answer   *string
	// Validate asks the validator, and Solve the reference for a missing answer.
	// Each does nothing if the problem has no such program.
	Validate, Solve bool
}

// MakeCase returns a case whose Input and Answer hold its text. After an error, it
// has as much as was made. The validator's refusal is of kind diag.InvalidCase.
func (p *PreparedProblem) MakeCase(ctx context.Context, request CaseRequest) (*Case, error) {
	c := &Case{Case: &problem.Case{
		Name:       request.Name,
		Generate:   request.Generate,
		Input:      problem.Data{Text: request.Input},
		Limits:     p.Problem.Limits,
		Comparison: p.Problem.Comparison,
	}}
	if request.Answer != nil {
		c.Answer = &problem.Data{Text: *request.Answer}
	}
	err := p.open(c)
	if err == nil && (request.Generate != nil || request.Validate || request.Solve) {
		err = p.engine.slots.with(ctx, func(r sandbox.Runner) error {
			return p.complete(ctx, r, c, steps{validate: request.Validate, solve: request.Solve})
		})
	}
	c.Input.Text = c.input.Text()
	if c.answer != nil {
		c.Answer = &problem.Data{Text: c.answer.Text()}
	}
	return c, err
}

// steps say what complete does after generating.
type steps struct {
	validate, solve bool
	// groups are those of the case. The validator is asked once for each.
	groups []string
	// knownValid, unless nil, spares the validator the inputs that it has seen.
	knownValid *digestSet
}

// complete generates, validates and solves an opened case.
func (p *PreparedProblem) complete(ctx context.Context, r sandbox.Runner, c *Case, todo steps) (err error) {
	if c.Generate != nil {
		if c.input, err = p.generate(ctx, r, c); err != nil {
			return err
		}
	}
	if todo.validate && p.helpers.validator != nil {
		if err := p.validate(ctx, r, c, todo); err != nil {
			return err
		}
	}
	if todo.solve && c.answer == nil && p.helpers.reference != nil && p.Problem.OutputIsAnswer() {
		c.answer, err = p.solve(ctx, r, c)
		c.solved = err == nil
	}
	return err
}

func (p *PreparedProblem) generate(ctx context.Context, r sandbox.Runner, c *Case) (*casedata.Data, error) {
	if p.helpers.generatorOf(c) == nil {
		return nil, diag.New(diag.BadInput, "the problem has no generator", "name one with `generator:` in problem.yaml, or with --generator")
	}
	generator := p.helper(judging.AsGenerator, p.helpers.generatorOf(c), problem.Limits{})
	return p.keepOutput(c, p.generationKey(c), func() (sandbox.Output, error) { return generator.Generate(ctx, r, c.Generate) })
}

func (p *PreparedProblem) generationKey(c *Case) cache.Digest {
	return cache.Sum(append([]string{"generated", string(p.helpers.generatorOf(c).Digest)}, c.Generate...)...)
}

func (p *PreparedProblem) validate(ctx context.Context, r sandbox.Runner, c *Case, todo steps) error {
	groups := todo.groups
	if len(groups) == 0 {
		groups = []string{""}
	}
	for _, group := range groups {
		key := cache.Sum(string(p.helpers.validator.Digest), string(c.input.Digest), group)
		if todo.knownValid.has(key) {
			continue
		}
		if err := p.helper(judging.AsValidator, p.helpers.validator, problem.Limits{}).Validate(ctx, r, c.input, group); err != nil {
			return err
		}
		todo.knownValid.add(key)
	}
	return nil
}

// referenceFactor multiplies the limits under which the reference answers.
const referenceFactor = 10

func (p *PreparedProblem) solve(ctx context.Context, r sandbox.Runner, c *Case) (*casedata.Data, error) {
	reference := p.reference()
	l := p.Limits(reference, c)
	spec := p.spec(reference, c, problem.Limits{
		Time:   cmp.Or(referenceFactor*l.Time, inferenceCap),
		Memory: referenceFactor * l.Memory,
		Output: referenceFactor * l.Output,
	}).Unchecked()
	return p.keepOutput(c, p.answerKey(c), func() (sandbox.Output, error) {
		o, err := judging.Judge(ctx, r, &spec)
		if err != nil || o.Verdict.Passed() {
			return o.Output, err
		}
		o.Close()
		cause := fmt.Sprintf("the reference %s got %s: %s", reference.Name, o.Verdict, o.Message)
		if words := reference.program.LastWords(o.Usage); !strings.Contains(cause, words) {
			cause += ": " + words
		}
		return sandbox.Output{}, diag.New(diag.HelperFailed, cause, "")
	})
}

func (p *PreparedProblem) reference() *BuiltSolution {
	solution := problem.Solution{Program: *p.Problem.Reference, MayUseFiles: p.Problem.FilesAreOptional()}
	return &BuiltSolution{Solution: solution, program: p.helpers.reference}
}

// answerKey leaves out the limits and the judge's build. They decide whether the
// reference gives an answer, and not which.
func (p *PreparedProblem) answerKey(c *Case) cache.Digest {
	spec := p.spec(p.reference(), c, problem.Limits{}).Unchecked()
	spec.JudgeBuild, spec.Comparison = "", problem.Comparison{}
	return cache.Sum("answer", string(spec.Key()))
}

// keepOutput returns what a helper prints. For a listed case it runs the helper
// only if the cache has nothing under the key.
func (p *PreparedProblem) keepOutput(c *Case, key cache.Digest, run func() (sandbox.Output, error)) (*casedata.Data, error) {
	if !c.listed {
		output, err := run()
		if err != nil {
			return nil, err
		}
		defer output.Close()
		content := make([]byte, output.Size)
		_, err = io.ReadFull(output.Reader(), content)
		return casedata.Of(casedata.Clean(content, p.isRaw(c))), err
	}
	const name = "data.txt"
	entry, err := p.engine.cache.Make(key, func(d *cache.Draft) error {
		output, err := run()
		if err != nil {
			return err
		}
		defer output.Close()
		return fsys.Save(filepath.Join(d.Dir, name), output.Reader())
	})
	if err != nil {
		return nil, err
	}
	return p.engine.loader.LoadInput(problem.Data{Path: filepath.Join(entry.Dir, name)}, p.isRaw(c))
}
