// Package junit writes a run as JUnit XML, which CI systems show as tests.
package junit

import (
	"cmp"
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/report/view"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

type testSuites struct {
	XMLName  xml.Name    `xml:"testsuites"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     seconds     `xml:"time,attr"`
	Suites   []testSuite `xml:"testsuite"`
}

type testSuite struct {
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Skipped  int        `xml:"skipped,attr"`
	Time     seconds    `xml:"time,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string  `xml:"name,attr"`
	Class   string  `xml:"classname,attr"`
	Time    seconds `xml:"time,attr"`
	Skipped *event  `xml:"skipped"`
	Error   *event  `xml:"error"`
	Failure *event  `xml:"failure"`
	Output  string  `xml:"system-out,omitempty"`
}

type event struct {
	Message string `xml:"message,attr,omitempty"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// seconds is written to three places, the most that JUnit's schema allows.
type seconds result.Millis

func (s seconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(s)/1000, 'f', 3, 64), nil
}

// Recognize reports whether a file that starts so is one that Write wrote.
func Recognize(start string) bool {
	return strings.HasPrefix(start, xml.Header+`<testsuites name="judge `)
}

// Write writes a suite for each solution, with a test for each case. A test
// fails if its verdict was not expected, and JE is an error.
func Write(w io.Writer, r *result.Run) error {
	all := testSuites{Name: text.Line(view.Title(r)), Time: seconds(r.Elapsed)}
	for _, p := range r.Problems {
		if p.Error != "" {
			all.add(p.ID, verdictTest("(problem)", problem.JE, true, p.Error))
		}
		for _, s := range p.Solutions {
			if r.Command != "compare" {
				all.add(p.ID+"/"+s.FullName(), solutionTests(&s)...)
			}
		}
	}
	if r.Command == "compare" {
		all.addComparisons(r)
	}
	for _, loss := range tally.Losses(r) {
		all.add(view.ChangeSubject(loss), testCase{
			Name:    text.Line(words.Join(" ", loss.Case, "(against the saved run)")),
			Failure: newEvent(view.ChangeName(loss.Kind), view.ChangeEffect(loss)),
		})
	}
	if r.Interrupted {
		all.add("judge", verdictTest("(run)", problem.JE, true, "interrupted"))
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", " ")
	if err := encoder.Encode(all); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// add appends a suite, and counts its tests.
func (all *testSuites) add(name string, tests ...testCase) {
	suite := testSuite{Name: text.Line(name), Tests: len(tests), Cases: tests}
	for i, t := range tests {
		tests[i].Class = suite.Name
		suite.Time += t.Time
		switch {
		case t.Failure != nil:
			suite.Failures++
		case t.Error != nil:
			suite.Errors++
		case t.Skipped != nil:
			suite.Skipped++
		}
	}
	all.Tests += suite.Tests
	all.Failures += suite.Failures
	all.Errors += suite.Errors
	all.Suites = append(all.Suites, suite)
}

// addComparisons has a test for each solution that was compared with a baseline. It
// fails if the solution does, or has become slower by more than the margin.
func (all *testSuites) addComparisons(r *result.Run) {
	for _, part := range tally.ByProblem(r) {
		var tests []testCase
		for _, m := range tally.Totals(part) {
			t := testCase{Name: text.Line(m.Solution.Name), Time: seconds(m.Cost.CPU)}
			switch said := view.Change(part, m); {
			case m.Comparison.Regressed:
				t.Failure = newEvent("slower", said)
			case m.Comparison.Outcome == result.Failed && (r.Revision == nil || m.Solution.Surprising()):
				t.Failure = newEvent("failed", said+"\n"+tally.Of(m.Solution).Headline())
			default:
				t.Output = text.Line(said)
			}
			tests = append(tests, t)
		}
		if len(tests) > 0 {
			all.add(part.Problems[0].ID, tests...)
		}
	}
	if v := r.Revision; v != nil {
		var tests []testCase
		for why, names := range [][]string{v.Added, v.Removed, v.Unmeasured} {
			for _, name := range names {
				tests = append(tests, testCase{Name: text.Line(name), Skipped: &event{Text: []string{"new", "removed", "meant to fail"}[why]}})
			}
		}
		all.add("not measured", tests...)
	}
}

func solutionTests(s *result.Solution) []testCase {
	var tests []testCase
	if tally.NeedsOwnRow(s) {
		message := cmp.Or(s.Message, "expected "+s.Expected)
		tests = append(tests, verdictTest("(solution)", s.Verdict, !s.AsExpected, message))
	}
	for i := range s.Cases {
		c := &s.Cases[i]
		t := verdictTest(c.Name, c.Verdict, c.Unexpected, c.Message)
		t.Time = seconds(c.CPU)
		if e := cmp.Or(t.Error, t.Failure); e != nil {
			e.Text = terminal.Text(view.Evidence(c)...)
		}
		tests = append(tests, t)
	}
	return tests
}

func verdictTest(name string, v problem.Verdict, unexpected bool, message string) testCase {
	t := testCase{Name: text.Line(name)}
	switch {
	case v == problem.Skipped:
		t.Skipped = &event{Text: text.Visible(message)}
	case v == problem.JE:
		t.Error = newEvent(string(v), message)
	case unexpected:
		t.Failure = newEvent(string(v), message)
	case v != problem.AC:
		t.Output = newEvent(string(v), message).Message
	}
	return t
}

func newEvent(kind, message string) *event {
	return &event{
		Message: text.Line(words.Join(": ", kind, words.FirstLine(message))),
		Type:    text.Line(kind),
		Text:    text.Visible(message),
	}
}
