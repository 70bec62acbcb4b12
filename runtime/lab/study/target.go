package study

import (
	"math"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/text/fault"
)

const (
	evenSeats = "seats=even"
	// meanTolerance is how far a mean may be from a target of one number, as a part of that number.
	meanTolerance = 0.05
)

// Target is what a designer wants of one metric.
type Target struct {
	// Text is as the user wrote it.
	Text   string
	metric string
	// low and high are nil at an open end, and one pointer for a target of one number.
	low, high *Amount
}

// ParseTarget reads METRIC=VALUE, METRIC=LOW..HIGH with either end left open, or seats=even.
func ParseTarget(text string) (Target, error) {
	target := Target{Text: text}
	if text == evenSeats {
		return target, nil
	}
	cut := strings.LastIndex(text, "=")
	from, to, isRange := strings.Cut(text[cut+1:], rangeSign)
	valid := cut > 0 && from+to != ""
	end := func(text string) *Amount {
		amount, ok := ParseAmount(text)
		valid = valid && (ok || text == "")
		if text == "" {
			return nil
		}
		return &amount
	}
	target.low, target.high = end(from), end(to)
	if !isRange {
		target.high = target.low
	}
	if !valid {
		return target, fault.Usagef("a target is like turns=30, turns=25..35, shared_wins=..5%% or %s, not %q",
			evenSeats, text)
	}
	target.metric = text[:cut]
	return target, nil
}

// Goal is a range that one measure should lie in. An open end is infinite.
type Goal struct {
	Measure   sim.Measure
	Low, High float64
	// unit is the distance that counts as one miss: half the range's width, if it has two ends.
	unit float64
}

// goals spells a target out for one arm of judged, finding its metric in result. Even seats means
// that every seat, and every place in the turn order, wins within ShareMargin of their mean.
func (t Target) goals(result, judged *sim.Result, arm int) ([]Goal, error) {
	if t.Text != evenSeats {
		goal, err := t.goal(result)
		return []Goal{goal}, err
	}
	players, even := result.Plan.Arms[0].Players(), 0.0
	ofSeat, ofPlace := judged.WinMeasures()
	var goals []Goal
	for seat := range players {
		even += judged.Figure(arm, ofSeat(seat)).Mean / float64(players)
	}
	for seat := range players {
		goals = append(goals, Goal{ofSeat(seat), even - ShareMargin, even + ShareMargin, ShareMargin})
	}
	if judged.StarterVaries(arm) {
		for place := range players {
			goals = append(goals, Goal{ofPlace(place), even - ShareMargin, even + ShareMargin, ShareMargin})
		}
	}
	return goals, nil
}

func (t Target) goal(result *sim.Result) (goal Goal, err error) {
	goal.Low, goal.High = math.Inf(-1), math.Inf(1)
	goal.Measure, err = findMeasure(result, t.metric)
	if err != nil {
		return goal, err
	}
	var named float64
	for _, end := range []struct {
		amount *Amount
		bound  *float64
	}{{t.low, &goal.Low}, {t.high, &goal.High}} {
		if end.amount != nil {
			named, err = end.amount.of(goal.Measure)
			if err != nil {
				return goal, err
			}
			*end.bound = named
		}
	}
	goal.unit = ShareMargin
	if goal.Measure.Scale == stats.Mean {
		goal.unit = meanTolerance * math.Abs(named)
		if named == 0 {
			goal.unit = meanTolerance
		}
	}
	switch {
	case t.low == t.high:
		goal.Low, goal.High = named-goal.unit, named+goal.unit
	case goal.Low >= goal.High:
		return goal, fault.Usagef("the target %s must run from a lower number to a higher one", t.Text)
	case t.low != nil && t.high != nil:
		goal.unit = (goal.High - goal.Low) / 2
	}
	return goal, nil
}

// miss is 0 well within the goal, 1 at its edge, and grows beyond it.
func (g Goal) miss(value float64) float64 {
	if math.IsNaN(value) {
		return math.Inf(1)
	}
	return max(1+max(g.Low-value, value-g.High)/g.unit, 0)
}

// Attainment says whether a goal was reached.
type Attainment string

// The attainments. Only an interval that lies wholly inside or outside a goal decides it.
const (
	Met       Attainment = "met"
	Missed    Attainment = "missed"
	Undecided Attainment = "unclear"
)

func (g Goal) attainment(estimate stats.Estimate) Attainment {
	switch {
	case estimate.Low >= g.Low && estimate.High <= g.High:
		return Met
	case estimate.High < g.Low || estimate.Low > g.High:
		return Missed
	}
	return Undecided
}
