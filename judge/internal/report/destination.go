package report

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/report/joblog"
	"batchjudge/judge/internal/report/plot"
	"batchjudge/judge/internal/result"
)

// A destination is what a target's name leads to at one moment.
type destination struct {
	target Target
	kind   destinationKind
	// path is absolute, or Stdout. That of a file or a folder has no links.
	path string
	// stream is set for a standardStream.
	stream io.Writer
}

type destinationKind int

const (
	// A file is replaced whole or not at all.
	file destinationKind = iota
	// A folder gets a file for each part of the report.
	folder
	// A standardStream is the judge's own stdout or stderr, under any name.
	standardStream
	// A device is a pipe, a terminal or the like, which holds nothing to lose.
	device
	// A descriptor is a file that the shell opened, such as /dev/fd/3. It is written
	// in place, since the descriptor would not follow a replacement.
	descriptor
	// The stepSummary of a GitHub Actions job is shared by all the commands of a
	// step, and so is added to.
	stepSummary
)

func (q Request) destinationOf(t Target) destination {
	path := fsys.Resolve(q.Dir, t.Name)
	if t.Format.Files != nil {
		return destination{target: t, kind: folder, path: fsys.Destination(path)}
	}
	if t.Name == Stdout {
		return destination{target: t, kind: standardStream, path: Stdout, stream: q.Stdout}
	}
	info, err := os.Stat(path)
	exists := err == nil
	switch summary := os.Getenv("GITHUB_STEP_SUMMARY"); {
	case exists && writesTo(q.Stdout, info):
		return destination{target: t, kind: standardStream, path: path, stream: q.Stdout}
	case exists && writesTo(q.Stderr, info):
		return destination{target: t, kind: standardStream, path: path, stream: q.Stderr}
	case exists && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0:
		return destination{target: t, kind: device, path: path}
	case exists && info.Mode().IsRegular() && summary != "" && fsys.Real(summary) == fsys.Real(path):
		return destination{target: t, kind: stepSummary, path: fsys.Real(path)}
	case exists && fsys.IsDescriptor(path):
		return destination{target: t, kind: descriptor, path: path}
	}
	return destination{target: t, kind: file, path: fsys.Destination(path)}
}

func writesTo(w io.Writer, info fs.FileInfo) bool {
	f, ok := w.(*os.File)
	if !ok {
		return false
	}
	own, err := f.Stat()
	return err == nil && os.SameFile(own, info)
}

func (d destination) isStream() bool { return d.kind == standardStream || d.kind == device }

func (d destination) check() error {
	switch d.kind {
	case file, descriptor:
		if !fsys.IsDir(filepath.Dir(d.path)) {
			return d.target.refuse("there is no folder "+filepath.Dir(d.path), "Make it first")
		}
		return checkReplaceable(d.target, d.path)
	case folder:
		return d.checkFolder()
	}
	return nil
}

// checkReplaceable wants nothing at the path but an empty file, or an earlier
// report in the target's format.
func checkReplaceable(t Target, path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return writeError(t.place(), err)
	case info.IsDir():
		return t.refuse("that is a folder", "Give a file, or - for stdout")
	case info.Mode().IsRegular() && (info.Size() == 0 || holdsReport(t.Format, path)):
		return nil
	}
	return t.refuse("the file exists, and is not a report that judge wrote with --"+t.Format.Flag,
		"Name another place for the report, or remove the file first")
}

func holdsReport(format *Format, path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return format.Recognize(f)
}

// checkFolder looks at every file that the report might replace, since which it
// has is known only once the work is done.
func (d destination) checkFolder() error {
	entries, err := os.ReadDir(d.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return diag.FileError(d.target.place().File, err, "Give a folder, which need not exist yet")
	}
	for _, entry := range entries {
		if d.target.Format.CouldName(entry.Name()) {
			if err := d.fileInFolder(entry.Name()).check(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d destination) fileInFolder(name string) destination {
	target := Target{d.target.Format, filepath.Join(d.target.Name, name)}
	return destination{target: target, kind: file, path: fsys.Destination(filepath.Join(d.path, name))}
}

func (d destination) write(r *result.Run) error {
	draw := func(w io.Writer) error { return d.target.Format.Draw(w, r) }
	var err error
	switch d.kind {
	case file:
		err = d.replace(draw)
	case folder:
		err = d.fill(d.target.Format.Files(r))
	case standardStream:
		return streamError(d.target.place(), d.print(draw))
	case device:
		return streamError(d.target.place(), d.writeInPlace(0, draw))
	case descriptor:
		if err = d.check(); err == nil {
			err = d.writeInPlace(os.O_TRUNC, draw)
		}
	case stepSummary:
		err = d.addToSummary(draw)
	}
	return writeError(d.target.place(), err)
}

func (d destination) replace(draw func(io.Writer) error) error {
	f, err := renameio.NewPendingFile(d.path,
		renameio.WithTempDir(filepath.Dir(d.path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer f.Cleanup()
	if err := buffered(f, draw); err != nil {
		return err
	}
	// Another file may have taken the name while the work went on.
	if err := d.check(); err != nil {
		return err
	}
	return f.CloseAtomicallyReplace()
}

func (d destination) fill(parts []plot.File) error {
	if err := os.MkdirAll(d.path, 0o777); err != nil {
		return err
	}
	var errs []error
	for _, part := range parts {
		f := d.fileInFolder(part.Name)
		err := f.replace(func(w io.Writer) error {
			_, err := io.WriteString(w, part.SVG)
			return err
		})
		errs = append(errs, writeError(f.target.place(), err))
	}
	return errors.Join(errs...)
}

// print writes to a standard stream, which in a CI job may be the job's log.
func (d destination) print(draw func(io.Writer) error) error {
	if !joblog.Active() {
		return buffered(d.stream, draw)
	}
	var whole strings.Builder
	if err := draw(&whole); err != nil {
		return err
	}
	_, err := io.WriteString(d.stream, d.target.Format.Escapes.Disarm(whole.String()))
	return err
}

func (d destination) addToSummary(draw func(io.Writer) error) error {
	info, err := os.Stat(d.path)
	if err != nil {
		return err
	}
	return d.writeInPlace(os.O_APPEND, func(w io.Writer) error {
		// What is there may end in the middle of a line or a table.
		if info.Size() > 0 {
			io.WriteString(w, "\n\n")
		}
		return draw(w)
	})
}

func (d destination) writeInPlace(flag int, draw func(io.Writer) error) error {
	f, err := os.OpenFile(d.path, os.O_WRONLY|flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(buffered(f, draw), f.Close())
}

func buffered(w io.Writer, draw func(io.Writer) error) error {
	b := bufio.NewWriterSize(w, 64<<10)
	if err := draw(b); err != nil {
		return err
	}
	return b.Flush()
}
