package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/wire"
)

// A plan is a request with its tools, flags and paths settled. It does not change.
type plan struct {
	program problem.Program
	// language has only flags that the tools know.
	language  problem.Language
	toolchain toolchain.Toolchain
	tools     *tools
	// dir is the compiler's working folder.
	dir   string
	flags []string
	// env holds the user's variables that the compiler gets, and search the folders
	// that they list.
	env, search []string
	// allowed is what the user lets programs read.
	allowed, hidden             []string
	debug, fastStart, usesFiles bool
	variant                     Variant

	// id hashes all of the above but hidden, and hiddenID that.
	id, hiddenID cache.Digest
}

func (b *Builder) plan(ctx context.Context, r sandbox.Runner, req Request) (*plan, error) {
	old := newRevision(req.Program.Snapshot, b.options.Dir)
	p := &plan{
		program:   req.Program,
		language:  old.language(*req.Program.Language),
		toolchain: toolchainOf(req.Program.Language),
		dir:       old.path(b.options.Dir),
		allowed:   old.paths(slices.Concat(b.options.Read, req.Program.Language.Read)),
		hidden:    old.hidden(req.Hidden),
		debug:     req.Debug,
		usesFiles: req.Files != problem.Files{},
	}
	p.program.Include, p.hiddenID = old.paths(p.program.Include), cache.Sum(p.hidden...)

	var err error
	if p.tools, err = b.findTools(ctx, r, &p.language); err != nil {
		return nil, err
	}
	l := &p.language
	l.Compile, l.Run = withOnline(p.tools.Known(l.Compile), l, req), withOnline(p.tools.Known(l.Run), l, req)
	p.flags = p.tools.Known(l.Flags)
	if p.debug {
		p.flags = append(p.flags, p.tools.Known(l.DebugFlags)...)
	}
	p.flags = append(p.flags, old.args(req.Program.Flags)...)
	if recipe := p.tools.Variants[req.Variant]; len(recipe.Flags) > 0 || req.Variant == Trial {
		p.variant, p.flags, l.RunEnv = req.Variant, slices.Concat(p.flags, recipe.Flags), slices.Concat(l.RunEnv, recipe.RunEnv)
	}
	p.fastStart = req.FastStart && p.tools.FastStart

	p.env = old.args(lookupEnv(l.Inherit))
	for _, name := range l.SearchPaths {
		dirs := old.paths(listedIn(name))
		if p.program.Home != "" && len(dirs) > 0 {
			// A student gets only those of the teacher's libraries that the teacher allows.
			files := b.access(p)
			dirs = slices.DeleteFunc(dirs, func(dir string) bool { return !files.CanRead(dir) })
		}
		if len(dirs) > 0 {
			p.env, p.search = append(p.env, name+"="+searchList(dirs, p.dir)), append(p.search, dirs...)
		}
	}
	p.id = cache.SumRecord(p.fields)
	return p, nil
}

func (p *plan) fields(c *wire.Codec) {
	languageFields(&p.language)(c)
	wire.String(c, &p.tools.id)
	wire.Int(c, &p.variant)
	for _, s := range []*string{&p.program.Path, &p.program.Entry, &p.program.Home, &p.dir} {
		wire.String(c, s)
	}
	for _, list := range []*[]string{&p.program.Sources, &p.program.Include, &p.flags, &p.env, &p.allowed} {
		wire.Strings(c, list)
	}
	for _, flag := range []*bool{&p.program.Processes, &p.debug, &p.fastStart, &p.usesFiles} {
		wire.Bool(c, flag)
	}
}

// withOnline leaves ONLINE_JUDGE undefined on a problem with NAME.in or NAME.out, as
// the judges that set such problems do.
func withOnline(command []string, l *problem.Language, req Request) []string {
	i := slices.Index(command, "{online}")
	switch {
	case i < 0:
		return command
	case strings.HasSuffix(req.Files.Input, ".in") || strings.HasSuffix(req.Files.Output, ".out"):
		return slices.Concat(command[:i], command[i+1:])
	}
	return slices.Concat(command[:i], l.Online, command[i+1:])
}

func lookupEnv(names []string) (env []string) {
	for _, name := range names {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// listedIn returns the folders that a variable lists. A relative one is from the
// shell's folder, as it is by hand.
func listedIn(variable string) (dirs []string) {
	for _, dir := range filepath.SplitList(os.Getenv(variable)) {
		if dir, err := filepath.Abs(dir); err == nil {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// searchList joins folders by colons. One with a colon of its own, which it has from
// the shell's folder, is given relative to the compiler's.
func searchList(dirs []string, from string) string {
	list := slices.Clone(dirs)
	for i, dir := range dirs {
		if relative, err := filepath.Rel(from, dir); err == nil && strings.Contains(dir, ":") {
			list[i] = relative
		}
	}
	return strings.Join(list, ":")
}

// runsSources reports whether the program is interpreted.
func (p *plan) runsSources() bool {
	return slices.ContainsFunc(p.language.Run, func(arg string) bool { return strings.Contains(arg, "{source") })
}

// isOpaque reports whether there is a compiler that does not say what it reads.
func (p *plan) isOpaque() bool { return p.tools.Opaque && len(p.language.Compile) > 0 }

// reach lists where such a compiler would look for the user's files.
func (p *plan) reach() []string {
	named := slices.DeleteFunc(p.job(nil, "").Named(), toolchain.IsSystem)
	return slices.Concat([]string{p.folder()}, p.program.Include, p.search, p.allowed, named)
}

// folder holds the program's sources.
func (p *plan) folder() string {
	if !slices.Contains(p.program.Sources, p.program.Path) && fsys.IsDir(p.program.Path) {
		return p.program.Path
	}
	return filepath.Dir(p.program.Path)
}

// entrySource picks the file at which the program starts.
func (p *plan) entrySource() string {
	sources := p.program.Sources
	for _, want := range []string{p.program.Entry, "__main__", "main", fsys.Stem(p.program.Path)} {
		for _, source := range sources {
			if strings.EqualFold(filepath.Base(source), want) || strings.EqualFold(fsys.Stem(source), want) {
				return source
			}
		}
	}
	if len(sources) == 0 {
		return p.program.Path
	}
	return sources[0]
}

// values names the program's parts as its tools see them. The code is nil for a
// program that is compiled.
func (p *plan) values(code *imports, dir string) toolchain.Values {
	v := toolchain.Values{
		Source:   p.entrySource(),
		Sources:  p.program.Sources,
		Include:  p.program.Include,
		Flags:    p.flags,
		Dir:      dir,
		Overhead: p.language.Overhead,
	}
	if code == nil {
		return v
	}
	v.Source, v.Sources, v.Include = code.place(p.origin(v.Source)), nil, nil
	for _, source := range p.program.Sources {
		v.Sources = append(v.Sources, code.place(p.origin(source)))
	}
	for _, dir := range slices.Concat(p.program.Include, p.search) {
		v.Include = append(v.Include, code.place(dir))
	}
	return v
}

// origin follows a lone source that is a link, as interpreters do before they look
// for its neighbours.
func (p *plan) origin(source string) string {
	if source != p.program.Path {
		return source
	}
	if _, err := os.Readlink(source); err != nil {
		return source
	}
	return fsys.Real(source)
}

// job lacks only a Compiler and Files.
func (p *plan) job(code *imports, dir string) toolchain.Job {
	values := p.values(code, dir)
	values.Memory, values.Overhead = compilerLimits.Memory, 0
	return toolchain.Job{
		Language:  p.language,
		Tools:     &p.tools.Tools,
		Path:      p.program.Path,
		Entry:     p.program.Entry,
		Values:    values,
		WorkDir:   p.dir,
		Search:    p.search,
		Debug:     p.debug,
		FastStart: p.fastStart,
		Variant:   p.variant,
		UsesFiles: p.usesFiles,
	}
}
