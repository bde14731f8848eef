//go:build unix

package worker

import (
	"batchjudge/judge/internal/sandbox"
	"batchjudge/judge/internal/wire"
)

// A Policy, sent to the worker with a socket, opens a lane on that socket.
func policyFields(p *sandbox.Policy) func(*wire.Codec) {
	return func(c *wire.Codec) {
		wire.Strings(c, &p.Read)
		wire.Strings(c, &p.Write)
		wire.Strings(c, &p.Hide)
		wire.Strings(c, &p.Files)
		wire.Strings(c, &p.List)
		wire.Bool(c, &p.Processes)
		wire.Bool(c, &p.Tools)
		wire.Bool(c, &p.WatchFiles)
	}
}

// A request to a lane comes with descriptors: stdin, stdout and perhaps stop.
type request struct {
	Args, Env []string
	Dir       string
	Limits    sandbox.Limits

	fds []int
}

func (r *request) fields(c *wire.Codec) {
	wire.Strings(c, &r.Args)
	wire.Strings(c, &r.Env)
	wire.String(c, &r.Dir)
	wire.Int(c, &r.Limits.CPU)
	wire.Int(c, &r.Limits.Wall)
	wire.Int(c, &r.Limits.Memory)
	wire.Int(c, &r.Limits.Output)
	wire.Int(c, &r.Limits.Disk)
}

type reply struct {
	sandbox.Usage
	Error string
}

func (r *reply) fields(c *wire.Codec) {
	wire.Int(c, &r.CPU)
	wire.Int(c, &r.Wall)
	wire.Int(c, &r.Memory)
	wire.Bool(c, &r.MemoryAtMost)
	wire.Int(c, &r.Exit)
	wire.String(c, &r.Signal)
	wire.Int(c, &r.Exceeded)
	wire.Bool(c, &r.StackOverflow)
	wire.Bool(c, &r.ReadStdin)
	wire.String(c, &r.Denied)
	wire.String(c, &r.Hindrance)
	wire.String(c, &r.Stderr)
	wire.Int(c, &r.StderrSize)
	wire.List(c, &r.Openings, func(c *wire.Codec, o *sandbox.Opening) {
		wire.String(c, &o.Path)
		wire.Bool(c, &o.Write)
		wire.Int(c, &o.Result)
	})
	wire.Counts(c, &r.Counts)
	wire.Strings(c, &r.Missing)
	wire.String(c, &r.Error)
}
