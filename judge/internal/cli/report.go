package cli

import (
	"os"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/result"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Show saved results again, merged, in any format",
		Long: `Show saved results again, merged, in any format.

Each FILE was written by --json. The shards of one run must all be given. The
results of run, compare, limits, scale and profile on one problem are joined into
a lesson, with its statement and sources. The exit code is that of the whole.`,
		Example: `  judge report shard-*.json --html results.html
  judge report run.json compare.json scale.json --html lesson.html`,
		Args: needs(1, -1),
	}
	cmd.Flags().SortFlags = false
	show := cmd.Flags().Bool("show", false, "print all the detail that was saved")
	o := a.outputs(cmd.Flags(), true)
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		if err := o.check(); err != nil {
			return err
		}
		runs := make([]*result.Run, len(names))
		for i, name := range names {
			var err error
			if runs[i], err = a.readResults(name); err != nil {
				return err
			}
		}
		run, err := result.Merge(runs, names)
		if err != nil {
			return err
		}
		if len(runs) > 1 && len(run.Parts) > 0 {
			if err := a.addTexts(run); err != nil {
				return err
			}
		}
		a.exit = run.ExitCode()
		return o.request(*show).Write(run)
	}
	return cmd
}

func (a *app) readResults(name string) (*result.Run, error) {
	from := a.stdin
	if name != "-" {
		f, err := os.Open(a.path(name))
		if err != nil {
			return nil, diag.FileError(name, err, "Give a file that judge wrote with --json")
		}
		defer f.Close()
		from = f
	}
	return result.ReadJSON(from, name)
}
