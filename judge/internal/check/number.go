package check

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"batchjudge/judge/internal/problem"
)

// near reports whether two tokens that differ as text are numbers within the
// rule's tolerance. If not, the remark completes a message.
func near(gotText, wantText []byte, rule problem.Comparison) (ok bool, remark string) {
	got, gotForm := parseNumber(gotText)
	want, wantForm := parseNumber(wantText)
	if gotForm == notNumber || wantForm == notNumber {
		return false, ""
	}
	if gotForm == integer && wantForm == integer && !rule.LooseIntegers {
		// Leading zeros may carry meaning, but -0 is just how -0.0 is printed.
		if got == 0 && bytes.Equal(bytes.TrimPrefix(gotText, []byte("-")), bytes.TrimPrefix(wantText, []byte("-"))) {
			return true, ""
		}
		return false, " (integers must match exactly)"
	}
	off := math.Abs(got - want)
	bound := max(rule.Absolute, rule.Relative*math.Abs(want))
	if !rule.LooseIntegers {
		// 0.3 is within 0.1 of 0.4, though not after each is rounded to a double.
		bound += 0x1p-51 * max(math.Abs(got), math.Abs(want))
	}
	switch {
	case off <= bound:
		return true, ""
	case rule.Relative > 0 && want != 0:
		return false, fmt.Sprintf(" (off by %.3g, relative error %.3g)", off, off/math.Abs(want))
	}
	return false, fmt.Sprintf(" (off by %.3g)", off)
}

type numberForm int

const (
	notNumber numberForm = iota
	integer
	decimal
)

// parseNumber reads a sign, digits with a point, and an exponent. All else that
// strconv would take (inf, nan, hexadecimal) is not a number, nor is overflow.
func parseNumber(token []byte) (float64, numberForm) {
	if value, form := parsePlain(token); form != notNumber {
		return value, form
	}
	form := integer
	for _, b := range token {
		switch {
		case '0' <= b && b <= '9', b == '-', b == '+':
		case b == '.', b == 'e', b == 'E':
			form = decimal
		default:
			return 0, notNumber
		}
	}
	value, err := strconv.ParseFloat(string(token), 64)
	if err != nil {
		return 0, notNumber
	}
	return value, form
}

// parsePlain reads the usual short number in a third of strconv's time. Both the
// digits and the power of ten are exact doubles, so their quotient is rounded
// once, just as strconv would.
func parsePlain(token []byte) (float64, numberForm) {
	const exactDigits = 15
	sign := 1.0
	if len(token) > 0 && token[0] == '-' {
		sign, token = -1, token[1:]
	}
	var digits int64
	point := -1
	for i, b := range token {
		if d := b - '0'; d <= 9 {
			digits = 10*digits + int64(d)
		} else if b == '.' && point < 0 {
			point = i
		} else {
			return 0, notNumber
		}
	}
	switch n := len(token); {
	case point < 0 && n > 0 && n <= exactDigits:
		return sign * float64(digits), integer
	case point >= 0 && n > 1 && n <= exactDigits+1:
		return sign * float64(digits) / math.Pow10(n-1-point), decimal
	}
	return 0, notNumber
}
