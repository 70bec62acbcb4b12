package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/host"
	"houserules/runtime/session/playtest/summary"
	"houserules/runtime/session/statedir"
	"houserules/runtime/text"
)

// playtestsFlags are the flags of playtests.
type playtestsFlags struct {
	game   gameFlags
	output outputFlags
	bots   study.Spec
	noBots bool
}

func newPlaytestsCommand() *cobra.Command {
	f := &playtestsFlags{}
	command := &cobra.Command{
		Use:   "playtests GAME",
		Short: "Sum up people's games for each rule set, beside the bots' figures",
		Example: `  houserules playtests belle
  houserules playtests ushers --bots greedy --html playtests.html`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	flags := command.Flags()
	addLimitFlags(command, &f.game.limits)
	flags.StringVar(&f.game.as, "as", "", "the `ID` that the game was served as, if any")
	flags.StringSliceVar(&f.bots.Bots, "bots", nil, "the bots to compare with, as `A,B,...` (default: as for sim)")
	flags.IntVarP(&f.bots.Games, "games", "n", 1000, "the number of the bots' games for each rule set")
	flags.Uint64Var(&f.bots.Seed, "seed", study.DefaultSeed, "the seed of the bots' games")
	flags.BoolVar(&f.noBots, "no-bots", false, "leave out the bots' figures")
	f.output.register(command)
	return command
}

func (f *playtestsFlags) run(command *cobra.Command, args []string) error {
	name, err := f.game.name(command, args[0])
	if err != nil {
		return err
	}
	err = checkOutputs(nil, f.output.html)
	if err != nil {
		return err
	}
	options := script.Options{Limits: f.game.limits}
	game, err := script.Open(name, options)
	if err != nil {
		return err
	}

	ctx, stop := interruptible(command)
	defer stop()
	found, err := summary.Read(ctx, game.Name(), host.PlaytestFolder(statedir.GameName(game.Script())), options)
	if err == nil && !f.noBots {
		bots := studyEnvironment(command, 0)
		erase := showProgress(command, bots.Progress)
		f.bots.Limits = f.game.limits
		err = found.AddBots(ctx, f.bots, bots)
		erase()
	}
	if err != nil {
		return err
	}
	return f.output.show(command, "houserules playtests "+text.Shell(args[0]), found.Report())
}
