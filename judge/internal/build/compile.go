package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

var compilerLimits = sandbox.Limits{
	CPU: CompileTime, Wall: 2 * CompileTime,
	Memory: CompileMemory, Output: 512 * problem.MiB, Disk: problem.GiB,
}

const maxToolOutput = 4 * problem.MiB

// runTool runs a compiler or the like, and cleans up after it.
func runTool(ctx context.Context, w sandbox.Runner, c sandbox.Command) (stdout string, u sandbox.Usage, err error) {
	dir, err := w.Dir()
	if err != nil {
		return "", u, err
	}
	defer w.Clean()
	c.Limits, c.Env = compilerLimits, environment(c.Env, []string{"TMPDIR=" + dir})
	res, err := w.Run(ctx, c)
	defer res.Stdout.Close()
	out, readErr := io.ReadAll(io.LimitReader(res.Stdout.Reader(), int64(maxToolOutput)))
	return string(out), res.Usage, errors.Join(err, readErr)
}

func (j *job) workDir() string {
	dir, _ := j.worker.Dir()
	return dir
}

func (j *job) variables() variables {
	return variables{layout: j.layout, dir: j.draft.Dir, flags: j.flags, memory: compilerLimits.Memory}
}

func (j *job) command(dir string, args []string) sandbox.Command {
	base := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "LANG=C.UTF-8"}
	return sandbox.Command{
		Args:   slices.Concat([]string{j.tools.path(args[0])}, args[1:]),
		Env:    environment(base, j.inherited(), j.tools.compileEnv, j.variables().expand(j.Language.CompileEnv)),
		Dir:    dir,
		Policy: j.policy,
	}
}

// compile runs the language's command, with more arguments at its end.
func (j *job) compile(dir string, extra ...string) error {
	_, err := j.run(dir, append(j.variables().expand(j.Language.Compile), extra...))
	return err
}

// run tells the source's faults from the machine's.
func (j *job) run(dir string, args []string) (stdout string, err error) {
	stdout, u, err := runTool(j.ctx, j.worker, j.command(dir, args))
	if err != nil || u.OK() {
		return stdout, err
	}
	words := strings.TrimSpace(j.shorten(j.layout.rename(stdout[:min(len(stdout), 16<<10)] + u.Stderr)))
	lower := strings.ToLower(words)
	switch {
	case !fsys.IsDir(j.draft.Dir) || !fsys.IsDir(j.workDir()):
		return "", errors.New("the cache was deleted during the build; run again")
	case machineFault().MatchString(lower):
		return "", fmt.Errorf("the compiler could not work:\n%s", words)
	case u.Exceeded != sandbox.NoLimit:
		words += fmt.Sprintf("\nthe compiler was stopped: it may use %v of CPU time, %v of memory and %v a file",
			compilerLimits.CPU, compilerLimits.Memory, compilerLimits.Output)
	case u.Signal != "":
		return "", fmt.Errorf("the compiler was killed (%v)\n%s", u.Signal, words)
	case strings.Contains(lower, "permission denied"):
		words += "\nA compiler may not read cases or the home folder's hidden entries. To allow a folder, pass --allow-read FOLDER."
	case words == "":
		words = fmt.Sprintf("the compiler exited with status %d", u.Exit)
	}
	return "", &CompileError{strings.TrimSpace(words)}
}

// machineFault wants the tools' own punctuation, since they also quote the source.
var machineFault = lazyRegexp(`(?m): '?(no space left on device|disk quota exceeded|read-only file system)('| \(os error \d+\))?$|` +
	`^mold: .*disk full|fatal error: (killed|terminated) signal terminated|^go: .* requires go >=`)

// inherited returns the user's settings that the language's compiler needs.
func (j *job) inherited() []string { return lookupEnv(j.Language.Inherit) }

func lookupEnv(names []string) (env []string) {
	for _, name := range names {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// inheritedDirs lists the folders that those settings name.
func (j *job) inheritedDirs() (dirs []string) {
	for _, name := range j.Language.Inherit {
		for _, dir := range filepath.SplitList(os.Getenv(name)) {
			dirs = append(dirs, j.absolute(dir))
		}
	}
	return dirs
}

// compilerPolicy lets a compiler read all but what is private, since people
// keep headers and tools anywhere.
func (j *job) compilerPolicy(output string) *sandbox.Policy {
	secrets := homeSecrets()
	p := &sandbox.Policy{
		Read:  slices.Concat([]string{"/"}, sandbox.SystemPaths(), j.tools.read, j.Language.Read, j.Read, j.inheritedDirs()),
		Hide:  slices.Concat([]string{"/dev", "/run", j.Cache.Dir()}, j.hidden, secrets),
		Write: []string{output}, Processes: true, Tools: true,
	}
	// The user chose to work there.
	if dir := fsys.Real(j.Dir); slices.ContainsFunc(secrets, func(s string) bool { return fsys.Within(fsys.Real(s), dir) }) {
		p.Read = append(p.Read, j.Dir)
	}
	for _, own := range slices.Concat([]string{j.folder()}, j.Include, j.Sources) {
		if ownPartOfHidden(own, p.Hide) {
			p.Read = append(p.Read, own)
		}
	}
	return p
}

// ownPartOfHidden reports whether a path lies strictly inside something hidden,
// and no link takes it elsewhere: a workspace must not open up a hidden folder
// by linking to it.
func ownPartOfHidden(path string, hide []string) bool {
	root := ""
	for _, hidden := range hide {
		if fsys.Within(hidden, path) && len(hidden) > len(root) {
			root = hidden
		}
	}
	return root != "" && root != path && fsys.Real(path) == fsys.Real(root)+path[len(root):]
}

// folder holds the program's sources.
func (j *job) folder() string {
	if fsys.IsDir(j.Path) {
		return j.Path
	}
	return filepath.Dir(j.Path)
}

func homeSecrets() (paths []string) {
	home, _ := os.UserHomeDir()
	entries, _ := os.ReadDir(home)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") {
			paths = append(paths, filepath.Join(home, e.Name()))
		}
	}
	return paths
}
