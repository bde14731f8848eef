// Package node is the toolchain of JavaScript, with Node.js.
package node

import (
	"context"
	"os"
	"slices"
	"time"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/problem"
)

// Toolchain implements toolchain.Toolchain and toolchain.Interpreter.
type Toolchain struct{}

func (Toolchain) Languages() []*problem.Language {
	return []*problem.Language{{
		Name:        "javascript",
		Extensions:  []string{".js", ".mjs", ".cjs"},
		Compile:     []string{"node", "--check", "{source}"},
		Run:         []string{"node", "--stack-size={stack_kib}", "--max-old-space-size={heap_mib}", "{flags}", "{source}"},
		RunEnv:      []string{"NODE_PATH={path}"},
		SearchPaths: []string{"NODE_PATH"},
		Overhead:    64 * problem.MiB,
		StartUp:     60 * time.Millisecond,
		Sample:      "console.log(\"ok\")\n",
		Install:     "install Node.js (Debian and Ubuntu: apt install nodejs)",
	}}
}

func (Toolchain) Probe(ctx context.Context, p *toolchain.Probe) error {
	p.ChosenBy("", ".nodenv", "version")
	answer, err := p.AskLines(ctx, 3, "-p", `[process.execPath, process.env.LD_LIBRARY_PATH, process.version].join("\n")`)
	if err != nil {
		return err
	}
	p.Resolve(p.Names[0], answer[0])
	p.NeedsLibraries(answer[1])
	// Node does not start if it is refused OpenSSL's settings, which may be anywhere.
	p.Tools.Env = append(p.Tools.Env, "OPENSSL_CONF="+os.DevNull)
	p.Tools.Version = "Node.js " + answer[2]
	return nil
}

// Imports include the package.json that says whether a .js file is a module.
func (Toolchain) Imports(l *problem.Language, _ *toolchain.Tools, folder string) toolchain.Imports {
	return toolchain.Imports{
		Extensions: slices.Concat(l.Extensions, []string{".js", ".mjs", ".cjs", ".json", ".node", ".wasm"}),
		Folders:    []string{folder},
		Files:      toolchain.Upward(folder, "package.json"),
		Packages:   toolchain.Upward(folder, "node_modules"),
	}
}

func (Toolchain) Build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	if len(j.Language.Compile) == 0 {
		return toolchain.Artifact{}, toolchain.Deps{}, nil
	}
	step := j.Step()
	// Each of Node's threads reserves a stack as large as the memory limit, and
	// under `ulimit -v` it waits for ever for those that could not start.
	step.Brief = slices.Contains(step.Args, "--check")
	_, err := j.Compiler.Run(ctx, step)
	return toolchain.Artifact{}, toolchain.Deps{}, err
}
