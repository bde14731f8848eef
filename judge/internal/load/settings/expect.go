package settings

import (
	"batchjudge/judge/internal/load/doc"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/problem"
)

// An Expectation is an entry of expect:.
type Expectation struct {
	At       diag.Place
	Solution string
	Verdicts problem.Expectation
}

func verdictNames() (names []string) {
	for _, v := range problem.Anything().Permitted {
		names = append(names, string(v))
	}
	return names
}

func expectShape() schema.Shape {
	return schema.MapOf(schema.OneOrMany(schema.Shape{Enum: verdictNames()}))
}

func readExpectations(v doc.Value) (all []Expectation) {
	readVerdict := choice[problem.Verdict](verdictNames())
	for _, entry := range v.Entries() {
		var listed []problem.Verdict
		for _, item := range entry.List() {
			if v.Hopeless() {
				return all
			}
			listed = append(listed, readVerdict(item))
		}
		e := Expectation{At: entry.Place(), Solution: entry.Key(), Verdicts: problem.Expectation{Permitted: listed}}
		switch {
		case len(listed) == 0:
			const fix = "Write one, such as TLE, or a list, such as [AC, TLE]"
			entry.Fail("no verdict is given for "+diag.Quote(e.Solution), fix)
		case !entry.IsList() && listed[0] != problem.AC:
			e.Verdicts = problem.Expectation{Permitted: []problem.Verdict{problem.AC, listed[0]}, Required: listed}
		}
		all = append(all, e)
	}
	return all
}
