package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// thinkingShare divides a study's default number of games when its bots do not play at random.
const thinkingShare = 20

// studyFlags are the flags that every study has.
type studyFlags struct {
	game gameFlags
	run  runFlags
}

func (f *studyFlags) register(command *cobra.Command, defaultGames int) {
	f.game.add(command)
	f.game.addPlayers(command)
	f.run.register(command, defaultGames)
}

// base loads the rule set that the flags name, and seats the bots.
func (f *studyFlags) base(command *cobra.Command, name string) (*script.Game, sim.Arm, error) {
	game, err := f.game.load(command, name)
	if err != nil {
		return nil, sim.Arm{}, err
	}
	arm, err := f.run.arm("base", game)
	return game, arm, err
}

// games returns -n. By default it is smaller for bots that think, as they are far slower.
func (f *studyFlags) games(command *cobra.Command, arm sim.Arm) int {
	thinks := slices.ContainsFunc(arm.Bots, func(kind bot.Kind) bool { return kind.Name != bot.Random.Name })
	if thinks && !command.Flags().Changed("games") {
		return f.run.games / thinkingShare
	}
	return f.run.games
}

// loader returns a function that loads a base with more settings.
func (f *studyFlags) loader(base *script.Game) study.Loader {
	return func(sets []string) (sim.Arm, error) {
		name := strings.Join(sets, "+")
		game, err := script.Load(study.With(base, sets...))
		if err != nil {
			return sim.Arm{}, fmt.Errorf("with %s: %w", name, err)
		}
		return f.run.arm(name, game)
	}
}

// metricFlags choose the metrics of a comparison, and their margins.
type metricFlags struct{ metrics, margins []string }

func (f *metricFlags) register(command *cobra.Command, usual string) {
	flags := command.Flags()
	flags.StringArrayVar(&f.metrics, "metric", nil, "look only at this `METRIC`, such as turns or shared_wins; repeatable (default: "+usual+")")
	flags.StringArrayVar(&f.margins, "margin", nil, "the largest difference that counts as none, as `METRIC=AMOUNT`; repeatable (default: 2% for a share, a tenth of a standard deviation for a mean)")
}

func (f *metricFlags) settings() (study.CompareSettings, error) {
	margins, err := study.ParseMargins(f.margins)
	return study.CompareSettings{Metrics: f.metrics, Margins: margins}, err
}

// edgeFlags say how one way of playing is set against another.
type edgeFlags struct {
	margin   string
	together bool
}

func (f *edgeFlags) register(command *cobra.Command, margin float64) {
	flags := command.Flags()
	flags.StringVar(&f.margin, "margin", report.Number(100*margin)+"%", "the largest difference in win share that counts as none, as a `PERCENTAGE`")
	flags.BoolVar(&f.together, "together", false, "let all seats play alike, and compare how often they win: for a co-operative game")
}

func (f *edgeFlags) settings(game *script.Game) (margin float64, together bool, err error) {
	amount, ok := study.ParseAmount(f.margin)
	if !ok || !amount.Percent || amount.Value <= 0 || amount.Value >= 100 {
		return 0, false, fault.Usagef("--margin takes a percentage between 0%% and 100%%, such as 5%%, not %q", f.margin)
	}
	return amount.Value / 100, f.together || game.Definition().Players == 1, nil
}
