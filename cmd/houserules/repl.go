package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"houserules/repl"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/session"
	"houserules/runtime/text/fault"
)

func newREPLCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "repl [GAME | SAVED]",
		Short: "Play with everything face up, and change the rules as you go",
		Example: `  houserules repl ushers -p 3
  houserules repl ushers --seed 7 --bots greedy --auto
  houserules repl saved.record`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addSessionFlags(command, "", "random")
	command.Flags().BoolVar(&flags.Auto, "auto", false,
		"let the bots play the whole game first, as a simulation does with that seed")
	return command
}

// sessionFlags are the flags of repl and play.
type sessionFlags struct {
	repl.Options
	game  gameFlags
	seats string
}

// addSessionFlags declares them, and makes the command hold a session.
func addSessionFlags(command *cobra.Command, seats, bots string) *sessionFlags {
	f := &sessionFlags{}
	f.game.add(command)
	f.game.addPlayers(command)
	flags := command.Flags()
	flags.Uint64Var(&f.Seed, "seed", 0, "the seed of the deal (default: a new one)")
	flags.StringArrayVar(&f.Bots, "bots", nil,
		"the bot for each seat, as `A,B,...`; the last fills the other seats (default: "+bots+")")
	flags.StringVar(&f.seats, "seat", seats, "the seats played at the keyboard, as `1,3`; bots play the others")
	command.RunE = f.run
	return f
}

// read fills in the options that the flags do not set directly.
func (f *sessionFlags) read(command *cobra.Command, args []string) (err error) {
	f.Rules, err = f.game.name(command, strings.Join(args, ""))
	if err != nil {
		return err
	}
	f.Limits = f.game.limits
	if err := f.check(command); err != nil {
		return err
	}
	f.People, err = session.ParseSeats(f.seats)
	if err != nil {
		return err
	}
	f.AnySeed = !command.Flags().Changed("seed")
	if f.AnySeed {
		f.Seed = session.FreshSeed()
	}
	if len(f.Bots) > 0 {
		f.Bots = strings.Split(strings.Join(f.Bots, ","), ",")
	}
	return nil
}

func (f *sessionFlags) run(command *cobra.Command, args []string) error {
	err := f.read(command, args)
	if err != nil {
		return err
	}
	f.In, f.Out, f.Err = command.InOrStdin(), command.OutOrStdout(), command.ErrOrStderr()
	err = repl.Run(command.Context(), f.Options)
	if errors.Is(err, repl.ErrLineFailed) {
		return exitCode(exitFailed)
	}
	return err
}

func (f *sessionFlags) check(command *cobra.Command) error {
	flags := command.Flags()
	if flags.Changed("seat") && strings.Trim(f.seats, ", ") == "" {
		return fault.Usagef("--seat needs a seat, such as 1")
	}
	for _, name := range []string{"variant", "set", "players", "seed", "auto"} {
		if flags.Changed(name) && savefile.Is(f.Rules.Game) {
			return fault.Usagef("--%s cannot be used with a saved game, which has its own rules and deal; "+
				"open it, and change it at the prompt", name)
		}
	}
	return nil
}
