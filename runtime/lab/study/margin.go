package study

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/text/fault"
)

const (
	// ShareMargin is the default margin of a share, unless its event is rare.
	ShareMargin = 0.02
	// rareMargin is the default margin of a share whose event never happened in the base.
	rareMargin = 0.005
	// deviationMargin is the default margin in the base's standard deviations.
	deviationMargin = 0.1
)

// Amount is a number as a user typed it: 30, or 5% for a share.
type Amount struct {
	Value   float64 `json:"value"`
	Percent bool    `json:"percent,omitempty"`
}

// ParseAmount reads a finite number, with or without a percent sign.
func ParseAmount(text string) (Amount, bool) {
	digits, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := strconv.ParseFloat(digits, 64)
	return Amount{value, percent}, err == nil && math.Abs(value) <= stats.Largest
}

// of returns the amount on a measure's scale. It refuses what could be read in two ways.
func (a Amount) of(measure sim.Measure) (float64, error) {
	switch isMean := measure.Scale == stats.Mean; {
	case isMean && a.Percent:
		return 0, fault.Usagef("%s is not a share, so write a plain number, not %v%%", measure, a.Value)
	case isMean:
		return a.Value, nil
	case a.Percent && math.Abs(a.Value) <= 100:
		return a.Value / 100, nil
	case math.Abs(a.Value) < 1:
		return a.Value, nil
	}
	return 0, fault.Usagef("%s is a share, so write a percentage up to 100%%, such as 5%%, not %v", measure, a.Value)
}

// Margins holds, by metric, the largest differences that the user counts as none.
type Margins map[string]Amount

// ParseMargins reads METRIC=AMOUNT settings.
func ParseMargins(settings []string) (Margins, error) {
	margins := Margins{}
	for _, setting := range settings {
		cut := strings.LastIndex(setting, "=")
		amount, ok := ParseAmount(setting[cut+1:])
		if cut < 1 || !ok || amount.Value <= 0 {
			return nil, fault.Usagef("a margin is METRIC=AMOUNT with an amount above 0, "+
				"such as turns=0.5 or shared_wins=1%%, not %q", setting)
		}
		margins[setting[:cut]] = amount
	}
	return margins, nil
}

// marginFunc gives the margin of a measure's difference between an arm and the base.
type marginFunc func(arm int, measure sim.Measure, difference stats.Estimate) float64

// resolve returns the margins in a result: the user's, or else the default.
func (m Margins) resolve(result *sim.Result) (marginFunc, error) {
	chosen := map[sim.Measure]float64{}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		measure, err := findMeasure(result, name)
		if err != nil {
			return nil, err
		}
		chosen[measure], err = m[name].of(measure)
		if err != nil {
			return nil, err
		}
	}
	return func(arm int, measure sim.Measure, difference stats.Estimate) float64 {
		if margin, isChosen := chosen[measure]; isChosen {
			return margin
		}
		return defaultMargin(result, arm, measure, difference)
	}, nil
}

// defaultMargin is a tenth of the base's standard deviation, within bounds for a share. A change
// in a rare event that is clear, or that looks like a doubling or a halving, counts as none only if
// it is shown to be less than that.
func defaultMargin(result *sim.Result, arm int, measure sim.Measure, difference stats.Estimate) float64 {
	base, candidate := result.Figure(0, measure).Mean, result.Figure(arm, measure).Mean
	margin := ShareMargin
	switch measure.Scale {
	case stats.Mean:
		margin = deviationMargin * result.Deviation(0, measure)
	case stats.Share:
		if base > 0.5 { // the rare event is that it does not happen
			base, candidate = 1-base, 1-candidate
		}
		margin = min(max(deviationMargin*math.Sqrt(base*(1-base)), rareMargin), ShareMargin)
	}
	least, _ := result.Range(0, measure)
	doubled := max(base, candidate) > 2*min(base, candidate)
	if least >= 0 && difference.Known() && (doubled || !difference.Covers(0)) {
		margin = min(margin, max(base, candidate)/2)
	}
	return margin
}
