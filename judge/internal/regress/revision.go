package regress

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"batchjudge/judge/internal/cache"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/load/tree"
	"batchjudge/judge/internal/problem"
)

// WithRevision returns the problem with each solution preceded by its self at a
// git revision. Cases, limits and compiler flags are today's for both.
func WithRevision(ctx context.Context, c *cache.Cache, p *problem.Problem, rev string) (*problem.Problem, error) {
	snap, err := snapshotAt(ctx, c, filepath.Dir(fsys.Real(p.Solutions[0].Path)), rev)
	if err != nil {
		return nil, err
	}
	var pairs []problem.Solution
	notices := slices.Clone(p.Notices)
	for _, now := range p.Solutions {
		then, existed := snap.solution(now, rev)
		if !existed {
			notices = append(notices, diag.New(diag.PassedOver, now.Name+" did not exist at "+rev, ""))
			continue
		}
		pairs = append(pairs, then, now)
	}
	if len(pairs) == 0 {
		cause := "there is nothing to compare with, since " + p.Solutions[0].Name + " did not exist at " + rev
		return nil, diag.Mistake("--rev "+rev, cause, "Name a revision at which the solution had been committed")
	}
	paired := snap.problem(p, pairs)
	paired.Notices = notices
	return paired, nil
}

// problem returns one with these solutions, from which the old cases are hidden too.
func (s snapshot) problem(p *problem.Problem, pairs []problem.Solution) *problem.Problem {
	paired := p.With(pairs)
	paired.Hidden = slices.Clone(p.Hidden)
	for _, path := range p.Hidden {
		if old, ok := s.find(path); ok {
			paired.Hidden = append(paired.Hidden, old)
		}
	}
	return paired
}

// snapshotAt is takeSnapshot, with the flag's name on any error.
func snapshotAt(ctx context.Context, c *cache.Cache, inside, rev string) (snapshot, error) {
	snap, err := takeSnapshot(ctx, c, inside, rev)
	if err == nil || ctx.Err() != nil {
		return snap, ctx.Err()
	}
	d := diag.From(err)
	d.File = "--rev " + rev
	return snap, d
}

// A snapshot is a copy of a repository as of one commit.
type snapshot problem.Snapshot

// takeSnapshot keeps the copy in the cache, so that its builds are reused. It
// goes through an index of its own, and leaves the repository as it is. Unlike
// git archive, that does not drop the files marked export-ignore.
func takeSnapshot(ctx context.Context, c *cache.Cache, inside, rev string) (snapshot, error) {
	top, err := git(ctx, inside, "", "rev-parse", "--show-toplevel")
	if err != nil {
		return snapshot{}, err
	}
	commit, err := git(ctx, top, "", "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return snapshot{}, diag.New(diag.BadInput, "there is no such commit", "Name one that git log shows, such as HEAD or main")
	}
	entry, err := c.Make(cache.Sum("revision", commit), func(d *cache.Draft) error {
		index := filepath.Join(d.Dir, "index")
		defer os.Remove(index)
		_, err := git(ctx, top, index, "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "read-tree", commit)
		if err == nil {
			_, err = git(ctx, top, index, "checkout-index", "--all", "--prefix="+d.Dir+"/tree/")
		}
		return err
	})
	if err != nil {
		return snapshot{}, err
	}
	return snapshot{Original: top, Copy: filepath.Join(entry.Dir, "tree")}, nil
}

// find returns what stood at a path of the working tree, if anything did.
func (s snapshot) find(path string) (old string, ok bool) {
	rel, err := filepath.Rel(s.Original, fsys.Real(path))
	old = filepath.Join(s.Copy, rel)
	return old, err == nil && filepath.IsLocal(rel) && fsys.Exists(old)
}

// solution returns a solution as it was, with its libraries as they were.
func (s snapshot) solution(now problem.Solution, rev string) (then problem.Solution, existed bool) {
	path, ok := s.find(now.Path)
	if !ok {
		return then, false
	}
	reader := tree.Reader{Root: s.Copy, Languages: []*problem.Language{now.Language}}
	found := reader.Program(path)
	then = now
	then.Path, then.Sources, then.Snapshot = found.Path, found.Sources, new(problem.Snapshot(s))
	then.Name, then.Target, then.Include = now.Name+"@"+rev, nil, nil
	for _, dir := range now.Include {
		if old, ok := s.find(dir); ok {
			then.Include = append(then.Include, old)
		} else if !fsys.Within(s.Original, fsys.Real(dir)) {
			then.Include = append(then.Include, dir)
		}
	}
	return then, len(then.Sources) > 0
}

// git runs a command in a folder, on another index file unless that is empty.
func git(ctx context.Context, dir, index string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = dir
	if index != "" {
		cmd.Env = append(cmd.Environ(), "GIT_INDEX_FILE="+index)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = diag.New(diag.BadInput, strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "), "")
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
