package main

import (
	"context"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/text/fault"
)

type tuneFlags struct {
	studyFlags
	targets []string
}

func newTuneCommand() *cobra.Command {
	var f tuneFlags
	command := &cobra.Command{
		Use:   "tune GAME NAME=VALUES... --target TARGET...",
		Short: "Search params for the setting nearest to your targets",
		Long: "Race the settings against each other, spend the games on those that do well, and confirm the best on fresh deals.\n" +
			"Each round shares -n games among its settings, and the best then plays -n more.\n\n" + axisHelp,
		Example: "  houserules tune pig goal=20..150 --target turns=30\n" +
			"  houserules tune ushers rows=2..6 row_size=4..7 -p 3 --target shared_wins=..5% --target seats=even",
		Args: cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error { return f.tune(command, args[0], args[1:]) },
	}
	f.register(command, 10_000)
	command.Flags().Lookup("games").Usage = "the number of games in each round, and in the confirmation"
	command.Flags().StringArrayVar(&f.targets, "target", nil, "a `TARGET` such as turns=30, turns=25..35, shared_wins=..5% or seats=even; repeatable")
	return command
}

func (f *tuneFlags) tune(command *cobra.Command, name string, axes []string) error {
	base, arm, err := f.base(command, name)
	if err != nil {
		return err
	}
	tune := study.Tune{Base: arm, Load: f.loader(base), Seed: f.run.seed, Games: f.games(command, arm)}
	if tune.Axes, err = study.ParseAxes(axes, base.Params()); err != nil {
		return err
	}
	if len(f.targets) == 0 {
		return fault.Usagef("say what to aim for, as in --target turns=30 --target seats=even")
	}
	for _, text := range f.targets {
		target, err := study.ParseTarget(text)
		if err != nil {
			return err
		}
		tune.Targets = append(tune.Targets, target)
	}
	return f.run.adapt(command, func(ctx context.Context, runner sim.Runner) (report.Report, error) {
		tuned, err := tune.Run(ctx, runner)
		if err != nil {
			return report.Report{}, err
		}
		return report.Tune(tuned), nil
	})
}
