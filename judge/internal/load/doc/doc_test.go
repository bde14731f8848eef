package doc

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

// readInput returns the text under the key input, and any faults.
func readInput(yaml string) (text, faults string) {
	var fs diag.List
	for _, d := range Parse("f", []byte(yaml), &fs) {
		for _, item := range d.List() {
			for _, e := range item.Entries() {
				if e.Key() == "input" {
					text = e.Text()
				}
			}
		}
	}
	return text, fs.Error()
}

func TestTextIsAsTyped(t *testing.T) {
	for yaml, want := range map[string]string{
		"input: 012345678":                  "012345678\n",
		"input: 1.50":                       "1.50\n",
		"input: null":                       "null\n",
		"input: ~":                          "~\n",
		`input: ""`:                         "",
		"input: 1 2  # a note":              "1 2\n",
		"input: .#.":                        ".#.\n",
		"input:\n  5\n# ----\noutput: 1":    "5\n",
		"- input: 5\n  # ----\n  output: 1": "5\n",
		"input: |\n  #.#\n\n   . #\n# note\nx: 1":   "#.#\n\n . #\n",
		"input: |2\n    #\n  ###\n":                 "  #\n###\n",
		"input: |- # a note\n  a\n  b":              "a\nb\n",
		"input: >\n  one line\n":                    "one line\n",
		`input: "a\n\tb # ."`:                       "a\n\tb # .\n",
		"input: 'a\n\n  b\n\n  '":                   "a\nb\n",
		"input: !!str 1":                            "1\n",
		"{input: a,\n         output: b}":           "a\n",
		"a: &x |\n  #\n  .\ninput: *x":              "#\n.\n",
		"a: \"\u2028\"\ninput: x\nb: |\n  #\n  y\n": "x\n",
	} {
		if got, faults := readInput(yaml); got != want || faults != "" {
			t.Errorf("%q gives %q, want %q\n%s", yaml, got, want, faults)
		}
	}
}

func TestMisreadsAreRefused(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 8))
	}
	for yaml, want := range map[string]string{
		"input: #.#":                     `f:1: "input" has no value`,
		"input: . # .":                   "f:1: YAML would drop",
		"input:\n  #.#\n  ...":           "YAML would drop",
		"input:\n  ...\n  #.#":           "YAML would drop",
		"input: |\n    #\n  ###\n":       "input: |2",
		"input: |\n  .\n   .\n #a\nb: 1": "input: |2",
		"x: 1\ninput: 1\n  2":            "f:2: YAML would join",
		"input:\n  1\n  2":               "YAML would join",
		"input: >\n  1\n  2":             "YAML would join",
		"input: \"1\n  2\"":              "YAML would join",
		"{input: 1\n 2}":                 "YAML would join",
		"input: !a b":                    "as a tag",
		"input: ! b":                     "YAML would drop",
		"input: &a b":                    "YAML would drop",
		"input: [1, 2]":                  "must be a single value",
		"input: 1\ninput: 2":             "f:2: \"input\" is already set on line 1",
		"a: 1\ninput:\u00a01\nb: 2":      "no-break",
		"```yaml\ninput: 1\n```":         "Remove the lines",
		"input:1":                        "a space after the colon",
		"a: 1\ninput：1\nb: 2":            "full-width",
		"a:\n\tb: 1":                     "f:2: not valid YAML: found character that cannot start any token\nIndent with spaces",
		"a: 1\ninput: \xd6\xd0":          "f:2: the text is not UTF-8",
		"a: 1\ninput: \x1b[0m":           "f:2: the line holds a control character",
		"a: 1\ninput: *x":                "f:2: not valid YAML",
		"a: &a [*a]":                     "nested more than 64",
		strings.Repeat("[", 70) + strings.Repeat("]", 70): "nested more than 64",
		bomb: "aliases expand to more than 128 MiB",
	} {
		if got, faults := readInput(yaml); !strings.Contains(faults, want) {
			t.Errorf("%q gives %q and the faults %q, want %q", yaml, got, faults, want)
		}
	}
}

func TestLargeFilesAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.yaml")
	os.WriteFile(path, nil, 0o644)
	os.Truncate(path, int64(problem.GiB))
	var fs diag.List
	if ReadFile(path, &fs); !strings.Contains(fs.Error(), "larger than 16 MiB") {
		t.Errorf("the faults are %q", fs.Error())
	}
}

func TestQuantities(t *testing.T) {
	for s, want := range map[string]time.Duration{"1S": time.Second, "1.5 s": 1500 * time.Millisecond, "500MS": time.Second / 2, "2 seconds": 2 * time.Second,
		"1": 0, "0s": 0, "-1s": 0, "1,5s": 0, "1s2": 0, "s": 0, "9999999999s": 0} {
		var fs diag.List
		if got := Flag("", s, &fs).Duration(0); got != want || (want == 0) != (len(fs) == 1) {
			t.Errorf("%q is %v, with the faults %v", s, got, fs)
		}
	}
	for s, want := range map[string]problem.Size{"256mb": 256 * problem.MiB, "256 MB": 256 * problem.MiB, "1.5GiB": 1536 * problem.MiB, "64k": 64 * problem.KiB,
		"256": 0, "0MB": 0, "1,024MB": 0, "1e3MB": 0, "MB": 0, "9999TB": 0} {
		var fs diag.List
		if got := Flag("", s, &fs).Size(0); got != want || (want == 0) != (len(fs) == 1) {
			t.Errorf("%q is %v, with the faults %v", s, got, fs)
		}
	}
}
