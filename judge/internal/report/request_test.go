package report

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/result"
)

// ask makes a request in a new folder, given pairs of a flag and a name.
func ask(t *testing.T, pairs ...string) Request {
	t.Setenv("GITHUB_ACTIONS", "")
	q := Request{Dir: t.TempDir(), Stdout: io.Discard, Stderr: io.Discard}
	for pair := range slices.Chunk(pairs, 2) {
		i := slices.IndexFunc(Formats, func(f *Format) bool { return f.Flag == pair[0] })
		q.Targets = append(q.Targets, Target{Formats[i], pair[1]})
	}
	return q
}

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func put(q Request, name, content string) error {
	return os.WriteFile(filepath.Join(q.Dir, name), []byte(content), 0o666)
}

func content(q Request, name string) string {
	data, _ := os.ReadFile(filepath.Join(q.Dir, name))
	return string(data)
}

// filesOf returns the text of each file of a report.
func filesOf(t *testing.T, f *Format, r *result.Run) []string {
	if f.Draw != nil {
		return []string{draw(t, f.Draw, r)}
	}
	var files []string
	for _, file := range f.Files(r) {
		if !f.CouldName(file.Name) {
			t.Errorf("--%s does not know its own name %s", f.Flag, file.Name)
		}
		files = append(files, file.SVG)
	}
	return files
}

func TestEachFormatRecognizesItsOwnFilesAlone(t *testing.T) {
	eachPoisoned(t, func(t *testing.T, r *result.Run) {
		if !slices.Contains(result.Commands, r.Command) {
			return
		}
		for _, writer := range Formats {
			for _, file := range filesOf(t, writer, r) {
				for _, reader := range Formats {
					if got := reader.Recognize(strings.NewReader(file)); got != (reader == writer) {
						t.Errorf("--%s on a file of --%s: %v", reader.Flag, writer.Flag, got)
					}
				}
			}
		}
	})
}

func TestOtherFilesAreNotRecognized(t *testing.T) {
	for _, file := range []string{
		"\n", "1\n", `{"version": 1}`, `{"version": 2, "problems": []}`, "## judge notes\n\nmine\n", "## judge run\nmine\n",
		"<!DOCTYPE html>\n<title>judge run</title>", "student,a,total,notes\r\n", "\ufeffstudent,a,total,notes,bonus\r\n",
		xml.Header + `<testsuites name="pytest">`, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"></svg>`,
	} {
		for _, f := range Formats {
			if f.Recognize(strings.NewReader(file)) {
				t.Errorf("--%s would replace %q", f.Flag, file)
			}
		}
	}
}

func TestResultsThatAnotherToolReformattedAreRecognized(t *testing.T) {
	if !result.IsJSON(strings.NewReader("\ufeff{\r\n  \"problems\": [],\r\n  \"version\": 1\r\n}")) {
		t.Error("not recognized")
	}
}

func TestAFileThatAppearsDuringTheWorkIsKept(t *testing.T) {
	q := ask(t, "csv", "r.csv", "svg", ".", "json", "r.json")
	succeed(t, q.Check(), put(q, "r.csv", "mine"), put(q, "times-a.svg", "mine"))
	if err := q.Write(singleSample()); !diag.Is(err, diag.BadInput) {
		t.Errorf("got %v", err)
	}
	if content(q, "r.csv") != "mine" || content(q, "times-a.svg") != "mine" || content(q, "r.json") == "" {
		t.Error("a file was replaced, or a report was not written")
	}
	if entries, _ := os.ReadDir(q.Dir); len(entries) != 3 {
		t.Errorf("left %v", entries)
	}
}

func TestFilesAreWrittenWhenStdoutIsClosed(t *testing.T) {
	reader, writer, err := os.Pipe()
	succeed(t, err, reader.Close())
	defer writer.Close()
	for _, q := range []Request{ask(t, "json", "-", "html", "r.html"), ask(t, "html", "r.html")} {
		q.Stdout = writer
		if err := q.Write(runSample()); err != nil || content(q, "r.html") == "" {
			t.Errorf("%v: %v", q.Targets, err)
		}
	}
}

func TestNoReportOnStdoutIsAWorkflowCommand(t *testing.T) {
	r := poisoned(runSample(), false)
	r.Problems[0].ID = "::error::p"
	for _, f := range Formats {
		if f.Draw == nil {
			continue
		}
		var log strings.Builder
		q := ask(t, f.Flag, "-")
		q.Stdout = &log
		t.Setenv("GITHUB_ACTIONS", "true")
		succeed(t, q.Write(r))
		for _, line := range linesOf(log.String()) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
				t.Errorf("--%s: a job's log would obey %q", f.Flag, line)
			}
		}
		if f.Flag == "json" {
			var got, want any
			succeed(t, json.Unmarshal([]byte(log.String()), &got), json.Unmarshal([]byte(draw(t, f.Draw, r)), &want))
			if !reflect.DeepEqual(got, want) {
				t.Error("the JSON reads back changed")
			}
		}
	}
}
