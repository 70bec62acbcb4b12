package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
)

func newTuneCommand() *studyCommand {
	c := newStudyCommand(study.KindTune, &cobra.Command{
		Use:   "tune GAME NAME=VALUES... --target TARGET...",
		Short: "Search params for the setting nearest to your targets",
		Long: "Race the settings against each other, spend the games on those that do well, " +
			"and confirm the best on fresh deals.\n" +
			"Each round shares -n games among its settings, and the best then plays -n more.\n\n" + axisHelp,
		Example: "  houserules tune pig goal=20..150 --target turns=30\n" +
			"  houserules tune ushers rows=2..6 row_size=4..7 -p 3 --target shared_wins=..5% --target seats=even",
		Args: cobra.MinimumNArgs(2),
	})
	c.game.addPlayers(c.Command)
	c.Flag("games").Usage = "the number of games in each round, and in the confirmation"
	c.Flags().StringArrayVar(&c.spec.Targets, "target", nil,
		"a `TARGET` such as turns=30, turns=25..35, shared_wins=..5% or seats=even; repeatable")
	c.complete = addAxes
	return c
}
