//go:build unix

package worker

import (
	"context"
	"errors"
	"os"
	"time"

	"batchjudge/judge/internal/sandbox"
)

// A sideEnd is how one side of a dialogue ended.
type sideEnd struct {
	usage sandbox.Usage
	err   error
}

// Converse holds every end of both pipes open until it decides otherwise, so
// that neither process gets a SIGPIPE or an early end of file.
func (r *Runner) Converse(ctx context.Context, d sandbox.Dialogue) (sandbox.DialogueResult, error) {
	r.starting.Wait()
	pipes := pipeSet{system: r.system}
	var log sandbox.Transcript
	toInteractor, toSolution, stop := pipes.open(), pipes.open(), pipes.open()
	if d.Record {
		toInteractor = pipes.relay(toInteractor, log.Speaker("> "))
		toSolution = pipes.relay(toSolution, log.Speaker("< "))
	}
	if err := errors.Join(pipes.err, r.main.start(), r.interactor.start()); err != nil {
		pipes.close()
		return sandbox.DialogueResult{}, err
	}
	interactorGroup := r.interactor.process.pid
	began := time.Now()
	solutionEnds := r.main.runSide(ctx, d.Solution, streams{stdin: toSolution.r, stdout: toInteractor.w, stop: stop.r})
	interactorEnds := r.interactor.runSide(ctx, d.Interactor, streams{stdin: toInteractor.r, stdout: toSolution.w})

	var solution, interactor sideEnd
	var res sandbox.DialogueResult
	// told is when the side that was still running learnt of the other's end.
	var told time.Duration
	select {
	case interactor = <-interactorEnds:
		res.InteractorFirst = true
		if interactor.err != nil || d.Rejects(interactor.usage) {
			stop.w.Close()
		} else {
			toSolution.w.Close()
			pipes.discard(toInteractor.r)
		}
		told = time.Since(began)
		solution = <-solutionEnds
	case solution = <-solutionEnds:
		pipes.discard(toSolution.r)
		if solution.err == nil && !solution.usage.OK() {
			res.InteractorFirst = r.endsUnaided(interactorEnds, interactorGroup, toInteractor.r)
		}
		toInteractor.w.Close()
		told = time.Since(began)
		interactor = <-interactorEnds
	}
	pipes.close()
	res.Solution, res.Interactor, res.Transcript = solution.usage, interactor.usage, log.String()
	res.Stalled = waitedInVain(res.Solution, res.Interactor, told) || waitedInVain(res.Interactor, res.Solution, told)
	return res, errors.Join(solution.err, interactor.err)
}

// waitedInVain reports whether a side ran out of time after the other had ended,
// and before it was told so.
func waitedInVain(side, other sandbox.Usage, told time.Duration) bool {
	return side.Exceeded == sandbox.WallLimit && other.Wall < side.Wall && side.Wall < told
}

func (w *worker) runSide(ctx context.Context, c sandbox.Command, s streams) chan sideEnd {
	ends := make(chan sideEnd, 1)
	go func() {
		usage, err := w.run(ctx, c, s, nil)
		ends <- sideEnd{usage, err}
	}()
	return ends
}

// patience is how long an interactor may sleep before it is taken to await input.
const patience = 500 * time.Millisecond

// endsUnaided waits until the interactor has ended or can only wait for more input.
func (r *Runner) endsUnaided(ends chan sideEnd, group int, input *os.File) bool {
	for awake := time.Now(); len(ends) == 0; time.Sleep(tick) {
		asleep, reading := r.system.Waiting(group, input)
		if !asleep {
			awake = time.Now()
		} else if reading || time.Since(awake) > patience {
			return false
		}
	}
	return true
}
