package study

import (
	"context"
	"slices"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/text/fault"
)

// usualMeasures lists what is worth comparing between some arms of a result, in reading order.
// It leaves out what never happened and what only repeats another measure.
func usualMeasures(result *sim.Result, arms ...int) []sim.Measure {
	measures := []sim.Measure{sim.Turns, sim.Score, sim.SharedWins}
	add := func(wanted bool, like ...sim.Measure) {
		if wanted {
			measures = append(measures, measuresOf(result, arms, like...)...)
		}
	}
	happened := func(measure sim.Measure) bool {
		return slices.ContainsFunc(arms, func(arm int) bool { return result.Figure(arm, measure).Mean > 0 })
	}
	base := &result.Plan.Arms[0]
	add(happened(sim.NoWinner), sim.NoWinner)
	ofSeat, ofPlace := result.WinMeasures()
	add(true, ofSeat(0))
	add(slices.ContainsFunc(arms, result.StarterVaries), ofPlace(0))
	add(len(base.Bots) > 1, sim.BotWins(0))
	add(len(measuresOf(result, arms, sim.Ending(""))) > 1, sim.Ending(""))
	add(true, sim.Metric(""), sim.PlayerMetric(""))
	add(true, sim.Category("", ""), sim.PlayerCategory("", ""))
	add(base.Players() > 1, sim.Spread)
	add(base.Players() > 1 && happened(sim.Margin), sim.Margin)
	add(true, sim.Decisions)
	add(true, sim.LeadChanges, sim.Comebacks, sim.Options)
	add(happened(sim.Unfinished), sim.Unfinished)
	add(happened(sim.Failed), sim.Failed)
	return measures
}

// measuresOf lists the measures of some families, or of all, that any of the arms has.
func measuresOf(result *sim.Result, arms []int, like ...sim.Measure) []sim.Measure {
	var measures []sim.Measure
	seen := map[sim.Measure]bool{}
	for _, arm := range arms {
		for _, measure := range result.Measures(arm, like...) {
			if !seen[measure] {
				measures, seen[measure] = append(measures, measure), true
			}
		}
	}
	return measures
}

func allArms(result *sim.Result) []int {
	arms := make([]int, len(result.Plan.Arms))
	for arm := range arms {
		arms[arm] = arm
	}
	return arms
}

// findMeasure returns the measure that a user named: as JSON does, or by the game's own word.
func findMeasure(result *sim.Result, name string) (sim.Measure, error) {
	measures := measuresOf(result, allArms(result))
	var names []string
	for _, measure := range measures {
		names = append(names, measure.String())
		if measure.String() == name {
			return measure, nil
		}
	}
	for _, measure := range measures {
		if slices.Contains([]sim.Measure{sim.Metric(name), sim.PlayerMetric(name), sim.Ending(name)}, measure) {
			return measure, nil
		}
	}
	_, own, _ := strings.Cut(name, ":")
	for _, measure := range []sim.Measure{sim.Metric(own), sim.PlayerMetric(own)} {
		if own != "" && measure.String() == name {
			return measure, nil
		}
	}
	return sim.Measure{}, fault.Usagef("no game had a metric named %q. %s\n"+
		"Name one that the rules seldom track in full, as metric:NAME or player_metric:NAME.",
		name, fault.Choices(name, names))
}

func findMeasures(result *sim.Result, names []string) ([]sim.Measure, error) {
	var measures []sim.Measure
	for _, name := range names {
		measure, err := findMeasure(result, name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(measures, measure) {
			measures = append(measures, measure)
		}
	}
	return measures, nil
}

const (
	dryRunArms  = 8
	dryRunGames = 40
)

// dryRun plays a little of an experiment at random, so that the names of its metrics can be
// checked.
func dryRun(ctx context.Context, experiment *sim.Experiment, check func(result *sim.Result) error) error {
	short := *experiment
	short.Arms, short.Games = nil, dryRunGames
	for _, arm := range experiment.Arms[:min(len(experiment.Arms), dryRunArms)] {
		arm.Bots = slices.Clone(arm.Bots)
		for seat, kind := range arm.Bots {
			arm.Bots[seat] = bot.Kind{Name: kind.Name, New: bot.Random.New}
		}
		short.Arms = append(short.Arms, arm)
	}
	result, err := sim.Pool{Jobs: 1}.Run(ctx, &short)
	if err != nil {
		return err
	}
	return check(result)
}
