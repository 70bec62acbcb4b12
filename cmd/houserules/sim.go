package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func newSimCommand() *studyCommand {
	c := newStudyCommand(study.KindSim, &cobra.Command{
		Use:   "sim GAME",
		Short: "Play many games and report",
		Long: "Play many games on all cores, and report who wins, how long games last and what players choose, " +
			"with 95% intervals.",
		Example: "  houserules sim ushers -p 3 -v no-merge\n" +
			"  houserules sim pig -p 2-4 --bots mcts:200,random -n 600\n" +
			"  houserules sim ushers --find 'P1:points() > 40'",
		Args: cobra.ExactArgs(1),
	})
	flags := c.Flags()
	players := flags.StringP("players", "p", "",
		"the number of players, `N`, or a range such as 2-5 (default: the game's minimum)")
	flags.StringVar(&c.spec.By, "by", "", "split win shares by the values of a `METRIC` that the game tracks")
	flags.StringVar(&c.spec.Find, "find", "", "count and save the games in which a Lua `CONDITION` holds between turns")
	flags.StringVar(&c.delivery.found, "save", "found", "the `DIR` for the games that --find saves")
	flags.IntVar(&c.spec.Keep, "keep", study.DefaultKeep, "save the first `N` games that --find finds")
	detail := flags.Int("detail", 0,
		"follow the lead and count options in the first `N` deals (default: a few hundred)")
	deal := flags.Uint64("deal", 0, "play just the game with this `SEED`, and show what its scripts print")

	c.complete = func(spec *study.Spec, _ []string) (err error) {
		if flags.Changed("detail") {
			spec.Detail = detail
		}
		if flags.Changed("players") {
			c.game.players, spec.MostPlayers, err = parsePlayers(*players)
		}
		return err
	}
	c.RunE = func(command *cobra.Command, args []string) error {
		if flags.Changed("deal") {
			return showDeal(c, args, *deal)
		}
		return c.run(command, args)
	}
	return c
}

// parsePlayers reads a number of players, or a range. Most is 0 for a single number.
func parsePlayers(text string) (fewest, most int, err error) {
	low, high, isRange := strings.Cut(text, "-")
	fewest, _ = strconv.Atoi(low)
	most, _ = strconv.Atoi(high)
	if fewest < 1 || isRange && most < fewest {
		return 0, 0, fault.Usagef("--players takes a number from 1 up, or a range such as 2-5; not %q", text)
	}
	return fewest, most, nil
}

// showDeal plays one deal, and prints how each of its games ended.
func showDeal(c *studyCommand, args []string, seed uint64) error {
	ofManyGames := append([]string{"games", "by", "find", "keep", "detail"}, deliveryFlags...)
	given := firstGiven(c.Command, ofManyGames...)
	if given != "" {
		return fault.Usagef("--deal plays one game, so it does not go with %s", given)
	}
	spec, err := c.readSpec(args)
	if err != nil {
		return err
	}
	_, plan, err := planStudy(c.Command, spec, studyEnvironment(c.Command, 0))
	if err != nil {
		return err
	}
	games, err := plan.PlayDeal(seed)
	for _, game := range games {
		bots := strings.Join(game.Arm.SeatedBots(game.Rotation), ",")
		summary := fmt.Sprintf("%s, seed %d, bots %s: %s", game.Arm.Name, seed, bots, game.Ending)
		replay := report.Replay(&game.Arm, game.Example)
		fmt.Fprintf(c.OutOrStdout(), "%s\n  %s\n", text.Line(summary), text.Line(replay))
		err = errors.Join(err, game.Failure)
	}
	return err
}
