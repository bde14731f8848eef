// Package host is the system on which the judge runs: its sandbox.Runner, its
// signals and its background processes. Build tags choose the files that say how.
package host
