package build

import "batchjudge/judge/internal/problem"

// Languages returns the built-in languages. Where two share an extension, the
// first is the default.
func Languages() []*problem.Language {
	return []*problem.Language{
		cFamily("cpp", "g++", "-std=c++20", ".cpp", ".cc", ".cxx", ".c++", ".C"),
		cFamily("c", "gcc", "-std=gnu17", ".c"),
		{
			Name:       "go",
			Extensions: []string{".go"},
			Toolchain:  problem.Go,
			// Without symbols and DWARF the link takes half the time; panics
			// still show file and line.
			Compile:    []string{"go", "build", "-ldflags=-s -w", "{flags}", "-o", "{program}", "{sources}"},
			CompileEnv: []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPROXY=off", "GOENV=off", "GOFLAGS=-buildvcs=false", "HOME="},
			Run:        []string{"{program}"},
			// Without a memory target, garbage alone is MLE.
			RunEnv:        []string{"GOMEMLIMIT={heap_mib}MiB", "GOMAXPROCS=1"},
			Overhead:      8 * problem.MiB,
			OutOfMemory:   []string{"runtime: out of memory", "fatal error: out of memory", "runtime: cannot allocate memory"},
			StackOverflow: []string{"fatal error: stack overflow"},
			Install:       "install Go from https://go.dev/dl/",
		},
		python("python", "python3", "install Python 3 (Debian and Ubuntu: apt install python3)", ".py", ".py3"),
		python("pypy", "pypy3", "install PyPy 3 (Debian and Ubuntu: apt install pypy3)", ".pypy", ".py", ".py3"),
		{
			Name:       "java",
			Extensions: []string{".java"},
			Toolchain:  problem.Java,
			Compile: []string{"javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-proc:none",
				"-encoding", "UTF-8", "-sourcepath", "{path}", "-cp", "{dir}", "-d", "{dir}", "{flags}", "{sources}"},
			// A small young generation leaves nearly all of the heap to live
			// data. Without the last option, running out of heap in a second
			// thread exits 0.
			Run: []string{"java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable", "-Xss{stack_mib}m", "-Xmx{heap_mib}m", "-Xmn{young_mib}m",
				"-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=true", "-cp", "{dir}", "{class}"},
			Overhead:      48 * problem.MiB,
			OutOfMemory:   []string{"java.lang.OutOfMemoryError"},
			StackOverflow: []string{"java.lang.StackOverflowError"},
			Install:       "install a JDK (Debian and Ubuntu: apt install default-jdk-headless)",
		},
		{
			Name:       "rust",
			Extensions: []string{".rs"},
			Toolchain:  problem.Rust,
			Compile: []string{"rustc", "-O", "--crate-name=main", "{flags}", "--out-dir={dir}",
				"--emit=link={program},dep-info={dir}/deps", "{source}"},
			Flags:         []string{"--edition=2021"},
			DebugFlags:    []string{"-g", "-Cdebug-assertions=on", "-Coverflow-checks=on"},
			Run:           []string{"{program}"},
			OutOfMemory:   []string{"memory allocation of"},
			StackOverflow: []string{"has overflowed its stack"},
			Install:       "install Rust from https://rustup.rs/",
		},
		{
			Name:          "javascript",
			Extensions:    []string{".js", ".mjs", ".cjs"},
			Toolchain:     problem.Node,
			Compile:       []string{"node", "--check", "{source}"},
			Run:           []string{"node", "--stack-size={stack_kib}", "--max-old-space-size={heap_mib}", "{flags}", "{source}"},
			RunEnv:        []string{"NODE_PATH={path}"},
			Overhead:      64 * problem.MiB,
			OutOfMemory:   []string{"JavaScript heap out of memory", "Array buffer allocation failed", "Fatal JavaScript out of memory"},
			StackOverflow: []string{"Maximum call stack size exceeded"},
			Install:       "install Node.js (Debian and Ubuntu: apt install nodejs)",
		},
	}
}

// Script is the language of a folder that has a build script, a run script or
// both. The build script runs in a copy of the folder and must leave run there.
func Script() *problem.Language {
	return &problem.Language{Name: "script", Toolchain: problem.Script, Run: []string{"/bin/sh", "-c", `"$0" "$@"`, "{dir}/run"}, Processes: true, Untrusted: true}
}

func cFamily(name, compiler, standard string, extensions ...string) *problem.Language {
	return &problem.Language{
		Name:       name,
		Extensions: extensions,
		Toolchain:  problem.GCC,
		Compile:    []string{compiler, "-O2", standard, "-DONLINE_JUDGE", "{includes}", "-o", "{program}", "{sources}", "{flags}", "-lm"},
		DebugFlags: []string{"-O0", "-g", "-UONLINE_JUDGE", "-DLOCAL", "-D_GLIBCXX_ASSERTIONS", "-fsanitize=address,undefined",
			"-fno-sanitize-recover=all", "-fno-omit-frame-pointer"},
		CompileEnv: []string{"CCACHE_DISABLE=1"},
		Inherit: []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "COMPILER_PATH",
			"GCC_EXEC_PREFIX", "CONDA_BUILD_SYSROOT", "SDKROOT", "DEVELOPER_DIR"},
		Run: []string{"{program}"},
		// The leak checker needs ptrace, which the judge already holds.
		RunEnv:        []string{"ASAN_OPTIONS=detect_leaks=0:print_legend=0:handle_abort=1:handle_sigfpe=1", "UBSAN_OPTIONS=print_stacktrace=1"},
		OutOfMemory:   []string{"std::bad_alloc", "AddressSanitizer: out-of-memory", "AddressSanitizer: allocation-size-too-big"},
		StackOverflow: []string{"AddressSanitizer: stack-overflow"},
		Install:       "install GCC (Debian and Ubuntu: apt install " + compiler + "; macOS: brew install gcc)",
	}
}

func python(name, interpreter, install string, extensions ...string) *problem.Language {
	const syntaxCheck = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`
	return &problem.Language{
		Name:          name,
		Extensions:    extensions,
		Toolchain:     problem.Python,
		Compile:       []string{interpreter, "-S", "-c", syntaxCheck, "{source}"},
		Run:           []string{interpreter, "-B", "{flags}", "{source}"},
		RunEnv:        []string{"PYTHONPATH={path}", "PYTHONHASHSEED=0", "PYPY_GC_NURSERY=4MB", "PYPY_GC_MAX={heap_mib}MB", "OPENBLAS_NUM_THREADS=1"},
		Overhead:      64 * problem.MiB,
		OutOfMemory:   []string{"MemoryError"},
		StackOverflow: []string{"RecursionError"},
		Install:       install,
	}
}
