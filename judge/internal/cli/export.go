package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/export"
	"batchjudge/judge/internal/report/words"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export PROBLEM DEST",
		Short: "Write a problem's cases as files, or as a package for another judge",
		Long: `Write a problem's cases as files, or as a package for another judge.

Generated cases are made, and all are validated, first. DEST is a new folder, or
a new file that ends in .zip. Nothing is written if the format cannot hold the
problem, and what its judge will do differently is pointed out.`,
		Example: "  judge export maze maze-data\n  judge export maze maze.zip --format hydro",
		Args:    needs(2, 2),
	}
	format := cmd.Flags().String("format", "plain", "write in `FORMAT`: plain, hydro or icpc")
	common := a.addLoadingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains(export.Formats(), *format) {
			return usageError("--format must be one of %s", strings.Join(export.Formats(), ", "))
		}
		if err := common.parse(); err != nil {
			return err
		}
		s, err := a.open(common.engine)
		if err != nil {
			return err
		}
		defer s.close()
		p, err := s.loadOne(cmd.Context(), args[:1], common.load)
		if err != nil {
			return err
		}
		written, err := export.Write(cmd.Context(), s.engine, p, *format, a.path(args[1]))
		if err != nil {
			return err
		}
		for _, notice := range written.Notices {
			s.progress.Notice(notice)
		}
		s.progress.Clear()
		what := words.Join(" and ", words.Plural(written.Cases, "case"), words.If(written.Solutions > 0, words.Plural(written.Solutions, "solution")))
		a.say("Wrote %s to %s", what, args[1])
		return nil
	}
	return cmd
}
