package format

import (
	"path/filepath"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// This file holds what the names of files imply in a folder of cases, by the
// customs of Hydro and Luogu.

// CheckersByName returns the folder's checker.cpp, if it has one. It refuses a
// folder with an interaction library.
func CheckersByName(r *tree.Reader, dir string) []problem.Checker {
	if lib := filepath.Join(dir, "interactive_lib.cpp"); fsys.Exists(lib) {
		r.Refuse(diag.Place{File: lib}, "problems with an interaction library")
	}
	checker := filepath.Join(dir, "checker.cpp")
	if !fsys.Exists(checker) {
		return nil
	}
	return []problem.Checker{{Program: r.Tool(checker), Protocol: problem.Testlib, Assumed: true}}
}

// SubtasksByName returns the subtasks of cases that are all called PREFIX<s>-<n>,
// or nil. They share 100 whole points, and the last ones take the remainder.
func SubtasksByName(cases []problem.Case) *problem.Group {
	const digits = "0123456789"
	root := &problem.Group{Aggregate: problem.Sum}
	groups := map[string]*problem.Group{}
	prefixes := map[string]bool{}
	for _, c := range cases {
		head := strings.TrimRight(c.Name, digits)
		if head == c.Name || !strings.HasSuffix(head, "-") && !strings.HasSuffix(head, "_") {
			return nil
		}
		head = head[:len(head)-1]
		prefix := strings.TrimRight(head, digits)
		id := head[len(prefix):]
		if prefixes[prefix] = true; id == "" || len(prefixes) > 1 {
			return nil
		}
		if groups[id] == nil {
			groups[id] = &problem.Group{Name: id, Aggregate: problem.Min}
			root.Members = append(root.Members, problem.Member{Group: groups[id]})
		}
		groups[id].Members = append(groups[id].Members, problem.Member{Case: c.Name})
	}
	// In P1001_1 and P1001_2 the first number is the problem's.
	if len(groups) < 2 {
		return nil
	}
	for i, m := range root.Members {
		g := m.Group
		g.Points = float64((100 + i) / len(groups))
		for j := range g.Members {
			g.Members[j].Points = g.Points
		}
	}
	return root
}
