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
	{"experiment", "stress", "explain", "regress", "export"},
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
	"report":     {"engine", "judging", "casedata", "load", "build", "check", "sandbox", "cache"},
	"experiment": {"report", "judging", "load", "build", "sandbox"},
	"stress":     {"report", "judging", "load", "build", "sandbox"},
	"explain":    {"report", "load"},
	"regress":    {"report", "judging", "build", "sandbox"},
	"export":     {"report", "judging", "load", "build", "sandbox"},
	"engine":     {"load"},
	"judging":    {"load", "score"},
	"casedata":   {"load", "build", "sandbox"},
	"load":       {"sandbox"},
	"check":      {"sandbox", "cache", "fsys"},
	"score":      {"sandbox", "cache", "fsys"},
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
			if (path == "syscall" || strings.HasPrefix(path, "golang.org/x/sys/")) && from != "sandbox" && from != "fsys" {
				t.Errorf("%s makes system calls", paths[0])
			}
			if strings.Contains(path, "/build/toolchain") && from != "build" {
				t.Errorf("%s knows a toolchain", paths[0])
			}
		}
	}
}
