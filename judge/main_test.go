package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/result"
)

// These tests call the built program, as a user would.

// binary is the path of the built judge; toolEnv lets it find the toolchains
// when HOME is a folder of the test's.
var (
	binary  string
	toolEnv []string
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "judge-test")
	if err == nil {
		err = setUp(dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	os.RemoveAll(dir)
	os.Exit(code)
}

func setUp(dir string) error {
	binary = filepath.Join(dir, "judge")
	if out, err := exec.Command("go", "build", "-tags", buildTags, fmt.Sprint("-race=", raceDetector), "-o", binary, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	out, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		return err
	}
	goCache, modCache, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	toolEnv = []string{"PATH=" + dir + ":" + os.Getenv("PATH"), "GOCACHE=" + goCache, "GOMODCACHE=" + modCache, "GORACE=atexit_sleep_ms=0"}
	home, _ := os.UserHomeDir()
	for name, folder := range map[string]string{"RUSTUP_HOME": ".rustup", "CARGO_HOME": ".cargo", "PYENV_ROOT": ".pyenv"} {
		if value := os.Getenv(name); value != "" {
			toolEnv = append(toolEnv, name+"="+value)
		} else {
			toolEnv = append(toolEnv, name+"="+filepath.Join(home, folder))
		}
	}
	return os.Chmod(dir, 0o755)
}

// protected reports whether the system gives every protection.
var protected = sync.OnceValue(func() bool {
	doctor := exec.Command(binary, "doctor")
	doctor.Dir, doctor.Env = "/", []string{"JUDGE_CACHE=" + filepath.Dir(binary) + "/cache"}
	out, err := doctor.Output()
	return err == nil && !strings.Contains(string(out), "needs ")
})

// lacking skips a test for want of something, which in CI is a failure.
func lacking(t interface {
	Skip(...any)
	Fatal(...any)
}, what string) {
	if os.Getenv("CI") == "true" {
		t.Fatal("CI must have " + what)
	}
	t.Skip("needs " + what)
}

func needs(t *testing.T, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			lacking(t, tool)
		}
	}
}

// A site is a folder to judge in, with a home folder and a cache beside it.
type site struct {
	t                *testing.T
	root, dir, cache string
	env              []string
	user             *syscall.Credential
}

// newSite unpacks a txtar archive.
func newSite(t *testing.T, archive string) *site {
	t.Helper()
	root, err := os.MkdirTemp("", "judge-site")
	check(t, err)
	t.Cleanup(func() { fsys.RemoveAll(root) })
	root, err = filepath.EvalSymlinks(root)
	check(t, err)
	s := &site{t: t, root: root, dir: root + "/work", cache: root + "/the cache"}
	s.env = append([]string{"HOME=" + root + "/home", "XDG_CONFIG_HOME=" + root + "/home/.config", "JUDGE_CACHE=" + s.cache}, toolEnv...)
	check(t, os.Mkdir(root+"/home", 0o777))
	check(t, os.Mkdir(s.dir, 0o777))
	for _, f := range txtar.Parse([]byte(archive)).Files {
		s.write(f.Name, string(f.Data))
	}
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *site) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	check(s.t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(s.t, os.WriteFile(path, []byte(content), 0o777))
}

func (s *site) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = s.dir, s.env, &syscall.SysProcAttr{Credential: s.user}
	return cmd
}

// An outcome is what one command left.
type outcome struct {
	t *testing.T
	*result.Run
	stdout, stderr string
	exit           int
}

// judge runs a command that writes results.
func (s *site) judge(args ...string) outcome {
	s.t.Helper()
	return s.collect(s.command(binary, append(args, "--json", s.root+"/results.json")...), nil)
}

// collect calls meanwhile, if it is not nil, once the command has started.
func (s *site) collect(cmd *exec.Cmd, meanwhile func()) outcome {
	s.t.Helper()
	os.Remove(s.root + "/results.json")
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	check(s.t, cmd.Start())
	defer cmd.Process.Kill()
	if meanwhile != nil {
		meanwhile()
	}
	cmd.Wait()
	if strings.Contains(stderr.String(), "WARNING: DATA RACE") {
		s.t.Error(stderr.String())
	}
	o := outcome{s.t, &result.Run{}, stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	if f, err := os.Open(s.root + "/results.json"); err == nil {
		defer f.Close()
		o.Run, err = result.ReadJSON(f, f.Name())
		check(s.t, err)
	}
	return o
}

func (o outcome) solution(name string) result.Solution {
	o.t.Helper()
	for _, p := range o.Problems {
		for _, s := range p.Solutions {
			if s.Name == name {
				return s
			}
		}
	}
	o.t.Fatalf("no solution %s (exit %d):\n%s%s", name, o.exit, o.stdout, o.stderr)
	return result.Solution{}
}

// want checks a solution's verdict, and that its first failure says each phrase.
func (o outcome) want(name string, verdict problem.Verdict, phrases ...string) {
	o.t.Helper()
	s := o.solution(name)
	said := s.Message
	for _, c := range s.Cases {
		if c.Verdict.Failed() {
			if said = c.Message; c.Detail != nil {
				said += "\n" + c.Detail.Hint + "\n" + c.Detail.Stderr + "\n" + c.Detail.Dialogue
			}
			break
		}
	}
	for _, cause := range s.Causes {
		said += "\n" + cause.Text
	}
	if s.Verdict != verdict {
		o.t.Errorf("%s: got %s, want %s: %s\n%s", name, s.Verdict, verdict, said, o.stderr)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			o.t.Errorf("%s: %q is not in:\n%s", name, phrase, said)
		}
	}
}

// wantCases checks the verdicts of a solution's cases, joined by spaces.
func (o outcome) wantCases(name, verdicts string) {
	o.t.Helper()
	var got []string
	for _, c := range o.solution(name).Cases {
		got = append(got, string(c.Verdict))
	}
	if strings.Join(got, " ") != verdicts {
		o.t.Errorf("%s: got %v, want %s\n%s", name, got, verdicts, o.stdout)
	}
}

func (o outcome) wantExit(code int) {
	o.t.Helper()
	if o.exit != code {
		o.t.Errorf("exit %d, want %d\n%s%s", o.exit, code, o.stdout, o.stderr)
	}
}

// A specimen is a program with the verdict that it must get.
type specimen struct {
	name, source string
	verdict      problem.Verdict
	phrases      []string
}

func is(verdict problem.Verdict, name, source string, phrases ...string) specimen {
	return specimen{name, source, verdict, phrases}
}

// try judges specimens on problem p. A C or C++ source without "main(" is the
// body of main.
func (s *site) try(specimens []specimen, args ...string) outcome {
	s.t.Helper()
	for _, sp := range specimens {
		source := sp.source
		if ext := filepath.Ext(sp.name); !strings.Contains(source, "main(") && (ext == ".c" || ext == ".cpp") {
			source = "int main() {\n" + source + "\n}\n"
		}
		s.write("solutions/p/"+sp.name, preambles[filepath.Ext(sp.name)]+source)
	}
	o := s.judge(append([]string{"run"}, args...)...)
	for _, sp := range specimens {
		o.want(sp.name, sp.verdict, sp.phrases...)
	}
	return o
}

var preambles = map[string]string{
	".c": "#define _GNU_SOURCE\n#include <" + strings.Join(strings.Fields(`assert errno fcntl pthread sched signal stdio stdlib string time unistd
		netinet/in sys/ioctl sys/mman sys/ptrace sys/resource sys/shm sys/socket sys/stat sys/syscall sys/un sys/wait`), ".h>\n#include <") + ".h>\n",
	".cpp": "#include <cassert>\n#include <cstdio>\n#include <vector>\n",
}

// okProblem wants "ok", and has time enough for any machine.
const okProblem = `
-- judge.yaml --
defaults: {time_limit: 10s}
-- cases/p/a.yaml --
- {name: one, input: "1 2", output: ok}
`

// The verdicts, for short.
const (
	AC  = problem.AC
	WA  = problem.WA
	PE  = problem.PE
	TLE = problem.TLE
	MLE = problem.MLE
	OLE = problem.OLE
	RE  = problem.RE
	CE  = problem.CE
	JE  = problem.JE
)
