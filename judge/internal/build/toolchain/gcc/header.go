package gcc

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
)

// Parsing <bits/stdc++.h> is two thirds of compiling a contest solution, so it
// is precompiled. The result is only offered on the include path: GCC itself
// passes it over wherever it could change the program, and then finds a stub
// that leads to the real header.
const (
	bigHeader  = "bits/stdc++.h"
	headerStub = "#pragma GCC system_header\n#include_next <" + bigHeader + ">\n"
)

func (Toolchain) WantsPrecompiled(j toolchain.Job) bool {
	if j.Language.Name != cpp || !abilitiesOf(j).gnu || hasFlag(j, "-include") {
		return false
	}
	return slices.ContainsFunc(j.Values.Sources, func(source string) bool {
		code, _ := os.ReadFile(source)
		return bytes.Contains(code, []byte(bigHeader))
	})
}

func (Toolchain) Precompile(ctx context.Context, j toolchain.Job) (toolchain.Deps, error) {
	source, stub := filepath.Join(j.Values.Dir, "all.hpp"), filepath.Join(j.Values.Dir, bigHeader)
	if err := toolchain.Create(source, strings.NewReader("#include <"+bigHeader+">\n")); err != nil {
		return toolchain.Deps{}, err
	}
	if err := toolchain.Create(stub, strings.NewReader(headerStub)); err != nil {
		return toolchain.Deps{}, err
	}
	j.Values.Source, j.Values.Sources, j.Values.Program = source, []string{source}, stub+".gch"
	l := lists{headers: filepath.Join(j.Values.Dir, "headers")}
	if err := j.Compile(ctx, append(l.flags(), "-c")...); err != nil {
		return toolchain.Deps{}, err
	}
	return l.read(ctx, j)
}

// withoutStub drops the stub from the chains of includes in a compiler's words.
func withoutStub(j toolchain.Job, output string) string {
	if j.Precompiled == "" {
		return output
	}
	lines := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool {
		return strings.Contains(line, j.Precompiled)
	})
	return strings.Join(lines, "\n")
}
