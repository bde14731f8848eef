package cli

import (
	"context"
	"errors"
	"fmt"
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

// addRevision puts before each solution its self at a git revision. Cases,
// limits and compiler flags are today's for both.
func (s *session) addRevision(ctx context.Context, p *problem.Problem, rev string) error {
	snap, err := takeSnapshot(ctx, s.workspace.Cache, filepath.Dir(fsys.Real(p.Solutions[0].Path)), rev)
	if err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("--rev %s: %w", rev, err))
	}
	var pairs []problem.Solution
	for _, now := range p.Solutions {
		then := now
		reader := tree.Reader{Root: snap.dir, Languages: []*problem.Language{now.Language}}
		if path, ok := snap.find(now.Path); ok {
			found := reader.Program(path)
			then.Path, then.Sources = found.Path, found.Sources
		}
		if then.Path == now.Path || len(then.Sources) == 0 {
			s.progress.Notice(diag.New(diag.PassedOver, now.Name+" did not exist at "+rev, ""))
			continue
		}
		then.Name, then.Target, then.Include = now.Name+"@"+rev, nil, snap.includes(now.Program)
		pairs = append(pairs, then, now)
	}
	if p.Solutions = pairs; len(pairs) == 0 {
		return fmt.Errorf("--rev %s: there is nothing to compare with\nName a revision at which the solution had been committed", rev)
	}
	for _, path := range p.Hidden {
		if old, ok := snap.find(path); ok {
			p.Hidden = append(p.Hidden, old)
		}
	}
	return nil
}

// A snapshot is a copy in dir of the repository at top, as of one commit.
type snapshot struct{ top, dir string }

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
		return snapshot{}, errors.New("there is no such commit\nName one that git log shows, such as HEAD or main")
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
	return snapshot{top, filepath.Join(entry.Dir, "tree")}, nil
}

// find returns what stood at a path of the working tree, if anything did.
func (s snapshot) find(path string) (old string, ok bool) {
	rel, err := filepath.Rel(s.top, fsys.Real(path))
	old = filepath.Join(s.dir, rel)
	return old, err == nil && filepath.IsLocal(rel) && fsys.Exists(old)
}

// includes gives a program its libraries as they were.
func (s snapshot) includes(p problem.Program) (dirs []string) {
	for _, dir := range p.Include {
		if old, ok := s.find(dir); ok {
			dirs = append(dirs, old)
		} else if !fsys.Within(s.top, fsys.Real(dir)) {
			dirs = append(dirs, dir)
		}
	}
	// Compilers may read no other part of the cache, and these reach upward for
	// go.mod, or for "../common.h".
	if slices.Contains([]problem.Toolchain{problem.Go, problem.GCC, problem.Rust}, p.Language.Toolchain) {
		dirs = append(dirs, s.dir)
	}
	return dirs
}

// git runs a command in a folder, on another index file unless that is empty.
func git(ctx context.Context, dir, index string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	if cmd.Dir = dir; index != "" {
		cmd.Env = append(cmd.Environ(), "GIT_INDEX_FILE="+index)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
