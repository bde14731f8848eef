package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// countFile is where Cachegrind writes, in the run's working folder.
const countFile = "judge-instructions"

func (b *Builder) findValgrind(ctx context.Context, r sandbox.Runner) (*tools, error) {
	t, err := b.findTools(ctx, r, &problem.Language{Name: "valgrind", Run: []string{"valgrind"}})
	if diag.Is(err, diag.MissingTool) {
		return nil, diag.New(diag.MissingTool, "valgrind is not installed", "To count instructions, install it (Debian and Ubuntu: apt install valgrind)")
	}
	return t, err
}

// Valgrind returns the path of the tool that counts instructions.
func (b *Builder) Valgrind(ctx context.Context, r sandbox.Runner) (string, error) {
	t, err := b.findValgrind(ctx, r)
	if err != nil {
		return "", err
	}
	return t.Path("valgrind"), nil
}

// Counted returns the program such that ReadCount finds what its runs execute. Its
// stack is of the size given.
func (b *Builder) Counted(ctx context.Context, r sandbox.Runner, e *Executable, stack problem.Size) (*Executable, error) {
	t, err := b.findValgrind(ctx, r)
	if err != nil {
		return nil, err
	}
	return e.wrapped(t.Read, func(c sandbox.Command) sandbox.Command {
		c.Args = slices.Concat([]string{t.Path("valgrind"), "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=" + countFile,
			"--quiet", "--vgdb=no", "--read-inline-info=no", "--fair-sched=try", "--main-stacksize=" + strconv.FormatInt(int64(stack), 10)}, c.Args)
		return c
	}), nil
}

// ReadCount takes the working folder of a counted run. It returns zero if there is no count.
func ReadCount(dir string) int64 {
	content, _ := os.ReadFile(filepath.Join(dir, countFile))
	_, summary, _ := strings.Cut(string(content), "\nsummary:")
	n, _ := strconv.ParseInt(strings.TrimSpace(summary), 10, 64)
	return n
}
