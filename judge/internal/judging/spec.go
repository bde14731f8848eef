package judging

import (
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/wire"
)

// A RunSpec holds all that bears on the verdict of one solution on one case.
type RunSpec struct {
	// JudgeBuild identifies the judge's own program.
	JudgeBuild cache.Digest

	Solution *Program
	Args     []string
	// Limits are final: every factor is in them, and none is zero.
	Limits problem.Limits

	Input *casedata.Data
	// Answer is nil if there is none.
	Answer    *casedata.Data
	WorkFiles WorkFiles
	Files     problem.Files
	// OptionalFiles lists each NAME for which the solution may choose to read
	// NAME.in or write NAME.out, in place of the standard streams.
	OptionalFiles []string

	// Checkers replace the comparison. All must accept.
	Comparison  problem.Comparison
	Checkers    []Checker
	CheckerArgs []string
	// The report that an Interactor writes goes to the checkers or, if there are
	// none and CompareReport is set, to the comparison.
	Interactor    *Checker
	CompareReport bool
}

// A Checker judges an output, or talks to a solution.
type Checker struct {
	Helper
	Protocol problem.CheckerProtocol
	// Assumed is as in problem.Checker.
	Assumed bool
}

// Unchecked returns the spec without anything that checks the output.
func (s RunSpec) Unchecked() RunSpec {
	s.Answer, s.Checkers, s.CompareReport = nil, nil, false
	return s
}

// Key is the same for two specs only if they must get the same verdict, timing
// and chance apart. It has no path in it but what the programs' digests have.
func (s *RunSpec) Key() cache.Digest { return cache.SumRecord(s.fields) }

// fields only writes: a key is never read back.
func (s *RunSpec) fields(c *wire.Codec) {
	wire.String(c, &s.JudgeBuild)
	wire.String(c, &s.Solution.Digest)
	wire.Strings(c, &s.Args)
	wire.Int(c, &s.Limits.Time)
	wire.Int(c, &s.Limits.Memory)
	wire.Int(c, &s.Limits.Output)
	wire.Optional(c, &s.Input, dataFields)
	wire.Optional(c, &s.Answer, dataFields)
	wire.String(c, &s.WorkFiles.Digest)
	wire.String(c, &s.Files.Input)
	wire.String(c, &s.Files.Output)
	wire.Strings(c, &s.OptionalFiles)
	comparisonFields(c, &s.Comparison)
	wire.List(c, &s.Checkers, checkerFields)
	wire.Strings(c, &s.CheckerArgs)
	wire.Optional(c, &s.Interactor, checkerFields)
	wire.Bool(c, &s.CompareReport)
}

func dataFields(c *wire.Codec, d *casedata.Data) { wire.String(c, &d.Digest) }

func comparisonFields(c *wire.Codec, rule *problem.Comparison) {
	wire.String(c, &rule.Mode)
	wire.Float(c, &rule.Absolute)
	wire.Float(c, &rule.Relative)
	wire.Bool(c, &rule.LooseIntegers)
	wire.Bool(c, &rule.IgnoreCase)
	wire.Bool(c, &rule.Testlib)
	wire.Bool(c, &rule.NoPE)
}

func checkerFields(c *wire.Codec, checker *Checker) {
	wire.String(c, &checker.Program.Digest)
	wire.String(c, &checker.Role)
	limitFields(c, &checker.Limits)
	wire.String(c, &checker.Protocol)
	wire.Bool(c, &checker.Assumed)
}

func limitFields(c *wire.Codec, l *sandbox.Limits) {
	wire.Int(c, &l.CPU)
	wire.Int(c, &l.Wall)
	wire.Int(c, &l.Memory)
	wire.Int(c, &l.Output)
	wire.Int(c, &l.Disk)
}

// scratchSpace is what a solution may keep on disk, beside its input and output.
const scratchSpace = 256 * problem.MiB

// solutionCommand has no input yet.
func (s *RunSpec) solutionCommand() sandbox.Command {
	l := s.Limits
	disk := scratchSpace + l.Output + 2*s.Input.Size + s.WorkFiles.size + s.Solution.workFiles.size
	return s.Solution.command(s.Args, sandbox.Limits{CPU: l.Time, Wall: l.Wall(), Memory: l.Memory, Output: l.Output, Disk: disk})
}
