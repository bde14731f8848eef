package report

import (
	"errors"
	"io"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/report/annotations"
	"batchjudge/judge/internal/report/joblog"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/result"
)

// Stdout is the name that asks for a report in place of the terminal's.
const Stdout = "-"

// A Target is a format together with the file or folder that the user named for it.
type Target struct {
	Format *Format
	Name   string
}

func (t Target) place() diag.Place { return diag.Place{File: "--" + t.Format.Flag + " " + t.Name} }

func (t Target) refuse(cause, fix string) error {
	return diag.Diagnostic{Kind: diag.BadInput, Place: t.place(), Cause: cause, Fix: fix}
}

// A Request says where the reports of one command go.
type Request struct {
	// Dir is the folder that the targets' names are relative to.
	Dir            string
	Stdout, Stderr io.Writer
	Targets        []Target
	// Show has the terminal's report include all that each case printed.
	Show bool

	// previewed is set once the screen has all but the findings.
	previewed bool
}

// Paths lists the files and the folders that Write fills.
func (q Request) Paths() []string {
	var paths []string
	for _, t := range q.Targets {
		if t.Name != Stdout {
			paths = append(paths, fsys.Resolve(q.Dir, t.Name))
		}
	}
	return paths
}

// Check refuses before the work is done what Write would refuse after it, so
// that no long run is lost.
func (q Request) Check() error {
	flags := map[string]string{}
	for _, t := range q.Targets {
		d := q.destinationOf(t)
		if other, taken := flags[d.path]; taken {
			return t.refuse("--"+other+" and --"+t.Format.Flag+" both write there", "Give each its own file")
		}
		flags[d.path] = t.Format.Flag
		if err := d.check(); err != nil {
			return err
		}
	}
	return nil
}

// Preview shows the verdicts at once, where the causes are still to be found. Write
// must then be called on the request that it returns.
func (q Request) Preview(r *result.Run) Request {
	if !slices.ContainsFunc(q.Targets, func(t Target) bool { return q.destinationOf(t).isStream() }) {
		d := screen(r, q.Show)
		d.Findings = nil
		// Write meets any error again.
		terminal.Write(q.Stdout, d, terminal.StyleOf(q.Stdout))
		if q.previewed = true; len(d.Body) > 0 {
			io.WriteString(q.Stdout, "\n")
		}
	}
	return q
}

// Write writes every report that it can, even if one fails.
func (q Request) Write(r *result.Run) error {
	var errs []error
	// Files come first, since a pipe's reader may keep the judge waiting until it is killed.
	var streams []destination
	for _, t := range q.Targets {
		if d := q.destinationOf(t); d.isStream() {
			streams = append(streams, d)
		} else {
			errs = append(errs, d.write(r))
		}
	}
	for _, d := range streams {
		errs = append(errs, d.write(r))
	}
	if !slices.ContainsFunc(streams, func(d destination) bool { return d.target.Name == Stdout }) {
		d := screen(r, q.Show)
		if q.previewed {
			d.Body = nil
		}
		err := terminal.Write(q.Stdout, d, terminal.StyleOf(q.Stdout))
		errs = append(errs, streamError(diag.Place{File: "stdout"}, err))
	}
	if joblog.Active() {
		errs = append(errs, streamError(diag.Place{File: "stderr"}, annotations.Write(q.Stderr, r)))
	}
	return errors.Join(errs...)
}

// streamError is nil if the reader has just had enough, as head does.
func streamError(at diag.Place, err error) error {
	if fsys.IsClosedPipe(err) {
		return nil
	}
	return writeError(at, err)
}

// writeError makes a diagnostic of an error of the system.
func writeError(at diag.Place, err error) error {
	if _, explained := errors.AsType[diag.Diagnostic](err); err == nil || explained {
		return err
	}
	d := diag.FileError(at.File, err, "Send the report to a place that can be written, and has room")
	d.Kind = diag.Machine
	return d
}
