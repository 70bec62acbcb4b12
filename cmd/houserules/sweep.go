package main

import (
	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
)

var (
	_ = registerReporter("sweep", func(settings study.SweepSettings, results []*sim.Result) (report.Report, error) {
		swept, err := settings.Analyse(results[0])
		if err != nil {
			return report.Report{}, err
		}
		return report.Sweep(swept), nil
	})
)

const axisHelp = "NAME is a param or card.NAME.FIELD. VALUES is a list such as 3,5,8, or a range such as 3..8 or 0..1:0.25.\n" +
	"A param's bare name stands for every value that it allows. With bots that think, -n is a twentieth of its default."

type sweepFlags struct {
	studyFlags
	metric metricFlags
}

func newSweepCommand() *cobra.Command {
	var f sweepFlags
	command := &cobra.Command{
		Use:     "sweep GAME NAME=VALUES...",
		Short:   "Play a grid of params or card fields",
		Long:    "Play every combination of some settings on the same deals, and compare each with the base.\n\n" + axisHelp,
		Example: "  houserules sweep ushers rows=3..6 row_size=5,6 -p 3\n  houserules sweep pig goal=20..100:20 --metric turns",
		Args:    cobra.MinimumNArgs(2),
		RunE:    func(command *cobra.Command, args []string) error { return f.sweep(command, args[0], args[1:]) },
	}
	f.register(command, 4000)
	f.metric.register(command, "length, score, ties, the first player's wins, endings and the game's own numbers")
	return command
}

func (f *sweepFlags) sweep(command *cobra.Command, name string, axes []string) error {
	base, arm, err := f.base(command, name)
	if err != nil {
		return err
	}
	sweep := study.Sweep{Base: arm, Load: f.loader(base), Seed: f.run.seed, Games: f.games(command, arm)}
	if sweep.CompareSettings, err = f.metric.settings(); err != nil {
		return err
	}
	if sweep.Axes, err = study.ParseAxes(axes, base.Params()); err != nil {
		return err
	}
	experiment, err := sweep.Experiment()
	if err != nil {
		return err
	}
	if err := sweep.Check(command.Context(), experiment); err != nil {
		return err
	}
	return f.run.measure(command, sweep.SweepSettings, experiment)
}
