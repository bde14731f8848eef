package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"batchjudge/judge/internal/diag"
	"batchjudge/judge/internal/load"
	"batchjudge/judge/internal/problem"
	"batchjudge/judge/internal/scaffold"
)

// companionPort is one of those to which the extension sends without set-up.
const companionPort = 10043

func (a *app) listenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "listen",
		Short: "Receive problems from the Competitive Companion browser extension",
		Long: `Receive problems and whole contests from the Competitive Companion browser
extension, with their limits and samples, until Ctrl-C.

Each is added as by judge new. Nothing that exists is overwritten.`,
		Args: needs(0, 0),
	}
	port := cmd.Flags().Uint("port", companionPort, "listen on `PORT` of 127.0.0.1; 0 takes any free one")
	language := cmd.Flags().StringP("language", "l", "", languageHelp)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *port > math.MaxUint16 {
			return usageError("--port must be from 0 to %d", math.MaxUint16)
		}
		w, err := load.Open(a.dir)
		if err != nil {
			return err
		}
		receiver := &scaffold.Receiver{Workspace: w, Received: a.received}
		if receiver.Extension, err = extensionOf(w, *language); err != nil {
			return err
		}
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(*port)})
		if err != nil {
			return diag.New(diag.Machine, err.Error(),
				"Stop the program that has the port, or pass --port with another of the extension's: "+
					"1327, 4244, 6174 or 10042")
		}
		fmt.Fprintf(a.stderr, "Listening on %s. Open a problem or a contest, and click Competitive Companion's plus. "+
			"Ctrl-C stops.\n", listener.Addr())
		const patience = 10 * time.Second
		server := &http.Server{Handler: receiver, ReadTimeout: patience}
		failed := make(chan error, 1)
		go func() { failed <- server.Serve(listener) }()
		select {
		case err := <-failed:
			return diag.New(diag.Machine, err.Error(), "Start judge listen again")
		case <-cmd.Context().Done():
			// Let a problem that is being written be finished.
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			server.Shutdown(ctx)
			return cmd.Context().Err()
		}
	}
	return cmd
}

func (a *app) received(t scaffold.Task, m scaffold.Made, err error) {
	if err != nil {
		a.complain(err)
		return
	}
	a.say("Received %s", t.Name)
	a.list(m.Files)
	if files := t.Files(); files != (problem.Files{}) {
		a.say("It reads %s and writes %s", cmp.Or(files.Input, "stdin"), cmp.Or(files.Output, "stdout"))
	}
	if t.Interactive {
		a.say("It is interactive, so its samples were left out: it needs an interactor, and cases for that")
	} else {
		a.say("Next: judge run %s --watch", a.targetOf(m))
	}
}
