package cli

import (
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
)

// commonFlags are the flags of every command that judges.
type commonFlags struct {
	app           *app
	cmd           *cobra.Command
	load          load.Options
	engine        engine.Options
	compilerFlags string
	outputs       *outputs
	explain       explainFlag
	// repeated lists the flags that a command to rerun one case must repeat.
	repeated []string
}

// addCommonFlags puts them after a command's own. Only a command whose results are
// verdicts has the reports that show nothing else.
func (a *app) addCommonFlags(cmd *cobra.Command, verdicts bool) *commonFlags {
	c := a.addLoadingFlags(cmd)
	c.outputs = a.outputs(cmd.Flags(), verdicts)
	return c
}

// addLoadingFlags is addCommonFlags for a command that has no reports.
func (a *app) addLoadingFlags(cmd *cobra.Command) *commonFlags {
	c := &commonFlags{app: a, cmd: cmd}
	f := cmd.Flags()
	f.SortFlags = false
	f.IntVarP(&c.engine.Jobs, "jobs", "j", runtime.GOMAXPROCS(0), "run up to `N` programs at once (default: one for each core)")
	f.Lookup("jobs").DefValue = "0" // keeps this machine's number out of the help
	f.StringArrayVar(&c.load.Only, "case", nil, "judge only the cases that match `GLOB` (repeatable)")
	f.StringArrayVar(&c.load.Skip, "skip-case", nil, "leave out the cases that match `GLOB` (repeatable)")

	same := pflag.NewFlagSet("", pflag.ContinueOnError)
	same.SortFlags = false
	same.StringVar(&c.load.Cases, "cases", "", "take the cases from a YAML file, folder or zip at `PATH`")
	for _, s := range load.Settings() {
		if s.Arg == "" {
			same.Bool(flagName(s), false, s.Help)
		} else {
			same.Var(&settingValue{kind: s.Arg}, flagName(s), s.Help)
		}
	}
	same.Float64Var(&c.load.TimeFactor, "time-factor", 1, "multiply every time limit by `X`")
	same.StringVar(&c.compilerFlags, "flags", "", "more compiler `FLAGS` for the solutions")
	same.StringVar(&c.load.Language, "language", "", "judge the solutions that it can run as `NAME`, such as pypy")
	same.BoolVar(&c.engine.Debug, "debug", false, "build with sanitizers and -DLOCAL, and relax the limits")
	same.StringArrayVar(&c.engine.Read, "allow-read", nil, "let programs and compilers read `PATH` (repeatable)")
	same.VisitAll(func(flag *pflag.Flag) {
		f.AddFlag(flag)
		c.repeated = append(c.repeated, flag.Name)
	})
	return c
}

// An explainFlag is --explain. The zero value is that of a command without it.
type explainFlag struct{ flag *pflag.Flag }

// fewSolutions are explained without being asked.
const fewSolutions = 3

func addExplainFlag(f *pflag.FlagSet) explainFlag {
	f.Bool("explain", false, "look for the causes of failures (default for up to 3 solutions; =false turns it off)")
	return explainFlag{f.Lookup("explain")}
}

// asked reports whether the user turned it on.
func (e explainFlag) asked() bool { return e.flag != nil && e.flag.Value.String() == "true" }

// isOn reports whether failures on the problems are to be explained.
func (e explainFlag) isOn(problems ...*problem.Problem) bool {
	solutions := 0
	for _, p := range problems {
		solutions += len(p.Solutions)
	}
	return e.asked() || !e.flag.Changed && solutions <= fewSolutions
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
func (c *commonFlags) parse() (err error) {
	if c.engine.Jobs < 1 || c.engine.Jobs > maxJobs {
		return usageError("--jobs must be from 1 to %d", maxJobs)
	}
	if x := c.load.TimeFactor; math.IsNaN(x) || x < 0.001 || x > 1000 {
		return usageError("--time-factor must be from 0.001 to 1000")
	}
	if c.load.Flags, err = shellquote.Split(c.compilerFlags); err != nil {
		return usageError("--flags: %v", err)
	}
	c.load.Settings = map[string]string{}
	for _, s := range load.Settings() {
		if flag := c.cmd.Flags().Lookup(flagName(s)); flag.Changed {
			c.load.Settings[s.Key] = flag.Value.String()
		}
	}
	if c.outputs == nil {
		return nil
	}
	return c.outputs.check()
}

// commandLine spells a call of another command, with this one's settings.
func (c *commonFlags) commandLine(command string, args ...string) string {
	words := []string{"judge"}
	if c.app.from != "" {
		words = append(words, "-C", c.app.from)
	}
	words = append(append(words, command), args...)
	for _, name := range c.repeated {
		flag := c.cmd.Flags().Lookup(name)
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

func (c *commonFlags) rerun(target []string, caseName string) string {
	args := slices.Clone(target)
	if c.load.Input != "" {
		return c.commandLine("run", append(args, "--input", c.load.Input)...)
	}
	return c.commandLine("run", append(args, "--case", caseName)...)
}
