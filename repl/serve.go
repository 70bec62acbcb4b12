package repl

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"houserules/repl/web"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// mostWaitingNews bounds the messages from the browser table that wait for the prompt.
const mostWaitingNews = 16

// serving is the browser table, while there is one.
type serving struct {
	server *web.Server
	news   chan string
}

func serveCommands() []Command {
	return []Command{{
		Name: "serve", Args: "[stop]", Summary: "share this game in a browser",
		Detail: "It takes --listen, --url, --pace, --new and --no-open, as `houserules serve` does. " +
			"Typed again, it lists the links.",
		run: serveCommand, words: fixedWords("stop"),
	}}
}

func serveCommand(r *repl, a args) error {
	switch {
	case a.text == "stop" && r.serving.server == nil:
		return fault.Hintf("", "the table is not being served")
	case a.text == "stop":
		r.session.Unlock()
		defer r.session.Lock()
		r.stopServing()
		return nil
	case r.serving.server != nil && a.text != "":
		return fault.Hintf("To change how, first type :serve stop.", "the table is being served already")
	case r.serving.server == nil:
		err := startServing(r, a)
		if err != nil {
			return err
		}
	}
	r.block(normal, strings.Join(r.serving.server.Links(r.session.Info().Players), "\n"))
	for _, line := range r.serving.server.Advice() {
		r.note("%s", line)
	}
	return nil
}

func startServing(r *repl, a args) error {
	var options web.Options
	flags := pflag.NewFlagSet("serve", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	options.AddFlags(flags)
	err := flags.Parse(strings.Fields(a.text))
	if err != nil || flags.NArg() > 0 {
		return a.wrong()
	}
	people := r.session.Seats.People()
	if people != table.AllSeats(r.session.Info().Players) {
		options.People = slices.Collect(people.All)
	}
	news := make(chan string, mostWaitingNews)
	options.Report = func(line string) {
		select {
		case news <- line:
		default: // The designer's page shows it too.
		}
	}
	options.NoBrowser = options.NoBrowser || !r.console.interactive()

	server, err := web.Serve(r.session, options)
	if err != nil {
		return err
	}
	r.serving.server, r.serving.news = server, news
	return nil
}

// stopServing must be called without the session's lock.
func (r *repl) stopServing() {
	if r.serving.server == nil {
		return
	}
	r.serving.server.Close()
	r.aside("The table is closed. Its game is kept in %s", r.serving.server.Host().SavedGame())
	r.serving = serving{}
}

// browserMoves returns a channel that is ready when the game has changed since the terminal was last told.
func (r *repl) browserMoves() <-chan struct{} {
	if r.serving.server == nil {
		return nil
	}
	r.session.Lock()
	defer r.session.Unlock()
	if r.told == r.session.Version() {
		return r.session.Changed()
	}
	ready := make(chan struct{})
	close(ready)
	return ready
}

// followBrowser tells what has happened in the browser. The page shows the table, so it does not draw that.
func (r *repl) followBrowser(ctx context.Context) {
	err := r.guardWithin(ctx, func() error {
		r.picked, r.onScreen, r.told = nil, "", r.session.Version()
		news, err := r.session.Keyboard.News()
		r.drawLog(news[max(len(news)-mostNews, 0):])
		view, _ := r.session.View(r.viewer())
		if view.Outcome != nil {
			r.drawOutcome(view.Outcome)
		} else if r.serving.server.Host().AwaitsDesigner() {
			r.drawDecision()
		}
		return err
	})
	if err != nil {
		r.complain(err)
	}
}
