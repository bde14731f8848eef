package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs testdata/script, with more commands:
//
//	judge ARG...       short for exec judge
//	needs TOOL...      skip, or fail in CI, unless the tools are installed
//	exits CODE CMD...  run a command and check its exit code
//
// and the condition [protected].
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, toolEnv...)
			env.Vars = append(env.Vars, "HOME="+env.WorkDir+"/.home", "XDG_CONFIG_HOME="+env.WorkDir+"/.home/.config", "JUDGE_CACHE="+env.WorkDir+"/.cache")
			env.Values[t] = env.T()
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "protected" {
				return false, errors.New("unknown condition " + name)
			}
			return protected(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs": func(ts *testscript.TestScript, _ bool, tools []string) {
				for _, tool := range tools {
					if _, err := exec.LookPath(tool); err != nil {
						lacking(ts.Value(t).(testscript.T), tool)
					}
				}
			},
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code, err := 0, ts.Exec(args[1], args[2:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					code, err = exit.ExitCode(), nil
				}
				ts.Check(err)
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit %d, want %s", code, args[0])
				}
			},
			"judge": func(ts *testscript.TestScript, neg bool, args []string) {
				if err := ts.Exec("judge", args...); (err != nil) != neg {
					ts.Fatalf("unexpected outcome: %v", err)
				}
			},
		},
	})
}
