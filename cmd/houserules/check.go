package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/play/bot"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/stale"
	"houserules/runtime/spec/check"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

// checkFlags are the flags of the check command.
type checkFlags struct {
	gameFlags
	check.Options
	bots         []string
	folder       string
	strict, json bool
}

func newCheckCommand() *cobra.Command {
	f := &checkFlags{}
	command := &cobra.Command{
		Use:     "check GAME",
		Short:   "Hunt for faults in a game's rules by playing it",
		Example: "  houserules check ./my-game --rulings --strict",
		Args:    cobra.ExactArgs(1),
		RunE:    f.run,
	}
	f.add(command)
	flags := command.Flags()
	flags.IntVarP(&f.players, "players", "p", 0, "the number of players (default: each that the game allows)")
	flags.IntVarP(&f.Games, "games", "n", 0,
		fmt.Sprintf("the games for each rule set (default: %d, shared among the player counts)", check.DefaultGames))
	flags.Uint64Var(&f.Seed, "seed", 1, "the seed of the games")
	flags.StringSliceVar(&f.bots, "bots", nil, "the `BOTS` that play, from seat 1 (default: random, then a learner)")
	flags.IntVarP(&f.Jobs, "jobs", "j", 0, "the number of workers (default: all cores)")
	flags.BoolVar(&f.Rulings, "rulings", false, "also play each other reading of each ruling")
	flags.BoolVar(&f.strict, "strict", false, "fail on warnings too")
	flags.StringVar(&f.folder, "save", "faults", "the `FOLDER` for the games that show the faults")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	return command
}

func (f *checkFlags) run(command *cobra.Command, args []string) error {
	for name, value := range map[string]int{"games": f.Games, "jobs": f.Jobs} {
		if command.Flags().Changed(name) && value < 1 {
			return fault.Usagef("--%s must be 1 or more, not %d", name, value)
		}
	}
	name, err := f.name(command, args[0])
	if err != nil {
		return err
	}
	game, err := script.Open(name, f.options(command))
	if err != nil {
		return err
	}
	printNotes(command, game.HidingNotes()) // The doubts are among the findings.
	printNotes(command, stale.Copies(game))
	f.Bots = func(game *script.Game) ([]bot.Kind, error) { return lineup.Parse(f.bots, game) }
	f.Learn = len(f.bots) == 0
	ctx, stop := interruptible(command)
	defer stop()
	f.Progress = &progress.Bar{}
	erase := showProgress(command, f.Progress)
	found, err := check.Run(ctx, name, game.Options(), f.Options)
	erase()
	if err != nil {
		return err
	}
	saveErr := found.Save(f.folder)
	if f.json {
		err = json.NewEncoder(command.OutOrStdout()).Encode(found)
	} else {
		_, err = fmt.Fprint(command.OutOrStdout(), found.Text())
	}
	if err := errors.Join(saveErr, err); err != nil {
		return err
	}
	if failures, warnings := found.Count(); failures > 0 || f.strict && warnings > 0 {
		return exitCode(exitFailed)
	}
	return nil
}
