package cli

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/pmezard/go-difflib/difflib"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func TestHelpMatchesItsGoldenFile(t *testing.T) {
	calls := [][]string{{"--help"}}
	for _, cmd := range new(app).root().Commands() {
		calls = append(calls, []string{cmd.Name(), "--help"})
	}
	var got strings.Builder
	for _, args := range calls {
		got.WriteString("$ judge " + strings.Join(args, " ") + "\n")
		if code := Main(args, strings.NewReader(""), &got, &got); code != 0 {
			t.Errorf("%v: exit %d", args, code)
		}
	}
	const path = "testdata/help.txt"
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got.String() != string(want) {
		diff, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{A: difflib.SplitLines(string(want)), B: difflib.SplitLines(got.String()), Context: 2})
		t.Errorf("if this change is meant, run go test -update:\n%s", diff)
	}
}
