package scaffold

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/text"
)

// A Task is a problem as the Competitive Companion extension sends it.
type Task struct {
	Name, Group, URL string
	Interactive      bool
	// TimeLimit is in milliseconds, and MemoryLimit in MiB.
	TimeLimit, MemoryLimit float64
	Tests                  []struct{ Input, Output string }
	Input, Output          stream
}

type stream struct{ Type, FileName string }

// file is "" for a standard stream.
func (s stream) file() string {
	if s.Type != "file" || !tree.IsName(s.FileName) {
		return ""
	}
	return s.FileName
}

// Files names the files that a solution reads and writes, if not the standard streams.
func (t Task) Files() problem.Files {
	files := problem.Files{Input: t.Input.file(), Output: t.Output.file()}
	// A pattern is for a contest that has the input downloaded, and the output
	// uploaded. The names are then the contestant's own affair.
	if t.Input.Type == "regex" || files.Input == files.Output {
		return problem.Files{}
	}
	return files
}

// Even with every character escaped, samples within these bounds fit a case file.
const (
	maxBody  = 3 * problem.MiB
	maxTests = 1000
)

// A Receiver is the HTTP handler that turns tasks into problems.
type Receiver struct {
	Workspace *load.Workspace
	// Extension gives the solutions' language, as in a Problem.
	Extension string
	// Received hears of each request, one at a time.
	Received func(Task, Made, error)

	mu sync.Mutex
}

func (rc *Receiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	task, status, err := readTask(w, r)
	rc.mu.Lock()
	defer rc.mu.Unlock()
	var made Made
	if err == nil {
		if made, err = New(rc.Workspace, rc.problemOf(task)); err != nil {
			status = http.StatusInternalServerError
		}
	}
	rc.Received(task, made, err)
	w.WriteHeader(status)
}

// readTask refuses web pages. A page cannot hide its Origin, cannot send JSON to
// another site without asking first, and has its own Host if it rebinds its name.
func readTask(w http.ResponseWriter, r *http.Request) (t Task, status int, err error) {
	const (
		useExtension = "Send problems with the Competitive Companion extension"
		addByHand    = "Start the problem with judge new, and add its samples with judge add"
	)
	refuse := func(status int, cause, fix string) (Task, int, error) {
		return Task{}, status, diag.New(diag.BadInput, "refused a request: "+cause, fix)
	}
	origin := r.Header.Get("Origin")
	scheme, _, _ := strings.Cut(origin, "://")
	fromExtension := slices.Contains([]string{"chrome-extension", "moz-extension", "safari-web-extension"}, scheme)
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case !slices.Contains([]string{"localhost", "127.0.0.1"}, (&url.URL{Host: r.Host}).Hostname()):
		return refuse(http.StatusForbidden, "it was for the host "+diag.Quote(r.Host)+", not localhost", useExtension)
	case origin != "" && !fromExtension:
		return refuse(http.StatusForbidden, "it came from the page "+diag.Quote(origin), useExtension)
	case r.Method != http.MethodPost:
		return refuse(http.StatusMethodNotAllowed, "it was not a POST", useExtension)
	case kind != "application/json":
		return refuse(http.StatusUnsupportedMediaType, "its content type was not application/json", useExtension)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(maxBody)))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return refuse(http.StatusRequestEntityTooLarge, fmt.Sprint("it was larger than ", maxBody), addByHand)
	}
	switch {
	case err != nil || json.Unmarshal(body, &t) != nil || t.Name == "" && t.URL == "":
		return refuse(http.StatusBadRequest, "it did not describe a problem", useExtension)
	case len(t.Tests) > maxTests:
		return refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("it had more than %d samples", maxTests), addByHand)
	}
	return t, http.StatusOK, nil
}

// problemOf gives a task the id that it had before or, if it is new, a free one.
func (rc *Receiver) problemOf(t Task) Problem {
	w := rc.Workspace
	source := "# " + text.Line(text.Clip(cmp.Or(t.URL, t.Group+" "+t.Name), 500))
	p := Problem{Extension: rc.Extension, settings: source + "\n" + t.settings(), cases: t.cases()}
	if w.Root == "" {
		p.Dir = w.Dir
	}
	for n := 1; ; n++ {
		if p.ID = slug(t.Name); n > 1 {
			p.ID += "-" + strconv.Itoa(n)
		}
		l := p.paths(w)
		settings := strings.Split(strings.ReplaceAll(string(doc.ReadFile(l.settings, new(diag.List))), "\r", ""), "\n")
		// Some sites show a whole contest at one address.
		same := slices.Contains(settings, source) && slices.Contains(settings, t.title())
		taken := fsys.Exists(l.settings) || p.existing(w) != "" || p.Dir == "" && fsys.Exists(filepath.Dir(l.cases))
		if p.checkID() == nil && (same || !taken) {
			return p
		}
	}
}

const maxSlug = 60

// slug keeps the letters and digits of any script, and joins the words by dashes.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	return cmp.Or(strings.TrimRight(text.Clip(strings.Join(words, "-"), maxSlug), "-…"), "task")
}

func (t Task) title() string { return "title: " + scalar(text.Clip(t.Name, 200)) }

// settings leaves out a limit that is missing or absurd.
func (t Task) settings() string {
	s := t.title() + "\n"
	if t.TimeLimit >= 1 && t.TimeLimit <= 3.6e6 {
		s += fmt.Sprintf("time_limit: %.0fms\n", t.TimeLimit)
	}
	if t.MemoryLimit >= 1 && t.MemoryLimit <= 1e6 {
		s += fmt.Sprintf("memory_limit: %.0fMiB\n", t.MemoryLimit)
	}
	files := t.Files()
	if files != (problem.Files{}) {
		s += "files:\n"
	}
	if files.Input != "" {
		s += "  input: " + scalar(files.Input) + "\n"
	}
	if files.Output != "" {
		s += "  output: " + scalar(files.Output) + "\n"
	}
	return s
}

// cases has none for an interactive task, whose samples are dialogues: judging
// on them would give wrong verdicts.
func (t Task) cases() string {
	if t.Interactive {
		return ""
	}
	var b strings.Builder
	for i, test := range t.Tests {
		value := func(s string) string { return textValue(doc.Terminate(strings.ReplaceAll(s, "\r\n", "\n"))) }
		b.WriteString(item("name: sample-"+strconv.Itoa(i+1), "input: "+value(test.Input), "output: "+value(test.Output)))
	}
	return b.String()
}
