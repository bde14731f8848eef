package judging

import (
	"context"
	"fmt"
	"strings"

	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// A Helper is one of a problem's own programs.
type Helper struct {
	Program *Program
	Role    Role
	Limits  sandbox.Limits
}

// A Role is what a helper does.
type Role string

const (
	AsGenerator  Role = "generator"
	AsValidator  Role = "validator"
	AsReference  Role = "reference"
	AsChecker    Role = "checker"
	AsInteractor Role = "interactor"
)

func (h Helper) String() string { return fmt.Sprintf("the %s %s", h.Role, h.Program.Name) }

// Generate returns what a generator prints, for the caller to close.
func (h Helper) Generate(ctx context.Context, r sandbox.Runner, args []string) (sandbox.Output, error) {
	res, err := h.run(ctx, r, args, nil)
	if err == nil && !res.OK() {
		cause := fmt.Sprintf("%v failed on `%s`: %s", h, strings.Join(args, " "), h.describeFailure(res.Usage))
		err = diag.New(diag.HelperFailed, cause, "")
	}
	if err != nil {
		res.Stdout.Close()
	}
	return res.Stdout, err
}

// Validate returns an error of kind diag.InvalidCase if a validator refuses the input.
// It is told the group, unless that is "", as testlib expects.
func (h Helper) Validate(ctx context.Context, r sandbox.Runner, input *casedata.Data, group string) error {
	var args []string
	subject := "the input"
	if group != "" {
		args, subject = []string{"--group", group}, "the input for the group "+group
	}
	res, err := h.run(ctx, r, args, input)
	res.Stdout.Close()
	switch {
	case err != nil || res.OK():
		return err
	case res.Exceeded != sandbox.NoLimit:
		return diag.New(diag.HelperFailed, fmt.Sprintf("%v failed: %s", h, h.describeFailure(res.Usage)), "")
	}
	return diag.New(diag.InvalidCase, fmt.Sprintf("%v refuses %s: %s", h, subject, h.describeFailure(res.Usage)), "")
}

func (h Helper) run(ctx context.Context, r sandbox.Runner, args []string, input *casedata.Data) (sandbox.Result, error) {
	defer r.Clean()
	dir, err := r.Dir()
	if err == nil {
		err = h.Program.workFiles.copyTo(dir)
	}
	if err != nil {
		return sandbox.Result{}, err
	}
	res, err := runOn(ctx, r, h.Program.command(args, h.Limits), input)
	if err == nil {
		err = h.machineFault(res.Usage)
	}
	return res, err
}

// machineFault returns what, beside the helper itself, spoilt its run.
func (h Helper) machineFault(u sandbox.Usage) error {
	switch {
	case u.Hindrance != "":
		return hindered(h.String(), u)
	case !u.OK() && !h.Program.executable.Intact():
		return errCacheLost
	}
	return nil
}

// describeFailure says in a line how a helper ended, with its last words.
func (h Helper) describeFailure(u sandbox.Usage) string {
	how := u.Ending()
	switch u.Exceeded {
	case sandbox.CPULimit, sandbox.WallLimit:
		how = "still running after " + formatTime(u.Wall)
	case sandbox.MemoryLimit:
		how = "out of memory"
	case sandbox.OutputLimit, sandbox.DiskLimit:
		how = "too much output"
	}
	if words := h.Program.LastWords(u); words != "" {
		return words + " (" + how + ")"
	}
	return how
}

// maxQuote bounds what a message quotes of a program's words or its source.
const maxQuote = 200

// LastWords is the line of a run's stderr that most likely names its failure.
func (p *Program) LastWords(u sandbox.Usage) string {
	if summary := p.executable.Crash(u).Summary; summary != "" {
		return text.Clip(summary, maxQuote)
	}
	var last string
	for line := range strings.Lines(p.executable.Rename(u.Stderr)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "@count ") {
			last = line
		}
	}
	return text.Clip(last, maxQuote)
}
