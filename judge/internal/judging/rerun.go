package judging

import (
	"context"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/sandbox"
)

// Executable is what runs.
func (p *Program) Executable() *build.Executable { return p.executable }

// Rerun runs another build of a spec's solution, to look into it. It checks no
// output. look is given the outcome, and the working folder as the run left it.
func Rerun(ctx context.Context, r sandbox.Runner, spec RunSpec, other *build.Executable, look func(o *Outcome, dir string)) error {
	defer r.Clean()
	spec = spec.Unchecked()
	spec.Solution = NewProgram(spec.Solution.Name, other, spec.Solution.workFiles)
	o, err := protocolOf(&spec).Judge(ctx, r, &spec)
	if err != nil {
		o.Close()
		return err
	}
	defer o.Close()
	dir, err := r.Dir()
	if err == nil {
		look(&o, dir)
	}
	return err
}
