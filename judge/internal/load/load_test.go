package load

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/problem"
)

// files maps paths to contents. A key may hold several paths, apart by spaces.
// Content that starts with "-> " makes a link. Paths under ~/ are in the home folder.
type files map[string]string

const elf = "\x7fELF\x02"

func (set files) write(t testing.TB, dir string) {
	t.Helper()
	for names, content := range set {
		for name := range strings.FieldsSeq(names) {
			path := filepath.Join(dir, name)
			if rest, ok := strings.CutPrefix(name, "~/"); ok {
				path = filepath.Join(os.Getenv("HOME"), rest)
			} else if rest, ok := strings.CutPrefix(name, "CONFIG/"); ok {
				path = filepath.Join(ConfigDir(), rest)
			}
			err := os.MkdirAll(filepath.Dir(path), 0o755)
			if target, ok := strings.CutPrefix(content, "-> "); ok && err == nil {
				err = os.Symlink(strings.Replace(target, "~", os.Getenv("HOME"), 1), path)
			} else if err == nil {
				err = os.WriteFile(path, []byte(content), 0o755)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
}

func (set files) zip() string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for names, content := range set {
		for name := range strings.FieldsSeq(names) {
			h := &zip.FileHeader{Name: name}
			target, isLink := strings.CutPrefix(content, "-> ")
			if isLink {
				h.SetMode(fs.ModeSymlink | 0o777)
			}
			w, _ := z.CreateHeader(h)
			w.Write([]byte(target))
		}
	}
	z.Close()
	return b.String()
}

// open writes the files to a new folder, for a user with a new home folder.
func open(t testing.TB, sets ...files) (*Workspace, error) {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", top)
	t.Setenv("XDG_CONFIG_HOME", "")
	dir := filepath.Join(top, "work")
	os.Mkdir(dir, 0o755)
	for _, set := range sets {
		set.write(t, dir)
	}
	w, err := Open(dir)
	if err != nil {
		return nil, err
	}
	if w.Cache, err = cache.Open(filepath.Join(top, ".cache"), cache.DefaultLimit); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Cache.Close)
	return w, nil
}

// A scenario is some files, a command, and what it should load.
type scenario struct {
	name    string
	files   files
	args    string
	options Options
	// want is the outline of the problems. If it is empty, that is not checked.
	want string
	// has and lacks are parts of the full description, or of the error.
	has, lacks []string
}

func runAll(t *testing.T, base files, scenarios []scenario) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			w, err := open(t, base, s.files)
			var problems []*problem.Problem
			if err == nil {
				problems, err = s.load(w)
			}
			outline, full := fmt.Sprint(err), fmt.Sprint(err)
			if err == nil {
				outline, full = describe(w, problems)
				checkTargets(t, w, problems, s.options)
			}
			if s.want != "" && outline != s.want {
				t.Errorf("got  %s\nwant %s", outline, s.want)
			}
			for _, part := range s.has {
				if !strings.Contains(full, part) {
					t.Errorf("no %q in:\n%s", part, full)
				}
			}
			for _, part := range s.lacks {
				if strings.Contains(full, part) {
					t.Errorf("%q in:\n%s", part, full)
				}
			}
		})
	}
}

func (s scenario) load(w *Workspace) ([]*problem.Problem, error) {
	args := strings.Fields(s.args)
	switch {
	case strings.HasPrefix(s.args, "one "):
		p, err := w.LoadOne(args[1:], s.options)
		return []*problem.Problem{p}, err
	case strings.HasPrefix(s.args, "grade "):
		return w.LoadClass(args[1], args[2], s.options)
	}
	return w.Load(args, s.options)
}

// checkTargets holds every solution's Target to loading just that one, on the
// same cases.
func checkTargets(t *testing.T, w *Workspace, problems []*problem.Problem, o Options) {
	for _, p := range problems {
		for _, s := range p.Solutions {
			if s.Missing != "" {
				continue
			}
			args, o := s.Target, o
			if n := len(args) - 2; n > 0 && args[n] == "--cases" {
				args, o.Cases = args[:n], args[n+1]
			}
			again, err := w.Load(args, o)
			if err != nil || len(again) != 1 || len(again[0].Solutions) != 1 || again[0].Solutions[0].Path != s.Path ||
				fmt.Sprint(caseNames(again[0].Cases)) != fmt.Sprint(caseNames(p.Cases)) {
				outline, _ := describe(w, again)
				t.Errorf("the target %q of %s loads %s, %v", s.Target, s.Name, outline, err)
			}
		}
	}
}

// describe gives an outline such as "p: 1 2? | a.cpp", where ? marks a case
// with no answer, and a description with a line for each thing loaded.
func describe(w *Workspace, problems []*problem.Problem) (outline, full string) {
	var outlines []string
	var b strings.Builder
	data := func(d *problem.Data) string {
		if d == nil {
			return "none"
		} else if d.Path != "" {
			return w.show(d.Path)
		}
		return fmt.Sprintf("%q", d.Text)
	}
	show := func(paths []string) (shown []string) {
		for _, path := range paths {
			shown = append(shown, w.show(path))
		}
		return shown
	}
	for _, p := range problems {
		if p.Err != nil {
			outlines = append(outlines, p.ID+": broken")
			fmt.Fprintln(&b, p.Err)
			continue
		}
		line := p.ID + ":"
		for _, c := range p.Cases {
			if line += " " + c.Name; c.Answer == nil {
				line += "?"
			}
			fmt.Fprintf(&b, "case %s: %s %s\nlimits %s: %v\nrule %s: %+v\nargs %s: %q %q %q\n",
				c.Name, data(&c.Input), data(c.Answer), c.Name, c.Limits, c.Name, c.Comparison, c.Name, c.Generate, c.Args, c.CheckerArgs)
		}
		line += " |"
		for _, s := range p.Solutions {
			if line += " " + s.Name; s.Missing != "" {
				fmt.Fprintf(&b, "missing %s: %s\n", s.Name, s.Missing)
				continue
			}
			fmt.Fprintf(&b, "solution %s: %s %v %v %v %v\nsources %s: %v %v %v\n", s.Name, s.Language.Name, s.Expect.Permitted, s.Expect.Required,
				s.Expect.Scoped, s.Expect.Score, s.Name, show(s.Sources), show(s.Include), s.Flags)
		}
		outlines = append(outlines, line)
		for _, c := range p.Checkers {
			fmt.Fprintln(&b, "checker:", w.show(c.Path), c.Protocol, c.Language.Name, show(c.Include))
		}
		if p.Interactor != nil {
			fmt.Fprintln(&b, "interactor:", w.show(p.Interactor.Path), p.Interactor.Protocol)
		}
		if p.Reference != nil {
			fmt.Fprintln(&b, "reference:", w.show(p.Reference.Path))
		}
		if p.Infer != nil {
			fmt.Fprintln(&b, "infer:", len(p.Infer.From), len(p.Infer.Cases), p.Infer.Multiplier, p.Infer.Resolution)
			for _, y := range p.Infer.From {
				fmt.Fprintf(&b, "timed %s: %v\n", y.Name, y.Cases)
			}
		}
		fmt.Fprintf(&b, "title: %s\nfiles: %v %v\nsizes: %v\npartial: %v\nscoring: %s\nhidden: %v\nadd to: %s\n%s\n", p.Title, p.Files, slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.MayUseFiles }),
			p.Sizes, p.Partial, describeGroup(p.Scoring), show(p.Hidden), w.show(p.CaseFile), describeNotices(p.Notices))
	}
	return strings.Join(outlines, "; "), b.String()
}

// describeGroup marks StopAtFailure with ! and Unscored with ~.
func describeGroup(g *problem.Group) string {
	if g == nil {
		return "none"
	}
	s := fmt.Sprintf("%s=%s", g.Name, g.Aggregate)
	if g.Aggregate == problem.All {
		s += fmt.Sprint(g.Points)
	}
	if g.StopAtFailure {
		s += "!"
	}
	if g.Unscored {
		s += "~"
	}
	if len(g.Requires) > 0 {
		s += fmt.Sprint(g.Requires)
	}
	var members []string
	for _, m := range g.Members {
		if m.Group != nil {
			members = append(members, describeGroup(m.Group))
		} else {
			members = append(members, fmt.Sprint(m.Case, ":", m.Points))
		}
	}
	return s + "(" + strings.Join(members, " ") + ")"
}

func flags(pairs ...string) Options {
	o := Options{Settings: map[string]string{}}
	for i := 0; i < len(pairs); i += 2 {
		o.Settings[pairs[i]] = pairs[i+1]
	}
	return o
}

func list(s ...string) []string { return s }

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		for _, kind := range []string{"inline", "files"} {
			b.Run(fmt.Sprint(kind, n), func(b *testing.B) {
				set := files{"solutions/p/a.c": ""}
				var yaml strings.Builder
				for i := range n {
					if fmt.Fprintf(&yaml, "- input: %d 1\n  output: %d\n", i, i+1); kind == "files" {
						set[fmt.Sprintf("cases/p/%d.in cases/p/%[1]d.ans", i)] = ""
					}
				}
				if kind == "inline" {
					set["cases/p/all.yaml"] = yaml.String()
				}
				w, _ := open(b, set)
				b.ReportAllocs()
				for b.Loop() {
					if p, err := w.LoadOne(nil, Options{}); err != nil || len(p.Cases) != n {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func describeNotices(notices diag.List) string {
	var lines []string
	for _, n := range notices {
		lines = append(lines, n.OneLine())
	}
	return strings.Join(lines, "\n")
}
