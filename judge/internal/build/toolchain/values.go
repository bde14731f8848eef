package toolchain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"batchjudge/judge/internal/problem"
)

// Values are those of the placeholders that problem.Language lists.
type Values struct {
	Source, Class, Dir      string
	Sources, Include, Flags []string
	// Program, if set, replaces the usual file in Dir.
	Program          string
	Memory, Overhead problem.Size
}

// Expand fills in a command or a list of settings. It is called for every run.
func (v Values) Expand(template []string) []string {
	args := make([]string, 0, len(template))
	for _, word := range template {
		switch word {
		case "{sources}":
			args = append(args, v.Sources...)
		case "{flags}":
			args = append(args, v.Flags...)
		case "{includes}":
			for _, dir := range v.Include {
				args = append(args, "-I"+dir)
			}
		default:
			args = append(args, v.expandWord(word))
		}
	}
	return args
}

func (v Values) expandWord(word string) string {
	before, rest, opened := strings.Cut(word, "{")
	if !opened {
		return word
	}
	name, after, closed := strings.Cut(rest, "}")
	if value, known := v.value(name); closed && known {
		return before + value + v.expandWord(after)
	}
	return before + "{" + v.expandWord(rest)
}

func (v Values) value(name string) (value string, known bool) {
	heap := max(v.Memory/2, min(v.Memory-v.Overhead, v.Memory/10*9))
	stack := min(v.Memory, problem.GiB) // the most that Java accepts
	switch name {
	case "source":
		return v.Source, true
	case "program":
		return cmp.Or(v.Program, v.Dir+"/program"), true
	case "dir":
		return v.Dir, true
	case "class":
		return v.Class, true
	case "path":
		// An empty path would mean the working folder to some tools.
		return strings.Join(slices.Concat(v.Include, []string{v.Dir}), ":"), true
	case "memory_mib":
		return count(v.Memory, problem.MiB), true
	case "heap_mib":
		return count(heap, problem.MiB), true
	case "young_mib":
		return count(heap/13, problem.MiB), true
	case "stack_mib":
		return count(stack, problem.MiB), true
	case "stack_kib":
		return count(stack/16*15, problem.KiB), true
	}
	return "", false
}

func count(size, unit problem.Size) string { return strconv.FormatInt(int64(max(1, size/unit)), 10) }

// Environment joins lists of NAME=VALUE, in which the last of a name wins.
func Environment(lists ...[]string) []string {
	var env []string
	for _, setting := range slices.Concat(lists...) {
		name := setting[:strings.IndexByte(setting, '=')+1]
		env = slices.DeleteFunc(env, func(s string) bool { return strings.HasPrefix(s, name) })
		env = append(env, setting)
	}
	return env
}

// MapPaths replaces each part of an argument that could be a path, as in -Idir,
// @file, --sysroot=dir, -Wl,-T,file and a.jar:b.jar.
func MapPaths(arg string, replace func(path string) string) string {
	head, tail := arg, ""
	if i := strings.IndexAny(arg, "=,:"); i >= 0 {
		head, tail = arg[:i], arg[i:i+1]+MapPaths(arg[i+1:], replace)
	}
	for _, option := range []string{"@", "-I", "-L", "-B", "-T", "-isystem", "-iquote", "-idirafter", "-include", "-imacros"} {
		if path, ok := strings.CutPrefix(head, option); ok && path != "" {
			return option + replace(path) + tail
		}
	}
	if head == "" || head[0] == '-' || head[0] == '{' {
		return head + tail
	}
	return replace(head) + tail
}

// Prepend puts a folder first in the list that a variable of env holds.
func Prepend(env []string, name, dir string) []string {
	for _, setting := range env {
		if list, ok := strings.CutPrefix(setting, name+"="); ok {
			dir += ":" + list
		}
	}
	return Environment(env, []string{name + "=" + dir})
}
