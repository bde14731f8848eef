package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A Probe gathers what is known of a language's tools.
type Probe struct {
	Language *problem.Language
	// Names are the language's commands, compiler first.
	Names []string
	// Run starts a program in an empty folder, from which it can change nothing.
	Run func(ctx context.Context, args []string) (stdout string, u sandbox.Usage, err error)

	Tools Tools
	// The probe is made again when the size or time of one of Parts changes, or the
	// content of one of Settings. Neither need exist.
	Parts, Settings []string
}

// Ask runs the first tool. An error of kind MissingTool means that it failed.
func (p *Probe) Ask(ctx context.Context, args ...string) (stdout, stderr string, err error) {
	tool := p.Tools.Path(p.Names[0])
	stdout, u, err := p.Run(ctx, slices.Concat([]string{tool}, args))
	switch {
	case err != nil || u.OK():
		return stdout, u.Stderr, err
	case u.Hindrance != "":
		return "", "", Hindered(tool, u)
	case u.Exceeded == sandbox.WallLimit || u.Exceeded == sandbox.CPULimit:
		return "", "", diag.New(diag.Machine, tool+" did not answer in time", "Check that it starts by hand, and run again")
	}
	first, _, _ := strings.Cut(strings.TrimSpace(u.Stderr+stdout), "\n")
	return "", "", Missing(p.Language, fmt.Sprintf("%s does not work (%s)", tool, cmp.Or(first, u.Ending())))
}

// AskLines is Ask for an answer of n lines.
func (p *Probe) AskLines(ctx context.Context, n int, args ...string) ([]string, error) {
	stdout, _, err := p.Ask(ctx, args...)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimSuffix(stdout, "\n"), "\n")
	if len(lines) < n {
		return nil, Missing(p.Language, p.Tools.Path(p.Names[0])+" does not answer as a tool of that language does")
	}
	return lines[len(lines)-n:], nil // a wrapper may have spoken first
}

// Accepts reports whether the first tool succeeds with the arguments.
func (p *Probe) Accepts(ctx context.Context, args ...string) (bool, error) {
	_, _, err := p.Ask(ctx, args...)
	if diag.Is(err, diag.MissingTool) {
		return false, nil
	}
	return err == nil, err
}

// Resolve makes a command's name lead to a program, if that exists.
func (p *Probe) Resolve(name, path string) {
	if fsys.IsFile(path) {
		p.Tools.Paths[name] = path
		p.Uses(path)
	}
}

// Uses makes a file part of the tools' identity, and its installation readable.
func (p *Probe) Uses(path string) {
	p.Parts = append(p.Parts, path)
	real := fsys.Real(path)
	p.Allow(real)
	if dir := filepath.Dir(real); filepath.Base(dir) == "bin" {
		p.InstalledIn(filepath.Dir(dir))
	}
}

// InstalledIn allows the parts of a prefix that hold software. The prefix itself
// may be ~/.local or the home folder, which hold much else.
func (p *Probe) InstalledIn(prefix string) {
	targets, _ := filepath.Glob(filepath.Join(prefix, "*-linux-*")) // a cross compiler's own prefix
	p.Allow(targets...)
	for _, part := range []string{"bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"} {
		p.Allow(filepath.Join(prefix, part))
	}
}

// Allow lets the tools and their programs read files and folders.
func (p *Probe) Allow(paths ...string) {
	for _, path := range paths {
		if !filepath.IsAbs(path) || IsSystem(path) {
			continue
		}
		// A link may lead out of a folder that is allowed.
		real := fsys.Real(path)
		if !slices.ContainsFunc(p.Tools.Read, func(allowed string) bool { return fsys.Within(allowed, real) }) {
			p.Tools.Read = slices.DeleteFunc(p.Tools.Read, func(allowed string) bool { return fsys.Within(real, allowed) })
			p.Tools.Read = append(p.Tools.Read, real)
		}
	}
}

// AllowLibraries allows the shared libraries in a folder, which may hold the user's
// own work too.
func (p *Probe) AllowLibraries(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if name := e.Name(); !e.IsDir() && (strings.Contains(name+".", ".so.") || strings.HasSuffix(name, ".dylib")) {
			p.Allow(filepath.Join(dir, name))
		}
	}
}

// NeedsLibraries passes on a value of LD_LIBRARY_PATH, as a cluster's modules set
// it. Relative folders are left out: they would be taken from a run's own.
func (p *Probe) NeedsLibraries(list string) {
	const variable = "LD_LIBRARY_PATH="
	var dirs []string
	for _, setting := range p.Tools.Env {
		if known, ok := strings.CutPrefix(setting, variable); ok {
			dirs = filepath.SplitList(known)
		}
	}
	for _, dir := range filepath.SplitList(list) {
		if filepath.IsAbs(dir) && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
			p.Parts = append(p.Parts, dir)
			p.AllowLibraries(dir)
		}
	}
	if len(dirs) > 0 {
		p.Tools.Env = Environment(p.Tools.Env, []string{variable + strings.Join(dirs, ":")})
	}
}

// ChosenBy depends on a version manager's file. That is in the folder that a
// variable names or, by default, in one under the home folder.
func (p *Probe) ChosenBy(variable, folder, file string) {
	home, _ := os.UserHomeDir()
	p.Settings = append(p.Settings, filepath.Join(cmp.Or(os.Getenv(variable), filepath.Join(home, folder)), file))
}

// IsSystem reports whether a clean path is among the system's programs, libraries
// and headers, which any program may read.
func IsSystem(path string) bool {
	return slices.ContainsFunc([]string{"/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include"}, func(dir string) bool {
		return fsys.Within(dir, filepath.Clean(path))
	})
}

// Missing says that a language's tools are absent, or do not work.
func Missing(l *problem.Language, cause string) error {
	return diag.New(diag.MissingTool, cause, fmt.Sprintf("To judge %s, %s", l.Name, cmp.Or(l.Install, "install it")))
}

// Hindered says that a tool failed under a limit that the judge inherited.
func Hindered(tool string, u sandbox.Usage) diag.Diagnostic {
	return diag.New(diag.Machine, tool+" failed under "+u.Hindrance, "Run the judge from a shell that has no such limit")
}
