package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// What a compiler may use. Go's first build compiles its standard library.
const (
	CompileTime   = 2 * time.Minute
	CompileMemory = 2 * problem.GiB
)

var (
	compilerLimits = sandbox.Limits{
		CPU: CompileTime, Wall: 2 * CompileTime,
		Memory: CompileMemory, Output: 512 * problem.MiB, Disk: problem.GiB,
	}
	briefLimits = sandbox.Limits{
		CPU: 20 * time.Second, Wall: 40 * time.Second,
		Memory: 512 * problem.MiB, Output: 512 * problem.MiB, Disk: problem.GiB,
	}
)

const (
	maxToolOutput = 4 * problem.MiB
	// maxShownOutput is as much as is kept of each end of standard error.
	maxShownOutput = 16 << 10
	// roomToCompile is more than a contest program's files take while it is built.
	roomToCompile = 4 << 20
)

// runTool runs a compiler or the like. The caller cleans the runner.
func runTool(ctx context.Context, r sandbox.Runner, c sandbox.Command) (stdout string, u sandbox.Usage, err error) {
	scratch, err := r.Dir()
	if err != nil {
		return "", u, err
	}
	c.Env = toolchain.Environment(c.Env, []string{"TMPDIR=" + scratch})
	res, err := r.Run(ctx, c)
	out, readErr := io.ReadAll(io.LimitReader(res.Stdout.Reader(), int64(maxToolOutput)))
	res.Stdout.Close()
	return string(out), res.Usage, errors.Join(err, readErr)
}

// A compiler implements toolchain.Compiler for one build.
type compiler struct {
	cache  *cache.Cache
	runner sandbox.Runner
	tools  *toolchain.Tools
	env    []string
	// policy may be added to until the first step runs.
	policy *sandbox.Policy
	// ofStudent is set if the policy lists what is allowed.
	ofStudent bool
}

func newCompiler(c *cache.Cache, r sandbox.Runner, p *plan, policy *sandbox.Policy, output string) *compiler {
	policy.Write = []string{output}
	base := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "LANG=C.UTF-8"}
	return &compiler{
		cache:     c,
		runner:    r,
		tools:     &p.tools.Tools,
		env:       slices.Concat(base, p.env, p.tools.Env),
		policy:    policy,
		ofStudent: p.program.Home != "",
	}
}

func (c *compiler) SharedDir(name string) (string, error) {
	dir := c.cache.Unmanaged(name, 4*problem.MiB)
	return dir, os.MkdirAll(dir, 0o700)
}

func (c *compiler) Run(ctx context.Context, step toolchain.Step) (toolchain.Output, error) {
	command := sandbox.Command{
		Args:   slices.Concat([]string{c.tools.Path(step.Args[0])}, step.Args[1:]),
		Env:    slices.Concat(c.env, step.Env),
		Dir:    step.Dir,
		Policy: c.policy,
		Limits: compilerLimits,
	}
	if step.Brief {
		command.Limits = briefLimits
	}
	if len(step.Write) > 0 {
		wider := *c.policy
		wider.Write = slices.Concat(wider.Write, step.Write)
		command.Policy = &wider
	}
	defer c.runner.Clean()
	stdout, u, err := runTool(ctx, c.runner, command)
	if err != nil || u.OK() {
		return toolchain.Output{Stdout: stdout, Stderr: u.Stderr}, err
	}
	words := strings.TrimSpace(stdout[:min(len(stdout), maxShownOutput)] + u.Stderr)
	if d, found := c.machineFault(command, u); found {
		d.Output = words
		return toolchain.Output{}, d
	}
	return toolchain.Output{}, c.refusal(command.Limits, u, words)
}

// machineFault goes by what can be observed, and never by the compiler's words,
// which quote the source.
func (c *compiler) machineFault(command sandbox.Command, u sandbox.Usage) (d diag.Diagnostic, found bool) {
	scratch, _ := c.runner.Dir()
	for _, dir := range append([]string{scratch}, command.Policy.Write...) {
		if !fsys.IsDir(dir) {
			return diag.New(diag.Machine, "the cache was deleted during the build", "Run again"), true
		}
		// The compiler has removed what it could not finish, so the disk need not look full.
		if u.Exceeded == sandbox.NoLimit && !fsys.HasRoom(dir, roomToCompile) {
			fix := "Free some space, or set JUDGE_CACHE to a folder on another disk"
			return diag.New(diag.Machine, "the compiler has no room to write in "+dir, fix), true
		}
	}
	switch {
	case u.Hindrance != "":
		return toolchain.Hindered("the compiler", u), true
	case u.Exceeded == sandbox.NoLimit && (u.Signal != "" || u.MayBeFromOutside()):
		return diag.New(diag.Machine, "the compiler was killed: "+u.Ending(), "Run again"), true
	}
	return d, false
}

func (c *compiler) refusal(limits sandbox.Limits, u sandbox.Usage, words string) diag.Diagnostic {
	d := diag.Diagnostic{Kind: diag.CompileError, Output: words}
	denied := strings.Contains(strings.ToLower(words), "permission denied") // it only picks the advice
	switch {
	case u.Exceeded != sandbox.NoLimit:
		d.Cause = fmt.Sprintf("the compiler was stopped: it may use %v of CPU time, %v of memory and %v a file",
			limits.CPU, limits.Memory, limits.Output)
	case words == "":
		d.Cause = fmt.Sprintf("the compiler exited with status %d", u.Exit)
	case denied && c.ofStudent:
		d.Fix = "A student's program is built from that student's folder alone. To allow another, pass --allow-read FOLDER."
	case denied:
		d.Fix = "A compiler may not read cases or the home folder's hidden entries. To allow a folder, pass --allow-read FOLDER."
	}
	return d
}
