package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/scaffold"
	"batchjudge/judge/internal/text"
)

func (a *app) addCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add PROBLEM|SOURCE",
		Short: "Add a case: typed, pasted or piped",
		Long: `Add a case: typed, pasted or piped.

At a terminal it asks for the input and then the answer; end each with Ctrl-D.
From a pipe it reads the input, and a line of --- starts the answer. A case
without an answer runs unchecked.`,
		Example: `  judge add a.cpp
  printf '1 2\n---\n3\n' | judge add a.cpp
  judge add two-sum --name big --input big.txt --answer big.ans`,
		Args: needs(1, 1),
	}
	f := cmd.Flags()
	name := f.String("name", "", "call the case `NAME`")
	input := f.String("input", "", "read the input from `FILE` (- is stdin)")
	answer := f.String("answer", "", "read the answer from `FILE` (- is stdin)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.open(engine.Options{Jobs: 1})
		if err != nil {
			return err
		}
		defer s.close()
		target := scaffold.Target{Workspace: s.workspace, Args: args}
		// Fail before anything has been typed.
		if _, err := target.CaseFile(); err != nil {
			return err
		}
		c, err := a.readCase(cmd.Context(), *input, *answer)
		if err != nil {
			return err
		}
		c.Name, c.Prefix = strings.TrimSpace(text.Valid(*name)), "added"
		switch saved, err := target.Add(c); {
		case err != nil:
			return err
		case saved.Already:
			a.say("The case is already there, as %s", saved.Name)
		case c.Answer == nil:
			a.say("Added %s to %s, without an answer", saved.Name, a.show(saved.File))
		default:
			a.say("Added %s to %s", saved.Name, a.show(saved.File))
		}
		return nil
	}
	return cmd
}

func (a *app) readCase(ctx context.Context, inputFile, answerFile string) (c scaffold.Case, err error) {
	if answerFile == "-" && (inputFile == "" || inputFile == "-") && !a.atTerminal() {
		return c, diag.New(diag.BadInput, "the input and the answer cannot both be all of stdin",
			"Leave out the flags, and put a line of --- between them")
	}
	if c.Input, err = a.readText(ctx, "input", inputFile); err != nil {
		return c, err
	}
	if input, answer, found := strings.Cut("\n"+c.Input, "\n---\n"); found && inputFile == "" && answerFile == "" {
		return scaffold.Case{Input: (input + "\n")[1:], Answer: &answer}, nil
	}
	if c.Input == "" && inputFile == "" {
		return c, diag.New(diag.BadInput, "no input was given, so nothing was added",
			"For an empty input, pass --input /dev/null")
	}
	if answerFile != "" || a.atTerminal() {
		answer, err := a.readText(ctx, "answer", answerFile)
		if answer != "" || answerFile != "" {
			c.Answer = &answer
		}
		return c, err
	}
	return c, nil
}

func (a *app) atTerminal() bool {
	f, ok := a.stdin.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

const (
	maxAdded = 256 * problem.MiB
	// A terminal drops what is typed or pasted past this length of a line.
	maxTypedLine = 4095
)

// readText returns clean text from a file, or from stdin if there is no name.
func (a *app) readText(ctx context.Context, what, name string) (string, error) {
	piped := name == "" || name == "-"
	typed := piped && a.atTerminal()
	if typed {
		fmt.Fprintf(a.stderr, "Type or paste the %s, then Ctrl-D on a new line:\n", what)
	}
	var data []byte
	done := make(chan error, 1)
	go func() {
		from, err := io.NopCloser(a.stdin), error(nil)
		if !piped {
			from, err = os.Open(a.path(name))
		}
		if err == nil {
			defer from.Close()
			data, err = io.ReadAll(io.LimitReader(text.Decode(from), int64(maxAdded)+1))
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		if err != nil {
			return "", diag.FileError(cmp.Or(name, "stdin"), err, "Give --"+what+" a file that you can read")
		}
	}
	if len(data) > int(maxAdded) {
		return "", diag.New(diag.BadInput, fmt.Sprintf("the %s is larger than %v", what, maxAdded),
			"Keep it among the cases as a .in file, with a .ans beside it")
	}
	s := doc.Terminate(strings.ReplaceAll(string(data), "\r\n", "\n"))
	for line := range strings.Lines(s) {
		if typed && len(line) > maxTypedLine {
			return "", diag.New(diag.BadInput, "the terminal cut a long line of the "+what+", so nothing was added",
				"Pipe it in, or pass --"+what+" FILE")
		}
	}
	return s, nil
}
