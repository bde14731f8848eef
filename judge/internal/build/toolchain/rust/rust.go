// Package rust is the toolchain of Rust.
package rust

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/build/toolchain/native"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
)

// Toolchain implements toolchain.Toolchain and Tracer.
type Toolchain struct{ native.Tracer }

const edition = "--edition=2021"

func (Toolchain) Languages() []*problem.Language {
	return []*problem.Language{{
		Name:       "rust",
		Extensions: []string{".rs"},
		Compile: []string{"rustc", "-O", "--crate-name=main", "{flags}", "--out-dir={dir}",
			"--emit=link={program},dep-info={dir}/deps", "{source}"},
		Flags:      []string{edition},
		DebugFlags: []string{"-g", "-Cdebug-assertions=on", "-Coverflow-checks=on"},
		Run:        []string{"{program}"},
		Steady:     true,
		Sample:     "fn main() { println!(\"ok\"); }\n",
		Install:    "install Rust from https://rustup.rs/",
	}}
}

func (Toolchain) Probe(ctx context.Context, p *toolchain.Probe) error {
	p.ChosenBy("RUSTUP_HOME", ".rustup", "settings.toml")
	root, err := p.AskLines(ctx, 1, "--print", "sysroot")
	if err != nil {
		return err
	}
	p.Resolve(p.Names[0], filepath.Join(root[0], "bin", "rustc"))
	version, err := p.AskLines(ctx, 1, "--version")
	if err != nil {
		return err
	}
	p.Tools.Version = version[0]
	var minor int
	if _, err := fmt.Sscanf(version[0], "rustc 1.%d", &minor); err == nil && minor < 56 {
		p.Tools.Instead[edition] = "--edition=2018"
	}
	linker, err := exec.LookPath(native.LinkerName)
	if err != nil {
		return toolchain.Missing(p.Language, "cc, with which rustc links, is not installed")
	}
	p.Resolve(native.LinkerName, linker)
	p.Tools.Variants[toolchain.Traceable].Flags = []string{"-Cdebuginfo=1", "-Cstrip=none"}
	p.Tools.Dialects = []string{"--edition=2018", "--edition=2015"}
	return nil
}

var namedFile = toolchain.Pattern(`(?m)^ *--> (.+):\d+:\d+$|create file "([^"]+)"`)

func (Toolchain) Build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	j.Values.Flags = withOneEdition(j.Values.Flags)
	err := j.Compile(ctx)
	files, listed := j.TakeDepfile(filepath.Join(j.Values.Dir, "deps"))
	deps := toolchain.Deps{Paths: files, Incomplete: !listed}
	for _, file := range files {
		if filepath.Ext(file) == ".rs" {
			code, _ := os.ReadFile(file)
			deps.Incomplete = deps.Incomplete || toolchain.MayEmbed(code)
		}
	}
	// The list leaves out the crates and libraries that were linked.
	for _, path := range j.Named() {
		if fsys.IsDir(path) {
			deps.Merge(j.Files.Below(path, ".rlib", ".so", ".a"))
		}
	}
	// A module that does not parse leaves no list.
	if refusal, refused := toolchain.AsRefusal(err); refused {
		for _, m := range namedFile().FindAllStringSubmatch(refusal.Output, -1) {
			deps.Add(j.Absolute(m[1] + m[2]))
		}
	}
	return toolchain.Artifact{}, deps, err
}

// withOneEdition lets the user's edition replace the language's: rustc refuses two.
func withOneEdition(flags []string) []string {
	isEdition := func(flag string) bool { return strings.HasPrefix(flag, "--edition") }
	if len(flags) > 0 && isEdition(flags[0]) && slices.ContainsFunc(flags[1:], isEdition) {
		return flags[1:]
	}
	return flags
}
