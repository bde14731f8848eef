package explain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/judging"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/sandbox"
)

// A plainRun is a second run of the program that failed, with its files watched.
type plainRun struct {
	findings
	// lacksFile is set if the one cause is a file that it could not open.
	lacksFile bool
	// output is empty unless the run ended well.
	output cache.Digest
}

// timeToOpen is enough for a program to open its files, once its runtime has started.
const timeToOpen = 50 * time.Millisecond

func (q inquiry) watchPlainRun(ctx context.Context) (run plainRun) {
	spec := q.within(q.timeToRepeat())
	if v := q.result.Verdict; v == problem.TLE || v == problem.MLE || v == problem.OLE {
		if q.failure.Usage.ReadStdin || q.spec.Interactor != nil {
			return run
		}
		spec = q.within(timeToOpen + 4*q.subject.Source().Language.StartUp)
	}
	err := q.subject.Rerun(ctx, spec, q.subject.Executable().WatchingFiles(), func(o *judging.Outcome, _ string) {
		if opening, found := q.lackedFile(o); found {
			run.lacksFile = true
			run.add(result.IOCause, q.placeOfName(opening.Path), q.describeOpening(opening))
			return
		}
		if o.Usage.OK() {
			run.output = digestOf(o.Output)
			run.findings = q.nearMiss(o.Output)
		}
	})
	if err != nil {
		run.couldNot("run it again", err)
	}
	return run
}

func digestOf(output sandbox.Output) cache.Digest {
	sum := sha256.New()
	io.Copy(sum, output.Reader())
	return cache.Digest(sum.Sum(nil))
}

// lackedFile returns the first file whose absence mattered. Many templates try for
// a file, and go on without it.
func (q inquiry) lackedFile(o *judging.Outcome) (lacked sandbox.Opening, found bool) {
	gotInput := o.Usage.ReadStdin || q.spec.Interactor != nil || slices.ContainsFunc(o.Usage.Openings, func(f sandbox.Opening) bool {
		return f.Result == sandbox.Opened && !f.Write && (f.Path == q.spec.Files.Input || strings.HasSuffix(f.Path, ".in"))
	})
	crash := q.subject.Executable().Crash(o.Usage)
	for _, f := range o.Usage.Openings {
		name := filepath.Base(f.Path)
		matters := !f.Write && !gotInput && (q.spec.Input.Size > 1 || o.Output.Size == 0) || f.Write && o.Output.Size == 0 ||
			strings.Contains(crash.Summary, name)
		switch {
		case isRuntimesOwn(f.Path):
		case f.Result != sandbox.Opened && matters:
			return f, true
		case f.Write && o.Output.Size == 0 && q.result.Verdict == problem.WA && name != q.spec.Files.Output && !q.isOptional(name):
			lacked, found = f, true
		}
	}
	return lacked, found
}

func (q inquiry) isOptional(name string) bool {
	return slices.Contains(q.spec.OptionalFiles, strings.TrimSuffix(name, ".out"))
}

// isRuntimesOwn reports a file that runtimes look for of their own accord: their
// settings, modules, and the sources that a traceback would quote.
func isRuntimesOwn(path string) bool {
	name := filepath.Base(path)
	inSystem := slices.ContainsFunc([]string{"/etc", "/proc", "/sys", "/dev", "/run", "/var", "/usr", "/opt"}, func(dir string) bool {
		return fsys.Within(dir, path)
	})
	return inSystem || strings.Contains("/"+strings.TrimLeft(path, "./"), "/.") || strings.ContainsAny(name[:1], ".<") ||
		slices.Contains([]string{"package.json", "pyvenv.cfg", "pybuilddir.txt"}, name) || strings.Contains(name+".", ".so.") ||
		slices.Contains([]string{".py", ".pyc", "._pth", ".debug", ".dwp", ".cnf"}, filepath.Ext(name))
}

func (q inquiry) describeOpening(f sandbox.Opening) string {
	name, files := diag.Quote(f.Path), q.spec.Files
	switch {
	case f.Write && files.Output != "":
		return fmt.Sprintf("opens %s to write, but the output must go to %s", name, files.Output)
	case f.Write && f.Result == sandbox.Opened:
		return fmt.Sprintf("writes to %s, but this problem takes standard output; remove that, or put it under #ifdef LOCAL", name)
	case f.Write:
		return fmt.Sprintf("could not create %s; a solution may write only in its working folder, and this problem takes standard output", name)
	case f.Result == sandbox.Refused:
		return fmt.Sprintf("was refused %s, which is outside its working folder; to allow it, pass --allow-read PATH", name)
	case files.Input != "":
		return fmt.Sprintf("did not find %s; the input is in %s", name, files.Input)
	case len(q.spec.OptionalFiles) > 0 && strings.HasSuffix(f.Path, ".in"):
		return fmt.Sprintf("did not find %s; the input is in %s.in, and on standard input", name, q.spec.OptionalFiles[0])
	}
	return fmt.Sprintf("did not find %s; this problem gives its input on standard input, unless you declare `files:`", name)
}

// placeOfName finds a line to quote for a file that the program was seen to open.
func (q inquiry) placeOfName(path string) diag.Place {
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	return q.firstLine(func(line string) bool { return strings.Contains(line, name+`"`) || strings.Contains(line, name+`'`) })
}

// firstLine searches the sources, less the lines that are comments.
func (q inquiry) firstLine(matches func(line string) bool) diag.Place {
	for _, source := range q.subject.Source().Sources {
		for i, line := range sourceLines(source) {
			if line = strings.TrimSpace(line); !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "# ") && matches(line) {
				return diag.Place{File: source, Line: i + 1}
			}
		}
	}
	return diag.Place{}
}
