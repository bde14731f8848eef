//go:build unix

package worker

import (
	"errors"
	"io"
	"os"
	"slices"

	"batchjudge/judge/internal/fsys"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/sandbox"
)

// A filePool makes the files that stand for a process's standard streams. It
// makes and closes them while a program runs, which takes that off the time
// between two runs.
type filePool struct {
	system       System
	spare, spent []*os.File
}

// A streamFile is a file of the pool.
type streamFile struct {
	*os.File
	pool *filePool
	size problem.Size
}

func (p *filePool) empty() (*streamFile, error) {
	if n := len(p.spare); n > 0 {
		f := p.spare[n-1]
		p.spare = p.spare[:n-1]
		return &streamFile{File: f, pool: p}, nil
	}
	f, err := p.system.NewFile()
	return &streamFile{File: f, pool: p}, err
}

// input returns a file that no process can change, to be read from its start.
func (p *filePool) input(in sandbox.Input) (*streamFile, error) {
	if in.Path != "" {
		f, err := fsys.Open(in.Path)
		return &streamFile{File: f, pool: p}, err
	}
	f, err := p.empty()
	if err != nil {
		return nil, err
	}
	if in.Content != nil {
		var size int64
		size, err = fsys.Copy(f.File, in.Content)
		f.size = problem.Size(size)
	}
	_, seekErr := f.Seek(0, io.SeekStart)
	if err = errors.Join(err, seekErr, p.system.Seal(f.File)); err != nil {
		f.File.Close()
		return nil, err
	}
	return f, nil
}

func (f *streamFile) measure() error {
	size, err := f.Seek(0, io.SeekEnd)
	f.size = problem.Size(size)
	return err
}

// Close frees a large file at once, and leaves a small one for later.
func (f *streamFile) Close() error {
	if f.size > 64*problem.KiB {
		return f.File.Close()
	}
	f.pool.spent = append(f.pool.spent, f.File)
	return nil
}

func (p *filePool) restock() {
	for _, f := range p.spent {
		f.Close()
	}
	p.spent = p.spent[:0]
	for len(p.spare) < 2 {
		f, err := p.system.NewFile()
		if err != nil {
			return
		}
		p.spare = append(p.spare, f)
	}
}

func (p *filePool) close() {
	for _, f := range slices.Concat(p.spare, p.spent) {
		f.Close()
	}
}
