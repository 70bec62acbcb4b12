package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/text/fault"
)

var (
	_ = registerReporter("impact", func(settings study.ImpactSettings, results []*sim.Result) (report.Report, error) {
		return report.Impact(settings.Analyse(results[0])), nil
	})
)

type impactFlags struct {
	studyFlags
	edge  edgeFlags
	cards bool
}

func newImpactCommand() *cobra.Command {
	var f impactFlags
	command := &cobra.Command{
		Use:   "impact GAME [OPTION | CARD]...",
		Short: "Measure what an option or a card is worth",
		Long: "Forbid each option or card to one bot, and measure its loss against unrestricted twins.\n\n" +
			"Name one as it is labelled, or as offer=NAME or card=NAME; * stands for any text, and + joins several into one ban.\n" +
			"With none named, try all that a few games turn up. With a bot that thinks, -n is a twentieth of its default.",
		Example: "  houserules impact ushers -p 3\n  houserules impact noblemen folly castle+palace -p 3 --bots land",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return f.value(command, args[0], args[1:]) },
	}
	f.register(command, 4000)
	f.edge.register(command, study.ShareMargin)
	flags := command.Flags()
	flags.Lookup("games").Usage = "the number of games for each ban"
	flags.Lookup("bots").Usage = "the one `BOT` that plays every seat: random (the default), greedy, mcts:ITERATIONS or a Lua file"
	flags.BoolVar(&f.cards, "cards", false, fmt.Sprintf("with nothing named, try every card even if there are more than %d", study.MostUnaskedCards))
	return command
}

func (f *impactFlags) value(command *cobra.Command, name string, subjects []string) error {
	switch {
	case len(f.run.botNames()) > 1:
		return fault.Usagef("impact sets one bot against its own twins, so give --bots just one")
	case f.cards && len(subjects) > 0:
		return fault.Usagef("give either --cards or the options and cards to try")
	}
	game, arm, err := f.base(command, name)
	if err != nil {
		return err
	}
	impact := study.Impact{Base: arm, Seed: f.run.seed, Games: f.games(command, arm)}
	if impact.Margin, impact.Together, err = f.edge.settings(game); err != nil {
		return err
	}
	if impact.Subjects, err = study.ParseSubjects(subjects, game); err != nil {
		return err
	}
	if len(subjects) == 0 {
		if err := impact.FindSubjects(command.Context(), f.cards); err != nil {
			return err
		}
	}
	if len(impact.Subjects) == 0 {
		return fault.Usagef("no finished game of %s offered a choice between kinds of option or between cards. Name what to forbid, as its options are labelled", game.Name())
	}
	return f.run.measure(command, impact.ImpactSettings, impact.Experiment())
}
