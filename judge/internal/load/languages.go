package load

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A languageEntry is an entry of languages: being read.
type languageEntry struct {
	*problem.Language
	file *configFile
}

func (c *configFile) readLanguage(v doc.Value) {
	l := c.language(v.Key())
	names := c.languageNames()
	if l == nil {
		l = &problem.Language{Name: v.Key()}
		c.Languages = append(c.Languages, l)
	}
	readKeys(v, &languageEntry{l, c}, languageKeys())
	if !slices.Contains(names, l.Name) && (len(l.Run) == 0 || len(l.Extensions) == 0) {
		v.Fail(diag.Quote(l.Name)+" is not a built-in language, so it needs extensions and run", diag.Suggest(l.Name, names))
	}
}

func (w *Workspace) language(name string) *problem.Language {
	if i := slices.Index(w.languageNames(), name); i >= 0 {
		return w.Languages[i]
	}
	return nil
}

func (w *Workspace) languageNames() (names []string) {
	for _, l := range w.Languages {
		names = append(names, l.Name)
	}
	return names
}

func languageKeys() []key[languageEntry] {
	type entry = languageEntry
	words := oneOrMany(textShape())
	return []key[entry]{
		{"extensions", "more file extensions, which other languages then lose", words, (*entry).readExtensions},
		{"compile", "the command that builds a program", words, func(l *entry, v doc.Value) { l.Compile = l.command(v) }},
		{"run", "the command that runs it", words, func(l *entry, v doc.Value) {
			if l.Run = l.command(v); len(l.Run) == 0 {
				v.Fail(`"run" is empty`, `Write the command, such as "{program}"`)
			}
		}},
		{"flags", "compiler flags, which follow the built-in ones", words, func(l *entry, v doc.Value) { l.Flags = slices.Concat(l.Flags, l.command(v)) }},
		{"debug_flags", "flags that replace the built-in ones of a debug build", words, func(l *entry, v doc.Value) { l.DebugFlags = l.command(v) }},
		{"env", "environment variables for building and running", either(mapOf(textShape()), words), (*entry).readEnv},
		{"time_factor", "multiplies the time limit", typed("number"), func(l *entry, v doc.Value) { l.TimeFactor = v.Number(0.01, 1000) }},
		{"optional", "skip the language's solutions if its tools are missing", typed("boolean"), func(l *entry, v doc.Value) { l.Optional = v.Bool() }},
		{"processes", "let programs start other processes", typed("boolean"), func(l *entry, v doc.Value) { l.Processes = v.Bool() }},
		{"out_of_memory", "what the runtime prints when it runs out of memory", words, func(l *entry, v doc.Value) { l.OutOfMemory = v.Strings() }},
		{"stack_overflow", "what the runtime prints when its stack overflows", words, func(l *entry, v doc.Value) { l.StackOverflow = v.Strings() }},
		{"overhead", "the memory that the runtime needs beside its heap", quantityShape(), func(l *entry, v doc.Value) { l.Overhead = v.Size(0) }},
		{"read", "more files and folders that programs may read; only in the user's own file", words, func(l *entry, v doc.Value) {
			l.Read = append(l.Read, l.file.readPaths(v)...)
		}},
	}
}

func (l *languageEntry) readExtensions(v doc.Value) {
	for _, ext := range v.Words() {
		ext = "." + strings.TrimLeft(ext, "*.")
		if ext == "." || !tree.IsName(ext) {
			v.Fail(diag.Quote(ext)+" is not a file extension", "Write it as in .kt")
		}
		for _, other := range l.file.Languages {
			other.Extensions = slices.DeleteFunc(other.Extensions, func(e string) bool { return e == ext })
		}
		l.Extensions = append(l.Extensions, ext)
	}
}

// placeholder leaves a shell's ${name} alone.
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^$])(\{[a-z_]+\})`) })

func (l *languageEntry) command(v doc.Value) []string {
	known := strings.Fields("{source} {sources} {program} {dir} {class} {path} {includes} {flags} " +
		"{memory_mib} {heap_mib} {stack_mib} {stack_kib} {young_mib}")
	l.Untrusted = l.Untrusted || !l.file.own
	if v.IsMap() || slices.ContainsFunc(v.List(), doc.Value.IsMap) {
		v.Fail("YAML reads a word in braces as a mapping", `Put it in quotes, as in "{program}"`)
		return nil
	}
	words := v.Words()
	if line := strings.Join(words, " "); strings.Contains(line, "{") {
		for _, match := range placeholder().FindAllStringSubmatch(line, -1) {
			if !slices.Contains(known, match[1]) {
				v.Fail("unknown placeholder "+diag.Quote(match[1]), diag.Suggest(match[1], known))
			}
		}
	}
	return words
}

func (l *languageEntry) readEnv(v doc.Value) {
	l.Untrusted = l.Untrusted || !l.file.own
	var env []string
	if v.IsMap() {
		for _, e := range v.Entries() {
			env = append(env, e.Key()+"="+e.Scalar())
		}
	} else {
		env = v.Words()
	}
	for _, setting := range env {
		if strings.Index(setting, "=") < 1 {
			v.Fail(diag.Quote(setting)+" does not set a variable", "Write NAME=VALUE")
		}
	}
	l.CompileEnv, l.RunEnv = slices.Concat(l.CompileEnv, env), slices.Concat(l.RunEnv, env)
}
