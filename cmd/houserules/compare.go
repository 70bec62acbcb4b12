package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
	"houserules/runtime/text/fault"
)

// slowBotsHelp says how a study's default number of games depends on its bots.
const slowBotsHelp = "With greedy, search or Lua bots, -n is a twentieth of its default."

func newCompareCommand() *studyCommand {
	c := newStudyCommand(study.KindCompare, &cobra.Command{
		Use:   "compare GAME CANDIDATE...",
		Short: "Say what each change to the rules does",
		Long: "Play the base and each candidate on the same deals, and give every metric a verdict: " +
			"higher, lower, the same or unclear.\n\n" +
			"A CANDIDATE is a variant, a setting as for --set, another copy of the game's folder, " +
			"or several of those joined with +.\n" + slowBotsHelp,
		Example: "  houserules compare ushers no-merge own-rows -p 3\n" +
			"  houserules compare ushers rows=4 chain-merge+row_size=7 --confirm mcts:50\n" +
			"  houserules compare court --rulings\n" +
			"  houserules compare yesterday/mygame games/mygame",
		Args: cobra.MinimumNArgs(1),
	})
	c.game.addPlayers(c.Command)
	c.addMetricFlags("all the usual ones")
	flags := c.Flags()
	flags.BoolVar(&c.spec.Rulings, "rulings", false,
		"also try every other reading of the game's rulings, and rank them")
	flags.BoolVar(&c.spec.Leads, "leads", false,
		"also compare lead changes, comebacks and options per decision; slower")
	flags.StringVar(&c.spec.Confirm, "confirm", "",
		"repeat the comparison with another `BOT`, and flag findings that vanish or reverse")
	flags.IntVar(&c.spec.ConfirmGames, "confirm-games", study.DefaultConfirmGames,
		"the number of games of each rule set for --confirm")

	c.complete = func(spec *study.Spec, candidates []string) error {
		for _, candidate := range candidates {
			spec.Candidates = append(spec.Candidates, study.CandidateSpec{Name: candidate})
		}
		switch {
		case flags.Changed("confirm") && spec.Confirm == "":
			return fault.Usagef("--confirm needs a bot")
		case flags.Changed("confirm-games") && spec.Confirm == "":
			return fault.Usagef("--confirm-games needs --confirm")
		}
		return nil
	}
	return c
}
