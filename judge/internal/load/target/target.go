// Package target turns a command's arguments into a selection: where each problem
// is, in which format, and which of its solutions are wanted. It costs a few calls
// for each problem, and reads none of them.
package target

import (
	"cmp"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/bare"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/format/plain"
	"batchjudge/judge/internal/load/workspace"
)

// A Selection is what the arguments name.
type Selection struct {
	Problems []Problem
	// Notices name what a search passed over. Some of it may yet be read as part of
	// a problem, as a generator is.
	Notices diag.List
}

// A Problem says where one is, and which of its solutions are wanted.
type Problem struct {
	ID string
	// Argument names the problem on a command line.
	Argument string
	// Config is that of the workspace whose settings apply.
	Config *workspace.Config
	// Format reads Dir. Root is the workspace, package or folder that the user chose.
	Format    format.Reader
	Dir, Root string
	// OtherCases, if set, reads the cases that replace the problem's own.
	OtherCases format.Reader

	// All wants every solution that the problem has, and Picks some or further ones.
	All   bool
	Picks []Pick
}

// A Pick is a solution by Name or, failing that, by Path.
type Pick struct {
	Name, Path string
	// Again wants it judged even if an earlier Pick is the same solution.
	Again bool

	naming pickNaming
}

// A pickNaming is the way to name a source outside the problem on a command line.
type pickNaming int

const (
	afterProblem pickNaming = iota
	// alone is for a source that finds the problem by itself.
	alone
	// borrowing is for a bare source that would not find these cases alone.
	borrowing
)

// Arguments returns those that judge an outside source, spelled so, on the problem.
func (p Problem) Arguments(pick Pick, source string) []string {
	switch pick.naming {
	case alone:
		return []string{source}
	case borrowing:
		return []string{source, "--cases", p.Argument}
	}
	return []string{p.Argument, source}
}

// Prefix is the part of a flat folder's cases that is this problem's, or "" for all.
func (p Problem) Prefix() string {
	folder, _ := p.Format.(plain.Format)
	return folder.Prefix
}

// only returns the problem with just this solution wanted.
func (p Problem) only(pick Pick) Problem {
	p.All, p.Picks = false, []Pick{pick}
	return p
}

// named returns the problem with the solution of this name or, given none, with all.
func (p Problem) named(solution string) Problem {
	if solution == "" {
		return p
	}
	return p.only(Pick{Name: solution})
}

// narrowed returns the problem on which a source is judged, which in a flat folder
// with the cases of a whole contest is the part that bears the source's name.
func (p Problem) narrowed(source string) Problem {
	if folder, ok := p.Format.(plain.Format); ok {
		p.Format = folder.For(p.Dir, source)
		p.ID = cmp.Or(p.Prefix(), p.ID)
	}
	return p
}

// bareCases returns the cases of a bare source's problem, and none for another.
func (p Problem) bareCases() bare.Cases {
	source, _ := p.Format.(bare.Problem)
	return source.Cases
}

// merged joins the entries for one problem, in the place of the first.
func merged(problems []Problem) (all []Problem) {
	places := map[string]int{}
	for _, p := range problems {
		key := cmp.Or(p.bareCases().Key(), p.Argument+"\x00"+p.Prefix())
		if i, seen := places[key]; seen {
			all[i].All = all[i].All || p.All
			all[i].Picks = append(all[i].Picks, p.Picks...)
		} else {
			places[key] = len(all)
			all = append(all, p)
		}
	}
	return all
}
