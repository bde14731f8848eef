package build

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/host"
	"batchjudge/judge/internal/wire"
)

// Parsing <bits/stdc++.h> is two thirds of compiling a contest solution, so it
// is precompiled, once for each compiler and set of flags. The result is only
// offered on the include path: GCC itself passes it over wherever it could
// change the program, and then finds a stub that leads to the real header.
const (
	bigHeader  = "bits/stdc++.h"
	headerStub = "#pragma GCC system_header\n#include_next <" + bigHeader + ">\n"
	// worthWaiting is the number of compiles from which precompiling pays off
	// within one command.
	worthWaiting = 4
	// helperName is the argv[0] of the process that precompiles afterwards.
	helperName = "judge-precompile"
)

// A headerJob holds all that another process needs in order to precompile.
type headerJob struct {
	Key      cache.Digest
	Language problem.Language
	Include  []string
	Flags    []string
	Hidden   []string
	Dir      string
	Read     []string
	CacheDir string
	Limit    problem.Size

	misses int
}

func (h *headerJob) fields(c *wire.Codec) {
	l := &h.Language
	for _, list := range []*[]string{&l.Compile, &l.CompileEnv, &l.Inherit, &l.Read, &h.Include, &h.Flags, &h.Hidden, &h.Read} {
		wire.Strings(c, list)
	}
	wire.String(c, &l.Toolchain)
	wire.Bool(c, &l.Untrusted)
	wire.String(c, &h.Key)
	wire.String(c, &h.Dir)
	wire.String(c, &h.CacheDir)
	wire.Int(c, &h.Limit)
}

type headerJobs struct {
	mu     sync.Mutex
	wanted map[cache.Digest]*headerJob
}

// precompiledHeader returns nil if the program has no use for one, or it is
// not made yet.
func (j *job) precompiledHeader() *cache.Entry {
	if j.hasFlag("-include") || strings.Contains(j.tools.version, "clang") || !j.isCPP() || !slices.ContainsFunc(j.Sources, mentionsBigHeader) {
		return nil
	}
	key := cache.Sum(recipe, bigHeader, j.setup())
	if entry := j.Cache.Get(key); entry != nil {
		return entry
	}
	h := &j.headers
	h.mu.Lock()
	if h.wanted == nil {
		h.wanted = map[cache.Digest]*headerJob{}
	}
	if h.wanted[key] == nil {
		dir, limit := j.Cache.Settings()
		h.wanted[key] = &headerJob{key, *j.Language, j.Include, j.flags, j.hidden, j.Dir, j.Read, dir, limit, 0}
	}
	wanted := h.wanted[key]
	wanted.misses++
	now := wanted.misses == worthWaiting
	h.mu.Unlock()
	if !now {
		return nil
	}
	return j.precompile(j.ctx, j.worker, wanted)
}

func mentionsBigHeader(source string) bool {
	code, _ := os.ReadFile(source)
	return bytes.Contains(code, []byte(bigHeader))
}

// precompile returns nil on any failure, which only costs time.
func (b *Builder) precompile(ctx context.Context, w sandbox.Runner, h *headerJob) *cache.Entry {
	t, err := b.locate(ctx, w, &h.Language)
	if err != nil {
		return nil
	}
	entry, _ := b.Cache.Make(h.Key, func(d *cache.Draft) error {
		stub := filepath.Join(d.Dir, bigHeader)
		source := filepath.Join(d.Dir, "all.hpp")
		if err := writeFile(source, "#include <"+bigHeader+">\n"); err != nil {
			return err
		}
		if err := writeFile(stub, headerStub); err != nil {
			return err
		}
		program := problem.Program{Path: source, Sources: []string{source}, Language: &h.Language, Include: h.Include}
		j := &job{Builder: b, Program: program, ctx: ctx, worker: w, tools: t, hidden: h.Hidden, flags: h.Flags, draft: d}
		j.policy, j.layout = j.compilerPolicy(d.Dir), layout{source: source, sources: j.Sources, include: h.Include}
		v, deps := j.variables(), filepath.Join(d.Dir, "deps")
		v.output = stub + ".gch"
		if _, err := j.run(b.Dir, append(v.expand(h.Language.Compile), "-c", "-MD", "-MF", deps)); err != nil {
			return err
		}
		j.dependOnHeaders(j.takeDepfile(deps))
		return nil
	})
	return entry
}

func (j *job) inHeaderEntry(file string) bool {
	return fsys.Within(j.Cache.Dir(), file) && strings.HasSuffix(strings.TrimSuffix(file, ".gch"), bigHeader)
}

// withoutStub drops the stub from the chains of includes in a compiler's words.
func (j *job) withoutStub(output string) string {
	entries := j.shorten(j.Cache.Dir())
	return strings.Join(slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool {
		return strings.Contains(line, entries) && strings.Contains(line, bigHeader)
	}), "\n")
}

// Close starts the process that precompiles the header which was missed most.
// It is the only one that may outlive the command.
func (b *Builder) Close() {
	var best *headerJob
	for _, h := range b.headers.wanted {
		if h.misses < worthWaiting && (best == nil || h.misses > best.misses) {
			best = h
		}
	}
	if best == nil {
		return
	}
	host.StartDetached(helperName, wire.Append(nil, best.fields))
}

func init() {
	if len(os.Args) == 1 && os.Args[0] == helperName {
		runHelper()
		os.Exit(0)
	}
}

func runHelper() {
	var h headerJob
	if data, _ := io.ReadAll(os.Stdin); !wire.Read(data, h.fields) {
		return
	}
	c, err := cache.Open(h.CacheDir, h.Limit)
	if err != nil {
		return
	}
	defer c.Close()
	lock := flock.New(filepath.Join(c.Dir(), "precompile.lock"))
	if alone, _ := lock.TryLock(); !alone {
		return
	}
	defer lock.Unlock()
	host.LowerPriority()
	w := host.NewRunner(c.TempDir)
	defer w.Close()
	(&Builder{Cache: c, Dir: h.Dir, Read: h.Read}).precompile(context.Background(), w, &h)
}
