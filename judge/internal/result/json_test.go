package result

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

func written(t testing.TB, r *Run) string {
	t.Helper()
	var b strings.Builder
	if err := r.WriteJSON(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func mustRead(t testing.TB, data string) *Run {
	t.Helper()
	r, err := ReadJSON(strings.NewReader(data), "r.json")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// holds reports whether a JSON value has all that another has.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for key, value := range want {
			ok = ok && holds(object[key], value)
		}
		return ok
	case []any:
		list, ok := got.([]any)
		ok = ok && len(list) == len(want)
		for i, value := range want {
			ok = ok && holds(list[i], value)
		}
		return ok
	}
	return got == want
}

func wantHeld(t *testing.T, got, want string) {
	t.Helper()
	var values [2]any
	for i, data := range []string{got, want} {
		if err := json.Unmarshal([]byte(data), &values[i]); err != nil {
			t.Fatalf("%v in %s", err, data)
		}
	}
	if !holds(values[0], values[1]) {
		t.Errorf("got %s\nwhich lacks some of %s", got, want)
	}
}

// Every release must open testdata/v1.json as it is.
func TestVersion1OpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	run := mustRead(t, string(data))
	wantHeld(t, written(t, run), string(data))

	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(data))
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{utf16, "\uFEFF" + strings.ReplaceAll(string(data), "\n", "\r\n"), written(t, run)} {
		if again := mustRead(t, saved); !reflect.DeepEqual(again, run) {
			t.Errorf("%.20q reads differently", saved)
		}
	}
}

func TestFixedKeysAreEnough(t *testing.T) {
	run := mustRead(t, `{"version": 1, "later": 1, "problems": [{"id": "p", "time_limit_ms": 1000, "solutions": [
		{"name": "bfs", "verdict": "TLE", "as_expected": false, "score": 50, "cases": [
		{"name": "1", "verdict": "AC", "cpu_ms": 1.21, "wall_ms": 1.4, "memory_kib": 1840, "counts": {"n": 17}, "message": ""},
		{"name": "2", "verdict": "TLE", "cpu_ms": 1001, "wall_ms": 1002, "memory_kib": 1840, "counts": {}, "message": ""}]}]}]}`)
	s := run.Problems[0].Solutions[0]
	if run.Command != "run" || run.ExitCode() != 1 || s.MaxScore != 100 || s.Cases[0].Close() || s.Cases[0].Unexpected || !s.Cases[1].Unexpected {
		t.Errorf("got %+v", run)
	}
}

func TestScriptsFindTheirKeys(t *testing.T) {
	for want, run := range map[string]Run{
		`{"version": 1, "problems": []}`:                              {},
		`{"problems": [{"solutions": []}]}`:                           {Problems: []Problem{{}}},
		`{"problems": [{"solutions": [{"cases": []}]}]}`:              {Problems: []Problem{{Solutions: []Solution{{}}}}},
		`{"problems": [{"solutions": [{"cases": [{"counts":{}}]}]}]}`: {Problems: []Problem{{Solutions: []Solution{{Cases: []Case{{}}}}}}},
		`{"comparisons": []}`:                                         {Command: "compare"},
		`{"growth": []}`:                                              {Command: "scale"},
		`{"limits": {"suggested_ms": null, "needs": []}}`:             {Command: "limits"},
		`{"stress": {"runs": 0, "counterexample": null}}`:             {Command: "stress"},
		`{"changes": {"list": []}}`:                                   {Changes: &Changes{}},
	} {
		wantHeld(t, written(t, &run), want)
	}
}

func TestWriteReportsErrors(t *testing.T) {
	if err := (&Run{Elapsed: Millis(math.NaN())}).WriteJSON(io.Discard); err == nil {
		t.Error("NaN was written")
	}
	_, closed := io.Pipe()
	closed.Close()
	if err := new(Run).WriteJSON(closed); err == nil {
		t.Error("a failed write passed")
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	for data, want := range map[string]string{
		" \n":                                  "the file is empty",
		"{\"version\": 1,\n\"problems\": [":    "r.json:2: the file is cut short",
		"{\n\n<html>":                          "r.json:3: not JSON",
		"[]":                                   "r.json:1: the results cannot be a JSON array",
		`{"problems": []}`:                     `no "version"`,
		`{"version": 1}`:                       `no list of "problems"`,
		`{"problems": {}, "version": 2}`:       "format version 2",
		"{\"version\": 1,\n\"started\":\"x\"}": `r.json:2: started is "x"`,
		"{\"version\": 1, \"problems\": [\n{\"id\": 3}]}": "r.json:2: problems.0.id cannot be a JSON number",
	} {
		if _, err := ReadJSON(strings.NewReader(data), "r.json"); !diag.Is(err, diag.BadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func FuzzReadJSON(f *testing.F) {
	f.Add(written(f, runOf("p/a 1:AC 2:WA!", "q/b CE!")))
	f.Fuzz(func(t *testing.T, data string) {
		if run, err := ReadJSON(strings.NewReader(data), "r.json"); err == nil {
			once := written(t, run)
			if twice := written(t, mustRead(t, once)); twice != once {
				t.Errorf("wrote %s, then %s", once, twice)
			}
		}
	})
}

func BenchmarkJSON(b *testing.B) {
	cases := make([]Case, 100_000)
	for i := range cases {
		cases[i] = Case{Name: "secret/1234", Verdict: problem.AC, CPU: 1.213, Wall: 1.402, Memory: 1840, TimeLimit: 1000}
	}
	run := &Run{Problems: []Problem{{Solutions: []Solution{{Cases: cases}}}}}
	data := []byte(written(b, run))
	for name, do := range map[string]func() error{
		"write": func() error { return run.WriteJSON(io.Discard) },
		"read":  func() error { _, err := ReadJSON(bytes.NewReader(data), "r.json"); return err },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := do(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
