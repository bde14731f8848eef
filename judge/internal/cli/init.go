package cli

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"batchjudge"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/scaffold"
	"batchjudge/judge/internal/text"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a workspace",
		Long: `Start a workspace: judge.yaml, and folders for problems, cases and solutions.

Files that exist are left as they are.`,
		Example: "  judge init\n  judge init --examples practice",
		Args:    needs(0, 1),
	}
	withExamples := cmd.Flags().Bool("examples", false, "fill it with the bundled problems and their solutions")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var examples fs.FS
		next := "judge new ID"
		if *withExamples {
			examples, next = batchjudge.Examples, "judge run"
		}
		dir := a.path(strings.Join(args, ""))
		r, err := scaffold.Init(dir, examples)
		if a.list(r); err != nil {
			return err
		}
		for _, path := range r.Kept {
			if path == filepath.Join(dir, "go.mod") {
				a.say("The Go examples build only if go.mod says: module %s", scaffold.Module)
			}
		}
		if dir != a.dir {
			next = shellquote.Join("cd", a.show(dir)) + " && " + next
		}
		a.say("Next: %s", next)
		return nil
	}
	return cmd
}

// say prints a line that may hold users' text.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.stdout, terminal.Safe(text.Line(fmt.Sprintf(format, args...))))
}

// show returns a path as the user would type it.
func (a *app) show(path string) string {
	if rel, err := filepath.Rel(a.dir, path); err == nil {
		return rel
	}
	return path
}

const maxListed = 10

func (a *app) list(r scaffold.Files) {
	some := func(what string, paths []string) {
		if len(paths) > maxListed {
			a.say("%s %d files", what, len(paths))
			return
		}
		for _, path := range paths {
			a.say("%s %s", what, a.show(path))
		}
	}
	some("Created", r.Created)
	some("Added settings to", r.Extended)
	some("Kept your", r.Kept)
}
