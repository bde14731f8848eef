package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show this machine's compilers and protections",
		Args:  needs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.open(engine.Options{Jobs: 1})
			if err != nil {
				return err
			}
			defer s.close()
			missing, err := s.engine.MissingProtections(cmd.Context())
			if err != nil {
				return err
			}
			w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			row := func(name, state, note string) {
				// A tab after the last cell would be padded with blanks.
				fmt.Fprintln(w, strings.TrimSuffix("  "+text.Line(name)+"\t"+state+"\t"+text.Line(note), "\t"))
			}
			fmt.Fprintln(w, "Languages")
			for _, l := range s.workspace.Languages {
				if version, path, err := s.engine.TryLanguage(cmd.Context(), l); err != nil {
					row(l.Name, "missing", diag.From(err).OneLine())
				} else {
					row(l.Name, "found", version+", "+path)
				}
			}
			fmt.Fprintln(w, "\nTools")
			if path, err := s.engine.Valgrind(cmd.Context()); err != nil {
				row("valgrind", "missing", diag.From(err).OneLine())
			} else {
				row("valgrind", "found", path)
			}
			fmt.Fprintln(w, "\nProtections")
			row("time, memory and output limits", "on", "")
			for _, p := range sandbox.Protections() {
				if slices.Contains(missing, p) {
					row(string(p), "missing", "needs "+p.Needs())
				} else {
					row(string(p), "on", "")
				}
			}
			fmt.Fprintln(w, "\nFiles")
			dir, limit := s.workspace.Cache.Settings()
			fmt.Fprintf(w, "  cache\t%s, up to %v\n", text.Line(dir), limit)
			if files := s.workspace.ConfigFiles; len(files) > 0 {
				fmt.Fprintf(w, "  settings\t%s\n", text.Line(strings.Join(files, ", ")))
			}
			return w.Flush()
		},
	}
}
