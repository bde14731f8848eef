package regress

import (
	"slices"
	"testing"
)

func TestDealIsEven(t *testing.T) {
	for _, c := range []struct {
		weights []int
		count   int
		want    []int
	}{
		{[]int{1, 1, 1, 1, 1}, 2, []int{1, 2, 1, 2, 1}},
		{[]int{2, 3, 9, 4}, 2, []int{2, 2, 1, 2}},
		{[]int{0, 0, 0}, 1000, []int{1, 2, 3}},
		{nil, 3, nil},
	} {
		if got := deal(c.weights, c.count); !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v", c, got)
		}
	}
}
