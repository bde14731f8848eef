package load

import (
	"cmp"
	"path/filepath"
	"slices"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A draft is a problem being loaded.
type draft struct {
	*problem.Problem
	*tree.Reader
	config
	*request
	job *job

	// names says where each case was defined.
	names map[string]diag.Place
	// named holds the files that YAML cases name.
	named map[string]bool
	// pasted is set once a no-break space in a case has been pointed out.
	pasted bool
	// generated is the place of the first generated case.
	generated diag.Place
	// settingsFile is the case file whose first document holds the problem's settings.
	settingsFile string
	settingsDocs []doc.Value
	// needsTool is a file which says that comparing outputs will not do.
	needsTool string
	// code is the text of a bare problem's sources, once it is needed.
	code []string
	// complete, if set, gives a solution what its package supplies to all.
	complete func(problem.Solution) (problem.Solution, diag.List)
}

func (d *draft) show(path string) string { return d.w.show(path) }

// load returns the requested problem, with all of its cases.
func (j *job) load(r *request) *problem.Problem {
	d := &draft{Problem: &problem.Problem{ID: r.id, TimeFactor: j.TimeFactor}, Reader: r.w.reader(r.root()), request: r, job: j,
		names: map[string]diag.Place{}, named: map[string]bool{}}
	d.limits = problem.Limits{Time: problem.DefaultTime, Memory: problem.DefaultMemory}
	d.comparison.Mode, d.protocol = problem.Lines, problem.Testlib
	d.w.defaults.apply(&d.config)
	d.LoadedFrom, d.Given = slices.Clone(d.w.ConfigFiles), r.found.root

	d.readFormat()
	d.replaceCases()
	d.applyFlags()
	d.listSolutions()
	d.setTools()
	d.pickSolutions()
	d.verify()
	if err := d.Faults.Err(d.show); err != nil {
		return &problem.Problem{ID: r.id, Err: err, LoadedFrom: d.LoadedFrom}
	}
	d.listPaths()
	d.Problem.Notices = d.Reader.Notices
	for i := range d.Problem.Notices {
		if n := &d.Problem.Notices[i]; n.File != "" {
			n.File = d.show(n.File)
		}
	}
	return d.Problem
}

// readSettings applies a folder's problem.yaml.
func (d *draft) readSettings(dir string) {
	for _, v := range d.YAML(d.FindYAML(dir, "problem")) {
		readLayer(v.Entries(), inProblem).apply(&d.config)
	}
}

// replaceCases obeys --cases and --input, and otherwise forms the groups.
func (d *draft) replaceCases() {
	input, other := d.job.Input != "", d.job.Cases != "" && d.format != bare && !d.given
	if !input && !other {
		if len(d.groups) > 0 && len(d.Faults) == 0 && len(d.Cases) > 0 {
			d.score()
		}
		return
	}
	d.Cases, d.Scoring, d.Partial, d.generated = nil, nil, true, diag.Place{}
	clear(d.names)
	if input {
		path := fsys.Resolve(d.w.Dir, d.job.Input)
		if r := d.w.reader(path); !r.Usable(path) {
			d.Faults = append(d.Faults, r.Faults...)
		}
		d.Cases = []problem.Case{{Name: filepath.Base(path), Input: problem.Data{Path: path}, Limits: d.limits, Comparison: d.comparison}}
		d.LoadedFrom = append(d.LoadedFrom, path)
	} else {
		f := d.job.givenCases(d.id, nil)
		d.Given = f.root
		d.readFound(f)
	}
}

// applyFlags lays the flags over the problem's settings, and over each case's.
func (d *draft) applyFlags() {
	d.job.flags.apply(&d.config)
	if _, given := d.job.Settings["time_limit"]; given {
		d.Infer = nil
	}
	if d.job.flags.applyToCases(d.Cases); d.Infer != nil {
		d.job.flags.applyToCases(d.Infer.Cases)
	}
	d.Limits, d.Comparison, d.Title, d.Files, d.Sizes = d.limits, d.comparison, d.title, d.files, d.sizes
}

func (l layer) applyToCases(cases []problem.Case) {
	var scratch config
	for i := range cases {
		c := &cases[i]
		scratch.rules = rules{c.Limits, c.Comparison}
		l.apply(&scratch)
		c.Limits, c.Comparison = scratch.limits, scratch.comparison
	}
}

func (d *draft) setTools() {
	if d.standard {
		d.Checkers = nil
	}
	if p := d.tool(d.checker); p != nil {
		d.Checkers = []problem.Checker{{Program: *p, Protocol: d.protocol}}
	}
	if p := d.tool(d.interactor); p != nil {
		d.Interactor = &problem.Checker{Program: *p, Protocol: d.protocol}
	}
	if d.job.Input != "" {
		d.Checkers = nil
	}
	d.Generator, d.Validator = d.tool(d.generator), d.tool(d.validator)
	if r := d.reference; r != nil {
		if i, cause, fix := d.find(r.name); i >= 0 {
			d.Reference = new(d.finish(d.Solutions[i]).Program)
		} else if fsys.Exists(fsys.Resolve(r.dir, r.name)) || len(d.Solutions) == 0 {
			d.Reference = d.tool(r)
		} else {
			d.Faults.Add(r.at, cause, fix)
		}
	}
}

func (d *draft) tool(r *ref) *problem.Program {
	if r == nil || r.name == "" {
		return nil
	}
	path := fsys.Resolve(r.dir, r.name)
	if !fsys.Exists(path) {
		d.Faults.Add(r.at, "there is no file "+diag.Quote(d.show(path)), "Create it, or correct the path")
		return nil
	}
	// The user's own flags and configuration may name a file anywhere.
	reader := d.w.reader(d.Root)
	if r.at.Line == 0 || r.dir == ConfigDir() {
		reader.Root = path
	}
	p := reader.Tool(path)
	d.Faults = append(d.Faults, reader.Faults...)
	if p.Include = append(p.Include, d.library()...); !slices.Contains(p.Include, r.dir) && r.at.Line > 0 {
		p.Include = append(p.Include, r.dir)
	}
	return &p
}

// verify records the faults that only show once everything is read.
func (d *draft) verify() {
	if d.generated != (diag.Place{}) && d.generator == nil {
		d.Faults.Add(d.generated, "the case is generated, but the problem has no generator", "Name one with generator: in the problem's settings")
	}
	if d.needsTool != "" && d.Interactor == nil && d.checker == nil && !d.standard && d.job.Input == "" {
		d.Fail(d.needsTool, "the problem is interactive, or has a checker for cph, which is not supported", "Name a testlib or ICPC program with --interactor or --checker")
	}
	if len(d.Cases) == 0 && len(d.Faults) == 0 && !d.job.NoCases {
		where := cmp.Or(d.dir, filepath.Join(d.w.Root, "cases", d.id))
		d.Fail(where, "there are no cases for "+d.id, "Add a YAML case file, or 1.in with 1.ans; or name the cases with --cases PATH")
	}
	for _, c := range d.Cases {
		if c := c.Comparison; c.Mode == problem.Exact && (c.Absolute > 0 || c.IgnoreCase) {
			d.Fail("", d.id+": check: exact allows neither tolerance nor ignore_case", "Use check: lines or check: tokens with them")
			break
		}
	}
}

// listPaths completes Hidden and Sources with the data that lies elsewhere.
func (d *draft) listPaths() {
	d.Hidden = unique(d.Hidden)
	outside := func(path string) bool {
		for ; len(path) > 1; path = filepath.Dir(path) {
			if _, hidden := slices.BinarySearch(d.Hidden, path); hidden {
				return false
			}
		}
		return true
	}
	var more []string
	for path := range d.named {
		if real := fsys.Real(path); outside(real) {
			more = append(more, real)
		}
	}
	for link, real := range d.Links {
		if !outside(link) && outside(real) && (fsys.IsDir(real) || isData(link)) {
			more = append(more, real)
		}
	}
	slices.Sort(more)
	d.Hidden, d.LoadedFrom = append(d.Hidden, slices.Compact(more)...), append(d.LoadedFrom, more...)
	for i, path := range d.LoadedFrom {
		if _, archive := d.w.origin(path); archive != "" {
			d.LoadedFrom[i], d.Hidden = archive, append(d.Hidden, archive)
		}
	}
	d.LoadedFrom, d.Hidden = unique(d.LoadedFrom), unique(d.Hidden)
}

func isData(file string) bool {
	_, role := tree.Classify(file)
	return role != tree.None || isCaseFile(file)
}

func unique(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
