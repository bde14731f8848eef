package judging

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// describeHints suggests causes of a failure, one to a line.
func describeHints(spec *RunSpec, o *Outcome, options DetailOptions) string {
	var lines []string
	if quoted, ok := quoteSource(o.Crash.Place); ok && !options.Explained {
		lines = append(lines, quoted.OneLine())
	}
	hints := o.Hints
	if hint, ok := likeliestCause(spec, o, options); ok && len(hints) == 0 {
		hints = diag.List{hint}
	}
	for _, hint := range hints {
		lines = append(lines, sentences(hint))
	}
	return strings.Join(lines, "\n")
}

func sentences(hint diag.Diagnostic) string {
	if hint.Fix == "" {
		return hint.Cause + "."
	}
	return hint.Cause + ". " + hint.Fix + "."
}

// quoteSource returns a hint whose cause is the text of a line.
func quoteSource(at diag.Place) (quoted diag.Diagnostic, ok bool) {
	if at.Line < 1 {
		return quoted, false
	}
	code, _ := os.ReadFile(at.File)
	lines := strings.Split(string(code), "\n")
	if len(code) == 0 || at.Line > len(lines) {
		return quoted, false
	}
	line := strings.ReplaceAll(strings.TrimSpace(lines[at.Line-1]), "\t", " ")
	at.File = filepath.Base(at.File)
	return diag.Diagnostic{Kind: diag.Hint, Place: at, Cause: text.Clip(line, maxQuote)}, true
}

func likeliestCause(spec *RunSpec, o *Outcome, options DetailOptions) (hint diag.Diagnostic, ok bool) {
	u := o.Usage
	crashed := u.Signal != "" || o.Crash.Kind != build.NoCrash
	switch {
	case o.Verdict == problem.JE:
		return hint, false
	case options.Explained && u.Denied == "" && o.Crash.Advice == "":
		return hint, false
	case spec.Interactor != nil && u.Exceeded == sandbox.WallLimit:
		hint.Cause, hint.Fix = "Both sides were waiting", "Flush the output after each line, and read every reply"
	case u.Denied == sandbox.StartProcess:
		hint.Cause = "It tried to start a process"
		hint.Fix = "To allow that, set `processes: true` for " + options.Language.Name + " in judge.yaml"
	case u.Denied != "":
		hint.Cause = fmt.Sprintf("It tried to %s, which no program may do", u.Denied)
	case o.Crash.Advice != "":
		hint.Cause = strings.TrimSuffix(o.Crash.Advice, ".")
	case saysRefused(u.Stderr):
		hint.Cause = "A solution may use only the files in its working folder"
		hint.Fix = "To let it read more, pass --allow-read PATH"
	case o.Verdict == problem.RE && crashed && o.Crash.Place.Line == 0:
		hint.Cause = "Add --explain to see the faulting line"
	case u.Exceeded == sandbox.WallLimit:
		hint.Cause = "It was asleep or blocked for most of the time"
	case spec.Files == problem.Files{} && spec.Interactor == nil && u.OK() && !u.ReadStdin && o.Output.Size == 0:
		hint.Cause = "It printed nothing, and this problem uses standard input and output, not files"
	default:
		return hint, false
	}
	hint.Kind = diag.Hint
	return hint, true
}

// saysRefused finds the C library's words for EACCES and EPERM. They lead only to
// a hint, never to a verdict.
func saysRefused(stderr string) bool {
	lower := strings.ToLower(stderr)
	return strings.Contains(lower, "permission denied") || strings.Contains(lower, "operation not permitted")
}
