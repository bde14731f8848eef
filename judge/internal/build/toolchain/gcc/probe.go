package gcc

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/wire"
)

// abilities are what the installed compiler can do.
type abilities struct {
	// answers is unset for a command of the user's that does not answer as a compiler does.
	answers bool
	// gnu is set for GCC, which runs the GNU assembler and passes over a precompiled
	// header that does not suit.
	gnu bool
	// staticLibrary is set if the C++ library can be linked in.
	staticLibrary bool
	// linker is the flag for the fastest linker that works, if any.
	linker string
	// linkerLists is set if the linker can list the files that it read.
	linkerLists bool
}

func (a *abilities) fields(c *wire.Codec) {
	wire.Bool(c, &a.answers)
	wire.Bool(c, &a.gnu)
	wire.Bool(c, &a.staticLibrary)
	wire.String(c, &a.linker)
	wire.Bool(c, &a.linkerLists)
}

func abilitiesOf(j toolchain.Job) (a abilities) {
	j.Tools.Details(a.fields)
	return a
}

func (Toolchain) Probe(ctx context.Context, p *toolchain.Probe) error {
	report, err := probeStandard(ctx, p)
	if diag.Is(err, diag.MissingTool) && p.Names[0] != "gcc" && p.Names[0] != "g++" {
		p.Tools.Instead[fillFlag+"pattern"] = ""
		return nil // the user's own command, which need not answer as a compiler does
	}
	if err != nil {
		return err
	}
	version, _, err := p.Ask(ctx, "--version")
	if err != nil {
		return err
	}
	p.Tools.Version, _, _ = strings.Cut(version, "\n")
	a := abilities{answers: true, gnu: readReport(p, report)}
	if !a.gnu {
		// Clang's sanitizers would start a symbolizer, which a solution may not do.
		p.Tools.Env = append(p.Tools.Env, "ASAN_SYMBOLIZER_PATH=", "UBSAN_SYMBOLIZER_PATH=")
	}
	if err := probeParts(ctx, p, &a); err != nil {
		return err
	}
	if err := probeVariants(ctx, p, a); err != nil {
		return err
	}
	if runtime.GOOS == "linux" {
		p.Tools.FastStart = true
		err = probeLinker(ctx, p, &a)
	}
	p.Tools.KeepDetails(a.fields)
	return err
}

// probeStandard finds the newest dialect that the compiler knows. It returns the
// compiler's account of itself.
func probeStandard(ctx context.Context, p *toolchain.Probe) (report string, err error) {
	kind, dialects := "c", standards(p.Language.Name)
	if p.Language.Name == cpp {
		kind = "c++"
	}
	for _, dialect := range dialects {
		_, report, err = p.Ask(ctx, dialect, "-E", "-v", "-x", kind, os.DevNull)
		if !diag.Is(err, diag.MissingTool) {
			p.Tools.Instead[dialects[0]] = dialect
			break
		}
	}
	return report, err
}

func probeVariants(ctx context.Context, p *toolchain.Probe, a abilities) error {
	var pattern, zero []string
	const oldClang = "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"
	for _, flags := range [][]string{{fillFlag + "zero"}, {fillFlag + "zero", oldClang}} {
		known, err := p.Accepts(ctx, append(flags, "-E", "-x", "c", os.DevNull)...)
		if err != nil {
			return err
		}
		if known {
			pattern, zero = []string{fillFlag + "pattern"}, flags
			break
		}
	}
	if pattern == nil {
		p.Tools.Instead[fillFlag+"pattern"] = ""
	}
	t := &p.Tools
	t.Variants[toolchain.Traceable].Flags, t.LinesKeepCode = []string{"-g1"}, a.gnu
	t.Variants[toolchain.Checked], t.Variants[toolchain.Zeroed] = checkedRecipe(pattern, 0xbe), checkedRecipe(zero, 0)
	// GCC's propagation of constants otherwise gives a sum that starts unset a value of its own.
	t.Variants[toolchain.Suspicious].Flags = []string{"-Wconditional-uninitialized"}
	if a.gnu {
		t.Variants[toolchain.Suspicious].Flags = []string{"-O1", "-fno-tree-ccp"}
	}
	t.Dialects = []string{"-std=gnu89"}
	if p.Language.Name == cpp {
		t.Dialects = []string{"-std=gnu++17", "-std=gnu++14", "-std=gnu++11", "-std=gnu++98"}
	}
	return nil
}

// readReport finds the compiler behind a wrapper, and the folders of its headers.
func readReport(p *toolchain.Probe, report string) (gnu bool) {
	searching := false
	for line := range strings.SplitSeq(report, "\n") {
		if driver, ok := strings.CutPrefix(line, "COLLECT_GCC="); ok {
			gnu = true
			usesProgram(p, driver)
		} else if dir, ok := strings.CutPrefix(line, "InstalledDir: "); ok {
			usesProgram(p, filepath.Join(dir, "clang"))
		} else if dir, ok := strings.CutPrefix(line, " "); ok && searching {
			p.Allow(fsys.Real(strings.TrimSuffix(dir, " (framework directory)")))
		} else {
			searching = strings.HasSuffix(line, "search starts here:")
		}
	}
	return gnu
}

func usesProgram(p *toolchain.Probe, name string) {
	if path, err := exec.LookPath(name); err == nil {
		p.Uses(path)
	}
}

// probeParts finds the programs that the compiler runs, and its libraries.
func probeParts(ctx context.Context, p *toolchain.Probe, a *abilities) error {
	for _, part := range []string{"cc1plus", "cc1", "as", "ld"} {
		answer, err := p.AskLines(ctx, 1, "-print-prog-name="+part)
		if err != nil {
			return err
		}
		usesProgram(p, answer[0])
	}
	static, err := p.AskLines(ctx, 1, "-print-file-name=libstdc++.a")
	if err != nil {
		return err
	}
	if a.staticLibrary = filepath.IsAbs(static[0]); a.staticLibrary {
		p.Uses(static[0])
	}
	shared, err := p.AskLines(ctx, 1, "-print-file-name=libstdc++.so")
	if err != nil {
		return err
	}
	// A compiler outside the system brings its own run-time libraries.
	if dir := filepath.Dir(fsys.Real(shared[0])); !toolchain.IsSystem(dir) {
		p.NeedsLibraries(dir)
	}
	return nil
}

func probeLinker(ctx context.Context, p *toolchain.Probe, a *abilities) (err error) {
	a.linkerLists, err = p.Accepts(ctx, "-Wl,--dependency-file="+os.DevNull, "-Wl,--version")
	if err != nil {
		return err
	}
	for _, name := range []string{"mold", "lld", "gold"} {
		p.Parts = append(p.Parts, "/usr/bin/ld."+name) // it may be installed later
		if _, err := exec.LookPath("ld." + name); err != nil {
			continue
		}
		works, err := p.Accepts(ctx, "-fuse-ld="+name, "-Wl,--version")
		if err != nil {
			return err
		}
		if works {
			usesProgram(p, "ld."+name)
			a.linker = "-fuse-ld=" + name
			break
		}
	}
	return nil
}
