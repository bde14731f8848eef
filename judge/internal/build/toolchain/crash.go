package toolchain

import (
	"path/filepath"
	"strconv"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/sandbox"
)

// A CrashKind is a way in which a runtime ends a program.
type CrashKind int

const (
	NoCrash CrashKind = iota
	// Uncaught is an exception, a panic, a failed assertion or a sanitizer's finding.
	Uncaught
	OutOfMemory
	StackOverflow
)

// A Crash is what a runtime reported as a program died.
type Crash struct {
	Kind CrashKind
	// InThread is set when a thread died, though the exit status is 0.
	InThread bool
	// Summary is the line that names the failure.
	Summary string
	// Place is the innermost line in the program's sources that the report names,
	// if any. Its File is absolute.
	Place diag.Place
	// Frames, innermost first, are given where a report names no lines itself.
	Frames []Frame
	// Function and Depth are those of a StackOverflow, as far as they are known.
	Function     string
	Depth        int
	DepthAtLeast bool
	// Advice is a hint to show with the failure, such as how to allow an import.
	Advice string
	// Lines counts those at the end of standard error that are the report.
	Lines int
}

// ImportAdvice is the Advice on a module that was not found.
const ImportAdvice = "A program may import the code in and below its folder, and on its import path. " +
	"For a library elsewhere, pass --allow-read FOLDER."

// An Ending is how a run of a program ended.
type Ending struct {
	sandbox.Usage
	// Sources are the program's, as its runtime names them.
	Sources []Alias
	// Program is the file that ran, if it was compiled to one.
	Program string
}

// Lines returns standard error, without the blank lines at its end.
func (e Ending) Lines() []string { return strings.Split(strings.TrimRight(e.Stderr, "\n"), "\n") }

// Exited reports whether the program ended by itself with the status.
func (e Ending) Exited(status int) bool { return e.Signal == "" && e.Exit == status }

// Aborted reports an end by SIGABRT, which a shell passes on as status 134.
func (e Ending) Aborted() bool { return e.Signal == sandbox.SIGABRT || e.Exited(134) }

// PlaceIn returns the first place in the program's sources that the lines of a
// trace name, as a path, the separator and a number.
func (e Ending) PlaceIn(lines []string, separator string) diag.Place {
	for _, line := range lines {
		for _, source := range e.Sources {
			if number := lineNumber(line, source.Seen, separator); number > 0 {
				return diag.Place{File: source.Path, Line: number}
			}
		}
	}
	return diag.Place{}
}

// lineNumber takes the whole path, or a relative one that the path ends in.
func lineNumber(line, path, separator string) int {
	name := filepath.Base(path)
	before, after, found := strings.Cut(line, name+separator)
	if !found {
		return 0
	}
	named := before + name
	relative := named[strings.LastIndexAny(before, ` ("`)+1:]
	if !strings.HasSuffix("/"+path, "/"+relative) && !(filepath.IsAbs(path) && strings.HasSuffix(named, path)) {
		return 0
	}
	digits := after[:len(after)-len(strings.TrimLeft(after, "0123456789"))]
	number, _ := strconv.Atoi(digits)
	return number
}

// LastLine returns the index of the last line that matches, or -1.
func LastLine(lines []string, matches func(line string) bool) int {
	i := len(lines) - 1
	for i >= 0 && !matches(lines[i]) {
		i--
	}
	return i
}

// From returns the rest of a line, from a mark on. A runtime's report need not
// start a line, since the program may have left one unfinished.
func From(line, mark string) (rest string, found bool) {
	i := strings.Index(line, mark)
	if i < 0 {
		return "", false
	}
	return line[i:], true
}

// Runtimes read the crashes of a program that may run on any of them.
type Runtimes []Toolchain

// Crash returns the first report that one of them knows.
func (r Runtimes) Crash(e Ending) Crash {
	for _, t := range r {
		if crash := t.Crash(e); crash.Kind != NoCrash {
			return crash
		}
	}
	return Crash{}
}

var callee = Pattern(`^\s+at (?:new |async )?([^ (]+) ?\(`)

// CalleeIn returns the function of the first line like "at f (a.js:1)" that is in
// the program's sources.
func (e Ending) CalleeIn(lines []string) string {
	for _, line := range lines {
		if m := callee().FindStringSubmatch(line); m != nil && e.PlaceIn([]string{line}, ":").Line > 0 {
			return m[1]
		}
	}
	return ""
}
