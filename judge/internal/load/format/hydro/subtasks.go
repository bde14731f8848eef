package hydro

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/fvbommel/sortorder"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// unstated stands for a score that share is to work out, or for a missing id.
const unstated = -1

// A subtask is one as the configuration or the files' names state it.
type subtask struct {
	id, score float64
	aggregate problem.Aggregate
	// requires holds the ids of other subtasks.
	requires doc.Value
	cases    []statedCase
}

type statedCase struct {
	id, score float64
	caseKey
}

// A caseKey is all that makes two cases the same one. A file that is "" is empty.
type caseKey struct {
	input, answer string
	limits        problem.Limits
}

// listedSubtasks returns nil if the configuration lists no case.
func listedSubtasks(r *tree.Reader, files *finder, config keys, limits problem.Limits) (subtasks []subtask) {
	if cases := readCases(files, config["cases"], limits); len(cases) > 0 {
		if v := config["subtasks"]; len(v.List()) > 0 {
			format.PassOver(r, v.Place(), "subtasks is not used, since there is also cases", "keep one of the two")
		}
		return []subtask{{id: unstated, score: unstated, aggregate: problem.Sum, cases: cases}}
	}
	listsCase := false
	for _, item := range config["subtasks"].List() {
		k := item.Map()
		if !k["cases"].Present() {
			item.Fail("the subtask has no cases", "List them with cases:")
		}
		s := subtask{
			id:        readID(k["id"]),
			score:     readScore(k["score"]),
			aggregate: problem.Aggregate(cmp.Or(k["type"].Choice("min", "max", "sum"), "min")),
			requires:  k["if"],
			cases:     readCases(files, k["cases"], readLimits(k, limits)),
		}
		subtasks, listsCase = append(subtasks, s), listsCase || len(s.cases) > 0
	}
	if len(subtasks) > 0 && !listsCase {
		format.PassOver(r, config["subtasks"].Place(), "subtasks is not used, since it lists no case", "")
		return nil
	}
	return subtasks
}

func readCases(files *finder, list doc.Value, limits problem.Limits) (cases []statedCase) {
	data := func(v doc.Value) string {
		if name := v.Scalar(); name == "" || name == "/dev/null" {
			return ""
		}
		return files.named(v)
	}
	for _, item := range list.List() {
		k := item.Map()
		if !k["input"].Present() && !k["output"].Present() {
			item.Fail("the case has no input", "Name its file with input:")
		}
		key := caseKey{data(k["input"]), data(k["output"]), readLimits(k, limits)}
		cases = append(cases, statedCase{readID(k["id"]), readScore(k["score"]), key})
	}
	return cases
}

func readID(v doc.Value) float64 {
	if !v.Present() {
		return unstated
	}
	return v.Number(0, 1e15)
}

// readScore takes 0 for no score, as Hydro does.
func readScore(v doc.Value) float64 { return cmp.Or(v.Number(0, 1e9), unstated) }

// foundSubtasks returns the subtasks that the names of the files make.
func foundSubtasks(r *tree.Reader, dir string, limits problem.Limits) (subtasks []subtask) {
	index := map[float64]int{}
	for _, p := range findPairs(caseFiles(r, dir)) {
		s := subtask{id: 1, score: unstated, aggregate: problem.Sum}
		if p.inSubtask {
			s.id, s.aggregate = p.subtask, problem.Min
		}
		i, known := index[s.id]
		if !known {
			i, index[s.id], subtasks = len(subtasks), len(subtasks), append(subtasks, s)
		}
		if r.Listed(p.input) && r.Listed(p.answer) {
			subtasks[i].cases = append(subtasks[i].cases, statedCase{p.number, unstated, caseKey{p.input, p.answer, limits}})
		}
	}
	for _, s := range subtasks {
		slices.SortFunc(s.cases, func(a, b statedCase) int { return sortorder.NaturalCompare(a.input, b.input) })
	}
	return subtasks
}

// compareIDs leaves what has no id where it is.
func compareIDs(a, b float64) int {
	if a == unstated || b == unstated {
		return 0
	}
	return cmp.Compare(a, b)
}

// casesAndGroups orders the subtasks and their cases by id, and gives each its points.
func casesAndGroups(r *tree.Reader, subtasks []subtask) ([]problem.Case, *problem.Group) {
	slices.SortStableFunc(subtasks, func(a, b subtask) int { return compareIDs(a.id, b.id) })
	scores := share(100, subtasks, func(s subtask) float64 { return s.score })
	cases := caseSet{names: map[caseKey]string{}, taken: map[string]bool{}}
	groups := make([]*problem.Group, len(subtasks))
	for i, s := range subtasks {
		if s.id == unstated {
			s.id = float64(i + 1)
		}
		groups[i] = subtaskGroup(s, scores[i], &cases)
	}
	root := &problem.Group{Aggregate: problem.Sum}
	for _, g := range orderByDependency(r, subtasks, groups) {
		root.Members = append(root.Members, problem.Member{Group: g})
	}
	// A lone subtask's score is the problem's, and needs no column of its own.
	if len(groups) == 1 && groups[0].Aggregate == problem.Sum {
		groups[0].Name = ""
	}
	return cases.all, root
}

func subtaskGroup(s subtask, points float64, cases *caseSet) *problem.Group {
	g := &problem.Group{
		Name:            formatID(s.id),
		Aggregate:       s.aggregate,
		Points:          points,
		StopAtFullScore: s.aggregate == problem.Max,
		WholePoints:     true,
	}
	// A minimum starts from the subtask's points, so with no case it keeps them.
	if len(s.cases) == 0 && s.aggregate == problem.Min {
		g.Aggregate = problem.All
	}
	slices.SortStableFunc(s.cases, func(a, b statedCase) int { return compareIDs(a.id, b.id) })
	shares := share(points, s.cases, func(c statedCase) float64 { return c.score })
	for i, c := range s.cases {
		m := problem.Member{Case: cases.add(c.caseKey), Points: shares[i]}
		if c.score == unstated && s.aggregate != problem.Sum {
			m.Points = points
		}
		g.Members = append(g.Members, m)
	}
	return g
}

func formatID(id float64) string { return strconv.FormatFloat(id, 'f', -1, 64) }

// orderByDependency sets what each group requires, and moves that ahead of it.
func orderByDependency(r *tree.Reader, subtasks []subtask, groups []*problem.Group) (ordered []*problem.Group) {
	index := make(map[string]int, len(groups))
	for i, g := range groups {
		index[g.Name] = i
	}
	started, finished := make([]bool, len(groups)), make([]bool, len(groups))
	var visit func(i int)
	visit = func(i int) {
		if started[i] {
			return
		}
		started[i] = true
		v := subtasks[i].requires
		for _, id := range v.Strings() {
			required, known := index[id]
			switch {
			case !known:
				format.PassOver(r, v.Place(), "no subtask has the id "+diag.Quote(id)+", so this condition always holds", "")
			case started[required] && !finished[required]:
				r.Refuse(v.Place(), `subtasks that depend on themselves through "if"`)
			default:
				visit(required)
				groups[i].Requires = append(groups[i].Requires, id)
			}
		}
		finished[i], ordered = true, append(ordered, groups[i])
	}
	for i := range groups {
		visit(i)
	}
	return ordered
}

// A caseSet holds each case once, however many subtasks list it.
type caseSet struct {
	all   []problem.Case
	names map[caseKey]string
	taken map[string]bool
}

// add returns the name of a case, having added it if it is new.
func (s *caseSet) add(key caseKey) string {
	if name, known := s.names[key]; known {
		return name
	}
	name := caseName(key.input)
	if name == "" || s.taken[name] {
		name += "#" + strconv.Itoa(len(s.all)+1)
	}
	s.names[key], s.taken[name] = name, true
	s.all = append(s.all, problem.Case{
		Name:   name,
		Input:  problem.Data{Path: key.input},
		Answer: &problem.Data{Path: key.answer},
		Limits: key.limits,
	})
	return name
}

// caseName keeps an extension that holds the case's number.
func caseName(input string) string {
	if input == "" {
		return ""
	}
	file := filepath.Base(input)
	if name, role := tree.Classify(file); role == tree.Input {
		return name
	}
	if _, number := cutDigits(file); number != "" {
		return file
	}
	return tree.Stem(file)
}

// share returns the items' scores, with what is left of the total divided among
// the unstated ones: in whole points, the last ones taking the remainder.
func share[T any](total float64, items []T, scoreOf func(T) float64) []float64 {
	scores := make([]float64, len(items))
	var open []int
	for i, item := range items {
		if scores[i] = scoreOf(item); scores[i] == unstated {
			open = append(open, i)
		} else {
			total -= scores[i]
		}
	}
	for n, i := range open {
		scores[i] = math.Floor((max(total, 0) + float64(n)) / float64(len(open)))
	}
	return scores
}
