// Package workspace finds the workspace around a folder, and reads its judge.yaml
// over the user's own.
package workspace

import (
	"os"
	"path/filepath"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A Config is what the judge.yaml files say.
type Config struct {
	// Root is the folder of the workspace, or "" outside one.
	Root      string
	Languages []*problem.Language
	Defaults  settings.Settings
	// Read lists what the user lets every program read.
	Read       []string
	CacheLimit problem.Size
	// ConfigFiles are the judge.yaml files that were read, the user's first.
	ConfigFiles []string
}

// UserDir is the folder of the user's own judge.yaml, or "" if there is none.
func UserDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "judge")
}

// Open reads the user's configuration, and that of the workspace at root, if any.
func Open(root string) (*Config, diag.List) {
	c := &Config{Root: root, Languages: build.Languages(), CacheLimit: cache.DefaultLimit}
	var faults diag.List
	if dir := UserDir(); dir != "" {
		faults = configFile{c, settings.UserLayer}.read(dir)
	}
	if root != "" && root != UserDir() {
		faults = append(faults, configFile{c, settings.WorkspaceLayer}.read(root)...)
	}
	return c, faults
}

// FindRoot returns the nearest folder, from dir upward, that has a judge.yaml or,
// if none has, that has cases/ beside solutions/ or problems/. It may be "".
func FindRoot(dir string) string {
	for _, marked := range []func(string) bool{hasConfig, hasLayout} {
		for d := dir; ; d = filepath.Dir(d) {
			if marked(d) {
				return d
			}
			if d == filepath.Dir(d) {
				break
			}
		}
	}
	return ""
}

func hasConfig(dir string) bool { return new(tree.Reader).FindYAML(dir, "judge") != "" }

func hasLayout(dir string) bool {
	return fsys.IsDir(dir+"/cases") && (fsys.IsDir(dir+"/solutions") || fsys.IsDir(dir+"/problems"))
}

// Reader returns a reader for the files under root, which knows the languages.
func (c *Config) Reader(root string) *tree.Reader {
	return &tree.Reader{Root: root, Languages: c.Languages}
}

// Library returns the folder of shared code, if there is one.
func (c *Config) Library() []string {
	if lib := filepath.Join(c.Root, "solutions", "lib"); c.Root != "" && fsys.IsDir(lib) {
		return []string{lib}
	}
	return nil
}

// Language returns the language of this name, or nil.
func (c *Config) Language(name string) *problem.Language {
	for _, l := range c.Languages {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// LanguageNames returns the names of all languages.
func (c *Config) LanguageNames() (names []string) {
	for _, l := range c.Languages {
		names = append(names, l.Name)
	}
	return names
}
