package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A Case is a case with its data at hand.
type Case struct {
	*problem.Case

	once          sync.Once
	input, answer *datum
	// derived is set when the answer is the reference's.
	derived bool
	// err says why the case cannot be judged.
	err error
}

// NewCase makes a case with the problem's settings. The answer may be nil.
func (r *Ready) NewCase(name, input string, answer *string) *Case {
	c := &Case{Case: &problem.Case{Name: name, Input: problem.Data{Text: input}, Limits: r.Problem.Limits, Comparison: r.Comparison}}
	if answer != nil {
		c.Answer = &problem.Data{Text: *answer}
	}
	r.open(c)
	return c
}

// open reads a case's files, once.
func (r *Ready) open(c *Case) error {
	c.once.Do(func() {
		raw := r.RawData || c.Comparison.Mode == problem.Exact
		if c.Generate == nil {
			c.input, c.err = r.engine.load(c.Input, raw)
		}
		if c.Answer != nil && c.err == nil {
			c.answer, c.err = r.engine.load(*c.Answer, raw)
		}
	})
	return c.err
}

// makeCases generates and validates cases, and gets the reference's answers.
func (r *Ready) makeCases(ctx context.Context, cases []*Case) {
	var valid *digestSet
	if r.validator != nil {
		valid = r.engine.loadSet(cache.Sum("valid", r.validator.Path, r.ID))
		defer valid.save()
	}
	r.engine.slots.each(ctx, len(cases), func(s *slot, i int) {
		c := cases[i]
		r.engine.progress("preparing " + r.ID + " " + c.Name)
		if r.open(c) == nil && c.Generate != nil {
			c.err = r.generateCase(ctx, s, c)
		}
		if c.err == nil && valid != nil {
			if key := cache.Sum(string(r.validator.ID), string(c.input.digest)); !valid.has(key) {
				if c.err = r.validate(ctx, s, c.input); c.err == nil {
					valid.add(key)
				}
			}
		}
		if c.err == nil && c.Generate != nil && c.answer == nil && r.reference != nil && r.interactor == nil {
			c.err = r.answerCase(ctx, s, c)
		}
	})
}

// cached returns the text that write makes, and keeps it under the key.
func (r *Ready) cached(key cache.Digest, write func(io.Writer) error) (*datum, error) {
	const name = "data.txt"
	entry, err := r.engine.cache.Make(key, func(d *cache.Draft) error { return save(filepath.Join(d.Dir, name), write) })
	if err != nil {
		return nil, err
	}
	return r.engine.load(problem.Data{Path: filepath.Join(entry.Dir, name)}, true)
}

func (r *Ready) generateCase(ctx context.Context, s *slot, c *Case) (err error) {
	if r.generator == nil {
		return errNoGenerator
	}
	key := cache.Sum(slices.Concat([]string{"generated", string(r.generator.ID)}, c.Generate)...)
	c.input, err = r.cached(key, func(w io.Writer) error { return r.generate(ctx, s, c.Generate, w) })
	return err
}

var errNoGenerator = errors.New("the problem has no generator; name one with `generator:` in problem.yaml, or with --generator")

func (r *Ready) answerCase(ctx context.Context, s *slot, c *Case) (err error) {
	key := cache.Sum("answer", string(r.reference.built.ID), string(c.input.digest), fmt.Sprint(r.Files, c.Args))
	c.answer, err = r.cached(key, func(w io.Writer) error { return r.solve(ctx, s, c, w) })
	c.derived = true
	return err
}

func (r *Ready) generate(ctx context.Context, s *slot, args []string, w io.Writer) error {
	out, u, err := r.runHelper(ctx, s, r.generator, args, nothing)
	defer out.close()
	if err != nil {
		return err
	}
	if !u.OK() {
		return fmt.Errorf("the generator %s failed on `%s`: %s", r.generator.Name, strings.Join(args, " "), helperFailure(r.generator, u))
	}
	return out.writeTo(w)
}

// An InvalidError is the validator's refusal of an input.
type InvalidError struct{ Validator, Reason string }

func (e *InvalidError) Error() string {
	return fmt.Sprintf("the validator %s refuses the input: %s", e.Validator, e.Reason)
}

func (r *Ready) validate(ctx context.Context, s *slot, input *datum) error {
	out, u, err := r.runHelper(ctx, s, r.validator, nil, input)
	out.close()
	switch {
	case err != nil || u.OK():
		return err
	case u.Exceeded != sandbox.NoLimit:
		return fmt.Errorf("the validator %s failed: %s", r.validator.Name, helperFailure(r.validator, u))
	}
	return &InvalidError{r.validator.Name, helperFailure(r.validator, u)}
}

// referenceFactor multiplies the limits under which the reference answers.
const referenceFactor = 10

func (r *Ready) solve(ctx context.Context, s *slot, c *Case, w io.Writer) error {
	l := r.Limits(r.reference, c)
	if l.Time == 0 {
		l.Time = inferenceCap / referenceFactor
	}
	l = problem.Limits{Time: referenceFactor * l.Time, Memory: referenceFactor * l.Memory, Output: referenceFactor * l.Output}
	run := &trial{Ready: r, ctx: ctx, slot: s, entrant: r.reference, kase: c, limits: l}
	defer run.close()
	if err := run.execute(); err != nil {
		return err
	}
	if verdict, message := run.ending(); verdict != "" {
		if words := lastWords(r.reference.built.Rename(run.usage.Stderr)); !strings.Contains(message, words) {
			message += ": " + words
		}
		return fmt.Errorf("the reference %s got %s: %s", r.reference.Name, verdict, message)
	}
	return run.output.writeTo(w)
}

// Generate runs the generator.
func (r *Ready) Generate(ctx context.Context, args ...string) (input string, err error) {
	if r.generator == nil {
		return "", errNoGenerator
	}
	var b strings.Builder
	err = r.engine.slots.with(ctx, func(s *slot) error { return r.generate(ctx, s, args, &b) })
	return b.String(), err
}

// Validate returns an *InvalidError if the validator refuses the input. The
// problem must have one.
func (r *Ready) Validate(ctx context.Context, input string) error {
	return r.engine.slots.with(ctx, func(s *slot) error { return r.validate(ctx, s, textDatum(input)) })
}

// Solve returns the reference's answer. The problem must have one.
func (r *Ready) Solve(ctx context.Context, input string) (answer string, err error) {
	var b strings.Builder
	err = r.engine.slots.with(ctx, func(s *slot) error { return r.solve(ctx, s, r.NewCase("", input, nil), &b) })
	return b.String(), err
}

// rules remembers the spelling of each comparison, which cases nearly always share.
var rules sync.Map

func rulesOf(c problem.Comparison) string {
	s, ok := rules.Load(c)
	if !ok {
		s, _ = rules.LoadOrStore(c, fmt.Sprint(c))
	}
	return s.(string)
}

// digest identifies all of a case that bears on a verdict, limits apart.
func (c *Case) digest() cache.Digest {
	parts := []string{string(c.input.digest), "", rulesOf(c.Comparison), strconv.FormatBool(c.derived), strconv.Itoa(len(c.Args))}
	if c.answer != nil {
		parts[1] = string(c.answer.digest)
	}
	parts = append(append(parts, c.Args...), c.CheckerArgs...)
	for _, dir := range c.WorkFiles {
		filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			sum, _ := cache.SumFile(path)
			parts = append(parts, path, string(sum))
			return nil
		})
	}
	return cache.Sum(parts...)
}
