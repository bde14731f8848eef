package load

import (
	"os"
	"path/filepath"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/doc"
)

// A configFile is a judge.yaml being read.
type configFile struct {
	*Workspace
	// own is set for the user's own file.
	own bool
}

func configKeys() []key[configFile] {
	return []key[configFile]{
		{"defaults", "settings for every problem", object[config](nil).with(inDefaults), func(c *configFile, v doc.Value) {
			c.defaults = append(c.defaults, readLayer(v.Entries(), inDefaults)...)
		}},
		{"languages", "changes to the built-in languages, and new ones", mapOf(object(languageKeys())), func(c *configFile, v doc.Value) {
			for _, e := range v.Entries() {
				c.readLanguage(e)
			}
		}},
		{"read", "more files and folders that programs may read; only in the user's own file", oneOrMany(typed("string")), func(c *configFile, v doc.Value) {
			c.Read = append(c.Read, c.readPaths(v)...)
		}},
		{"cache_limit", "the size above which the cache evicts; only in the user's own file", quantityShape(), func(c *configFile, v doc.Value) {
			if c.trusted(v) {
				c.CacheLimit = v.Size(0)
			}
		}},
	}
}

func (c *configFile) trusted(v doc.Value) bool {
	if !c.own {
		v.Fail(diag.Quote(v.Key())+" may only be set in your own configuration, not in a workspace", "Move it to "+filepath.Join(ConfigDir(), "judge.yaml"))
	}
	return c.own
}

func (c *configFile) readPaths(v doc.Value) (paths []string) {
	if !c.trusted(v) {
		return nil
	}
	for _, path := range v.Strings() {
		if home, err := os.UserHomeDir(); err == nil && fsys.Within("~", path) {
			path = home + path[1:]
		}
		paths = append(paths, fsys.Resolve(ConfigDir(), path))
	}
	return paths
}
