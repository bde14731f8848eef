package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/text"
)

// hint suggests causes of a failure, one to a line.
func (t *trial) hint(v problem.Verdict, stderr string) string {
	u, language := t.usage, t.entrant.Language
	var hints []string
	if place := t.faultingLine(stderr); place != "" && !u.OK() {
		hints = append(hints, place)
	}
	switch {
	case v == problem.JE:
	case t.interactor != nil && u.Exceeded == sandbox.WallLimit:
		hints = append(hints, "Both sides were waiting. Flush the output after each line, and read every reply.")
	case u.Denied == sandbox.StartProcess:
		hints = append(hints, "It tried to start a process. To allow that, set `processes: true` for "+language.Name+" in judge.yaml.")
	case u.Denied != "":
		hints = append(hints, fmt.Sprintf("It tried to %s, which no program may do.", u.Denied))
	case strings.Contains(strings.ToLower(stderr), "permission denied") || strings.Contains(stderr, "Operation not permitted"):
		hints = append(hints, "A solution may use only the files in its working folder. To let it read more, pass --allow-read PATH.")
	case strings.HasSuffix(t.Files.Input, ".in") && !t.entrant.fileHints().namesInput:
		hints = append(hints, fmt.Sprintf(`The input is in %s, not on standard input; use freopen("%[1]s", "r", stdin).`, t.Files.Input))
	case t.Files == problem.Files{} && t.output.size == 0 && t.entrant.fileHints().redirects && len(t.files.outputs) == 0:
		hints = append(hints, "This problem uses standard input and output, but the source calls freopen.")
	case v == problem.RE && !t.engine.Debug && len(hints) == 0 && len(language.DebugFlags) > 0:
		hints = append(hints, "Add --debug to see the faulting line.")
	case v == problem.TLE && u.Exceeded == sandbox.WallLimit:
		hints = append(hints, "It was asleep or blocked for most of the time.")
	}
	return strings.Join(hints, "\n")
}

// faultingLine quotes the innermost line of the solution that a trace names.
func (t *trial) faultingLine(stderr string) string {
	names := make([]string, len(t.entrant.Sources))
	for i, source := range t.entrant.Sources {
		names[i] = regexp.QuoteMeta(strings.ToValidUTF8(filepath.Base(source), ""))
	}
	places := regexp.MustCompile(`(?:^|[\s/("])(`+strings.Join(names, "|")+`)(:|", line )(\d+)`).FindAllStringSubmatch(stderr, -1)
	if len(places) == 0 {
		return ""
	}
	place := places[0]
	if place[2] != ":" { // Python prints the innermost call last
		place = places[len(places)-1]
	}
	number, _ := strconv.Atoi(place[3])
	code, _ := os.ReadFile(t.entrant.Sources[slices.Index(names, regexp.QuoteMeta(place[1]))])
	if lines := strings.Split(string(code), "\n"); number >= 1 && number <= len(lines) {
		return fmt.Sprintf("%s:%d: %s", place[1], number, text.Clip(strings.TrimSpace(lines[number-1]), maxMessage))
	}
	return ""
}
