package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

var (
	_ = registerReporter("compare", func(settings study.CompareSettings, results []*sim.Result) (report.Report, error) {
		comparison, err := settings.Analyse(results)
		if err != nil {
			return report.Report{}, err
		}
		return report.Compare(comparison), nil
	})
)

type compareFlags struct {
	studyFlags
	metric metricFlags

	rulings, leads bool
	confirm        string
	confirmGames   int
}

func newCompareCommand() *cobra.Command {
	var f compareFlags
	command := &cobra.Command{
		Use:   "compare GAME CANDIDATE...",
		Short: "Say what each change to the rules does",
		Long: "Play the base and each candidate on the same deals, and give every metric a verdict: higher, lower, the same or unclear.\n\n" +
			"A CANDIDATE is a variant, a setting as for --set, another copy of the game's folder, or several of those joined with +.\n" +
			"With bots that think, -n is a twentieth of its default.",
		Example: "  houserules compare ushers no-merge own-rows -p 3\n  houserules compare ushers rows=4 chain-merge+row_size=7 --confirm mcts:50\n" +
			"  houserules compare court --rulings\n  houserules compare yesterday/mygame games/mygame",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return f.compare(command, args[0], args[1:]) },
	}
	f.register(command, 10_000)
	f.metric.register(command, "all the usual ones")
	flags := command.Flags()
	flags.BoolVar(&f.rulings, "rulings", false, "also try every other reading of the game's rulings, and rank them")
	flags.BoolVar(&f.leads, "leads", false, "also compare lead changes, comebacks and options per decision; slower")
	flags.StringVar(&f.confirm, "confirm", "", "repeat the comparison with a stronger `BOT`, and flag findings that vanish or reverse")
	flags.IntVar(&f.confirmGames, "confirm-games", 1000, "the number of games of each rule set for --confirm")
	return command
}

func (f *compareFlags) compare(command *cobra.Command, name string, candidates []string) error {
	settings, err := f.metric.settings()
	if err != nil {
		return err
	}
	base, baseArm, err := f.base(command, name)
	if err != nil {
		return err
	}
	if f.rulings {
		if settings.Rulings = study.OtherRulings(base); len(settings.Rulings) == 0 {
			return fault.Usagef("%s declares no rulings. A ruling is a param with ruling = true and a list of values", base.Name())
		}
	}
	if changes := slices.Concat(f.game.variants, f.game.sets); len(candidates) == 0 && !f.rulings && len(changes) > 0 {
		return fault.Usagef("name a candidate: -v and --set change the base too. Did you mean: %s",
			text.Shell("houserules", "compare", name, strings.Join(changes, "+")))
	}
	if len(candidates) == 0 && !f.rulings {
		return fault.Usagef("name a candidate to compare with %s: a variant, a PARAM=VALUE or another copy of the game. %s",
			base.Name(), fault.Choices("", base.AvailableVariants()))
	}
	compare := study.Compare{
		CompareSettings: settings, Arms: []sim.Arm{baseArm}, Seed: f.run.seed, Games: f.games(command, baseArm),
		Leads: f.leads, ConfirmGames: f.confirmGames,
	}
	var named []string
	for _, candidate := range slices.Concat(candidates, settings.Rulings) {
		if slices.Contains(named, candidate) {
			continue
		}
		arm, err := f.candidate(command, base, candidate)
		if err != nil {
			return err
		}
		compare.Arms, named = append(compare.Arms, arm), append(named, candidate)
	}
	if compare.Confirm, err = f.confirmingArms(command, compare.Arms); err != nil {
		return err
	}
	experiments := compare.Experiments()
	if err := compare.Check(command.Context(), experiments[0]); err != nil {
		return err
	}
	return f.run.measure(command, settings, experiments...)
}

func (f *compareFlags) candidate(command *cobra.Command, base *script.Game, name string) (sim.Arm, error) {
	request, err := study.CandidateRequest(base, name)
	if err != nil {
		return sim.Arm{}, err
	}
	game, err := script.Load(request)
	if err != nil {
		return sim.Arm{}, fmt.Errorf("the candidate %s: %w", name, err)
	}
	for _, note := range game.Notes() {
		if !slices.Contains(base.Notes(), note) {
			command.PrintErrln("note: " + text.Line(note))
		}
	}
	return f.run.arm(name, game)
}

// confirmingArms returns the arms with the bots of --confirm, or none without it.
func (f *compareFlags) confirmingArms(command *cobra.Command, arms []sim.Arm) ([]sim.Arm, error) {
	switch given := command.Flags().Changed; {
	case !given("confirm") && given("confirm-games"):
		return nil, fault.Usagef("--confirm-games needs --confirm")
	case !given("confirm"):
		return nil, nil
	case f.confirmGames < 1 || f.confirmGames > mostGames:
		return nil, fault.Usagef("--confirm-games must be from 1 to %s, not %d", text.Count(mostGames), f.confirmGames)
	}
	stronger := f.run
	stronger.bots = []string{f.confirm}
	confirming := make([]sim.Arm, len(arms))
	for i, arm := range arms {
		var err error
		if confirming[i], err = stronger.arm(arm.Name, arm.Game.(*script.Game)); err != nil {
			return nil, err
		}
	}
	return confirming, nil
}
