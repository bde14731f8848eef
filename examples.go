// Package batchjudge holds the bundled problems, for `judge init --examples`.
// It lies at the root because go:embed cannot reach upward.
package batchjudge

import "embed"

// Examples is the repository's own workspace.
//
//go:embed judge.yaml problems cases solutions
var Examples embed.FS
