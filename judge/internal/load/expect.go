package load

import (
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/problem"
)

// An expectation is an entry of expect:.
type expectation struct {
	at       diag.Place
	solution string
	problem.Expectation
}

func verdictNames() (names []string) {
	for _, v := range problem.Anything().Permitted {
		names = append(names, string(v))
	}
	return names
}

func expectShape() schema { return mapOf(oneOrMany(schema{Enum: verdictNames()})) }

func readExpectations(v doc.Value) (all []expectation) {
	for _, entry := range v.Entries() {
		e := expectation{at: entry.Place(), solution: entry.Key()}
		for _, item := range entry.List() {
			e.Permitted = append(e.Permitted, problem.Verdict(item.Choice(verdictNames()...)))
		}
		switch {
		case len(e.Permitted) == 0:
			entry.Fail("no verdict is given for "+diag.Quote(e.solution), "Write one, such as TLE, or a list, such as [AC, TLE]")
		case !entry.IsList() && e.Permitted[0] != problem.AC:
			e.Required, e.Permitted = e.Permitted, []problem.Verdict{problem.AC, e.Permitted[0]}
		}
		all = append(all, e)
	}
	return all
}
