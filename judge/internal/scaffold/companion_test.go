package scaffold

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
)

const road = `{"name": "B. 最短路: ../x", "url": "https://example.com/1", "timeLimit": 1500, "memoryLimit": 64,
	"input": {"type": "file", "fileName": "road.in"}, "output": {"type": "file", "fileName": "../road.out"},
	"tests": [{"input": " 1\r\n#.#", "output": "012\n"}]}`

// post calls the handler directly.
func post(w *load.Workspace, body string, change func(*http.Request)) (status int, made Made) {
	r := httptest.NewRequest(http.MethodPost, "http://localhost/", strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Origin", "moz-extension://abc")
	if change != nil {
		change(r)
	}
	reply := httptest.NewRecorder()
	(&Receiver{Workspace: w, Received: func(_ Task, m Made, _ error) { made = m }}).ServeHTTP(reply, r)
	return reply.Code, made
}

func TestATaskBecomesAProblem(t *testing.T) {
	for _, files := range []map[string]string{nil, {"judge.yaml": ""}} {
		w := workspace(t, files)
		_, made := post(w, road, nil)
		p := must(w.LoadOne([]string{made.Target}, load.Options{}))
		if c := p.Cases[0]; p.ID != "b-最短路-x" || p.Title != "B. 最短路: ../x" || p.Files != (problem.Files{Input: "road.in"}) ||
			c.Limits != (problem.Limits{Time: 1500 * time.Millisecond, Memory: 64 * problem.MiB}) || c.Input.Text != " 1\n#.#\n" || c.Answer.Text != "012\n" {
			t.Errorf("got %+v", p)
		}

		for _, path := range made.Created {
			must(0, os.WriteFile(path, append(must(os.ReadFile(path)), "# edited\n"...), 0o666))
		}
		if _, again := post(w, road, nil); again.Target != made.Target || len(again.Created) > 0 {
			t.Errorf("sent again: %+v", again)
		}
		if _, other := post(w, strings.Replace(road, "com/1", "com/2", 1), nil); !strings.Contains(other.Target, "b-最短路-x-2") {
			t.Errorf("another problem of the same name: %+v", other)
		}
		for _, path := range made.Created {
			if !strings.HasSuffix(string(must(os.ReadFile(path))), "# edited\n") {
				t.Errorf("%s was overwritten", path)
			}
		}
	}
}

func TestAnyNameGivesAProblemThatLoads(t *testing.T) {
	for _, files := range []map[string]string{nil, {"judge.yaml": ""}} {
		w := workspace(t, files)
		for _, name := range []string{"", "..", "lib", "Judge", "problem", "-rf", `\u001b[2J\nx: y`, strings.Repeat("长", 500)} {
			status, made := post(w, `{"name": "`+name+`", "url": "u\nchecker: x", "timeLimit": -1, "tests": [{}]}`, nil)
			if _, err := w.LoadOne([]string{made.Target}, load.Options{}); status != http.StatusOK || err != nil || !strings.HasPrefix(made.Solution, w.Dir) {
				t.Errorf("%q: %d, %v", name, status, err)
			}
		}
	}
}

func TestAnInputByPatternMeansTheStandardStreams(t *testing.T) {
	w := workspace(t, nil)
	_, made := post(w, `{"name": "a", "tests": [{"input": "1", "output": "1"}],
		"input": {"type": "regex", "pattern": "a_.*input[.]txt"}, "output": {"type": "file", "fileName": "a_output.txt"}}`, nil)
	if p := must(w.LoadOne([]string{made.Target}, load.Options{})); p.Files != (problem.Files{}) {
		t.Errorf("got %+v", p.Files)
	}
}

func TestInteractiveSamplesAreNotCases(t *testing.T) {
	w := workspace(t, nil)
	_, made := post(w, `{"name": "a", "interactive": true, "tests": [{"input": "1"}]}`, nil)
	if p := must(w.LoadOne([]string{made.Target}, load.Options{NoCases: true})); len(p.Cases) > 0 {
		t.Errorf("got %v", p.Cases)
	}
}

func TestRefusedRequestsWriteNothing(t *testing.T) {
	w := workspace(t, nil)
	header := func(key, value string) func(*http.Request) { return func(r *http.Request) { r.Header.Set(key, value) } }
	for name, c := range map[string]struct {
		body   string
		change func(*http.Request)
		status int
	}{
		"a page":           {road, header("Origin", "https://example.com"), http.StatusForbidden},
		"a local page":     {road, header("Origin", "http://localhost"), http.StatusForbidden},
		"a sandboxed page": {road, header("Origin", "null"), http.StatusForbidden},
		"a rebound name":   {road, func(r *http.Request) { r.Host = "localhost.example.com" }, http.StatusForbidden},
		"a form":           {road, header("Content-Type", "text/plain"), http.StatusUnsupportedMediaType},
		"a preflight":      {road, func(r *http.Request) { r.Method = http.MethodOptions }, http.StatusMethodNotAllowed},
		"too large":        {road + strings.Repeat(" ", int(maxBody)), nil, http.StatusRequestEntityTooLarge},
		"too many samples": {`{"name": "a", "tests": [{}` + strings.Repeat(",{}", maxTests) + `]}`, nil, http.StatusRequestEntityTooLarge},
		"not a problem":    {`{}`, nil, http.StatusBadRequest},
		"cut short":        {road[:50], nil, http.StatusBadRequest},
	} {
		if status, _ := post(w, c.body, c.change); status != c.status {
			t.Errorf("%s: got %d, want %d", name, status, c.status)
		}
	}
	if files := must(filepath.Glob(w.Dir + "/*")); len(files) > 0 {
		t.Errorf("wrote %v", files)
	}
}
