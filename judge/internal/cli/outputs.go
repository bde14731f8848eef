package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report"
)

// outputs holds the flags that ask for reports.
type outputs struct {
	app   *app
	names map[*report.Format]*string
}

// outputs adds the flags. Some are only for a command that gives verdicts.
func (a *app) outputs(f *pflag.FlagSet, verdicts bool) *outputs {
	o := &outputs{app: a, names: map[*report.Format]*string{}}
	for _, format := range report.Formats {
		if verdicts || !format.OfVerdicts {
			o.names[format] = f.String(format.Flag, "", format.Usage())
		}
	}
	return o
}

func (o *outputs) request(show bool) report.Request {
	q := report.Request{Dir: o.app.dir, Stdout: o.app.stdout, Stderr: o.app.stderr, Show: show}
	for _, format := range report.Formats {
		if name := o.names[format]; name != nil && *name != "" {
			q.Targets = append(q.Targets, report.Target{Format: format, Name: *name})
		}
	}
	return q
}

// check fails before the work is done, so that no long run is lost.
func (o *outputs) check() error {
	q := o.request(false)
	for _, t := range q.Targets {
		// `judge run --json a.cpp` has lost the report's name, even if a.cpp is empty.
		if t.Format.Draw != nil && namesSourceOrCase(t.Name) {
			flag := "--" + t.Format.Flag
			return diag.Diagnostic{
				Kind:  diag.BadInput,
				File:  flag + " " + t.Name,
				Cause: "that is the name of a source or case file",
				Fix:   "Give " + flag + " the report's own file, or - for stdout",
			}
		}
	}
	return q.Check()
}

func namesSourceOrCase(name string) bool {
	ext := filepath.Ext(name)
	return slices.Contains([]string{".yaml", ".yml", ".in", ".ans", ".zip"}, strings.ToLower(ext)) ||
		slices.ContainsFunc(build.Languages(), func(l *problem.Language) bool { return slices.Contains(l.Extensions, ext) })
}

// paths lists the files, and the folder of plots, that the reports fill.
func (o *outputs) paths() []string { return o.request(false).Paths() }
