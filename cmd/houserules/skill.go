package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
)

func newSkillCommand() *studyCommand {
	c := newStudyCommand(study.KindSkill, &cobra.Command{
		Use:   "skill GAME",
		Short: "Show how much better play pays",
		Long: "Play a ladder of search budgets, or the bots of --bots, each against each. " +
			"Show the match-ups, each bot's edge over\nthe one before it, and where more thinking stops paying.",
		Example: "  houserules skill connect4\n" +
			"  houserules skill pig --budgets 25,50,100 -n 1000\n" +
			"  houserules skill ushers --bots random,greedy,mcts:100",
		Args: cobra.ExactArgs(1),
	})
	c.game.addPlayers(c.Command)
	c.addEdgeFlags(study.SkillMargin)
	c.Flag("games").Usage = "the number of games of each match-up"
	c.Flag("bots").Usage = "rank these bots, as `A,B,...` from the weakest, in place of the ladder"
	budgets := c.Flags().String("budgets", study.DefaultBudgets,
		"the search `ITERATIONS` of the ladder's rungs above random play")
	c.complete = func(spec *study.Spec, _ []string) error {
		if c.Flags().Changed("budgets") {
			spec.Budgets = *budgets
		}
		return nil
	}
	return c
}
