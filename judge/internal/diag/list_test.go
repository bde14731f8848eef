package diag

import (
	"strconv"
	"strings"
	"testing"
)

func TestFaultsAreBounded(t *testing.T) {
	var l List
	for i := range 10 * maxKept {
		l.Add(Place{"a.yaml", i + 1}, "wrong", "Mend it")
	}
	if len(l) != maxKept || !strings.HasSuffix(l.Error(), "and at least 150 more faults") {
		t.Errorf("%d faults are kept, and shown as %s", len(l), l)
	}
}

func TestNoticesAreBoundedAndHideNoError(t *testing.T) {
	var l List
	for i := range 1000 {
		l = append(l, Unused(Place{File: strconv.Itoa(i / 2)}, "is passed over", ""))
	}
	l = append(l, New(Assumed, "another", ""))
	l.Add(Place{}, "wrong", "Mend it")
	notices := l.Notices(func(path string) string { return path })
	if !l.HasError() || len(notices) != maxShown+1 || notices[maxShown].Cause != "another" {
		t.Fatalf("got %d notices; an error: %v", len(notices), l.HasError())
	}
	if got := notices[maxShown-1].OneLine(); got != "49: is passed over (and so are 450 more)" {
		t.Error(got)
	}
}
