package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

var (
	_ = registerReporter("sim", func(_ struct{}, results []*sim.Result) (report.Report, error) { return report.Sim(results) })
)

const mostKept = 10_000

type simFlags struct {
	game gameFlags
	run  runFlags

	players, by, find, save string
	detail, keep            int
	deal                    uint64
}

func newSimCommand() *cobra.Command {
	var f simFlags
	command := &cobra.Command{
		Use:   "sim GAME",
		Short: "Play many games and report",
		Long:  "Play many games on all cores, and report who wins, how long games last and what players choose, with 95% intervals.",
		Example: "  houserules sim ushers -p 3 -v no-merge\n  houserules sim pig -p 2-4 --bots mcts:200,random -n 600\n" +
			"  houserules sim ushers --find 'P1:points() > 40'",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return f.simulate(command, args[0]) },
	}
	f.game.add(command)
	f.run.register(command, 10_000)
	flags := command.Flags()
	flags.StringVarP(&f.players, "players", "p", "", "the number of players, `N`, or a range such as 2-5 (default: the game's minimum)")
	flags.StringVar(&f.by, "by", "", "split win shares by the values of a `METRIC` that the game tracks")
	flags.StringVar(&f.find, "find", "", "count and save the games in which a Lua `CONDITION` holds between turns")
	flags.StringVar(&f.save, "save", "found", "the `DIR` for the games that --find saves")
	flags.IntVar(&f.keep, "keep", 20, "save the first `N` games that --find finds")
	flags.IntVar(&f.detail, "detail", 0, "follow the lead and count options in the first `N` deals (default: a few hundred)")
	flags.Uint64Var(&f.deal, "deal", 0, "play just the game with this `SEED`, and show what its scripts print")
	return command
}

func (f *simFlags) simulate(command *cobra.Command, name string) error {
	games, err := f.load(command, name)
	if err != nil {
		return err
	}
	var experiments []*sim.Experiment
	for _, game := range games {
		experiment, err := f.experiment(command, game)
		if err != nil {
			return err
		}
		experiments = append(experiments, experiment)
	}
	if len(games) > 1 {
		for _, experiment := range experiments {
			arm := &experiment.Arms[0]
			arm.Name += ", " + text.Counted(arm.Game.Definition().Players, "player")
		}
	}
	if command.Flags().Changed("deal") {
		return showDeal(command, experiments, f.deal)
	}
	if f.find != "" {
		if err := checkFolder(f.save); err != nil {
			return err
		}
		f.run.beside = func(results []*sim.Result) error { return saveFound(command, f.save, experiments, results) }
	}
	return f.run.measure(command, struct{}{}, experiments...)
}

// load loads the game for each player count.
func (f *simFlags) load(command *cobra.Command, name string) ([]*script.Game, error) {
	fewest, most := 0, 0
	if command.Flags().Changed("players") {
		low, high, isRange := strings.Cut(f.players, "-")
		fewest, _ = strconv.Atoi(low)
		if most = fewest; isRange {
			most, _ = strconv.Atoi(high)
		}
		if fewest < 1 || most < fewest {
			return nil, fault.Usagef("--players takes a number from 1 up, or a range such as 2-5; not %q", f.players)
		}
	}
	var games []*script.Game
	load := func(request script.Request) (*script.Game, error) { return loadGame(command, request) }
	for f.game.players = fewest; f.game.players <= most; f.game.players++ {
		game, err := load(f.game.request(command, name))
		if err != nil {
			return nil, err
		}
		games, load = append(games, game), script.Load // one count's notes are every count's
	}
	return games, nil
}

func (f *simFlags) experiment(command *cobra.Command, game *script.Game) (*sim.Experiment, error) {
	arm, err := f.run.arm("", game)
	if err != nil {
		return nil, err
	}
	experiment := &sim.Experiment{Arms: []sim.Arm{arm}, Seed: f.run.seed, Games: f.run.games, By: f.by, Gauge: sim.NewDetail, Sample: f.detail}
	if f.detail < 0 {
		return nil, fault.Usagef("--detail must be 0 or more, not %d", f.detail)
	} else if !command.Flags().Changed("detail") {
		experiment.Sample = sim.DetailSample(experiment.Plan().Deals)
	}
	if f.find != "" {
		if f.keep < 0 || f.keep > mostKept {
			return nil, fault.Usagef("--keep must be from 0 to %d, not %d", mostKept, f.keep)
		}
		condition, err := game.Condition(f.find)
		if err != nil {
			return nil, fault.Usagef("--find: %v", err)
		}
		experiment.Find = &sim.Search{Text: f.find, Keep: f.keep, Holds: func(m *match.Match) (bool, error) {
			holds, err := condition.Holds(m, table.Omniscient)
			if err != nil {
				return false, fmt.Errorf("--find: %w", m.Locate(err))
			}
			return holds, nil
		}}
	}
	return experiment, nil
}
