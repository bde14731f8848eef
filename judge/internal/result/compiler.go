package result

import (
	"fmt"
	"path"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// A SourceError is the part of a compiler's output that a short report shows.
type SourceError struct {
	// Text is the line of the output that best says what is wrong.
	Text string
	// Line is the first line of the solution's file that has an error, or zero.
	Line int
}

// maxErrorBytes keeps an error in a C++ template to a line or two.
const maxErrorBytes = 200

// FirstError picks the first error out of the compiler's output, under CE.
// Compilers have no other form of it in common, and saved results hold no other.
// An output in an unknown style gives its first line.
func (s *Solution) FirstError() SourceError {
	if s.Verdict != problem.CE {
		return SourceError{}
	}
	return SourceError{Text: text.Clip(errorText(s.Message), maxErrorBytes), Line: errorLine(s.Message, path.Base(s.Path))}
}

func errorText(output string) string {
	first := ""
	for line := range strings.Lines(output) {
		// Go names the package before its errors.
		if strings.HasPrefix(line, "# ") {
			continue
		}
		line = strings.TrimSpace(line)
		for _, mark := range []string{"error:", "Error:", "error[", "undefined reference"} {
			if strings.Contains(line, mark) {
				return line
			}
		}
		if first == "" {
			first = line
		}
	}
	return first
}

func errorLine(output, file string) int {
	for line := range strings.Lines(output) {
		_, after, _ := strings.Cut(line, file+":")
		if strings.Contains(after, "warning:") || strings.Contains(after, "note:") {
			continue
		}
		var n int
		if _, err := fmt.Sscanf(after, "%d:", &n); err == nil {
			return n
		}
	}
	return 0
}
