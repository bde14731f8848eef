package load

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/workspace"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"
)

var update = flag.Bool("update", false, "write the files under docs/schemas")

const schemaDir = "../../../docs/schemas"

func TestSchemasAreThoseOfTheLoader(t *testing.T) {
	for name, s := range map[string]schema.Shape{
		"judge":   workspace.Shape(),
		"problem": settings.Shape[settings.Settings](settings.ProblemLayer, nil),
		"cases":   cases.Shape(),
	} {
		s.Dialect = "http://json-schema.org/draft-07/schema#"
		want, _ := json.MarshalIndent(s, "", "  ")
		path := filepath.Join(schemaDir, name+".json")
		if want = append(want, '\n'); *update {
			os.WriteFile(path, want, 0o644)
		}
		if got, _ := os.ReadFile(path); string(got) != string(want) {
			t.Errorf("%s is out of date; run: go test ./judge/internal/load -update", path)
		}
	}
}

func validate(t *testing.T, kind string, text []byte) error {
	data, _ := os.ReadFile(filepath.Join(schemaDir, kind+".json"))
	var s jsonschema.Schema
	if err := json.Unmarshal(data, &s); err != nil {
		t.Fatal(err)
	}
	resolved, err := s.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	var value any
	if err := yaml.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return resolved.Validate(value)
}

func TestSchemasAndLoaderAgree(t *testing.T) {
	paths := map[string]string{"judge": "judge.yaml", "problem": "problems/p/problem.yaml", "cases": "cases/p/s.yaml"}
	for _, c := range []struct {
		kind, text string
		valid      bool
	}{
		{"judge", "", true},
		{"judge", "defaults: {memory_limit: 256 MB}\nlanguages: {cpp: {flags: [-g], env: {A: 1}}, x: {run: x, extensions: [.x]}}", true},
		{"judge", "defaults: {title: x}", false},
		{"judge", "languages: {cpp: {flag: x}}", false},
		{"problem", "tolerance: 1e-6\nfiles: r\nsizes: [1]\nexpect: {a: [AC, WA]}\ngroups: [{name: 1, cases: 1, points: 5}]", true},
		{"problem", "time_limit: 1", false},
		{"problem", "check: words", false},
		{"problem", "expect: {a: JE}", false},
		{"problem", "groups: [{name: a}]", false},
		{"cases", "- {input: 1, output: no, time_limit: 2s}", true},
		{"cases", "check: exact\ncases: [{input: x}]", true},
		{"cases", "input: x", true},
		{"cases", "- {input: [1]}", false},
		{"cases", "- {input: 1, answer: 1}", false},
	} {
		w, err := open(t, files{"cases/p/1.in solutions/p/a.c": "", paths[c.kind]: c.text})
		if err == nil {
			_, err = w.LoadOne(nil, Options{})
		}
		if bySchema := validate(t, c.kind, []byte(c.text)); (err == nil) != c.valid || (bySchema == nil) != c.valid {
			t.Errorf("%q: the loader says %v; the schema says %v", c.text, err, bySchema)
		}
	}
}

func TestBundledFilesFitTheSchemas(t *testing.T) {
	for kind, glob := range map[string]string{"judge": "judge.yaml", "problem": "problems/*/problem.yaml", "cases": "cases/*/*.yaml"} {
		paths, _ := filepath.Glob("../../../" + glob)
		if len(paths) == 0 {
			t.Error("no files match", glob)
		}
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			if err := validate(t, kind, text); err != nil {
				t.Error(path, err)
			}
		}
	}
}
