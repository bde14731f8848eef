package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/pflag"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/result"
)

// outputs holds the flags that ask for reports.
type outputs struct {
	*app
	files []*reportFile
	svg   string
}

type reportFile struct {
	flag, help string
	draw       func(io.Writer, *result.Run) error
	name       string
}

const toStdout = "-"

func (a *app) outputs(f *pflag.FlagSet, verdicts bool) *outputs {
	o := &outputs{app: a, files: []*reportFile{
		{flag: "json", help: "the results as JSON", draw: func(w io.Writer, r *result.Run) error { return r.WriteJSON(w) }},
		{flag: "html", help: "a self-contained page", draw: report.HTML},
		{flag: "markdown", help: "Markdown", draw: report.Markdown},
		{flag: "csv", help: "a table for spreadsheets", draw: report.CSV},
	}}
	if verdicts {
		o.files = append(o.files, &reportFile{flag: "junit", help: "JUnit XML", draw: report.JUnit})
	}
	for _, file := range o.files {
		f.StringVar(&file.name, file.flag, "", "write "+file.help+" to `FILE` (- is stdout)")
	}
	f.StringVar(&o.svg, "svg", "", "write the plots as files in `DIR`")
	return o
}

// check fails before the work is done, so that no long run is lost.
func (o *outputs) check() error {
	taken := map[string]string{}
	for _, file := range o.files {
		if file.name == "" {
			continue
		}
		path := o.path(file.name)
		if other, ok := taken[path]; ok {
			return fmt.Errorf("--%s and --%s both write to %s; give each its own file", other, file.flag, file.name)
		}
		taken[path] = file.flag
		if info, err := os.Stat(path); err == nil && info.IsDir() && file.name != toStdout {
			return fmt.Errorf("--%s %s: that is a folder; give a file, or - for stdout", file.flag, file.name)
		}
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return fmt.Errorf("--%s %s: there is no folder %s; make it first", file.flag, file.name, filepath.Dir(file.name))
		}
		// `judge run --json a.cpp` has lost the file name, not asked for this.
		if isUsersOwn(file.name) {
			return fmt.Errorf("--%s %s would overwrite a source or case file; --%[1]s takes the report's own file, or - for stdout", file.flag, file.name)
		}
	}
	return nil
}

func isUsersOwn(name string) bool {
	ext := filepath.Ext(name)
	return slices.Contains([]string{".yaml", ".yml", ".in", ".ans", ".zip"}, strings.ToLower(ext)) ||
		slices.ContainsFunc(build.Languages(), func(l *problem.Language) bool { return slices.Contains(l.Extensions, ext) })
}

// write draws every report that it can, even if one fails.
func (o *outputs) write(run *result.Run, show bool) (err error) {
	stdoutTaken := false
	for _, file := range o.files {
		draw := func(w io.Writer) error { return file.draw(w, run) }
		switch file.name {
		case "":
		case toStdout:
			stdoutTaken, err = true, errors.Join(err, buffered(o.stdout, draw))
		default:
			err = errors.Join(err, writeFile(o.path(file.name), draw))
		}
	}
	if o.svg != "" {
		err = errors.Join(err, o.writePlots(run))
	}
	if !stdoutTaken {
		screen := terminal.StyleOf(o.stdout)
		style := report.Style{Color: screen.Color, Width: screen.Width, Show: show}
		err = errors.Join(err, buffered(o.stdout, func(w io.Writer) error { return report.Terminal(w, run, style) }))
	}
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		err = errors.Join(err, buffered(o.stderr, func(w io.Writer) error { return report.Annotations(w, run) }))
	}
	return err
}

func (o *outputs) writePlots(run *result.Run) error {
	dir := o.path(o.svg)
	err := os.MkdirAll(dir, 0o777)
	for _, plot := range report.Plots(run) {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, plot.Name), []byte(plot.SVG), 0o666))
	}
	return err
}

func buffered(w io.Writer, draw func(io.Writer) error) error {
	b := bufio.NewWriterSize(w, 64<<10)
	if err := draw(b); err != nil {
		return err
	}
	return b.Flush()
}

// writeFile replaces an ordinary file whole or not at all. A link, a pipe or a
// device is written through.
func writeFile(path string, draw func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
		if err != nil {
			return err
		}
		return errors.Join(buffered(f, draw), f.Close())
	}
	f, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer f.Cleanup()
	if err := buffered(f, draw); err != nil {
		return err
	}
	return f.CloseAtomicallyReplace()
}

// paths lists the files, and the folder of plots, that write fills.
func (o *outputs) paths() (paths []string) {
	for _, file := range o.files {
		if file.name != "" && file.name != toStdout {
			paths = append(paths, o.path(file.name))
		}
	}
	if o.svg != "" {
		paths = append(paths, o.path(o.svg))
	}
	return paths
}
