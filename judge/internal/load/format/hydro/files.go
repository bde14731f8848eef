package hydro

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A finder finds the files that a configuration names. Hydro keeps them all in
// one folder, whichever their author kept them in.
type finder struct {
	r   *tree.Reader
	dir string
	// byBase lists the files at any depth, once a name has not been found as written.
	byBase map[string][]string
}

func newFinder(r *tree.Reader, dir string) *finder { return &finder{r: r, dir: dir} }

// named returns the path of the file that v names, or else "" and records a fault.
func (f *finder) named(v doc.Value) string {
	if fsys.Exists(fsys.Resolve(f.dir, v.Scalar())) {
		return f.r.Named(v, f.dir)
	}
	if f.byBase == nil {
		f.byBase = map[string][]string{}
		for _, file := range f.r.Walk(f.dir) {
			f.byBase[path.Base(file)] = append(f.byBase[path.Base(file)], file)
		}
	}
	switch found := f.byBase[path.Base(v.Scalar())]; len(found) {
	case 0:
		return f.r.Named(v, f.dir)
	case 1:
		if file := filepath.Join(f.dir, found[0]); f.r.Usable(file) {
			return file
		}
	default:
		v.Fail(diag.Quote(v.Scalar())+" could be any of "+format.Enumerate(found), "Give its folder too")
	}
	return ""
}

// filesOutside returns where the cases' files lead, if that is out of the folder.
func filesOutside(dir string, cases []problem.Case) (outside []string) {
	dir = fsys.Real(dir)
	for _, c := range cases {
		for _, file := range []string{c.Input.Path, c.Answer.Path} {
			if real := fsys.Real(file); file != "" && !fsys.Within(dir, real) {
				outside = append(outside, real)
			}
		}
	}
	return outside
}

// caseFiles maps the names of the files among which Hydro looks for cases to their paths.
func caseFiles(r *tree.Reader, dir string) map[string]string {
	files := map[string]string{}
	for _, folder := range []string{filepath.Join(dir, "output"), filepath.Join(dir, "input"), dir} {
		for _, e := range r.List(folder) {
			if !e.IsDir {
				files[e.Name] = filepath.Join(folder, e.Name)
			}
		}
	}
	return files
}

// A pair is an input and its answer, found by their names.
type pair struct {
	input, answer string
	numbering
}

// A numbering is what the name of an input says of its case.
type numbering struct {
	// subtask counts only if inSubtask. Other cases are summed, as subtask 1.
	inSubtask       bool
	subtask, number float64
}

// A naming is a way to name cases. For the name of an input, it returns the
// possible names of the answer, the preferred one first.
type naming func(file string) (answers []string, n numbering)

// findPairs goes through the files in the order of their bytes, as Hydro does.
func findPairs(files map[string]string) (pairs []pair) {
	for _, file := range slices.Sorted(maps.Keys(files)) {
		for _, name := range []naming{numberLast, numberInExtension, numberFirst} {
			answers, n := name(file)
			if i := slices.IndexFunc(answers, func(a string) bool { return a != file && files[a] != "" }); i >= 0 {
				pairs = append(pairs, pair{files[file], files[answers[i]], n})
				break
			}
		}
	}
	return pairs
}

// numberLast reads a1.in, input1.txt and, with a subtask, a2-1.in.
func numberLast(file string) (answers []string, n numbering) {
	stem, isInput := cutAnySuffix(file, ".in", ".IN", ".in.txt", ".IN.TXT", ".txt", ".TXT")
	head, number := cutDigits(stem)
	if !isInput || number == "" {
		return nil, n
	}
	n.number = numberOf(number)
	if head, separated := cutAnySuffix(head, "-", "_"); separated {
		_, subtask := cutDigits(head)
		n.inSubtask, n.subtask = subtask != "", numberOf(subtask)
	}
	renamed := asOutput(stem)
	for _, extension := range []string{".out", ".OUT", ".out.txt", ".OUT.TXT", ".ans", ".ANS", ".ans.txt", ".ANS.TXT"} {
		answers = append(answers, stem+extension, renamed+extension)
	}
	if strings.Contains(stem, "input") {
		answers = append(answers, renamed+".txt")
	}
	return answers, n
}

// numberInExtension reads road.in1.
func numberInExtension(file string) (answers []string, n numbering) {
	head, number := cutDigits(file)
	stem, isInput := cutAnySuffix(head, ".in", ".IN")
	if !isInput || number == "" || strings.ContainsAny(stem, digits) {
		return nil, n
	}
	extensions := []string{".ou", ".out"}
	if strings.HasSuffix(head, ".IN") {
		extensions = []string{".OU", ".OUT"}
	}
	for _, extension := range extensions {
		answers = append(answers, stem+extension+number, asOutput(stem)+extension+number)
	}
	return answers, numbering{number: numberOf(number)}
}

// numberFirst reads 1-small.in.
func numberFirst(file string) (answers []string, n numbering) {
	stem, isInput := cutAnySuffix(file, ".in", ".IN")
	rest := strings.TrimLeft(stem, digits)
	if !isInput || rest == stem || !strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "_") {
		return nil, n
	}
	answers = []string{stem + ".out", stem + ".ans", stem + ".OUT", stem + ".ANS"}
	return answers, numbering{number: numberOf(strings.TrimSuffix(stem, rest))}
}

const digits = "0123456789"

func cutDigits(s string) (head, number string) {
	head = strings.TrimRight(s, digits)
	return head, s[len(head):]
}

func cutAnySuffix(s string, suffixes ...string) (before string, found bool) {
	for _, suffix := range suffixes {
		if before, found = strings.CutSuffix(s, suffix); found {
			break
		}
	}
	return before, found
}

func numberOf(digits string) float64 {
	n, _ := strconv.ParseFloat(digits, 64)
	return n
}

func asOutput(stem string) string {
	return strings.ReplaceAll(strings.ReplaceAll(stem, "input", "output"), "INPUT", "OUTPUT")
}

// noticeUnusedFiles names the files that look like part of a case, and are in none.
func noticeUnusedFiles(r *tree.Reader, dir string, cases []problem.Case, why string) {
	used := make(map[string]bool, 2*len(cases))
	for _, c := range cases {
		used[c.Input.Path], used[c.Answer.Path] = true, true
	}
	var unused []string
	for _, file := range r.Walk(dir) {
		if _, role := tree.Classify(file); role != tree.None && !used[filepath.Join(dir, file)] {
			unused = append(unused, file)
		}
	}
	if len(unused) > 0 {
		r.PassOver(dir, "some files are not used, since "+why+": "+format.Enumerate(unused), "")
	}
}
