package target

import (
	"slices"
	"strings"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/bare"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/load/workspace"
)

// A Context is all that the meaning of arguments depends on.
type Context struct {
	View *tree.View
	// Config is that of the current folder's workspace.
	Config *workspace.Config
	Cache  *cache.Cache
	// Packages are the formats that are tried before a folder is taken for a plain one.
	Packages format.List
	// Cases is the argument of --cases, or "".
	Cases string
}

// Many selects the problems that the arguments name or, given none, those of the
// current folder. Source files that follow a problem are judged on it.
func (c Context) Many(arguments []string) (Selection, error) {
	l := newLocator(c, arguments)
	if len(arguments) == 0 {
		return l.finish(l.current())
	}
	var runs []run
	for i, argument := range arguments {
		scope := withSolutions
		if i+1 < len(arguments) && c.Config.Reader("").Language(arguments[i+1]) != nil {
			scope = casesOnly
		}
		found, err := l.locate(argument, scope)
		if err != nil {
			return Selection{}, err
		}
		if found.source == "" || len(runs) == 0 {
			runs = append(runs, run{})
		}
		if last := &runs[len(runs)-1]; found.source == "" {
			last.head = found.Selection
		} else {
			last.sources = append(last.sources, found)
		}
	}
	var all Selection
	for _, r := range runs {
		problems, err := l.judge(r)
		if err != nil {
			return Selection{}, err
		}
		all.Problems = append(all.Problems, problems...)
		all.Notices = append(all.Notices, r.head.Notices...)
	}
	return l.finish(all, nil)
}

// A run is an argument that names problems, and the source files that follow it.
// The first run may have no such argument.
type run struct {
	head    Selection
	sources []located
}

// takes reports whether a source is judged on the run's problems. One that belongs
// to a problem of its own is, only if the run names a single problem as a whole.
func (r run) takes(source located) bool {
	head := r.head.Problems
	if len(source.Problems) == 0 {
		return len(head) > 0
	}
	return len(head) == 1 && !slices.ContainsFunc(head[0].Picks, func(p Pick) bool { return p.Name != "" })
}

// judge returns the problems of a run. Those at its head that take a source lose
// their own solutions, apart from any that were named.
func (l *locator) judge(r run) ([]Problem, error) {
	var all []Problem
	for _, p := range r.head.Problems {
		p.All = p.All && !slices.ContainsFunc(r.sources, r.takes)
		if p.All || len(p.Picks) > 0 {
			all = append(all, p)
		}
	}
	for _, s := range r.sources {
		var p Problem
		var err error
		if r.takes(s) {
			p, err = l.match(r.head.Problems, s.source)
			p = p.narrowed(s.source).only(Pick{Path: s.source})
		} else {
			p, err = l.problemOf(s)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

// match returns the only problem, or else the one that a source is named after.
func (l *locator) match(problems []Problem, source string) (Problem, error) {
	var ids []string
	for _, p := range problems {
		if len(problems) == 1 || strings.EqualFold(p.ID, tree.BaseStem(source)) {
			return p, nil
		}
		ids = append(ids, p.ID)
	}
	cause := "follows several problems, and is named after none of them: " + strings.Join(ids[:min(len(ids), 20)], ", ")
	return Problem{}, diag.Mistake(l.View.Show(source), cause, "Name one problem before it, such as "+problems[0].Argument)
}

// One selects a single problem, with its solutions in the order named. The
// arguments are PROBLEM [SOLUTION...], PROBLEM/SOLUTION, or source files.
func (c Context) One(arguments []string) (Selection, error) {
	l := newLocator(c, arguments)
	s, err := l.first(arguments)
	if err != nil {
		return Selection{}, err
	}
	p := s.Problems[0]
	if len(arguments) < 2 {
		if len(s.Problems) > 1 {
			return Selection{}, diag.Mistake("", "this takes one problem, but there are several", "Name one of them, such as "+p.Argument)
		}
		return l.finish(s, nil)
	}
	if p, err = l.match(s.Problems, arguments[1]); err != nil {
		return Selection{}, err
	}
	p = p.narrowed(arguments[1])
	for _, argument := range arguments[1:] {
		if p, err = l.adding(p, argument); err != nil {
			return Selection{}, err
		}
	}
	return l.finish(Selection{Problems: []Problem{p}}, nil)
}

// first returns the problems that the first argument names, which is at least one.
func (l *locator) first(arguments []string) (s Selection, err error) {
	var found located
	switch len(arguments) {
	case 0:
		found.Selection, err = l.current()
	case 1:
		found, err = l.locate(arguments[0], withSolutions)
	default:
		found, err = l.locate(arguments[0], casesOnly)
	}
	if err == nil && found.source != "" {
		var p Problem
		p, err = l.problemOf(found)
		found.Problems = []Problem{p}
	}
	return Selection{Problems: merged(found.Problems), Notices: found.Notices}, err
}

// adding returns the problem with one more solution wanted. Of bare sources, the
// first that has cases lends them to the others.
func (l *locator) adding(p Problem, argument string) (Problem, error) {
	pick := Pick{Name: strings.TrimPrefix(argument, p.Argument+"/"), Again: true}
	if path := fsys.Resolve(l.View.Dir, argument); fsys.Exists(path) {
		pick.Path = path
	}
	if len(p.Picks) > 0 && p.Picks[0].naming != afterProblem {
		pick.naming = alone
	}
	if _, isBare := p.Format.(bare.Problem); isBare {
		if pick.Path == "" {
			return p, diag.Mistake(argument, "there is no such file", "Name a source file")
		}
		pick.Name = ""
		own, err := l.bareProblem(pick.Path)
		if err == nil && p.bareCases().IsEmpty() && !own.bareCases().IsEmpty() {
			own.Picks = slices.Clone(p.Picks)
			for i := range own.Picks {
				own.Picks[i].naming = borrowing
			}
			p = own
		} else if l.Cases == "" {
			pick.naming = borrowing
		}
	}
	p.All, p.Picks = false, append(slices.Clip(p.Picks), pick)
	return p, nil
}

// ForClass selects the problems that an argument names, with none of their own
// solutions. The folder of the students is not searched.
func (c Context) ForClass(argument, students string) (Selection, error) {
	l := newLocator(c, nil)
	l.skipped = students
	found, err := l.locate(argument, casesOnly)
	if err == nil && found.source != "" {
		err = diag.Mistake(argument, "holds no problem", "Name the problems first, and then the students")
	}
	for i := range found.Problems {
		found.Problems[i].All, found.Problems[i].Picks = false, nil
	}
	return l.finish(found.Selection, err)
}

// finish merges the problems, and gives the cases of --cases to those that do not
// have them yet, as the ones made for a bare source do.
func (l *locator) finish(s Selection, err error) (Selection, error) {
	if err != nil {
		return Selection{}, err
	}
	s.Problems = merged(s.Problems)
	for i := range s.Problems {
		p := &s.Problems[i]
		if l.Cases != "" && (len(p.Picks) == 0 || p.Picks[0].naming == afterProblem) {
			if p.OtherCases, err = l.givenCases(p.ID, nil); err != nil {
				return Selection{}, err
			}
		}
	}
	return s, nil
}
