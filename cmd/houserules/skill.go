package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/text/fault"
)

var (
	_ = registerReporter("skill", func(settings study.SkillSettings, results []*sim.Result) (report.Report, error) {
		return report.Skill(settings.Analyse(results)), nil
	})
)

type skillFlags struct {
	studyFlags
	edge    edgeFlags
	budgets string
}

func newSkillCommand() *cobra.Command {
	var f skillFlags
	command := &cobra.Command{
		Use:   "skill GAME",
		Short: "Show how much better play pays",
		Long: "Play a ladder of search budgets, or the bots of --bots, each against each. Show the match-ups, each bot's edge over\n" +
			"the one before it, and where more thinking stops paying.",
		Example: "  houserules skill connect4\n  houserules skill pig --budgets 25,50,100 -n 1000\n  houserules skill ushers --bots random,greedy,mcts:100",
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return f.rank(command, args[0]) },
	}
	f.register(command, 200)
	f.edge.register(command, study.SkillMargin)
	flags := command.Flags()
	flags.Lookup("games").Usage = "the number of games of each match-up"
	flags.Lookup("bots").Usage = "rank these bots, as `A,B,...` from the weakest, in place of the ladder"
	flags.StringVar(&f.budgets, "budgets", "8,16,32,64", "the search `ITERATIONS` of the ladder's rungs above random play")
	return command
}

func (f *skillFlags) rank(command *cobra.Command, name string) error {
	names, err := f.contenders(command)
	if err != nil {
		return err
	}
	skill := study.Skill{Seed: f.run.seed, Games: f.run.games}
	skill.Ladder, f.run.bots = len(f.run.bots) == 0, nil // the list is no line-up, so it may outnumber the seats
	game, arm, err := f.base(command, name)
	if err != nil {
		return err
	}
	if arm.Bots, err = lineup.Parse(names, game); err != nil {
		return err
	}
	if skill.Margin, skill.Together, err = f.edge.settings(game); err != nil {
		return err
	}
	skill.Base = arm
	experiments, err := skill.Experiments()
	if err != nil {
		return err
	}
	return f.run.measure(command, skill.SkillSettings, experiments...)
}

// contenders names the bots to rank.
func (f *skillFlags) contenders(command *cobra.Command) ([]string, error) {
	if names := f.run.botNames(); len(names) > 0 {
		if command.Flags().Changed("budgets") {
			return nil, fault.Usagef("give either --bots or --budgets")
		}
		return names, nil
	}
	var budgets []int
	for text := range strings.SplitSeq(f.budgets, ",") {
		budget, _ := strconv.Atoi(strings.TrimSpace(text))
		if budget < 1 {
			return nil, fault.Usagef("--budgets takes whole numbers from 1 up, such as 25,50,100, not %q", f.budgets)
		}
		budgets = append(budgets, budget)
	}
	names := []string{bot.Random.Name}
	for _, budget := range slices.Sorted(slices.Values(budgets)) {
		names = append(names, fmt.Sprint("mcts:", budget))
	}
	return names, nil
}
