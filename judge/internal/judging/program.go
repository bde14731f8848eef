package judging

import (
	"context"
	"io"
	"slices"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/sandbox"
)

// A Program is something that can be run.
type Program struct {
	// Name is for messages.
	Name string
	// Digest covers all that the program is, and all that it may read.
	Digest cache.Digest

	executable *build.Executable
	workFiles  WorkFiles
}

// NewProgram joins an executable to the files that each of its runs starts with.
func NewProgram(name string, executable *build.Executable, files WorkFiles) *Program {
	return &Program{Name: name, Digest: cache.Sum(string(executable.ID), string(files.Digest)), executable: executable, workFiles: files}
}

// Toolchain gives the version of the tools that built it, and their flags.
func (p *Program) Toolchain() string { return p.executable.Toolchain }

func (p *Program) command(args []string, limits sandbox.Limits) sandbox.Command {
	c := p.executable.Command(limits.Memory)
	c.Args, c.Limits = append(slices.Clip(c.Args), args...), limits
	return c
}

// runOn runs a command with data, which may be nil, as its standard input.
func runOn(ctx context.Context, r sandbox.Runner, c sandbox.Command, input *casedata.Data) (res sandbox.Result, err error) {
	if c.Stdin.Path = input.InPlace(); c.Stdin.Path != "" {
		return r.Run(ctx, c)
	}
	err = input.Read(func(content io.Reader) (err error) {
		c.Stdin.Content = content
		res, err = r.Run(ctx, c)
		return err
	})
	return res, err
}
