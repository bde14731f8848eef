package engine

import (
	"context"

	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// Toolchain returns the version and the path of a language's tool.
func (e *Engine) Toolchain(ctx context.Context, l *problem.Language) (version, path string, err error) {
	err = e.slots.with(ctx, func(s *slot) error {
		w, err := s.worker()
		if err == nil {
			version, path, err = e.builder.Try(ctx, w, l)
		}
		return err
	})
	return version, path, err
}

// MissingProtections finds out by confining a process.
func (e *Engine) MissingProtections(ctx context.Context) (missing []sandbox.Protection, err error) {
	err = e.slots.with(ctx, func(s *slot) error {
		w, err := s.worker()
		if err == nil {
			missing, err = sandbox.MissingProtections(ctx, w)
		}
		return err
	})
	return missing, err
}
