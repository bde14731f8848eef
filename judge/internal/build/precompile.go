package build

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"batchjudge/judge/internal/build/toolchain"
	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/sandbox/host"
	"batchjudge/judge/internal/wire"
)

const (
	// worthWaiting is the number of builds from which precompiling pays off within
	// one command.
	worthWaiting = 4
	// precompilerName is the argv[0] of the process that precompiles afterwards.
	precompilerName = "judge-precompile"
)

// A precompileTask holds all that another process needs in order to precompile.
type precompileTask struct {
	key              cache.Digest
	language         problem.Language
	tools            toolchain.Tools
	workDir          string
	include, flags   []string
	env, search      []string
	readable, hidden []string
	cacheDir         string
	cacheLimit       problem.Size
	// forVerdicts is set for the builds that users wait for most.
	forVerdicts bool
}

func (t *precompileTask) fields(c *wire.Codec) {
	wire.String(c, &t.key)
	languageFields(&t.language)(c)
	t.tools.Fields(c)
	wire.String(c, &t.workDir)
	for _, list := range []*[]string{&t.include, &t.flags, &t.env, &t.search, &t.readable, &t.hidden} {
		wire.Strings(c, list)
	}
	wire.String(c, &t.cacheDir)
	wire.Int(c, &t.cacheLimit)
}

// findPrecompiled returns nil if the job has no use for such an entry, or it is not
// made yet. The key has nothing of the program's own, so that a class shares one.
func (b *Builder) findPrecompiled(ctx context.Context, p *plan, j toolchain.Job, c *compiler) *cache.Entry {
	if precompiler, ok := p.toolchain.(toolchain.Precompiler); !ok || !precompiler.WantsPrecompiled(j) {
		return nil
	}
	named := j.Named()
	key := cache.SumRecord(func(c *wire.Codec) {
		wire.String(c, &p.tools.id)
		for _, list := range []*[]string{&p.language.Compile, &p.language.CompileEnv, &p.program.Include, &p.flags, &p.env, &named} {
			wire.Strings(c, list)
		}
	})
	key = cache.Sum(recipe, "precompiled", string(key))
	if entry := b.cache.Get(key); entry != nil {
		return entry
	}
	if p.variant == Trial || p.variant == Suspicious {
		return nil
	}
	task := &precompileTask{
		key: key, language: p.language, tools: p.tools.Tools, workDir: p.dir,
		include: p.program.Include, flags: p.flags, env: c.env, search: p.search,
		readable: slices.Clone(c.policy.Read), hidden: c.policy.Hide, forVerdicts: p.variant == Plain,
	}
	task.cacheDir, task.cacheLimit = b.cache.Settings()
	if b.precompiled.miss(task) != worthWaiting {
		return nil
	}
	return task.run(ctx, b.cache, c.runner)
}

// run returns nil on any failure, which only costs time.
func (t *precompileTask) run(ctx context.Context, c *cache.Cache, r sandbox.Runner) *cache.Entry {
	precompiler, ok := toolchainOf(&t.language).(toolchain.Precompiler)
	if !ok {
		return nil
	}
	entry, _ := c.Make(t.key, func(d *cache.Draft) error {
		policy := &sandbox.Policy{Read: t.readable, Hide: t.hidden, Write: []string{d.Dir}, Processes: true, Tools: true}
		j := toolchain.Job{
			Language: t.language,
			Tools:    &t.tools,
			Values:   toolchain.Values{Dir: d.Dir, Include: t.include, Flags: t.flags, Memory: compilerLimits.Memory},
			WorkDir:  t.workDir,
			Search:   t.search,
			Compiler: &compiler{cache: c, runner: r, tools: &t.tools, env: t.env, policy: policy},
		}
		deps, err := precompiler.Precompile(ctx, j)
		record(d, j, deps)
		return err
	})
	return entry
}

// A precompileQueue counts the builds that would have gained from each task.
type precompileQueue struct {
	mu     sync.Mutex
	tasks  map[cache.Digest]*precompileTask
	misses map[cache.Digest]int
}

// miss returns the count so far.
func (q *precompileQueue) miss(t *precompileTask) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.tasks == nil {
		q.tasks, q.misses = map[cache.Digest]*precompileTask{}, map[cache.Digest]int{}
	}
	q.tasks[t.key] = t
	q.misses[t.key]++
	return q.misses[t.key]
}

// startMostMissed passes over the tasks that were run at once.
func (q *precompileQueue) startMostMissed() {
	q.mu.Lock()
	defer q.mu.Unlock()
	var best cache.Digest
	for key, misses := range q.misses {
		if misses < worthWaiting && (misses > q.misses[best] || misses == q.misses[best] && q.tasks[key].forVerdicts) {
			best = key
		}
	}
	if best != "" {
		host.StartDetached(precompilerName, wire.Append(nil, q.tasks[best].fields))
	}
}

func init() {
	if len(os.Args) == 1 && os.Args[0] == precompilerName {
		precompileDetached()
		os.Exit(0)
	}
}

func precompileDetached() {
	var task precompileTask
	if data, _ := io.ReadAll(os.Stdin); !wire.Read(data, task.fields) {
		return
	}
	c, err := cache.Open(task.cacheDir, task.cacheLimit)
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
	r := host.NewRunner(c.TempDir)
	defer r.Close()
	task.run(context.Background(), c, r)
}
