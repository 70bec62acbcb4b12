package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"houserules/repl/web"
	"houserules/runtime/session"
	"houserules/runtime/session/host"
	"houserules/runtime/text"
)

// serveFlags are the flags of serve.
type serveFlags struct {
	session *sessionFlags
	table   web.Options
}

func newServeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve GAME | SAVED",
		Short: "Show the table in a browser, and play with friends",
		Long: "Show the table in a browser, with a link for the designer and one for each seat. Bots play the empty " +
			"seats. Every move is saved, and the same command carries on with an unfinished game, under the same links.",
		Example: `  houserules serve belle -p 3
  houserules serve ushers -v own-rows --listen 0.0.0.0
  houserules serve saved.record`,
		Args: cobra.ExactArgs(1),
	}
	f := &serveFlags{session: addSessionFlags(command, "", session.Opponent)}
	flags := command.Flags()
	flags.Lookup("seat").Usage = "keep these seats for people, as `1,3`, even before they open their links"
	f.table.AddFlags(flags)
	command.RunE = f.run
	return command
}

func (f *serveFlags) run(command *cobra.Command, args []string) error {
	err := f.session.read(command, args)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command)
	defer stop()
	say := linePrinter(command.ErrOrStderr())
	opening := host.Opening{Rules: f.session.Rules, Seed: f.session.Seed, AnySeed: f.session.AnySeed}
	f.table.People, f.table.FollowFiles, f.table.Report = f.session.People, true, say

	game := session.New(session.Options{Limits: f.session.Limits, Bots: f.session.Bots, Print: say})
	server, err := f.start(command, game, opening)
	if err != nil {
		return err
	}
	<-ctx.Done()
	server.Close()
	say("The game is kept in " + server.Host().SavedGame())
	return ctx.Err()
}

// start opens the game, serves it and prints the links.
func (f *serveFlags) start(command *cobra.Command, game *session.Session, opening host.Opening) (*web.Server, error) {
	game.Lock()
	defer game.Unlock()
	notes, err := opening.Open(game, &f.table.Options)
	if err != nil {
		return nil, err
	}
	printNotes(command, notes)
	server, err := web.Serve(game, f.table)
	if err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintln(command.OutOrStdout(), strings.Join(server.Links(game.Info().Players), "\n"))
	for _, line := range server.Advice() {
		command.PrintErrln(text.Line(line))
	}
	command.PrintErrln("Press Ctrl-C to stop.")
	return server, nil
}
