package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
)

const axisHelp = "NAME is a param or card.NAME.FIELD. VALUES is a list such as 3,5,8, " +
	"or a range such as 3..8 or 0..1:0.25.\n" +
	"A param's bare name stands for every value that it allows. " + slowBotsHelp

func newSweepCommand() *studyCommand {
	c := newStudyCommand(study.KindSweep, &cobra.Command{
		Use:   "sweep GAME NAME=VALUES...",
		Short: "Play a grid of params or card fields",
		Long: "Play every combination of some settings on the same deals, and compare each with the base.\n\n" +
			axisHelp,
		Example: "  houserules sweep ushers rows=3..6 row_size=5,6 -p 3\n" +
			"  houserules sweep pig goal=20..100:20 --metric turns",
		Args: cobra.MinimumNArgs(2),
	})
	c.game.addPlayers(c.Command)
	c.addMetricFlags("length, score, ties, each seat's wins, endings and the game's own numbers")
	c.complete = addAxes
	return c
}

func addAxes(spec *study.Spec, axes []string) error {
	spec.Axes = axes
	return nil
}
