package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/bot"
	"houserules/runtime/script"
	"houserules/runtime/sim"
	"houserules/runtime/study"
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

// settingArm returns a function that loads a base with more settings.
func (f *studyFlags) settingArm(base *script.Game) func(sets []string) (sim.Arm, error) {
	return func(sets []string) (sim.Arm, error) {
		game, err := script.Load(study.With(base, sets...))
		if err != nil {
			return sim.Arm{}, err
		}
		return f.run.arm(strings.Join(sets, "+"), game)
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
