package check

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestPlainNumbersReadAsStrconvReadsThem(t *testing.T) {
	tokens := rapid.StringMatching(`-?[0-9]{0,17}\.?[0-9]{0,17}`)
	for seed := range 20000 {
		token := tokens.Example(seed)
		got, form := parsePlain([]byte(token))
		want, err := strconv.ParseFloat(token, 64)
		if form != notNumber && (err != nil || math.Float64bits(got) != math.Float64bits(want)) {
			t.Fatalf("%q: got %v, want %v (%v)", token, got, want, err)
		}
	}
}
