package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/report/progress"
	"batchjudge/judge/internal/scaffold"
)

const languageHelp = "write the solution in `LANGUAGE`, a name or an extension"

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new ID",
		Short: "Add a problem, and a solution from a template",
		Long: `Add a problem, and a solution from a template.

Outside a workspace, or given a file name such as a.cpp, it writes bare files:
a.cpp and a.yaml. Files that exist are kept, so it also completes a problem.

Your own templates/main.EXT, in the workspace or in your configuration folder,
replaces the built-in template and sets the default language.`,
		Example: "  judge new two-sum\n  judge new a.py\n  judge new a.cpp --stress",
		Args:    needs(1, 1),
	}
	language := cmd.Flags().StringP("language", "l", "", languageHelp)
	stress := cmd.Flags().Bool("stress", false, "add a generator, a validator and a reference, for judge stress")
	checker := cmd.Flags().Bool("checker", false, "add a program that judges the output")
	interactor := cmd.Flags().Bool("interactor", false, "add a program that talks to the solution")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		w, err := load.Open(a.dir)
		if err != nil {
			return err
		}
		var tools []string
		if *stress {
			tools = []string{"generator", "validator", "reference"}
		}
		if *checker {
			tools = append(tools, "checker")
		}
		if *interactor {
			tools = append(tools, "interactor")
		}
		p, err := a.newProblem(w, args[0], *language, tools)
		if err != nil {
			return err
		}
		made, err := scaffold.New(w, p)
		// An edited file is what one expects here, and no news.
		made.Kept = nil
		if a.list(made.Files); err != nil {
			return err
		}
		for _, notice := range made.Notices {
			progress.New(a.stderr).Notice(notice)
		}
		target := a.targetOf(made)
		switch {
		case len(made.Created)+len(made.Extended) == 0:
			a.say("%s already has all of its files; nothing was changed", p.ID)
		case *stress && p.Dir == "":
			a.say("Next: edit them, then: judge stress %s", shellquote.Join(p.ID+"/"+filepath.Base(made.Solution)))
		case *stress:
			a.say("Next: edit them, then: judge stress %s", target)
		default:
			a.say("Next: judge add %s, then: judge run %[1]s --watch", target)
		}
		return nil
	}
	return cmd
}

// newProblem reads the argument as an id or, if it has a language's extension, as
// the solution's file. --language is then for the tools.
func (a *app) newProblem(w *load.Workspace, arg, language string, tools []string) (scaffold.Problem, error) {
	extension, err := extensionOf(w, language)
	if err != nil {
		return scaffold.Problem{}, err
	}
	p := scaffold.Problem{ID: arg, Extension: extension, Tools: tools, ToolExtension: extension}
	own := (&tree.Reader{Languages: w.Languages}).Language(arg)
	if own == nil {
		if w.Root == "" {
			p.Dir = a.dir
		}
		return p, nil
	}
	if extension != "" && len(tools) == 0 && !slices.Contains(own.Extensions, extension) {
		return p, diag.New(diag.BadInput, arg+" is in "+own.Name+", but --language says "+language,
			"Leave out the flag, or the file's extension")
	}
	path := a.path(arg)
	p.ID, p.Extension, p.Dir = tree.Stem(filepath.Base(path)), filepath.Ext(path), filepath.Dir(path)
	return p, nil
}

// targetOf spells a new problem for the shell.
func (a *app) targetOf(m scaffold.Made) string {
	if filepath.IsAbs(m.Target) {
		return shellquote.Join(a.show(m.Target))
	}
	return shellquote.Join(m.Target)
}

// extensionOf returns "" for no language.
func extensionOf(w *load.Workspace, language string) (string, error) {
	if language == "" {
		return "", nil
	}
	var names []string
	extension := "." + strings.TrimPrefix(language, ".")
	for _, l := range w.Languages {
		names = append(names, l.Name)
		switch {
		case slices.Contains(l.Extensions, extension):
			return extension, nil
		case l.Name == language && len(l.Extensions) > 0:
			return l.Extensions[0], nil
		}
	}
	return "", diag.Diagnostic{
		Kind:  diag.BadInput,
		File:  "--language",
		Cause: "there is no language " + diag.Quote(language),
		Fix:   diag.Suggest(language, names),
	}
}
