package build

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
)

// variables are the values of the placeholders that problem.Language lists.
type variables struct {
	layout
	dir string
	// output replaces the usual {program}.
	output           string
	flags            []string
	memory, overhead problem.Size
}

func (v variables) expand(template []string) []string {
	program := v.output
	if program == "" {
		program = filepath.Join(v.dir, "program")
	}
	heap := max(v.memory/2, min(v.memory-v.overhead, v.memory/10*9))
	stack := min(v.memory, problem.GiB) // the most that Java accepts
	count := func(size, unit problem.Size) string { return strconv.FormatInt(int64(max(1, size/unit)), 10) }
	values := strings.NewReplacer(
		"{source}", v.source, "{program}", program, "{dir}", v.dir, "{class}", v.class,
		// An empty path would mean the working folder to some tools.
		"{path}", strings.Join(append(slices.Clone(v.include), v.dir), ":"),
		"{memory_mib}", count(v.memory, problem.MiB),
		"{heap_mib}", count(heap, problem.MiB),
		"{young_mib}", count(heap/13, problem.MiB),
		"{stack_mib}", count(stack, problem.MiB),
		"{stack_kib}", count(stack/16*15, problem.KiB),
	)
	var args []string
	for _, word := range template {
		switch word {
		case "{sources}":
			args = append(args, v.sources...)
		case "{flags}":
			args = append(args, v.flags...)
		case "{includes}":
			for _, dir := range v.include {
				args = append(args, "-I"+dir)
			}
		default:
			if strings.Contains(word, "{") {
				word = values.Replace(word)
			}
			args = append(args, word)
		}
	}
	return args
}

// environment joins lists of NAME=VALUE, in which the last of a name wins.
func environment(lists ...[]string) []string {
	var env []string
	for _, setting := range slices.Concat(lists...) {
		name, _, _ := strings.Cut(setting, "=")
		env = append(slices.DeleteFunc(env, func(s string) bool { return strings.HasPrefix(s, name+"=") }), setting)
	}
	return env
}
