package cli

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/load"
)

// judging holds the flags of every command that judges.
type judging struct {
	*app
	cmd     *cobra.Command
	load    load.Options
	engine  engine.Options
	flags   string
	outputs *outputs
	// repeated lists the flags that a command to rerun one case must repeat.
	repeated []string
}

// judging adds the common flags to a command, after its own.
func (a *app) judging(cmd *cobra.Command, verdicts bool) *judging {
	j := &judging{app: a, cmd: cmd}
	f := cmd.Flags()
	f.SortFlags = false
	f.IntVarP(&j.engine.Jobs, "jobs", "j", runtime.GOMAXPROCS(0), "run up to `N` programs at once (default: one for each core)")
	f.Lookup("jobs").DefValue = "0" // keeps this machine's number out of the help
	f.StringArrayVar(&j.load.Only, "case", nil, "judge only the cases that match `GLOB` (repeatable)")
	f.StringArrayVar(&j.load.Skip, "skip-case", nil, "leave out the cases that match `GLOB` (repeatable)")

	same := pflag.NewFlagSet("", pflag.ContinueOnError)
	same.SortFlags = false
	same.StringVar(&j.load.Cases, "cases", "", "take the cases from a YAML file, folder or zip at `PATH`")
	for _, s := range load.Settings() {
		if s.Arg == "" {
			same.Bool(flagName(s), false, s.Help)
		} else {
			same.Var(&settingValue{kind: s.Arg}, flagName(s), s.Help)
		}
	}
	same.Float64Var(&j.load.TimeFactor, "time-factor", 1, "multiply every time limit by `X`")
	same.StringVar(&j.flags, "flags", "", "more compiler `FLAGS` for the solutions")
	same.StringVar(&j.load.Language, "language", "", "judge the solutions that it can run as `NAME`, such as pypy")
	same.BoolVar(&j.engine.Debug, "debug", false, "build with sanitizers and -DLOCAL, and relax the limits")
	same.StringArrayVar(&j.engine.Read, "allow-read", nil, "let programs and compilers read `PATH` (repeatable)")
	same.VisitAll(func(flag *pflag.Flag) {
		f.AddFlag(flag)
		j.repeated = append(j.repeated, flag.Name)
	})
	j.outputs = a.outputs(f, verdicts)
	return j
}

func flagName(s load.Setting) string { return strings.ReplaceAll(s.Key, "_", "-") }

// A settingValue is text that the loader parses, as it would in a file.
type settingValue struct{ kind, text string }

func (v *settingValue) String() string     { return v.text }
func (v *settingValue) Type() string       { return v.kind }
func (v *settingValue) Set(s string) error { v.text = s; return nil }

// maxJobs guards against a slip of the finger.
const maxJobs = 1024

// parse checks the flags and completes the options.
func (j *judging) parse() (err error) {
	if j.engine.Jobs < 1 || j.engine.Jobs > maxJobs {
		return fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	}
	if x := j.load.TimeFactor; math.IsNaN(x) || x < 0.001 || x > 1000 {
		return errors.New("--time-factor must be from 0.001 to 1000")
	}
	if j.load.Flags, err = shellquote.Split(j.flags); err != nil {
		return fmt.Errorf("--flags: %w", err)
	}
	j.load.Settings = map[string]string{}
	for _, s := range load.Settings() {
		if flag := j.cmd.Flags().Lookup(flagName(s)); flag.Changed {
			j.load.Settings[s.Key] = flag.Value.String()
		}
	}
	return j.outputs.check()
}

// commandLine spells a call of another command, with this one's settings.
func (j *judging) commandLine(command string, args ...string) string {
	words := []string{"judge"}
	if j.from != "" {
		words = append(words, "-C", j.from)
	}
	words = append(append(words, command), args...)
	for _, name := range j.repeated {
		flag := j.cmd.Flags().Lookup(name)
		switch list, isList := flag.Value.(pflag.SliceValue); {
		case !flag.Changed:
		case isList:
			for _, value := range list.GetSlice() {
				words = append(words, "--"+name, value)
			}
		case flag.NoOptDefVal == "":
			words = append(words, "--"+name, flag.Value.String())
		case flag.Value.String() == flag.NoOptDefVal:
			words = append(words, "--"+name)
		default:
			words = append(words, "--"+name+"="+flag.Value.String())
		}
	}
	return shellquote.Join(words...)
}

func (j *judging) rerun(target []string, kase string) string {
	args := slices.Clone(target)
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") {
			args[i] = "./" + arg
		}
	}
	if j.load.Input != "" {
		return j.commandLine("run", append(args, "--input", j.load.Input)...)
	}
	return j.commandLine("run", append(args, "--case", kase)...)
}
