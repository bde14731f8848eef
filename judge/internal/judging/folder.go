package judging

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/casedata"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A workFolder is a solution's working folder, for one run.
type workFolder struct {
	dir  string
	spec *RunSpec
}

// fillFolder puts in place the files that a solution starts with.
//
// Where files are optional, the input is offered both ways and the run decides:
// the text of a program cannot say which of its lines are compiled.
func fillFolder(r sandbox.Runner, spec *RunSpec) (workFolder, error) {
	dir, err := r.Dir()
	if err != nil {
		return workFolder{}, err
	}
	err = errors.Join(spec.Solution.workFiles.copyTo(dir), spec.WorkFiles.copyTo(dir))
	if spec.Files.Input != "" {
		err = errors.Join(err, spec.Input.Save(filepath.Join(dir, spec.Files.Input)))
	}
	// One copy serves under all the names, where the file system has links.
	var saved string
	for _, name := range spec.OptionalFiles {
		if path := filepath.Join(dir, name+".in"); saved == "" || os.Link(saved, path) != nil {
			saved, err = path, errors.Join(err, spec.Input.Save(path))
		}
	}
	return workFolder{dir, spec}, err
}

// stdin is nil if the input is in a file.
func (f workFolder) stdin() *casedata.Data {
	if f.spec.Files.Input != "" {
		return nil
	}
	return f.spec.Input
}

// A fileMistake is an output that went to the wrong place. The zero value is none.
type fileMistake struct {
	message string
	// noOutputFile is set when there is no output to check at all.
	noOutputFile bool
}

// collectOutput replaces standard output with the file that stands for it, if any.
func (f workFolder) collectOutput(o *Outcome) (fileMistake, error) {
	if name := f.spec.Files.Output; name != "" {
		if found, err := o.takeOutputFrom(filepath.Join(f.dir, name)); found || err != nil {
			return fileMistake{}, err
		}
		message := fmt.Sprintf("no file %s was written", name)
		if o.Output.Size > 0 {
			message += ", and standard output does not count"
		}
		return fileMistake{message: message + fmt.Sprintf(`; use freopen("%s", "w", stdout)`, name), noOutputFile: true}, nil
	}
	for _, name := range f.spec.OptionalFiles {
		found, err := o.takeOutputFrom(filepath.Join(f.dir, name+".out"))
		if found {
			cause := fmt.Sprintf("a solution opens %[1]s.out, so it is judged on %[1]s.in and %[1]s.out", name)
			o.Notices = append(o.Notices, diag.New(diag.Assumed, cause, "--files "+name+" makes that the rule"))
		}
		if found || err != nil {
			return fileMistake{}, err
		}
	}
	if o.Output.Size > 0 {
		return fileMistake{}, nil
	}
	if stray := f.strayFile(); stray != "" {
		return fileMistake{message: "nothing on standard output, but it wrote " + stray + "; remove the freopen, or declare `files:`"}, nil
	}
	return fileMistake{}, nil
}

// strayFile returns the name of a file that the solution made, or "".
func (f workFolder) strayFile() string {
	entries, _ := os.ReadDir(f.dir)
	given := slices.Concat(f.spec.Solution.workFiles.files, f.spec.WorkFiles.files)
	for _, e := range entries {
		name := e.Name()
		isInput := strings.HasSuffix(name, ".in") || name == f.spec.Files.Input
		if !e.IsDir() && !isInput && !slices.ContainsFunc(given, func(w workFile) bool { return w.name == name }) {
			return name
		}
	}
	return ""
}

// takeOutputFrom makes a file that a program left the output, if there is one.
func (o *Outcome) takeOutputFrom(path string) (found bool, err error) {
	file, err := fsys.OpenPlain(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return false, err
	}
	o.Output.Close()
	o.Output = sandbox.NewOutput(file, problem.Size(info.Size()), file)
	return true, nil
}
