// Package lab gives the measuring scripts a built judge and a folder to use it
// in. A script has no way to go on after an error, so errors end it.
package lab

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// A Lab is a temporary folder with the judge on its PATH and a cache of its own.
type Lab struct {
	Dir string
}

type failure struct{ error }

// Main runs a script, which reports whether all that it checked held.
func Main(script func(*Lab) bool) {
	l, held := &Lab{}, false
	defer func() {
		os.RemoveAll(l.Dir)
		switch r := recover().(type) {
		case nil:
		case failure:
			fmt.Fprintln(os.Stderr, r)
			os.Exit(2)
		default:
			panic(r)
		}
		if !held {
			os.Exit(1)
		}
	}()
	dir, err := os.MkdirTemp("", "judge-lab")
	Check(err)
	l.Dir = dir
	build := exec.Command("go", "build", "-o", dir+"/bin/judge", "batchjudge/judge")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is
	Output(build)
	os.Setenv("PATH", dir+"/bin:"+os.Getenv("PATH"))
	os.Setenv("JUDGE_CACHE", filepath.Join(dir, "cache"))
	os.Setenv("XDG_CONFIG_HOME", filepath.Join(dir, "config"))
	held = script(l)
}

// Check ends the script if there is an error.
func Check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// Output runs a command that must succeed.
func Output(cmd *exec.Cmd) string {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		Check(fmt.Errorf("%v: %w\n%s%s", cmd.Args, err, out, &stderr))
	}
	return string(out)
}

// Busy keeps every core busy, and the memory caches cold, until the script ends.
func (l *Lab) Busy() {
	for range runtime.NumCPU() {
		go func() {
			memory := make([]uint64, 4<<20)
			for x := uint64(1); ; x = x*6364136223846793005 + 1442695040888963407 {
				memory[x>>42] += x
			}
		}()
	}
}

// A Folder is a place in the lab.
type Folder string

// Folder makes one, with the files of a txtar archive.
func (l *Lab) Folder(name, archive string) Folder {
	f := Folder(filepath.Join(l.Dir, name))
	Check(os.MkdirAll(string(f), 0o777))
	for _, file := range txtar.Parse([]byte(archive)).Files {
		f.Write(file.Name, string(file.Data))
	}
	return f
}

// Path is the absolute path of a file in the folder.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name) }

// Write makes a file, and the folders above it.
func (f Folder) Write(name, content string) {
	Check(os.MkdirAll(filepath.Dir(f.Path(name)), 0o777))
	Check(os.WriteFile(f.Path(name), []byte(content), 0o666))
}

// Command splits a line at spaces, and will run it in the folder.
func (f Folder) Command(line string) *exec.Cmd {
	words := strings.Fields(line)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = string(f)
	return cmd
}

// Run runs a line that must succeed.
func (f Folder) Run(line string) string { return Output(f.Command(line)) }

// Results is the part of the judge's JSON that scripts read.
type Results struct {
	Problems []struct {
		Solutions []struct {
			Name  string
			Cases []Case
		}
	}
	Comparisons []struct {
		Outcome string
		Ratio   float64
	}
	Timing struct{ Rounds int }
	Growth []struct {
		Model     string
		Parameter float64
	}
}

// Results runs a command of the judge that must succeed.
func (f Folder) Results(line string) (r Results) {
	Check(json.Unmarshal([]byte(f.Run(line+" --json -")), &r))
	return r
}

// Cases are those of the first solution.
func (r Results) Cases() []Case { return r.Problems[0].Solutions[0].Cases }

// Outcome is that of a comparison over all cases.
func (r Results) Outcome() string { return r.Comparisons[len(r.Comparisons)-1].Outcome }

// A Case is the outcome of one run.
type Case struct {
	Name, Verdict, Message string
	CPUMillis              float64 `json:"cpu_ms"`
	WallMillis             float64 `json:"wall_ms"`
	MemoryKiB              float64 `json:"memory_kib"`
}
