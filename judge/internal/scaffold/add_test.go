package scaffold

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func workspace(t *testing.T, files map[string]string) *load.Workspace {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	dir := t.TempDir()
	for name, content := range files {
		must(create(filepath.Join(dir, name), []byte(content)))
	}
	return must(load.Open(dir))
}

func bare(t *testing.T, cases string) (Target, string) {
	w := workspace(t, map[string]string{"a.py": "", "a.yaml": cases})
	return Target{Workspace: w, Args: []string{"a.py"}}, filepath.Join(w.Dir, "a.yaml")
}

func utf16(s string) string { return "\xff\xfe" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" }

func TestAddKeepsTheLayout(t *testing.T) {
	const flush, indented = "- name: n\n  input: x\n", "  - name: n\n    input: x\n"
	// The new lines go at the @.
	for name, c := range map[string]struct{ file, added string }{
		"empty":             {"@", "cases:\n" + indented},
		"comments alone":    {"# c\n@", "cases:\n" + indented},
		"settings alone":    {"time_limit: 2s # c\n@", "cases:\n" + indented},
		"no cases yet":      {"cases:\n# c\n@", indented},
		"a bare list":       {"- input: 1 # c\n@", flush},
		"no final newline":  {"- input: |\n    1@", "\n" + flush},
		"a setting follows": {"cases:\n  - input: |\n      #.#\n@\n# c\ncheck: tokens\n", indented},
		"kept blank lines":  {"cases:\n- input: |+\n    1\n\ncheck: tokens\n@", "---\n" + flush},
		"flow":              {"cases: [{input: 1}]\n@", "---\n" + flush},
		"one case":          {"input: 1\n@", "---\n" + flush},
		"an ended document": {"- input: 1\n...\n@", "---\n" + flush},
		"two documents":     {"- input: 1\n---\ncases:\n  - input: 2\n@", indented},
		"BOM and CRLF":      {"\ufeff- input: 1\r\n@", "- name: n\r\n  input: x\r\n"},
	} {
		for _, encode := range []func(string) string{strings.Clone, func(s string) string { return utf16(strings.TrimPrefix(s, "\ufeff")) }} {
			if c.file == "@" && encode("") != "" {
				continue
			}
			target, path := bare(t, encode(strings.Replace(c.file, "@", "", 1)))
			_, err := target.Add(Case{Name: "n", Input: "x\n"})
			if got, want := string(must(os.ReadFile(path))), encode(strings.Replace(c.file, "@", c.added, 1)); err != nil || got != want {
				t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
			}
			if entries := must(os.ReadDir(target.Workspace.Dir)); len(entries) != 2 {
				t.Errorf("%s: left %v", name, entries)
			}
		}
	}
}

func TestAnyTextReadsBackExactly(t *testing.T) {
	target, path := bare(t, "")
	piece := rapid.OneOf(rapid.StringN(0, 2, -1), rapid.SampledFrom([]string{"\n", "\n", " ", "\t", "\r", "#", ": ", "- ", "-", "---", "...",
		"null", "012", "1", "a", "|", `"`, `\`, "\u2028", "\u0085", "\ufeff", "\x00", "\xb5", "字"}))
	texts := rapid.Map(rapid.SliceOfN(piece, 0, 6), func(parts []string) string { return strings.Join(parts, "") })
	exact := func(d problem.Data) string {
		if d.Path != "" {
			return string(must(os.ReadFile(d.Path)))
		}
		return d.Text
	}
	rapid.Check(t, func(t *rapid.T) {
		os.Remove(path)
		input, answer := texts.Draw(t, "input")+"\n", texts.Draw(t, "answer")
		if _, err := target.Add(Case{Prefix: "p", Input: input, Answer: &answer}); err != nil {
			t.Fatal(err)
		}
		cases := must(target.load("")).Cases
		if len(cases) != 1 || exact(cases[0].Input) != input || exact(*cases[0].Answer) != answer {
			t.Fatalf("%s", must(os.ReadFile(path)))
		}
	})
}

func TestAddsAtOnceLoseNothing(t *testing.T) {
	target, _ := bare(t, "")
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() { must(target.Add(Case{Prefix: "p", Input: strconv.Itoa(i) + "\n"})) })
	}
	wg.Wait()
	if cases := must(target.load("")).Cases; len(cases) != 8 {
		t.Errorf("got %v", cases)
	}
}

func TestAddWritesThroughALinkAndKeepsTheMode(t *testing.T) {
	w := workspace(t, map[string]string{"a.py": "", "kept/cases.txt": "- input: 1\n"})
	real := filepath.Join(w.Dir, "kept/cases.txt")
	must(0, os.Symlink(real, filepath.Join(w.Dir, "a.yaml")))
	must(0, os.Chmod(real, 0o640))
	must(Target{Workspace: w, Args: []string{"a.py"}}.Add(Case{Name: "n", Input: "2\n"}))
	if got, mode := string(must(os.ReadFile(real))), must(os.Stat(real)).Mode(); !strings.HasSuffix(got, "input: 2\n") || mode != 0o640 {
		t.Errorf("got %q, mode %v", got, mode)
	}
}
