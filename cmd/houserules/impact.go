package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
)

func newImpactCommand() *studyCommand {
	c := newStudyCommand(study.KindImpact, &cobra.Command{
		Use:   "impact GAME [OPTION | CARD]...",
		Short: "Measure what an option or a card is worth",
		Long: "Forbid each option or card to one bot, and measure its loss against unrestricted twins.\n\n" +
			"Name one as it is labelled, or as offer=NAME or card=NAME; * stands for any text, " +
			"and + joins several into one ban.\n" +
			"With none named, try all that a few games turn up. " + slowBotsHelp,
		Example: "  houserules impact ushers -p 3\n  houserules impact noblemen folly castle+palace -p 3 --bots land",
		Args:    cobra.MinimumNArgs(1),
	})
	c.game.addPlayers(c.Command)
	c.addEdgeFlags(study.ShareMargin)
	c.Flag("games").Usage = "the number of games for each ban"
	c.Flag("bots").Usage = "the one `BOT` that plays every seat: " + botChoices
	c.Flags().BoolVar(&c.spec.Cards, "cards", false,
		fmt.Sprintf("with nothing named, try every card even if there are more than %d", study.MostUnaskedCards))
	c.complete = func(spec *study.Spec, subjects []string) error {
		spec.Subjects = subjects
		return nil
	}
	return c
}
