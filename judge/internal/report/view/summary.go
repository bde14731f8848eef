package view

import (
	"batchjudge/judge/internal/problem"
	doc "batchjudge/judge/internal/report/document"
	"batchjudge/judge/internal/report/tally"
	"batchjudge/judge/internal/report/words"
	"batchjudge/judge/internal/result"
)

// runCounts holds what the summary of a run counts.
type runCounts struct {
	// These count solutions. Those that are checked had an answer to be compared with.
	judged, checked, surprising, skipped, missing int
	brokenProblems                                int
	cases                                         tally.Cases
}

func countRun(r *result.Run) runCounts {
	var n runCounts
	for _, p := range pointers(r.Problems) {
		if p.Error != "" {
			n.brokenProblems++
		}
		for _, s := range tally.Solutions(p) {
			n.cases.Add(s.Count)
			switch {
			case s.FileMissing():
				n.missing++
			case s.Verdict == problem.Skipped:
				n.skipped++
			case s.Verdict == problem.Unchecked:
				n.judged++
			default:
				n.judged++
				n.checked++
			}
			if s.Surprising() {
				n.surprising++
			}
		}
	}
	return n
}

// summary is the one line that sums up a run of verdicts.
func summary(r *result.Run) doc.Sentence {
	n := countRun(r)
	var runs, shard string
	if n.cases.Ran+n.cases.Skipped > 0 {
		runs = words.Join(" ", words.Plural(n.cases.Ran, "run"), words.Brackets(qualifiers(n.cases)))
	}
	if s := r.Shard; s != nil {
		shard = "shard " + words.Number(s.Index) + " of " + words.Number(s.Count)
	}
	return append(overallFinding(r, n), trailer(
		words.If(n.missing > 0, words.Plural(n.missing, "file")+" missing"),
		words.If(n.skipped > 0, words.Plural(n.skipped, "solution")+" skipped"),
		runs, shard, words.Elapsed(r.Elapsed)))
}

// overallFinding is green only if everything was judged, and did as expected.
func overallFinding(r *result.Run, n runCounts) doc.Sentence {
	judged := words.Plural(n.judged, "solution")
	broken := words.Plural(n.brokenProblems, "problem") + " not judged"
	var lead doc.Span
	switch {
	case r.Interrupted && n.surprising > 0:
		lead = doc.Warn("Interrupted" + words.Dot + words.Plural(n.surprising, "solution") + " not as expected")
	case r.Interrupted:
		lead = doc.Warn("Interrupted")
	case r.Command == "grade":
		students := words.Plural(len(tally.Students(r)), "student")
		lead = doc.Strong("Graded " + students + " on " + words.Plural(len(r.Problems)-n.brokenProblems, "problem"))
	case n.surprising > 0:
		lead = doc.Bad("✗ " + words.If(n.judged > 1, words.Number(n.surprising)+" of ") + judged + " not as expected")
	case n.judged == 0 && n.brokenProblems > 0:
		return doc.Sentence{doc.Bad("✗ " + broken)}
	case n.judged == 0:
		lead = doc.Warn("Nothing was judged")
	case n.checked == 0:
		lead = doc.Warn("No output was checked")
	case n.brokenProblems > 0:
		lead = doc.Plain(judged + " as expected")
	default:
		lead = doc.Good("✓ " + judged + " as expected")
	}
	if n.brokenProblems > 0 {
		return doc.Sentence{lead, trailer(), doc.Bad(broken)}
	}
	return doc.Sentence{lead}
}
