// Package golang is the toolchain of Go.
package golang

import (
	"cmp"
	"context"
	"path/filepath"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/wire"
)

// Toolchain implements toolchain.Toolchain.
type Toolchain struct{}

func (Toolchain) Languages() []*problem.Language {
	return []*problem.Language{{
		Name:       "go",
		Extensions: []string{".go"},
		// Without symbols and DWARF the link takes half the time; panics still show
		// file and line.
		Compile:    []string{"go", "build", "-ldflags=-s -w", "{flags}", "-o", "{program}", "{sources}"},
		CompileEnv: []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPROXY=off", "GOENV=off", "GOFLAGS=-buildvcs=false", "HOME="},
		Run:        []string{"{program}"},
		// Without a memory target, garbage alone is MLE.
		RunEnv:   []string{"GOMEMLIMIT={heap_mib}MiB", "GOMAXPROCS=1"},
		Overhead: 8 * problem.MiB,
		Sample:   "package main\n\nimport \"os\"\n\nfunc main() { os.Stdout.WriteString(\"ok\\n\") }\n",
		Install:  "install Go from https://go.dev/dl/",
	}}
}

// folders are where the user's Go keeps things.
type folders struct{ root, modules, builds string }

func (f *folders) fields(c *wire.Codec) {
	wire.String(c, &f.root)
	wire.String(c, &f.modules)
	wire.String(c, &f.builds)
}

func (f folders) env() []string {
	if f.root == "" {
		return nil
	}
	return []string{"GOROOT=" + f.root, "GOMODCACHE=" + f.modules, "GOPATH=" + filepath.Dir(filepath.Dir(f.modules))}
}

func (Toolchain) Probe(ctx context.Context, p *toolchain.Probe) error {
	env, err := p.AskLines(ctx, 5, "env", "GOROOT", "GOMODCACHE", "GOCACHE", "GOENV", "GOVERSION")
	if err != nil {
		return err
	}
	f := folders{root: env[0], modules: cmp.Or(env[1], "/nonexistent/pkg/mod"), builds: env[2]} // empty without a home
	p.Resolve(p.Names[0], filepath.Join(f.root, "bin", "go"))
	p.Allow(f.root, f.modules)
	// Distributions move these out of the root, and leave links.
	p.Allow(filepath.Join(f.root, "src"), filepath.Join(f.root, "pkg"))
	p.Settings = append(p.Settings, env[3])
	p.Tools.Version = env[4]
	p.Tools.Variants[toolchain.Traceable].Flags = []string{"-gcflags=-dwarf=false"} // the runtime names the lines
	p.Tools.KeepDetails(f.fields)
	return nil
}
