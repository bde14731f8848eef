package icpc

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A folder is one under data/, or data/ itself.
type folder struct {
	// name is the path from data/; real is the whole path, without links.
	name, real string
	// own holds the folder's settings; keys adds those that it inherits.
	own, keys map[string]doc.Value
	// configured is set if the folder has a file of settings, be it empty.
	configured bool
	items      []item
}

// An item is a subfolder or, if that is nil, a case.
type item struct {
	folder *folder
	name   string
}

func (k *pack) readData() {
	root := k.readFolder("", nil, 0)
	if len(k.orphans) > 0 {
		k.Notice("%s lacks the input for %d of its answers, such as data/%s; it is judged without those cases", filepath.Base(k.dir), len(k.orphans), k.orphans[0])
	}
	switch {
	case !k.scored:
		k.p.Scoring = &problem.Group{Aggregate: problem.All, Points: 100, StopAtFailure: true}
		for _, c := range k.p.Cases {
			k.p.Scoring.Members = append(k.p.Scoring.Members, problem.Member{Case: c.Name})
		}
	case k.legacy || root.usesLegacyKeys():
		k.p.Scoring = k.legacyGroup(root)
		k.best = greatest(k.p.Scoring)
		if top, ok := k.rangeTop(root); ok {
			k.best = top
		} else if k.custom {
			k.best = 0
		}
	default:
		k.p.Scoring = k.modernRoot(root)
	}
}

func (k *pack) readFolder(name string, inherited map[string]doc.Value, depth int) *folder {
	dir := filepath.Join(k.dir, "data", name)
	f := &folder{name: name, real: fsys.Real(dir), own: k.Keys(dir, "testdata"), keys: map[string]doc.Value{}}
	maps.Copy(f.own, k.Keys(dir, "test_group"))
	maps.Copy(f.keys, inherited)
	maps.Copy(f.keys, f.own)
	if depth > 0 && fsys.Within(f.real, fsys.Real(filepath.Dir(dir))) || depth > tree.MaxDepth {
		k.Fail(dir, "folders are nested too deep, or in a loop", "Remove the link that leads back up")
	}
	if !k.Allowed(dir) || len(k.Faults) > 0 {
		return f
	}
	entries := k.list(dir)
	present := make(map[string]bool, len(entries))
	for _, e := range entries {
		present[e.Name] = true
	}
	f.configured = present["test_group.yaml"] || present["testdata.yaml"]
	// A case sorts among the subfolders by its name without the extension.
	slices.SortStableFunc(entries, func(a, b tree.Entry) int {
		return strings.Compare(strings.TrimSuffix(a.Name, ".in"), strings.TrimSuffix(b.Name, ".in"))
	})
	for _, e := range entries {
		stem, isInput := strings.CutSuffix(e.Name, ".in")
		switch {
		case depth == 0 && e.Name != "sample" && e.Name != "secret":
		case e.IsDir && !strings.HasSuffix(e.Name, ".files"):
			f.items = append(f.items, item{folder: k.readFolder(path.Join(name, e.Name), f.keys, depth+1)})
		case !isInput && !e.IsDir && strings.EqualFold(path.Ext(strings.TrimSuffix(e.Name, ".txt")), ".in"):
			k.Fail(filepath.Join(dir, e.Name), "is not named as the format requires", "End the names of inputs in .in, and of answers in .ans, in lower case")
		case !isInput || e.IsDir:
			if stem, ok := strings.CutSuffix(e.Name, ".ans"); ok && !present[stem+".in"] && name != "sample" {
				k.orphans = append(k.orphans, path.Join(name, e.Name))
			}
		case present[stem+".ans"] || k.p.Interactor != nil && name != "sample":
			f.items = append(f.items, item{name: k.readCase(f, dir, stem, present)})
		case name != "sample": // a sample may be there for the statement alone
			k.Fail(filepath.Join(dir, e.Name), "has no answer", "Add "+stem+".ans, or generate the package's data first")
		}
	}
	return f
}

// readCase returns the name of a case, having added it unless an earlier one
// has the same files and arguments.
func (k *pack) readCase(f *folder, dir, stem string, present map[string]bool) string {
	base, keys := filepath.Join(dir, stem), f.keys
	if present[stem+".yaml"] {
		keys = maps.Clone(keys)
		maps.Copy(keys, k.Keys(dir, stem))
	}
	flags := cmp.Or(keys["output_validator_args"], keys["output_validator_flags"])
	c := problem.Case{Name: path.Join(f.name, stem), Input: problem.Data{Path: base + ".in"}, Answer: &problem.Data{}, Limits: k.p.Limits,
		Args: k.words(keys["args"]), CheckerArgs: append(k.words(k.about["validator_flags"]), k.words(flags)...)}
	c.Comparison = k.comparison(cmp.Or(flags, k.about["validator_flags"]), c.CheckerArgs)
	if present[stem+".ans"] {
		c.Answer.Path = base + ".ans"
	}
	if present[stem+".files"] {
		c.WorkFiles = []string{base + ".files"}
		for _, file := range k.Walk(base + ".files") {
			k.Listed(filepath.Join(base+".files", file))
		}
	}
	same := fmt.Sprintf("%q", [][]string{{k.real(f, c.Input.Path), k.real(f, c.Answer.Path)}, c.WorkFiles, c.Args, c.CheckerArgs})
	if k.cases[same] == "" {
		k.cases[same], k.p.Cases = c.Name, append(k.p.Cases, c)
	}
	k.aliases = append(k.aliases, [2]string{c.Name, k.cases[same]})
	return k.cases[same]
}

// real returns where a file of the folder leads.
func (k *pack) real(f *folder, file string) string {
	if target, isLink := k.Links[file]; isLink && k.Usable(file) {
		return target
	}
	return filepath.Join(f.real, filepath.Base(file))
}
