package check

import (
	"strings"
	"unicode"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// acceptedLines lists the lines that a diff should not mark, although their
// texts differ.
func acceptedLines(out, ans passage, rule problem.Comparison, d *Difference) []result.LinePair {
	var pairs []result.LinePair
	pairedOutput, pairedAnswer := map[int]bool{}, map[int]bool{}
	for i, got := range out.lines {
		number := out.FirstLine + i
		partner, want := partnerOf(got, number, ans, rule, d)
		if partner > 0 && got != want {
			pairs = append(pairs, result.LinePair{Output: number, Answer: partner})
		}
		if partner > 0 && partner == number-d.Line+d.AnswerLine {
			pairedOutput[number], pairedAnswer[partner] = true, true
		}
	}
	if rule.Mode != problem.Tokens {
		return pairs
	}
	wrongOutput, wrongAnswer := linesWithWrongTokens(out, ans, rule, d)
	for n := out.FirstLine; n < out.FirstLine+len(out.lines); n++ {
		if !pairedOutput[n] && !wrongOutput[n] {
			pairs = append(pairs, result.LinePair{Output: n})
		}
	}
	for n := ans.FirstLine; n < ans.FirstLine+len(ans.lines); n++ {
		if !pairedAnswer[n] && !wrongAnswer[n] {
			pairs = append(pairs, result.LinePair{Answer: n})
		}
	}
	return pairs
}

// partnerOf finds a line of the answer that the rule takes the output's line
// for, and returns its number, or zero. The search widens from the line that is
// as far from the difference, so that an extra or a missing line shifts it.
func partnerOf(got string, number int, ans passage, rule problem.Comparison, d *Difference) (int, string) {
	opposite := number - d.Line + d.AnswerLine
	for distance := range linesBefore + linesAfter + 1 {
		for _, candidate := range [...]int{opposite + distance, opposite - distance} {
			if number == d.Line && candidate == d.AnswerLine {
				continue
			}
			if want, ok := ans.line(candidate); ok && matches(got, want, rule) {
				return candidate, want
			}
		}
	}
	return 0, ""
}

// matches compares two lines of passages, or two tokens.
func matches(got, want string, rule problem.Comparison) bool {
	if got == want {
		return true
	}
	d, err := Compare(strings.NewReader(got), strings.NewReader(want), rule)
	if err != nil || d == nil {
		return err == nil
	}
	// Where a long line was cut, its end differs for no other reason.
	return max(d.Column, d.AnswerColumn) > comparedWidth-margin
}

// A numberedToken is a token with the number of its line.
type numberedToken struct {
	text string
	line int
}

// tokensAfter lists the tokens that follow the one at a place. It reports whether
// they are all that the text has left.
func (p passage) tokensAfter(at place) (tokens []numberedToken, all bool) {
	const most = 1000
	for number := at.line; ; number++ {
		line, ok := p.line(number)
		if !ok {
			return tokens, !p.More
		}
		cut := len(line) > comparedWidth
		if number == at.line {
			inToken := func(r rune) bool { return !unicode.IsSpace(r) }
			line = strings.TrimLeftFunc(line[min(at.column-1, len(line)):], inToken)
		}
		for token := range strings.FieldsSeq(line) {
			if cut || len(tokens) == most {
				return tokens, false
			}
			tokens = append(tokens, numberedToken{token, number})
		}
		if cut {
			return tokens, false
		}
	}
}

// linesWithWrongTokens goes on comparing token by token after the difference,
// for a rule to which line ends mean nothing.
func linesWithWrongTokens(out, ans passage, rule problem.Comparison, d *Difference) (output, answer map[int]bool) {
	output, answer = map[int]bool{d.Line: true}, map[int]bool{d.AnswerLine: true}
	got, gotAll := out.tokensAfter(place{d.Line, d.Column})
	want, wantAll := ans.tokensAfter(place{d.AnswerLine, d.AnswerColumn})
	for i := range max(len(got), len(want)) {
		switch {
		case i >= len(want):
			output[got[i].line] = output[got[i].line] || wantAll
		case i >= len(got):
			answer[want[i].line] = answer[want[i].line] || gotAll
		case !matches(got[i].text, want[i].text, rule):
			output[got[i].line], answer[want[i].line] = true, true
		}
	}
	return output, answer
}
