package explain

import (
	"context"
	"strings"
	"sync"

	"batchjudge/judge/internal/build"
	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/engine"
	"batchjudge/judge/internal/result"
)

// otherDialect names the newest other standard under which a solution compiles.
func otherDialect(ctx context.Context, s engine.Subject) (found findings) {
	dialects := s.Dialects(ctx)
	errs := make([]error, len(dialects))
	var wg sync.WaitGroup
	for i, flag := range dialects {
		wg.Go(func() { _, errs[i] = s.Build(ctx, build.Trial, flag) })
	}
	wg.Wait()
	for i, flag := range dialects {
		if errs[i] == nil {
			name := strings.NewReplacer("-std=gnu", "C", "-std=c", "C", "--edition=", "Rust ").Replace(flag)
			found.add(result.RulesCause, diag.Place{}, "it compiles as "+name+"; pass --flags="+flag)
			return found
		}
		found.unsure = found.unsure || !diag.Is(errs[i], diag.CompileError)
	}
	return found
}
