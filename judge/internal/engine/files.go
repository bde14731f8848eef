package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// fileUse is how one run uses files in place of the standard streams.
type fileUse struct {
	// outputs are the names under which the output may be left.
	outputs []string
	// missing says that a file which had to be written was not.
	missing string
}

// used reports whether the run had, or left, any file.
func (f fileUse) used(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return len(entries) > 0 || len(f.outputs) > 0
}

// fileHints is what a program's text suggests.
type fileHints struct{ namesInput, namesOutput, redirects bool }

func scanFileHints(sources []string) (h fileHints) {
	for _, source := range sources {
		code, _ := os.ReadFile(source)
		s := strings.NewReplacer("'", `"`, "`", `"`).Replace(string(code))
		h.namesInput = h.namesInput || strings.Contains(s, `.in"`)
		h.namesOutput = h.namesOutput || strings.Contains(s, `.out"`)
		h.redirects = h.redirects || strings.Contains(s, "freopen")
	}
	return h
}

// placeFiles fills the working folder, and returns what to give on stdin.
// Where files are only guessed at, the input is offered both ways and the run
// decides: the text of a program cannot say which of its lines are compiled.
func (t *trial) placeFiles() (stdin *datum, err error) {
	t.files, stdin = fileUse{}, t.kase.input
	for _, dir := range t.kase.WorkFiles {
		if err := os.CopyFS(t.dir, os.DirFS(dir)); err != nil {
			return nil, err
		}
	}
	if t.Files.Input != "" {
		stdin, err = nothing, t.kase.input.save(filepath.Join(t.dir, t.Files.Input))
	}
	if t.Files.Output != "" {
		t.files.outputs = []string{t.Files.Output}
	}
	if t.entrant.MayUseFiles && t.interactor == nil && (t.entrant.fileHints().namesInput || t.entrant.fileHints().namesOutput) {
		own := strings.TrimSuffix(filepath.Base(t.entrant.Path), filepath.Ext(t.entrant.Path))
		for _, name := range slices.Compact([]string{own, filepath.Base(t.ID)}) {
			err = errors.Join(err, t.kase.input.save(filepath.Join(t.dir, name+".in")))
			t.files.outputs = append(t.files.outputs, name+".out")
		}
	}
	return stdin, err
}

// collectFiles replaces the output with the file that stands for it.
func (t *trial) collectFiles() error {
	for _, name := range t.files.outputs {
		f, err := openLeftFile(filepath.Join(t.dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		if t.Files.Output == "" {
			stem := strings.TrimSuffix(name, ".out")
			t.engine.notice(fmt.Sprintf("a solution opens %s, so it is judged on %s.in and %s; --files %s makes that the rule", name, stem, name, stem))
		}
		t.output.close()
		t.output, err = t.slot.outputOf(f)
		return err
	}
	if name := t.Files.Output; name != "" {
		t.files.missing = fmt.Sprintf("no file %s was written", name)
		if t.output.size > 0 {
			t.files.missing += ", and standard output does not count"
		}
		t.files.missing += fmt.Sprintf(`; use freopen("%s", "w", stdout)`, name)
	}
	return nil
}

// openLeftFile takes anything but an ordinary, readable file for none.
func openLeftFile(path string) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if errors.Is(err, syscall.ELOOP) || errors.Is(err, fs.ErrPermission) {
		return nil, fs.ErrNotExist
	}
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		f.Close()
		return nil, fs.ErrNotExist
	}
	return f, nil
}

// streamMistake explains an output that went to a file which nobody reads.
func (t *trial) streamMistake() string {
	if t.Files.Output != "" || t.output.size > 0 {
		return ""
	}
	entries, _ := os.ReadDir(t.dir)
	for _, e := range entries {
		if name := e.Name(); !strings.HasSuffix(name, ".in") && name != t.Files.Input && !slices.Contains(t.files.outputs, name) && t.kase.WorkFiles == nil {
			return fmt.Sprintf("nothing on standard output, but it wrote %s; remove the freopen, or declare `files:`", name)
		}
	}
	return ""
}
