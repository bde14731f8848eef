package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top. Each may import only later ones, and
// its own sub-packages.
var layers = [][]string{
	{"cli"},
	{"scaffold", "watch"},
	{"experiment", "stress", "regress"},
	{"report"},
	{"engine"},
	{"judging"},
	{"casedata"},
	{"load"},
	{"build"},
	{"check", "score"},
	{"result"},
	{"sandbox", "cache"},
	{"problem"},
	{"diag"},
	{"text", "wire", "fsys"},
}

// apart lists the imports that the order would allow, and the design does not.
var apart = map[string][]string{
	"report":     {"engine", "load", "build", "check", "sandbox", "cache"},
	"engine":     {"load"},
	"experiment": {"report", "load", "sandbox"},
	"stress":     {"report", "load", "sandbox"},
	"load":       {"sandbox"},
	"check":      {"sandbox"},
}

func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...").Output()
	check(t, err)
	name := func(path string) string {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, "batchjudge/judge/internal/"), "/")
		return top
	}
	layer := func(name string) int {
		return slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, name) })
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := name(paths[0])
		if layer(from) < 0 {
			t.Errorf("%s has no place in the layers", from)
		}
		for _, path := range paths[1:] {
			to := name(path)
			if strings.HasPrefix(path, "batchjudge/") && to != from && (layer(to) <= layer(from) || slices.Contains(apart[from], to)) {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}
