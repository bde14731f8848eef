// Package gcc is the toolchain of C and C++, with GCC or Clang.
package gcc

import (
	"batchjudge/judge/internal/build/toolchain/native"
	"batchjudge/judge/internal/problem"
)

// Toolchain implements toolchain.Toolchain, Precompiler, Checker and Tracer.
type Toolchain struct{ native.Tracer }

const cpp = "cpp"

// standards lists the dialects of a language, the one that is wanted first.
func standards(language string) []string {
	if language == cpp {
		return []string{"-std=gnu++20", "-std=gnu++2a", "-std=gnu++17", "-std=gnu++1z", "-std=gnu++14", "-std=gnu++11"}
	}
	return []string{"-std=gnu17", "-std=gnu11", "-std=gnu99"}
}

func (Toolchain) Languages() []*problem.Language {
	return []*problem.Language{
		language(cpp, "g++", []string{".cpp", ".cc", ".cxx", ".c++", ".C"},
			"#include <cstdio>\nint main() { try { throw \"ok\"; } catch (const char *s) { std::puts(s); } }\n"),
		language("c", "gcc", []string{".c"}, "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n"),
	}
}

func language(name, compiler string, extensions []string, sample string) *problem.Language {
	return &problem.Language{
		Name:       name,
		Extensions: extensions,
		Compile: []string{compiler, "-O2", standards(name)[0], "{online}", "{includes}",
			"-o", "{program}", "{sources}", "{flags}", "-lm"},
		Online: []string{"-DONLINE_JUDGE"},
		DebugFlags: []string{"-O0", "-g", defineLocal, "-D_GLIBCXX_ASSERTIONS", "-fsanitize=address,undefined",
			"-fno-sanitize-recover=all", "-fno-omit-frame-pointer", fillFlag + "pattern"},
		CompileEnv:  []string{"CCACHE_DISABLE=1"},
		SearchPaths: []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"},
		Inherit:     []string{"COMPILER_PATH", "GCC_EXEC_PREFIX", "CONDA_BUILD_SYSROOT", "SDKROOT", "DEVELOPER_DIR"},
		Run:         []string{"{program}"},
		RunEnv:      []string{"ASAN_OPTIONS=" + addressOptions, "UBSAN_OPTIONS=print_stacktrace=1"},
		Steady:      true,
		Sample:      sample,
		Install:     "install GCC (Debian and Ubuntu: apt install " + compiler + "; macOS: brew install gcc)",
	}
}
