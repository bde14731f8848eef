package build

import (
	"os/exec"
	"path/filepath"
)

func (s *survey) rust() {
	s.chosenBy("RUSTUP_HOME", ".rustup", "settings.toml")
	root := s.ask(1, "--print", "sysroot")[0]
	s.is(s.names[0], filepath.Join(root, "bin", "rustc"))
	version := s.ask(1, "--version")[0]
	s.note(foundVersion, version)
	s.note(foundID, version)
	if linker, err := exec.LookPath("cc"); err == nil {
		s.uses(linker)
	} else if s.err == nil {
		s.err = &MissingError{s.language, "cc, with which rustc links, is not installed"}
	}
}

func buildRust(j *job) error {
	if err := j.compile(j.Dir); err != nil {
		return err
	}
	j.draft.Depend(j.besidesSources(j.takeDepfile(filepath.Join(j.draft.Dir, "deps")))...)
	return nil
}
