package build

import (
	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/build/toolchain/custom"
	"batchjudge/judge/internal/build/toolchain/gcc"
	"batchjudge/judge/internal/build/toolchain/golang"
	"batchjudge/judge/internal/build/toolchain/jvm"
	"batchjudge/judge/internal/build/toolchain/node"
	"batchjudge/judge/internal/build/toolchain/python"
	"batchjudge/judge/internal/build/toolchain/rust"
	"batchjudge/judge/internal/build/toolchain/script"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/wire"
)

// families registers the built-in toolchains, one to a line.
var families = []struct {
	name      string
	toolchain toolchain.Toolchain
}{
	{"gcc", gcc.Toolchain{}},
	{"go", golang.Toolchain{}},
	{"python", python.Toolchain{}},
	{"jvm", jvm.Toolchain{}},
	{"rust", rust.Toolchain{}},
	{"node", node.Toolchain{}},
}

const scriptFamily = "script"

// Languages returns new copies of the built-in languages. Where two share an
// extension, the first is the default.
func Languages() (all []*problem.Language) {
	for _, family := range families {
		for _, l := range family.toolchain.Languages() {
			l.Family = family.name
			all = append(all, l)
		}
	}
	return all
}

// Script is the language of a folder that has a build script, a run script or both.
func Script() *problem.Language {
	l := script.Language()
	l.Family = scriptFamily
	return l
}

func toolchainOf(l *problem.Language) toolchain.Toolchain {
	var runtimes toolchain.Runtimes
	for _, family := range families {
		if family.name == l.Family {
			return family.toolchain
		}
		runtimes = append(runtimes, family.toolchain)
	}
	if l.Family == scriptFamily {
		return script.Toolchain{Runtimes: runtimes}
	}
	return custom.Toolchain{Runtimes: runtimes}
}

// languageFields lists all of a language that bears on a build or on a run.
func languageFields(l *problem.Language) func(*wire.Codec) {
	return func(c *wire.Codec) {
		wire.String(c, &l.Name)
		wire.String(c, &l.Family)
		for _, list := range []*[]string{&l.Extensions, &l.Compile, &l.Run, &l.Flags, &l.Online, &l.DebugFlags,
			&l.CompileEnv, &l.RunEnv, &l.Inherit, &l.SearchPaths, &l.OutOfMemory, &l.StackOverflow, &l.Read} {
			wire.Strings(c, list)
		}
		wire.Int(c, &l.Overhead)
		wire.Bool(c, &l.Processes)
		wire.Bool(c, &l.Untrusted)
	}
}
