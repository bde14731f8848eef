package check

import (
	"fmt"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
)

// judgeHydroTestlib reads a checker as Hydro does: by how stderr starts, whatever
// the exit code, with anything unknown a rejection. The one exception is FAIL,
// which Hydro lays on the solution.
func judgeHydroTestlib(c Call, e Ending) Judgement {
	code, stderr := e.Exit, e.Stderr
	if j, failed := verdictMessage(testlibFailed, stderr); failed {
		return j
	}
	j, overridable := hydroMessage(stderr)
	if j.Verdict == "" {
		if e.Crash != "" {
			return fault("crashed", e.Crash)
		}
		if code != 0 && !c.Interactive && strings.TrimSpace(stderr) == "" {
			return fault(fmt.Sprintf("exited %d without a message, which is all that Hydro reads", code), "")
		}
		j = Judgement{Verdict: problem.WA, Message: stderr}
		if code == 0 {
			j.Message = `the checker's message does not start with "ok", which Hydro requires: ` + stderr
		}
	}
	return applyHydroOverrides(j, overridable)
}

// hydroMessage returns no verdict for a message that is not testlib's. It also
// returns the part of the message in which Hydro looks for overrides.
func hydroMessage(stderr string) (j Judgement, overridable string) {
	if message, found := cutWords(stderr, "ok"); found {
		return Judgement{Verdict: problem.AC, Message: message}, stderr
	}
	for _, words := range []string{"wrong answer", "wrong output format"} {
		if message, found := cutWords(stderr, words); found {
			return Judgement{Verdict: problem.WA, Message: message}, message
		}
	}
	if score, message, found := cutPartiallyCorrect(stderr); found {
		x, _ := parseNumber([]byte(score))
		j = partlyRight(asFraction(x), message)
		j.Verdict = problem.WA // even with all the points
		return j, message
	}
	if score, message, found := cutPoints(stderr); found {
		x, _ := parseNumber([]byte(score))
		if j = partlyRight(asFraction(x), message); j.Verdict == problem.AC {
			return j, message
		}
	}
	return j, stderr
}

// applyHydroOverrides obeys status(N) and score(N), which a checker may put at
// the start of a line. Only the first line that has any counts.
func applyHydroOverrides(j Judgement, text string) Judgement {
	for line := range strings.Lines(text) {
		name, n, rest := cutOverride(line)
		if name == "" {
			continue
		}
		for ; name != ""; name, n, rest = cutOverride(rest) {
			// The score is settled by now, and a new status does not change it.
			if j.Points == nil && j.Fraction == nil && j.Verdict == problem.AC {
				j.Fraction = new(1.0)
			} else if j.Points == nil && j.Fraction == nil {
				j.Fraction = new(0.0)
			}
			if name == "score" {
				j.Points, j.Fraction = new(float64(n)), nil
			} else if verdict := hydroStatus(n); verdict != "" {
				j.Verdict = verdict
			}
			j.Message = rest
		}
		break
	}
	return j
}

// cutOverride returns no name if the text does not start with an override.
func cutOverride(text string) (name string, n uint64, rest string) {
	name, rest, _ = strings.Cut(strings.TrimSpace(text), "(")
	digits, rest, closed := strings.Cut(rest, ")")
	n, err := strconv.ParseUint(digits, 10, 32)
	if name != "status" && name != "score" || !closed || err != nil {
		return "", 0, ""
	}
	return name, n, rest
}

// hydroStatus returns "" for a status that a checker may not set.
func hydroStatus(n uint64) problem.Verdict {
	switch n {
	case 1:
		return problem.AC
	case 2, 7: // 7 is a compile error, which no single case can have here
		return problem.WA
	case 3:
		return problem.TLE
	case 4:
		return problem.MLE
	case 5:
		return problem.OLE
	case 6:
		return problem.RE
	case 31: // a fault in the problem's data
		return problem.JE
	}
	return ""
}

// judgeHydroKattis differs from ICPC's own reading in the score: an accepted
// output earns all its points, and a rejected one those in score.txt.
func judgeHydroKattis(c Call, e Ending) Judgement {
	j := icpcVerdict(c, e)
	if j.Verdict != problem.WA {
		return j
	}
	points, err := readScore(c.Feedback, "score.txt")
	if err != nil {
		return fault(err.Error(), "")
	}
	j.Points = points
	return j
}
