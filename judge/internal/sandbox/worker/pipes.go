//go:build unix

package worker

import (
	"io"
	"os"
	"sync"
)

type pipeEnds struct{ r, w *os.File }

// A pipeSet owns pipes and the goroutines that read them.
type pipeSet struct {
	system          System
	all             []pipeEnds
	relayed         []pipeEnds
	relays, readers sync.WaitGroup
	err             error
}

func (s *pipeSet) open() pipeEnds {
	fds, err := s.system.Pipe()
	if err != nil {
		s.err = err
		return pipeEnds{}
	}
	s.system.EnlargePipe(fds[0])
	p := pipeEnds{os.NewFile(uintptr(fds[0]), "pipe"), os.NewFile(uintptr(fds[1]), "pipe")}
	s.all = append(s.all, p)
	return p
}

func (s *pipeSet) relay(from pipeEnds, log io.Writer) pipeEnds {
	to := s.open()
	s.relayed = append(s.relayed, pipeEnds{to.r, from.w})
	s.relays.Go(func() {
		io.Copy(io.MultiWriter(log, to.w), from.r)
		to.w.Close()
	})
	return pipeEnds{to.r, from.w}
}

func (s *pipeSet) discard(r *os.File) { s.readers.Go(func() { io.Copy(io.Discard, r) }) }

// close lets the relays record what is still on its way.
func (s *pipeSet) close() {
	for _, p := range s.relayed {
		p.w.Close()
		s.discard(p.r)
	}
	s.relays.Wait()
	for _, p := range s.all {
		p.w.Close()
		p.r.Close()
	}
	s.readers.Wait()
}
