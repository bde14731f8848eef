package report

import (
	"encoding/xml"
	"io"
	"strconv"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
	"batchjudge/judge/internal/text"
)

type junitReport struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Time     seconds      `xml:"time,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     seconds     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	Time    seconds     `xml:"time,attr"`
	Skipped *junitEvent `xml:"skipped"`
	Error   *junitEvent `xml:"error"`
	Failure *junitEvent `xml:"failure"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitEvent struct {
	Message string `xml:"message,attr,omitempty"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// seconds is written to three places, the most that JUnit's schema allows.
type seconds result.Millis

func (s seconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(s)/1000, 'f', 3, 64), nil
}

// JUnit writes a suite for each solution, with a test for each case. A test
// fails if its verdict was not expected, and JE is an error.
func JUnit(w io.Writer, r *result.Run) error {
	doc := junitReport{Name: text.Line(titleOf(r)), Time: seconds(r.Elapsed)}
	add := func(name string, tests ...junitCase) {
		s := junitSuite{Name: text.Line(name), Tests: len(tests), Cases: tests}
		for _, t := range pointers(tests) {
			t.Class = s.Name
			s.Time += t.Time
			s.Failures += count(t.Failure != nil)
			s.Errors += count(t.Error != nil)
			s.Skipped += count(t.Skipped != nil)
		}
		doc.Tests, doc.Failures, doc.Errors = doc.Tests+s.Tests, doc.Failures+s.Failures, doc.Errors+s.Errors
		doc.Suites = append(doc.Suites, s)
	}
	for _, p := range r.Problems {
		if p.Error != "" {
			add(p.ID, junitTest("(problem)", problem.JE, true, p.Error))
		}
		for _, s := range pointers(p.Solutions) {
			add(p.ID+"/"+fullName(s), junitTests(s)...)
		}
	}
	for _, ch := range losses(r) {
		add(changeSubject(ch), junitTest(joined(" ", ch.Case, "(against the saved run)"), problem.Verdict(kindSpan(ch.Kind).text), true, changeEffect(ch)))
	}
	if r.Interrupted {
		add("judge", junitTest("(run)", problem.JE, true, "interrupted"))
	}
	io.WriteString(w, xml.Header)
	enc := xml.NewEncoder(w)
	enc.Indent("", " ")
	if err := enc.Encode(doc); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// losses are the regressions that no verdict of the Run shows.
func losses(r *result.Run) (list []result.Change) {
	if r.Changes != nil {
		for _, ch := range r.Changes.List {
			if ch.Kind == result.Gone || ch.Kind == result.NewlySkipped {
				list = append(list, ch)
			}
		}
	}
	return list
}

func junitTests(s *result.Solution) (tests []junitCase) {
	if standsAlone(s) {
		tests = append(tests, junitTest("(solution)", s.Verdict, !s.AsExpected, either(s.Message != "", s.Message, "expected "+s.Expected)))
	}
	for _, k := range pointers(s.Cases) {
		t := junitTest(k.Name, k.Verdict, k.Unexpected, k.Message)
		t.Time = seconds(k.CPU)
		if event := either(t.Error != nil, t.Error, t.Failure); event != nil {
			event.Text = plainText(evidence(k, false)...)
		}
		tests = append(tests, t)
	}
	return tests
}

func junitTest(name string, v problem.Verdict, unexpected bool, message string) junitCase {
	t := junitCase{Name: text.Line(name)}
	if v == problem.AC && !unexpected {
		return t
	}
	event := &junitEvent{Message: text.Line(joined(": ", string(v), firstLine(message))), Type: text.Line(string(v)), Text: text.Visible(message)}
	switch {
	case v == problem.Skipped:
		t.Skipped = &junitEvent{Text: event.Text}
	case v == problem.JE:
		t.Error = event
	case unexpected:
		t.Failure = event
	default:
		t.Output = event.Message
	}
	return t
}
