package check

import (
	"fmt"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
)

// testlibResults lists how testlib's message starts, for each exit code.
var testlibResults = [...]struct {
	code    int
	prefix  string
	verdict problem.Verdict
}{
	{0, "ok ", problem.AC},
	{1, "wrong answer ", problem.WA},
	{2, "wrong output format ", problem.PE},
	{3, "FAIL ", problem.JE},
	{4, "wrong output format ", problem.PE},
	{8, "unexpected eof ", problem.PE},
}

// judgeTestlib believes the first line that agrees with the exit code. What
// comes before it is debugging text, and what follows may quote the solution.
func judgeTestlib(code int, stderr string, assumed bool) Judgement {
	rest := stderr
	for line := range strings.Lines(stderr) {
		for _, r := range testlibResults {
			if message, ok := cutWords(rest, r.prefix); ok && r.code == code {
				if r.verdict == problem.JE {
					return fault("reported a failure", message)
				}
				return Judgement{Verdict: r.verdict, Message: message}
			}
		}
		if j, ok := partial(code, rest); ok {
			return j
		}
		rest = rest[len(line):]
	}
	if assumed {
		cause := fmt.Sprintf("it was taken for a testlib checker by its name, but exited with %d and no such message", code)
		return fault(cause+"; if its exit code is its verdict, name it with --checker", stderr)
	}
	return judgeByCode(code, stderr)
}

// cutWords removes a prefix that ends in a blank, for which the end of a line may stand.
func cutWords(s, prefix string) (rest string, found bool) {
	rest, found = strings.CutPrefix(s, strings.TrimSuffix(prefix, " "))
	return rest, found && (rest == "" || strings.ContainsRune(" \r\n", rune(rest[0])))
}

// judgeByCode serves checkers that keep to testlib's exit codes without using it.
func judgeByCode(code int, stderr string) Judgement {
	if cause, crashed := crash(stderr); crashed && code != 0 {
		return fault("crashed", cause)
	}
	switch code {
	case 0:
		// Hydro and Lemon read only the message, so their checkers may exit 0.
		for _, r := range testlibResults {
			if message, ok := strings.CutPrefix(stderr, r.prefix); ok {
				return Judgement{Verdict: r.verdict, Message: message}
			}
		}
		return Judgement{Verdict: problem.AC, Message: stderr}
	case 1:
		return Judgement{Verdict: problem.WA, Message: stderr}
	case 2:
		return Judgement{Verdict: problem.PE, Message: stderr}
	case 3:
		return fault("reported a failure", stderr)
	case icpcAccepted, icpcWrong:
		return fault(fmt.Sprintf("exit code %d belongs to the ICPC protocol; set protocol: icpc", code), stderr)
	}
	return fault(fmt.Sprintf("exit code %d is not a testlib verdict", code), stderr)
}

// partial reads the message of quitp or _pc, if the exit code agrees with it.
func partial(code int, message string) (Judgement, bool) {
	const pointsCode, testsysBase = 7, 50
	if rest, ok := strings.CutPrefix(message, "points "); ok && code == pointsCode {
		end := strings.IndexAny(rest+" ", " \r\n")
		return scored(rest[:end], rest[end:]), true
	}
	if rest, ok := strings.CutPrefix(message, "partially correct ("); ok {
		score, rest, _ := strings.Cut(rest, ")")
		if n, err := strconv.Atoi(score); err == nil && (code == n%256 || code == (testsysBase+n)%256) {
			return scored(score, rest), true
		}
	}
	return Judgement{}, false
}

// scored applies Hydro's scale: a fraction up to 1, and a percentage above.
func scored(score, message string) Judgement {
	fraction, form := parseNumber([]byte(score))
	if form == notNumber || fraction < 0 || fraction > 100 {
		return fault(fmt.Sprintf("the score %q is neither a fraction nor a percentage", score), message)
	}
	if fraction > 1 {
		fraction /= 100
	}
	if fraction == 1 {
		return Judgement{Verdict: problem.AC, Message: message, Fraction: &fraction}
	}
	message = fmt.Sprintf("partially correct (%.4g%%) %s", 100*fraction, message)
	return Judgement{Verdict: problem.WA, Message: message, Fraction: &fraction}
}
