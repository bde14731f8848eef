package toolchain

import (
	"cmp"
	"maps"
	"slices"

	"batchjudge/judge/internal/wire"
)

// Tools is what a probe found of a language's installation. Asking costs far more
// than a small run, so it is cached.
type Tools struct {
	Version string
	// Paths leads from a command's name to the real program, past any shim.
	Paths map[string]string
	// Read lists the installation's files and folders.
	Read []string
	// Env holds the settings without which the tools and their programs do not start.
	Env []string
	// Instead leads from a flag of the language that these tools do not know to the
	// nearest that they do, or to none.
	Instead map[string]string
	// FastStart is set if Job.FastStart changes the program.
	FastStart bool
	// Opaque is set if the compiler does not say which files it reads.
	Opaque bool
	// Variants say how to build each. LinesKeepCode is set if Traceable has the very
	// code of Plain.
	Variants      [variantCount]Recipe
	LinesKeepCode bool
	// Dialects are flags for older standards of the language, the newest first.
	Dialects []string

	details string
}

// Path returns the program that a command's name stands for.
func (t *Tools) Path(name string) string { return cmp.Or(t.Paths[name], name) }

// Known returns the arguments as these tools know them.
func (t *Tools) Known(args []string) (known []string) {
	for _, arg := range args {
		instead, unknown := t.Instead[arg]
		switch {
		case !unknown:
			known = append(known, arg)
		case instead != "":
			known = append(known, instead)
		}
	}
	return known
}

// KeepDetails stores a record that only its own toolchain reads.
func (t *Tools) KeepDetails(fields func(*wire.Codec)) { t.details = string(wire.Append(nil, fields)) }

// Details decodes that record. The fields stay empty if the tools were not asked.
func (t *Tools) Details(fields func(*wire.Codec)) { wire.Read([]byte(t.details), fields) }

// Fields lists the fields for package wire.
func (t *Tools) Fields(c *wire.Codec) {
	wire.String(c, &t.Version)
	mapField(c, &t.Paths)
	wire.Strings(c, &t.Read)
	wire.Strings(c, &t.Env)
	mapField(c, &t.Instead)
	wire.Bool(c, &t.FastStart)
	wire.Bool(c, &t.Opaque)
	for i := range t.Variants {
		wire.Strings(c, &t.Variants[i].Flags)
		wire.Strings(c, &t.Variants[i].RunEnv)
	}
	wire.Bool(c, &t.LinesKeepCode)
	wire.Strings(c, &t.Dialects)
	wire.String(c, &t.details)
}

// mapField writes in order, so that equal maps hash alike. It stores only what it
// has read: a map that is being written out may be shared between goroutines.
func mapField(c *wire.Codec, m *map[string]string) {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(*m)) {
		pairs = append(pairs, key, (*m)[key])
	}
	wire.Strings(c, &pairs)
	if len(*m) > 0 || len(pairs) == 0 {
		return
	}
	*m = map[string]string{}
	for i := 0; i+1 < len(pairs); i += 2 {
		(*m)[pairs[i]] = pairs[i+1]
	}
}
