package words

import (
	"testing"

	"batchjudge/judge/internal/result"
)

func TestFiguresNeverLookWithinALimitThatTheyExceed(t *testing.T) {
	for m, want := range map[result.Millis]string{
		0: "0.0 ms", 1.2: "1.2 ms", 10.001: "10.1 ms", 99.95: "100 ms", 1000: "1,000 ms", 1000.001: "1,001 ms",
	} {
		if got := Measured(m); got != want {
			t.Errorf("%v is shown as %s, want %s", m, got, want)
		}
	}
	if got := Memory(64<<10 + 1); got != "64.1 MiB" {
		t.Errorf("got %s", got)
	}
}

func TestARatioNearOneIsNoFactor(t *testing.T) {
	for ratio, want := range map[float64]string{
		1: "same", 0.9999: "<1% fewer", 1.004: "<1% more", 1.006: "1.01× more", 0.5: "2× fewer", 13.4: "13× more",
	} {
		if got := Ratio(ratio, "fewer", "more"); got != want {
			t.Errorf("%v is shown as %s, want %s", ratio, got, want)
		}
	}
}
