package bare

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/cases"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/format"
	"batchjudge/judge/internal/load/naming"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
)

// Read implements format.Reader. dir is the source's folder.
func (p Problem) Read(dir string, env format.Env) (format.Spec, diag.List) {
	r := p.Cases.reader(env)
	stated := settings.ReadFolder(r, dir)
	if p.settingsFile != "" {
		stated = stated.With(cases.ReadFile(r, p.settingsFile).Settings)
		if p.Cases.yaml != "" { // the groups are of other cases
			stated.Groups = nil
		}
	}
	spec := p.Cases.read(r, dir, env, stated, writtenBy(env.Sources))

	stem := tree.BaseStem(p.Source)
	ownFile := filepath.Join(dir, caseFileStem(stem)+".yaml")
	spec.Problem.CaseFile = cmp.Or(p.Cases.yaml, p.settingsFile, ownFile)
	spec.Problem.LoadedFrom = append(spec.Problem.LoadedFrom, ownFile, spec.Problem.CaseFile,
		cmp.Or(p.settingsFile, ownFile), cmp.Or(r.FindYAML(dir, "problem"), filepath.Join(dir, "problem.yaml")),
		filepath.Join(dir, cphFolder))
	spec.Judges = p.judges
	spec.Own.NoCases = p.noCases(env)
	return spec, r.Diagnostics()
}

func (p Problem) noCases(env format.Env) diag.Diagnostic {
	stem := tree.BaseStem(p.Source)
	d := diag.Diagnostic{Kind: diag.BadInput, File: p.Source}
	switch {
	case p.Cases.given != "":
		return format.NoCases(p.Cases.given, stem)
	case p.Cases.doubt != "":
		d.Cause = "the cases in " + env.Show(p.Cases.doubt) + " may be those of another problem"
		d.Fix = "If they are its own, add: --cases " + env.Show(p.Cases.doubt)
	default:
		first := stem + "1"
		if !naming.After(first, stem) {
			first = stem + "-1"
		}
		d.Cause = "no cases were found"
		d.Fix = fmt.Sprintf("Add one with `judge add`, put %[1]s.in and %[1]s.ans or %[2]s.yaml beside it, "+
			"or name them with --cases PATH", first, caseFileStem(stem))
	}
	return d
}

// Read implements format.Reader, for cases that replace those of the problem in dir.
func (c Cases) Read(dir string, env format.Env) (format.Spec, diag.List) {
	r := c.reader(env)
	spec := c.read(r, dir, env, settings.Settings{}, writtenBy(nil))
	return spec, r.Diagnostics()
}

func (c Cases) reader(env format.Env) *tree.Reader {
	r := env.Reader()
	r.Given, r.Links = c.given, maps.Clone(c.links)
	return r
}

// read returns the cases, with the settings of their files laid over stated.
func (c Cases) read(
	r *tree.Reader, dir string, env format.Env, stated settings.Settings, written func(base string) bool,
) format.Spec {
	cph := readCPH(r, c.cph)
	file := cases.ReadFile(r, c.yaml)
	stated = stated.With(cph.settings).With(file.Settings)

	options := env.CaseOptions(stated)
	declared := options.Written
	options.Written = func(base string) bool { return declared(base) || written(base) }
	collector := cases.NewCollector(r, options)
	if !env.SettingsOnly {
		r.Faults = append(r.Faults, c.faults...)
		for _, kase := range cph.cases {
			collector.Add(kase, diag.Place{File: c.cph})
		}
		collector.AddFile(file)
		for i, s := range c.sets {
			if i > 0 { // the folder's name keeps the cases' names apart
				s = s.Lifted()
			}
			collector.AddSet(s)
		}
		collector.AddStrays(c.strays...)
	}

	paths, shown := c.describe(dir, env.Show)
	if collector.Len() > 0 {
		r.Notices = append(r.Notices, diag.New(diag.CasesFound, "cases from "+strings.Join(shown, ", "), ""))
	}
	spec := format.Collected(r, env, stated, collector)
	spec.Problem.Hidden, spec.Problem.LoadedFrom = paths, slices.Clone(paths)
	if cph.needsJudge {
		spec.Own.NeedsJudge = c.cph
	}
	return spec
}

// describe returns the paths that cover the cases, and the words that tell the user
// of them. A folder that holds the source's own, dir, is covered file by file.
func (c Cases) describe(dir string, show func(string) string) (paths, shown []string) {
	for _, path := range []string{c.cph, c.yaml} {
		if path != "" {
			paths, shown = append(paths, path), append(shown, show(path))
		}
	}
	for _, s := range c.sets {
		if !fsys.Within(s.Dir, dir) {
			paths, shown = append(paths, s.Dir), append(shown, show(s.Dir)+"/"+s.Summary())
			continue
		}
		for _, file := range s.Files {
			if naming.IsData(file) {
				paths = append(paths, filepath.Join(s.Dir, file))
			}
		}
		shown = append(shown, s.Summary())
	}
	return paths, shown
}

// writtenBy returns a test of whether one of the sources seems to write a file of
// some name. A run cannot show that, since the freopen may stand under an #ifndef
// that only a build by hand takes. So this is the one look at a source's text, and
// all that it can do is withhold an answer, with a notice.
func writtenBy(sources []string) func(base string) bool {
	texts := sync.OnceValue(func() (all []string) {
		for _, source := range sources {
			all = append(all, strings.ReplaceAll(string(doc.ReadFile(source, new(diag.List))), "'", `"`))
		}
		return all
	})
	return func(base string) bool {
		for i, text := range texts() {
			// The name may be put together, as in freopen(NAME ".out", ...).
			assembled := base == tree.BaseStem(sources[i])+".out" && strings.Contains(text, `.out"`)
			if assembled || strings.Contains(text, `"`+base+`"`) {
				return true
			}
		}
		return false
	}
}
