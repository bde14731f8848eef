package words

import (
	"math"
	"strconv"

	"batchjudge/judge/internal/result"
)

// Number groups the digits in threes.
func Number[N int | int64](n N) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Decimal has at most so many places, and no trailing zeros.
func Decimal(x float64, places int) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(x*scale)/scale, 'f', -1, 64)
}

// Significant rounds to so many digits, but never drops one before the point.
func Significant(x float64, digits int) string {
	if x <= 0 {
		return Decimal(x, digits)
	}
	if x >= 1000 && x < 1e18 {
		return Number(int64(math.Round(x)))
	}
	return Decimal(x, max(0, digits-1-int(math.Floor(math.Log10(x)))))
}

// Factor gives a ratio of about 1 or more with the digits that matter: 1.08, 2.4, 13.
func Factor(x float64) string {
	if x < 2 {
		return Significant(x, 3)
	}
	return Significant(x, 2)
}

// FactorAtLeast is Factor for a lower bound, which rounding must not overstate.
func FactorAtLeast(x float64) string {
	scale := 1.0
	switch {
	case x < 2:
		scale = 100
	case x < 10:
		scale = 10
	}
	return Factor(math.Floor(x*scale+1e-9) / scale)
}

// Ratio chooses the word that keeps its figure above 1: "13× faster".
func Ratio(ratio float64, below, above string) string {
	word := above
	switch {
	case ratio == 1:
		return "same"
	case ratio < 1:
		ratio, word = 1/ratio, below
	}
	// Factor would round this to 1.
	if math.Round(ratio*100) == 100 {
		return "<1% " + word
	}
	return Factor(ratio) + "× " + word
}

// Score gives "30/100".
func Score(got, most float64) string { return Decimal(got, 2) + "/" + Decimal(most, 2) }

// Measured gives a measured time. It rounds up, so that a time over a limit
// never looks as if it were within it.
func Measured(m result.Millis) string {
	if tenths := math.Ceil(float64(m)*10 - 1e-6); tenths < 1000 {
		return strconv.FormatFloat(max(tenths, 0)/10, 'f', 1, 64) + " ms"
	}
	return Number(int64(math.Ceil(float64(m)))) + " ms"
}

// Limit gives a time that somebody chose, in the unit that they would use.
func Limit(m result.Millis) string {
	if m >= 1000 {
		return Decimal(float64(m)/1000, 3) + " s"
	}
	return Decimal(float64(m), 2) + " ms"
}

// Elapsed gives how long a command took, or nothing if that is unknown.
func Elapsed(m result.Millis) string {
	switch {
	case m <= 0:
		return ""
	case m < 1000:
		return Decimal(float64(m), 0) + " ms"
	}
	return Decimal(float64(m)/1000, 1) + " s"
}

// Memory gives a measured amount, rounded up as Measured does.
func Memory(k result.KiB) string {
	return strconv.FormatFloat(math.Ceil(float64(k)/102.4-1e-6)/10, 'f', 1, 64) + " MiB"
}

// Each gives the time for one of n things, in the unit that suits it.
func Each(total result.Millis, n int64) string {
	each := float64(total) / float64(n)
	switch {
	case each < 1e-3:
		return Significant(each*1e6, 2) + " ns"
	case each < 1:
		return Significant(each*1e3, 2) + " µs"
	}
	return Significant(each, 2) + " ms"
}
