package sandbox

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"
)

// A Party is a command, without Stdin and Stdout, and the worker to run it.
type Party struct {
	Worker  *Worker
	Command Command
}

// A Dialogue joins the output of each of two processes to the other's input.
type Dialogue struct {
	Guest, Host Party
	// Dismisses reports whether the way in which the host ended makes the rest
	// of the guest's run pointless.
	Dismisses func(host Usage) bool
	// Record relays the streams, which doubles their latency, to keep their end.
	Record bool
}

// An Outcome is how a dialogue ended.
type Outcome struct {
	Guest, Host Usage
	// HostFirst is set when the host ended without seeing the end of its input.
	// If the guest failed, this does not depend on which process was quicker:
	// the host sees the end only once it has dealt with all that came before.
	HostFirst bool
	// Transcript has "> " before the guest's lines and "< " before the host's.
	Transcript string
}

type partyEnd struct {
	usage Usage
	err   error
}

// Run holds every end of both pipes open until it decides otherwise, so that
// neither process gets a SIGPIPE or an early end of file.
func (d Dialogue) Run(ctx context.Context) (Outcome, error) {
	var pipes pipeSet
	var log transcript
	toHost, toGuest, stop := pipes.open(), pipes.open(), pipes.open()
	if d.Record {
		toHost, toGuest = pipes.relay(toHost, &log, "> "), pipes.relay(toGuest, &log, "< ")
	}
	if err := errors.Join(pipes.err, d.Host.Worker.Start()); err != nil {
		pipes.close()
		return Outcome{}, err
	}
	hostGroup := d.Host.Worker.proc.pid
	guestEnds := d.Guest.start(ctx, toGuest.r, toHost.w, stop.r)
	hostEnds := d.Host.start(ctx, toHost.r, toGuest.w, nil)

	var guest, host partyEnd
	var hostFirst bool
	select {
	case host = <-hostEnds:
		hostFirst = true
		if host.err != nil || d.Dismisses(host.usage) {
			stop.w.Close()
		} else {
			toGuest.w.Close()
			pipes.discard(toHost.r)
		}
		guest = <-guestEnds
	case guest = <-guestEnds:
		pipes.discard(toGuest.r)
		if guest.err == nil && !guest.usage.OK() {
			hostFirst = endsUnaided(hostEnds, hostGroup, toHost.r)
		}
		toHost.w.Close()
		host = <-hostEnds
	}
	pipes.close()
	return Outcome{guest.usage, host.usage, hostFirst, log.String()}, errors.Join(guest.err, host.err)
}

func (p Party) start(ctx context.Context, stdin, stdout, stop *os.File) chan partyEnd {
	ends := make(chan partyEnd, 1)
	p.Command.Stdin, p.Command.Stdout = stdin, stdout
	go func() {
		usage, err := p.Worker.run(ctx, p.Command, stop)
		ends <- partyEnd{usage, err}
	}()
	return ends
}

// patience is how long a host may sleep before it is taken to await input.
const patience = 500 * time.Millisecond

// endsUnaided waits until the host has ended or can only wait for more input.
func endsUnaided(ends chan partyEnd, group int, input *os.File) bool {
	for awake := time.Now(); len(ends) == 0; time.Sleep(tick) {
		asleep, reading := waiting(group, input)
		if !asleep {
			awake = time.Now()
		} else if reading || time.Since(awake) > patience {
			return false
		}
	}
	return true
}

type pipeEnds struct{ r, w *os.File }

// A pipeSet owns pipes and the goroutines that read them.
type pipeSet struct {
	all             []pipeEnds
	relayed         []pipeEnds
	relays, readers sync.WaitGroup
	err             error
}

func (s *pipeSet) open() pipeEnds {
	fds, err := pipe()
	if err != nil {
		s.err = err
		return pipeEnds{}
	}
	enlargePipe(fds[0])
	p := pipeEnds{os.NewFile(uintptr(fds[0]), "pipe"), os.NewFile(uintptr(fds[1]), "pipe")}
	s.all = append(s.all, p)
	return p
}

func (s *pipeSet) relay(from pipeEnds, log *transcript, prefix string) pipeEnds {
	to := s.open()
	s.relayed = append(s.relayed, pipeEnds{to.r, from.w})
	s.relays.Go(func() {
		io.Copy(io.MultiWriter(speaker{log, prefix}, to.w), from.r)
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

const transcriptKept = 4 << 10

type transcript struct {
	mu   sync.Mutex
	text []byte
	// open is the prefix of the last line, if that is unfinished.
	open string
}

type speaker struct {
	log    *transcript
	prefix string
}

func (s speaker) Write(p []byte) (int, error) {
	t := s.log
	t.mu.Lock()
	defer t.mu.Unlock()
	for line := range bytes.Lines(p) {
		if t.open != s.prefix {
			if t.open != "" {
				t.text = append(t.text, '\n')
			}
			t.text = append(t.text, s.prefix...)
		}
		t.text, t.open = append(t.text, line...), s.prefix
		if line[len(line)-1] == '\n' {
			t.open = ""
		}
	}
	if len(t.text) > 2*transcriptKept {
		t.text = append(t.text[:0], lastBytes(t.text, transcriptKept+1)...)
	}
	return len(p), nil
}

func (t *transcript) String() string {
	text := lastBytes(t.text, transcriptKept)
	if len(text) < len(t.text) {
		text = text[bytes.IndexByte(text[:len(text)-1], '\n')+1:]
	}
	return string(text)
}
