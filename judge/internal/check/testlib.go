package check

import (
	"fmt"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
)

// testlib's exit codes.
const (
	testlibAccepted = 0
	testlibWrong    = 1
	testlibFormat   = 2
	testlibFailed   = 3
	testlibLeftover = 4
	testlibPoints   = 7
	testlibEOF      = 8
	// testsysBase is added to the code of a partial score in builds for Testsys.
	testsysBase = 50
)

// testlibVerdicts lists how testlib's message starts, for each exit code.
var testlibVerdicts = [...]struct {
	code    int
	words   string
	verdict problem.Verdict
}{
	{testlibAccepted, "ok", problem.AC},
	{testlibWrong, "wrong answer", problem.WA},
	{testlibFormat, "wrong output format", problem.PE},
	{testlibFailed, "FAIL", problem.JE},
	{testlibLeftover, "wrong output format", problem.PE},
	{testlibEOF, "unexpected eof", problem.PE},
}

// judgeTestlib believes the first line that agrees with the exit code. What
// comes before it is debugging text, and what follows may quote the solution.
// Without such a line the code decides, unless the protocol is only assumed.
func judgeTestlib(c Call, e Ending) Judgement {
	code, stderr := e.Exit, e.Stderr
	if code == testlibAccepted {
		if j, decided := judgeExitZero(c, stderr); decided {
			return j
		}
	}
	rest := stderr
	for line := range strings.Lines(stderr) {
		if j, found := verdictMessage(code, rest); found {
			return j
		}
		// Where the code is a verdict by itself, a later line may be the solution's.
		if code > testlibFailed || len(rest) == len(stderr) {
			if j, found := scoreMessage(code, rest); found {
				return j
			}
		}
		rest = rest[len(line):]
	}
	if e.Crash != "" {
		return fault("crashed", e.Crash)
	}
	if c.Assumed {
		cause := fmt.Sprintf("it was taken for a testlib checker by its name, but exited %d without testlib's message", code)
		return fault(cause+"; if its exit code is its verdict, name it with --checker", stderr)
	}
	return judgeByCode(code, stderr)
}

// judgeExitZero reads a rejection or a score from a checker that exits 0 all the
// same: old versions of testlib do so with points, and hosts that read only the
// message let any checker. Such words count on the first line. On another they
// may be a quotation, so a verdict that would depend on that is refused.
func judgeExitZero(c Call, stderr string) (j Judgement, decided bool) {
	j, decided = scoreMessage(testlibAccepted, stderr)
	for _, code := range []int{testlibWrong, testlibFormat, testlibFailed, testlibEOF} {
		if !decided && !c.Assumed {
			j, decided = verdictMessage(code, stderr)
		}
	}
	laterScore := false
	for line := range strings.Lines(stderr) {
		if _, accepts := verdictMessage(testlibAccepted, line); accepts {
			if decided {
				return fault("exited 0 with two verdicts on stderr; give the verdict by the exit code", stderr), true
			}
			return Judgement{}, false
		}
		_, scores := scoreMessage(testlibAccepted, line)
		laterScore = laterScore || scores
	}
	if !decided && laterScore {
		return fault("exited 0 with a score after other text; print the score first, or exit 7", stderr), true
	}
	return j, decided
}

// verdictMessage reads the message that goes with the exit code, if text starts with it.
func verdictMessage(code int, text string) (j Judgement, found bool) {
	for _, v := range testlibVerdicts {
		if message, ok := cutWords(text, v.words); ok && v.code == code {
			if v.verdict == problem.JE {
				return fault("reported a failure", message), true
			}
			return Judgement{Verdict: v.verdict, Message: message}, true
		}
	}
	return Judgement{}, false
}

// scoreMessage reads the message of quitp or _pc, if text starts with one that
// goes with the exit code.
func scoreMessage(code int, text string) (j Judgement, found bool) {
	if score, message, ok := cutPoints(text); ok && (code == testlibPoints || code == testlibAccepted) {
		x, form := parseNumber([]byte(score))
		switch {
		case form == notNumber && code == testlibAccepted:
			return Judgement{}, false
		case form == notNumber || x < 0 || x > 100:
			return fault(fmt.Sprintf("the score %q is neither a fraction nor a percentage", score), message), true
		}
		return partlyRight(asFraction(x), message), true
	}
	if score, message, ok := cutPartiallyCorrect(text); ok {
		n, err := strconv.Atoi(score)
		switch {
		case err != nil || code != n%256 && code != (testsysBase+n)%256 && code != testlibAccepted:
			return Judgement{}, false
		case n < 0 || n > 100:
			return fault(fmt.Sprintf("the score %q is not a percentage", score), message), true
		}
		return partlyRight(float64(n)/100, message), true
	}
	return Judgement{}, false
}

// judgeByCode serves checkers that keep to testlib's exit codes without using it.
func judgeByCode(code int, stderr string) Judgement {
	switch code {
	case testlibAccepted:
		return Judgement{Verdict: problem.AC, Message: stderr}
	case testlibWrong:
		return Judgement{Verdict: problem.WA, Message: stderr}
	case testlibFormat:
		return Judgement{Verdict: problem.PE, Message: stderr}
	case testlibFailed:
		return fault("reported a failure", stderr)
	case icpcAccepted, icpcWrong:
		return fault(fmt.Sprintf("exit code %d belongs to the ICPC protocol; set protocol: icpc", code), stderr)
	}
	return fault(fmt.Sprintf("exit code %d is not a testlib verdict", code), stderr)
}

// cutWords removes whole words from the start of text, and the blank after them.
func cutWords(text, words string) (rest string, found bool) {
	rest, found = strings.CutPrefix(text, words)
	if !found || rest != "" && !testlibWhite.has(rest[0]) {
		return "", false
	}
	return strings.TrimPrefix(rest, " "), true
}

// cutPoints splits "points X message".
func cutPoints(text string) (score, message string, found bool) {
	rest, found := strings.CutPrefix(text, "points ")
	end := strings.IndexAny(rest+" ", " \r\n")
	return rest[:end], rest[end:], found
}

// cutPartiallyCorrect splits "partially correct (N) message".
func cutPartiallyCorrect(text string) (score, message string, found bool) {
	rest, found := strings.CutPrefix(text, "partially correct (")
	score, message, _ = strings.Cut(rest, ")")
	return score, message, found
}

// asFraction takes a score above 1 for a percentage.
func asFraction(score float64) float64 {
	if score > 1 {
		return score / 100
	}
	return score
}

// partlyRight accepts only the whole of a case's points.
func partlyRight(fraction float64, message string) Judgement {
	if fraction == 1 {
		return Judgement{Verdict: problem.AC, Message: message, Fraction: &fraction}
	}
	message = fmt.Sprintf("partially correct (%.4g%%) %s", 100*fraction, message)
	return Judgement{Verdict: problem.WA, Message: message, Fraction: &fraction}
}
