package workspace

import (
	"os"
	"path/filepath"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/load/settings"
	"batchjudge/judge/internal/load/tree"
)

// A configFile is a judge.yaml being read into a Config.
type configFile struct {
	config *Config
	layer  settings.Layer
}

// Shape is the schema of judge.yaml.
func Shape() schema.Shape { return schema.Object(configKeys()) }

const readHelp = "more files and folders that programs may read; only in the user's own file"

func configKeys() []schema.Key[configFile] {
	return []schema.Key[configFile]{
		schema.NewKey("defaults", "settings for every problem", settings.Shape[configFile](settings.WorkspaceLayer, nil),
			func(f *configFile, v doc.Value) {
				f.config.Defaults = f.config.Defaults.With(settings.Read(v.Entries(), f.layer))
			}),
		schema.NewKey("languages", "changes to the built-in languages, and new ones",
			schema.MapOf(schema.Object(languageKeys())), (*configFile).readLanguages),
		schema.NewKey("read", readHelp, schema.OneOrMany(schema.Typed("string")),
			func(f *configFile, v doc.Value) { f.config.Read = append(f.config.Read, f.readPaths(v)...) }),
		schema.NewKey("cache_limit", "the size above which the cache evicts; only in the user's own file",
			schema.Quantity(), func(f *configFile, v doc.Value) {
				if f.mayGrant(v) {
					f.config.CacheLimit = v.Size(0)
				}
			}),
	}
}

func (f configFile) read(dir string) diag.List {
	r := tree.Reader{Root: dir}
	path := r.FindYAML(dir, "judge")
	if path == "" {
		return r.Faults
	}
	f.config.ConfigFiles = append(f.config.ConfigFiles, path)
	if f.isUsers() {
		r.Root = filepath.Dir(fsys.Real(path)) // dotfiles are often links
	}
	keys := configKeys()
	for _, v := range r.YAML(path) {
		schema.Read(v, &f, keys)
	}
	return r.Faults
}

// isUsers reports whether the file is the user's own, and so can be trusted.
func (f configFile) isUsers() bool { return f.layer == settings.UserLayer }

// mayGrant records a fault unless the file is the user's own.
func (f configFile) mayGrant(v doc.Value) bool {
	if !f.isUsers() {
		cause := diag.Quote(v.Key()) + " may only be set in your own configuration, not in a workspace"
		v.Fail(cause, "Move it to "+filepath.Join(UserDir(), "judge.yaml"))
	}
	return f.isUsers()
}

func (f configFile) readPaths(v doc.Value) (paths []string) {
	if !f.mayGrant(v) {
		return nil
	}
	for _, path := range v.Strings() {
		if home, err := os.UserHomeDir(); err == nil && fsys.Within("~", path) {
			path = home + path[1:]
		}
		paths = append(paths, fsys.Resolve(UserDir(), path))
	}
	return paths
}
