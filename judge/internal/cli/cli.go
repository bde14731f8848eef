// Package cli turns arguments into work and results into an exit code. It has
// a file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/report/terminal"
	"batchjudge/judge/internal/sandbox/host"
)

// Exit codes, beside those that a result.Run gives.
const (
	exitFault       = 2
	exitInterrupted = 130
)

// version is set when a release is linked.
var version string

func judgeVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// An app is one call of the program.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// from is the -C flag, and dir the absolute folder that paths start from.
	from, dir string
	exit      int
}

// Main runs a command and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	host.SurviveClosedPipes()
	ctx := interruptible()
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && cmd == root && !diag.Is(err, diag.BadInput) {
		err = unknownCommand(root, args)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case err != nil:
		a.complain(err)
		return exitFault
	}
	return a.exit
}

// repeatedSignal is how soon after the first a signal counts as the same one.
// timeout(1) sends one to its child, and then another to the child's group.
const repeatedSignal = 500 * time.Millisecond

// interruptible returns a context that a stop signal ends. A second Ctrl-C ends
// the process at once.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), host.StopSignals()...)
	context.AfterFunc(ctx, func() { time.AfterFunc(repeatedSignal, stop) })
	return ctx
}

func unknownCommand(root *cobra.Command, args []string) error {
	var names []string
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	// The flags are parsed only to find the first word that is not one.
	root.ParseFlags(args)
	word := root.Flags().Arg(0)
	return diag.New(diag.BadInput, "unknown command "+diag.Quote(word), diag.Suggest(word, names))
}

// usageError is a mistake on the command line, whose fix is plain from its cause.
func usageError(format string, args ...any) error {
	return diag.New(diag.BadInput, fmt.Sprintf(format, args...), "")
}

func seeHelp(cmd *cobra.Command) string { return "See `" + cmd.CommandPath() + " --help`" }

func (a *app) complain(err error) { fmt.Fprintln(a.stderr, "judge:", terminal.Safe(err.Error())) }

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "judge",
		Short: "A local online judge",
		Long: "Judge compiles solutions, runs them on cases under time and memory limits,\n" +
			"shows where their output is wrong, and measures which is faster.",
		Version:           judgeVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.enter() },
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return diag.New(diag.BadInput, err.Error(), seeHelp(cmd))
	})
	usage := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		cmd.Flags().VisitAll(hideSwitchValues)
		return usage(cmd)
	})
	root.PersistentFlags().StringVarP(&a.from, "directory", "C", "", "work as if started in `DIR`")
	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.runCommand(),
		a.gradeCommand(),
		a.compareCommand(),
		a.limitsCommand(),
		a.scaleCommand(),
		a.profileCommand(),
		a.stressCommand(),
		a.initCommand(),
		a.newCommand(),
		a.addCommand(),
		a.listenCommand(),
		a.exportCommand(),
		a.reportCommand(),
		a.doctorCommand(),
	)
	return root
}

// hideSwitchValues keeps the help from showing [=true|false] after a switch, which
// pflag knows by a method that the wrapper lacks.
func hideSwitchValues(f *pflag.Flag) {
	if f.Value.Type() == "bool" {
		f.Value = struct{ pflag.Value }{f.Value}
	}
}

func (a *app) enter() (err error) {
	if a.dir, err = filepath.Abs(a.from); err != nil {
		return err
	}
	if info, err := os.Stat(a.dir); err != nil || !info.IsDir() {
		return usageError("-C %s: no such folder", a.from)
	}
	return nil
}

// path resolves a file name from the command line.
func (a *app) path(name string) string { return fsys.Resolve(a.dir, name) }

// needs checks the number of arguments, and shows the usage if it is wrong. A
// negative most means any number.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return diag.New(diag.BadInput, "usage: "+cmd.UseLine(), seeHelp(cmd))
		}
		return nil
	}
}
