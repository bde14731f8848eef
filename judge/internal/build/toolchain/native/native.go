// Package native looks into programs that are machine code in an ELF file, for the
// toolchains of C, C++ and Rust.
package native

import (
	"cmp"
	"context"
	_ "embed"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/sandbox"
)

//go:embed tracer/tracer.c
var tracerSource string

// Tracer implements toolchain.Tracer, by a library that is loaded into the program.
type Tracer struct{}

// LinkerName is the command by which a toolchain without a C compiler of its own
// must have resolved one.
const LinkerName = "cc"

func (Tracer) BuildTracer(ctx context.Context, j toolchain.Job) error {
	compiler := LinkerName
	if _, resolved := j.Tools.Paths[compiler]; !resolved && len(j.Language.Compile) > 0 {
		compiler = j.Language.Compile[0]
	}
	if err := toolchain.Create(filepath.Join(j.Values.Dir, "tracer.c"), strings.NewReader(tracerSource)); err != nil {
		return err
	}
	args := []string{compiler, "-x", "c", "-std=gnu99", "-w", "-fPIC", "-shared", "-Wl,--as-needed", "-o", "tracer.so", "tracer.c"}
	_, err := j.Compiler.Run(ctx, toolchain.Step{Args: args, Dir: j.Values.Dir})
	return err
}

// Attach names the library through the search path, since LD_PRELOAD is split at spaces.
func (Tracer) Attach(c sandbox.Command, dir string) sandbox.Command {
	c.Env = append(toolchain.Prepend(c.Env, "LD_LIBRARY_PATH", dir), "LD_PRELOAD=tracer.so")
	return c
}

// A segment is code that was loaded bias bytes above the addresses in its file.
type segment struct {
	bias, start, end uint64
	symbols          *Symbols
}

// ReadTrace reads the form that tracer.c describes.
func (Tracer) ReadTrace(trace, program string) (stacks []toolchain.Stack) {
	var segments []segment
	files := map[string]*Symbols{}
	for line := range strings.Lines(trace) {
		line, whole := strings.CutSuffix(line, "\n")
		kind, rest, _ := strings.Cut(line, " ")
		if fields := strings.SplitN(rest, " ", 4); whole && kind == "m" && len(fields) == 4 {
			path := cmp.Or(fields[3], program)
			if files[path] == nil {
				files[path] = OpenSymbols(path)
			}
			if fields[3] == "" {
				segments = nil // another run begins, at other addresses
			}
			segments = append(segments, segment{hex(fields[0]), hex(fields[1]), hex(fields[2]), files[path]})
		} else if fields := strings.Fields(rest); whole && len(fields) > 2 {
			stack := readStack(segments, hex(fields[0]), hex(fields[1]), fields[2:])
			stack.Fatal = kind == "f"
			stacks = append(stacks, stack)
		}
	}
	return stacks
}

func readStack(segments []segment, used, span uint64, addresses []string) toolchain.Stack {
	stack := toolchain.Stack{Bytes: int64(used)}
	for _, field := range addresses {
		address := hex(field)
		if i := slices.IndexFunc(segments, func(s segment) bool { return s.start <= address && address < s.end }); i >= 0 {
			stack.Frames = append(stack.Frames, segments[i].symbols.FramesAt(address-segments[i].bias)...)
		}
	}
	if span > 0 {
		stack.Depth = int(float64(used) / float64(span) * float64(len(stack.Frames)))
	}
	return stack
}

func hex(s string) uint64 {
	n, _ := strconv.ParseUint(s, 16, 64)
	return n
}
