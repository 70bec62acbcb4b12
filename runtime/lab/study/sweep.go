package study

import (
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/text/fault"
)

// mostSweptSettings bounds memory, since each worker keeps every rule set of a sweep loaded.
const mostSweptSettings = 500

// Loader returns the base rule set with more settings, each as --set takes it.
type Loader func(sets []string) (sim.Arm, error)

// Sweep compares every setting of a grid with the base, on the same deals.
type Sweep struct {
	SweepSettings
	Base  sim.Arm
	Load  Loader
	Seed  uint64
	Games int
}

// SweepSettings say how the results of a [Sweep] are read.
type SweepSettings struct {
	CompareSettings
	Axes []Axis `json:"axes"`
}

// Swept is what a [Sweep] found. Its candidates are the grid's settings, which have the same metrics.
type Swept struct {
	*Comparison
	Axes []Axis
	// Values holds each candidate's value on each axis.
	Values [][]string
}

// Experiment loads the grid's rule sets.
func (s *Sweep) Experiment() (*sim.Experiment, error) {
	grid := wholeBox(s.Axes)
	if grid.size() > mostSweptSettings {
		return nil, fault.Usagef("the grid has %.0f settings, and a sweep takes at most %d. Use longer steps, "+
			"or search it with tune", grid.size(), mostSweptSettings)
	}
	experiment := &sim.Experiment{Arms: []sim.Arm{s.Base}, Seed: s.Seed, Games: s.Games, Paired: true}
	experiment.Crossed = crossedDeals(s.Base)
	for _, setting := range grid.points() {
		arm, err := s.Load(setting.sets(s.Axes))
		if err != nil {
			return nil, err
		}
		experiment.Arms = append(experiment.Arms, arm)
	}
	return experiment, nil
}

// Analyse reads the result of [Sweep.Experiment].
func (s SweepSettings) Analyse(result *sim.Result) (*Swept, error) {
	measures := slices.DeleteFunc(usualMeasures(result, allArms(result)...), func(measure sim.Measure) bool {
		return slices.Contains(secondary, measure)
	})
	comparison, err := s.analyse(result, func(int) []sim.Measure { return measures })
	if err != nil {
		return nil, err
	}
	swept := &Swept{Comparison: comparison, Axes: s.Axes}
	for _, setting := range wholeBox(s.Axes).points() {
		values := make([]string, len(s.Axes))
		for i, axis := range s.Axes {
			values[i] = axis.Values[setting[i]]
		}
		swept.Values = append(swept.Values, values)
	}
	return swept, nil
}
