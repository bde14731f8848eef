package report

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pmezard/go-difflib/difflib"

	"batchjudge/judge/internal/report/csv"
	"batchjudge/judge/internal/result"

	"batchjudge/judge/internal/report/annotations"
	"batchjudge/judge/internal/report/junit"
	"batchjudge/judge/internal/report/terminal"
)

var update = flag.Bool("update", false, "rewrite the golden files")

type format func(io.Writer, *result.Run) error

func styled(s terminal.Style) format {
	return func(w io.Writer, r *result.Run) error { return terminal.Write(w, screen(r, false), s) }
}

func showingAll(w io.Writer, r *result.Run) error {
	return terminal.Write(w, screen(r, true), terminal.Style{})
}

var formats = map[string]format{
	"txt": styled(terminal.Style{}), "80.txt": styled(terminal.Style{Width: 80}),
	"md": drawMarkdown, "html": drawHTML, "csv": csv.Write, "xml": junit.Write, "annotations": annotations.Write,
}

func linesOf(s string) []string { return strings.Split(strings.TrimSuffix(s, "\n"), "\n") }

func draw(t testing.TB, f format, r *result.Run) string {
	t.Helper()
	var b strings.Builder
	if err := f(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// golden names the formats that are pinned for each sample.
var golden = map[string]string{
	"run":     "txt 80.txt md html csv xml annotations",
	"single":  "80.txt md csv xml annotations",
	"crowd":   "80.txt",
	"changes": "80.txt md annotations",
	"grade":   "80.txt md html csv",
	"compare": "txt 80.txt md html csv",
	"limits":  "80.txt md html csv",
	"scale":   "80.txt md html csv",
	"stress":  "80.txt md html csv",
}

func TestReportsMatchTheirGoldenFiles(t *testing.T) {
	styleSheet, err := os.ReadFile("html/page.css")
	if err != nil {
		t.Fatal(err)
	}
	for name, extensions := range golden {
		for ext := range strings.FieldsSeq(extensions) {
			t.Run(name+"."+ext, func(t *testing.T) {
				got := strings.Replace(draw(t, formats[ext], samples[name]()), string(styleSheet), "", 1)
				got = strings.ReplaceAll(got, "\r\n", "\n")
				path := filepath.Join("testdata", name+"."+ext)
				if *update {
					if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
						t.Fatal(err)
					}
				}
				want, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				if got != string(want) {
					diff, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{A: difflib.SplitLines(string(want)), B: difflib.SplitLines(got), Context: 2})
					t.Errorf("if this change is meant, run go test -update:\n%s", diff)
				}
			})
		}
	}
}
