package gcc

import (
	"context"
	"debug/elf"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/diag"
)

const defineLocal = "-DLOCAL"

// Build gives a debug build LOCAL, for a template's own tracing, unless that makes
// it another program: one that does not compile, or may read some other input.
func (Toolchain) Build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	local := slices.Index(j.Values.Flags, defineLocal)
	if !j.Debug || local < 0 || !slices.Contains(j.Language.DebugFlags, defineLocal) {
		return build(ctx, j)
	}
	var tried toolchain.Deps
	if !j.UsesFiles {
		a, deps, err := build(ctx, j)
		if !diag.Is(err, diag.CompileError) && (err != nil || !opensFiles(filepath.Join(j.Values.Dir, "program"))) {
			return a, deps, err
		}
		tried = deps
	}
	j.Values.Flags = slices.Delete(slices.Clone(j.Values.Flags), local, local+1)
	a, deps, err := build(ctx, j)
	deps.Merge(tried)
	return a, deps, err
}

// opensFiles reports whether a program takes from its libraries a way to open a file.
func opensFiles(program string) bool {
	f, err := elf.Open(program)
	if err != nil {
		return false
	}
	defer f.Close()
	symbols, _ := f.ImportedSymbols()
	return slices.ContainsFunc(symbols, func(s elf.ImportedSymbol) bool {
		return strings.HasPrefix(s.Name, "freopen") || strings.HasPrefix(s.Name, "fopen") || strings.Contains(s.Name, "fstream")
	})
}

func build(ctx context.Context, j toolchain.Job) (toolchain.Artifact, toolchain.Deps, error) {
	a, requested := abilitiesOf(j), asksForWarnings(j)
	j.Values.Flags = slices.Concat(warningFlags(j, a), j.Values.Flags)
	if j.Variant != toolchain.Plain {
		// Neither a sanitizer nor the tracer can be loaded into a static program.
		j.Values.Flags = slices.DeleteFunc(j.Values.Flags, func(flag string) bool { return flag == "-static" || flag == "-s" })
	}
	lists := newLists(j, a)
	extra := slices.Concat([]string{"-pipe"}, lists.flags())
	if j.Precompiled != "" {
		extra = append(extra, "-isystem", j.Precompiled)
	}
	said, err := compileAndLink(ctx, j, extra, quickLink(j, a))
	if refusal, refused := toolchain.AsRefusal(err); refused {
		if !requested && a.gnu {
			refusal.Output = withoutWarnings(refusal.Output)
		}
		err = explain(j, refusal)
	}
	if err != nil {
		return toolchain.Artifact{}, searchedFor(j), err
	}
	deps, err := lists.read(ctx, j)
	return toolchain.Artifact{Warnings: readWarnings(said.Stderr, requested)}, deps, err
}

var linkFailure = toolchain.Pattern(`collect2|linker command failed|fuse-ld`)

// compileAndLink leaves the last word on a failed link to the plain one, so that
// a quicker way cannot reject a program.
func compileAndLink(ctx context.Context, j toolchain.Job, extra, quick []string) (toolchain.Output, error) {
	if len(j.Language.Compile) == 0 {
		return toolchain.Output{}, nil
	}
	said, err := j.Compiler.Run(ctx, j.Step(slices.Concat(extra, quick)...))
	if refusal, refused := toolchain.AsRefusal(err); refused && len(quick) > 0 && linkFailure().MatchString(refusal.Output) {
		return j.Compiler.Run(ctx, j.Step(extra...))
	}
	return said, err
}

// quickLink picks a fast linker, and links the C++ library in: loading it takes
// half of a small program's time.
func quickLink(j toolchain.Job, a abilities) (flags []string) {
	if runtime.GOOS != "linux" {
		return nil
	}
	switch {
	case hasFlag(j, "-l", "-fsanitize", "-stdlib", "-shared", "-pthread"):
	case j.FastStart:
		flags = append(flags, "-static")
	case a.staticLibrary && j.Language.Name == cpp:
		flags = append(flags, "-static-libstdc++", "-static-libgcc")
	}
	if a.linker != "" && !hasFlag(j, "-fuse-ld") {
		flags = append(flags, a.linker)
	}
	return flags
}

func hasFlag(j toolchain.Job, prefixes ...string) bool {
	return slices.ContainsFunc(j.Values.Flags, func(flag string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(flag, prefix) })
	})
}

var (
	// partKilled is the driver's own last words, after which no source is quoted.
	partKilled = toolchain.Pattern(`(?m)^[\w+.-]+: fatal error: (Killed|Terminated) signal terminated program \w+\n` +
		`compilation terminated\.\z`)
	missingHeader = toolchain.Pattern(`error: '?([^\s']+?)(?:: No such file|' file not found)|to search for (bits/stdc\+\+\.h)`)
)

// explain adds advice to the compiler's words.
func explain(j toolchain.Job, d diag.Diagnostic) diag.Diagnostic {
	d.Output = withoutStub(j, d.Output)
	switch missing := missingHeader().FindStringSubmatch(d.Output); {
	case partKilled().MatchString(d.Output):
		d.Kind, d.Cause, d.Fix = diag.Machine, "a part of the compiler was killed", "Free some memory, or use fewer --jobs"
	case missing == nil:
	case missing[1] == "testlib.h":
		d.Fix = "Put testlib.h (https://github.com/MikeMirzayanov/testlib) beside this file, in solutions/lib, " +
			"or in a folder on CPATH."
	case missing[1] != bigHeader && missing[2] == "":
		d.Fix = "Put " + missing[1] + " in solutions/lib or in a folder on CPATH, or name the folder that holds it with --flags=-IFOLDER."
	default:
		d.Fix = "Only GCC's C++ library has <bits/stdc++.h>. Install GCC (Debian and Ubuntu: apt install g++; " +
			"macOS: brew install gcc) and make it the g++ on your PATH, or include the standard headers by name."
	}
	return d
}
