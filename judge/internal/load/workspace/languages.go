package workspace

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load/doc"
	"batchjudge/judge/internal/load/schema"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// A languageEntry is an entry of languages: being read.
type languageEntry struct {
	*problem.Language
	file *configFile
}

func (f *configFile) readLanguages(v doc.Value) {
	keys := languageKeys()
	for _, entry := range v.Entries() {
		if v.Hopeless() {
			return
		}
		if l := f.config.Language(entry.Key()); l != nil {
			schema.Read(entry, &languageEntry{l, f}, keys)
			continue
		}
		l := &problem.Language{Name: entry.Key()}
		schema.Read(entry, &languageEntry{l, f}, keys)
		if len(l.Run) == 0 || len(l.Extensions) == 0 {
			cause := diag.Quote(l.Name) + " is not a built-in language, so it needs extensions and run"
			entry.Fail(cause, diag.Suggest(l.Name, f.config.LanguageNames()))
		}
		f.config.Languages = append(f.config.Languages, l)
	}
}

func languageKeys() []schema.Key[languageEntry] {
	type entry = languageEntry
	words := schema.OneOrMany(schema.Text())
	return []schema.Key[entry]{
		schema.NewKey("extensions", "more file extensions, which other languages then lose", words,
			(*entry).readExtensions),
		schema.NewKey("compile", "the command that builds a program", words,
			func(l *entry, v doc.Value) { l.Compile = l.command(v) }),
		schema.NewKey("run", "the command that runs it", words, (*entry).readRun),
		schema.NewKey("flags", "compiler flags, which follow the built-in ones", words,
			func(l *entry, v doc.Value) { l.Flags = slices.Concat(l.Flags, l.command(v)) }),
		schema.NewKey("debug_flags", "flags that replace the built-in ones of a debug build", words,
			func(l *entry, v doc.Value) { l.DebugFlags = l.command(v) }),
		schema.NewKey("env", "environment variables for building and running",
			schema.Either(schema.MapOf(schema.Text()), words), (*entry).readEnv),
		schema.NewKey("time_factor", "multiplies the time limit", schema.Typed("number"),
			func(l *entry, v doc.Value) { l.TimeFactor = v.Number(0.01, 1000) }),
		schema.NewKey("optional", "skip the language's solutions if its tools are missing", schema.Typed("boolean"),
			func(l *entry, v doc.Value) { l.Optional = v.Bool() }),
		schema.NewKey("processes", "let programs start other processes", schema.Typed("boolean"),
			func(l *entry, v doc.Value) { l.Processes = v.Bool() }),
		schema.NewKey("out_of_memory", "what the runtime prints when it runs out of memory", words,
			func(l *entry, v doc.Value) { l.OutOfMemory = v.Strings() }),
		schema.NewKey("stack_overflow", "what the runtime prints when its stack overflows", words,
			func(l *entry, v doc.Value) { l.StackOverflow = v.Strings() }),
		schema.NewKey("overhead", "the memory that the runtime needs beside its heap", schema.Quantity(),
			func(l *entry, v doc.Value) { l.Overhead = v.Size(0) }),
		schema.NewKey("read", readHelp, words,
			func(l *entry, v doc.Value) { l.Read = append(l.Read, l.file.readPaths(v)...) }),
	}
}

func (l *languageEntry) readRun(v doc.Value) {
	l.Run = l.command(v)
	if len(l.Run) == 0 {
		v.Fail(`"run" is empty`, `Write the command, such as "{program}"`)
	}
}

func (l *languageEntry) readExtensions(v doc.Value) {
	for _, ext := range v.Words() {
		ext = "." + strings.TrimLeft(ext, "*.")
		if ext == "." || !tree.IsName(ext) {
			v.Fail(diag.Quote(ext)+" is not a file extension", "Write it as in .kt")
		}
		for _, other := range l.file.config.Languages {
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
	l.Untrusted = l.Untrusted || !l.file.isUsers()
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
	l.Untrusted = l.Untrusted || !l.file.isUsers()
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
