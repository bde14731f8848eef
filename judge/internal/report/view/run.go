package view

import (
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// Problems that need no attention get a line each when there are more than
// manyProblems, or more than fewProblems and another does need it. In between, a
// terminal leaves out their cases.
const (
	fewProblems  = 3
	manyProblems = 10
)

func needsAttention(p *result.Problem) bool {
	return p.Error != "" || slices.ContainsFunc(pointers(p.Solutions), (*result.Solution).Surprising)
}

// problemBlocks shows the verdicts on each problem.
func problemBlocks(r *result.Run, room Room) []doc.Block {
	problems := pointers(r.Problems)
	mostInFull := manyProblems
	if slices.ContainsFunc(problems, needsAttention) {
		mostInFull, room.ExpectedDiffs = fewProblems, 0
	}
	fold := !room.Show && len(problems) > mostInFull
	withCases := fold || room.Show || room.TopDown || len(problems) <= fewProblems

	e := newExplainer(room)
	var open, closed []doc.Block
	var folded []foldedProblem
	for i, p := range problems {
		if !fold || needsAttention(p) {
			open = append(open, problemSection(r, p, e, withCases))
			continue
		}
		row := foldProblem(p)
		if room.Page {
			row.anchor = "p" + strconv.Itoa(i)
			s := problemSection(r, p, e, true)
			s.Closed, s.Anchor = true, row.anchor
			closed = append(closed, s)
		}
		folded = append(folded, row)
	}
	if !withCases {
		open = append(open, doc.Sentence{doc.Faint("Name a problem to see each of its cases.")})
	}
	return room.urgentFirst(open, append([]doc.Block{foldedTable(folded)}, closed...))
}

// A foldedProblem is a problem reduced to one row.
type foldedProblem struct {
	problem     *result.Problem
	anchor      string
	slowestPass result.Millis
	verdicts    doc.Span
}

func foldProblem(p *result.Problem) foldedProblem {
	row := foldedProblem{problem: p}
	var cases tally.Cases
	verdicts := map[problem.Verdict]int{}
	for _, s := range tally.Solutions(p) {
		verdicts[s.Verdict]++
		cases.Add(s.Count)
		if s.Verdict.Passed() {
			row.slowestPass = max(row.slowestPass, s.Slowest.CPU)
		}
	}
	row.verdicts = doc.Good(words.Join(words.Dot, verdictCounts(verdicts), qualifiers(cases)))
	if verdicts[problem.AC] == 0 || cases.Close+cases.Unstable > 0 {
		row.verdicts.Tone = doc.ToneWarn
	}
	return row
}

func foldedTable(rows []foldedProblem) doc.Table {
	var t doc.Table
	t.Add("problem", doc.Texts(rows, func(f foldedProblem) doc.Span { return doc.Strong(f.problem.ID).LinkedTo(f.anchor) }))
	t.Add("limits", doc.Texts(rows, func(f foldedProblem) doc.Span { return doc.Faint(limitsInForce(f.problem)) }))
	t.Add("solutions", doc.Numbers(rows, func(f foldedProblem) doc.Span {
		return doc.Plain(words.Number(len(f.problem.Solutions)))
	}).As(doc.Useful))
	t.Add("cases", doc.Numbers(rows, func(f foldedProblem) doc.Span {
		return doc.Plain(words.Number(len(tally.CaseNames(f.problem))))
	}).As(doc.Optional))
	t.Add("slowest pass", doc.Numbers(rows, func(f foldedProblem) doc.Span {
		return doc.Plain(words.If(f.slowestPass > 0, words.Measured(f.slowestPass)))
	}).As(doc.Useful))
	t.Add("as expected", doc.Notes(rows, func(f foldedProblem) doc.Span { return f.verdicts }))
	return t
}

func problemSection(r *result.Run, p *result.Problem, e *explainer, withCases bool) doc.Section {
	all := tally.Solutions(p)
	shown, omitted := notableSolutions(all, e.room)
	// The explanations come last, but the tables link to them.
	explanations := e.explain(p, shown)
	s := problemHeading(r, p)
	if len(r.Problems) == 1 && len(all) == 1 && all[0].Surprising() && e.room.length().brief {
		s.Body = append(s.Body, groupTable(r, all), loneFailure(r, p, all[0], e))
		return s
	}
	if withCases {
		s.Body = append(s.Body, caseTable(p, all, e.room, e.anchors)...)
	}
	s.Body = append(s.Body, solutionTable(r, p, shown), omitted, groupTable(r, shown))
	if e.room.Page {
		s.Body = append(s.Body, timesChart(p, shown))
	}
	s.Body = append(s.Body, explanations...)
	return s
}

// loneFailure puts in a line or two what the tables would say, so that the failure
// of a command's only solution fits one screen.
func loneFailure(r *result.Run, p *result.Problem, s *tally.Solution, e *explainer) doc.Section {
	section := e.failureSection(s)
	if s.Count.Ran == 0 {
		return section
	}
	score := words.If(tally.Unfinished(r, s.Solution), "≥") + words.Score(s.Score, s.MaxScore)
	section.Title = append(section.Title, trailer(
		"passed "+words.Number(s.Count.Passed)+"/"+words.Number(len(s.Cases)),
		words.If(p.Scored, "score "+score),
		caseTime(s.Slowest).Text, caseMemory(s.Largest).Text, qualifiers(s.Count)))
	var verdicts []problem.Verdict
	others := map[problem.Verdict][]string{}
	for _, c := range pointers(s.Cases) {
		if c.Verdict.Failed() && c != s.MainFailure {
			if others[c.Verdict] == nil {
				verdicts = append(verdicts, c.Verdict)
			}
			others[c.Verdict] = append(others[c.Verdict], c.Name)
		}
	}
	var also []string
	for _, v := range verdicts {
		also = append(also, string(v)+" on "+enumerate(others[v]))
	}
	if len(also) > 0 {
		section.Body = append(section.Body, doc.Sentence{doc.Faint("also " + strings.Join(also, "; "))})
	}
	return section
}
