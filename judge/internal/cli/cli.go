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

	"github.com/spf13/cobra"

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
	ctx, stop := signal.NotifyContext(context.Background(), host.StopSignals()...)
	host.SurviveClosedPipes()
	// A second Ctrl-C ends the process at once.
	context.AfterFunc(ctx, stop)
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	switch {
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case err != nil:
		a.complain(err)
		return exitFault
	}
	return a.exit
}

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
		return fmt.Errorf("%w\nSee `%s --help`", err, cmd.CommandPath())
	})
	root.PersistentFlags().StringVarP(&a.from, "directory", "C", "", "work as if started in `DIR`")
	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.runCommand(),
		a.gradeCommand(),
		a.compareCommand(),
		a.limitsCommand(),
		a.scaleCommand(),
		a.stressCommand(),
		a.initCommand(),
		a.newCommand(),
		a.addCommand(),
		a.listenCommand(),
		a.reportCommand(),
		a.doctorCommand(),
	)
	return root
}

func (a *app) enter() (err error) {
	if a.dir, err = filepath.Abs(a.from); err != nil {
		return err
	}
	if info, err := os.Stat(a.dir); err != nil || !info.IsDir() {
		return fmt.Errorf("-C %s: no such folder", a.from)
	}
	return nil
}

// path resolves a file name from the command line.
func (a *app) path(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(a.dir, name)
}

// needs checks the number of arguments, and shows the usage if it is wrong. A
// negative most means any number.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s\nSee `%s --help`", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}
