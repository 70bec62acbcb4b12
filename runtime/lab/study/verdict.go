// Package study answers a designer's questions with experiments, and says how sure it is.
//
// A [Spec] is a question as plain data, and [Run] answers it:
//
//	outcome, err := study.Run(ctx, study.Spec{Kind: study.KindSim, Rules: name, Seed: 1}, study.Environment{})
//
// Run has three steps, which a caller that splits or stores a study takes one by one. [Open] loads
// the rule sets and refuses mistakes. [Study.Plan] trains and chooses the bots, and lays out the
// experiments. [Analyse] reads their results, and needs nothing else.
//
// Each kind of study but sim has a type that plans its experiments and judges their results:
//
//	[Compare]  what does each change do?
//	[Sweep]    how do the figures move over a grid of settings?
//	[Tune]     which setting comes nearest to some targets?
//	[Impact]   what is an option or a card worth?
//	[Skill]    how much does better play pay?
//
// Every conclusion is a [Change]: a difference, its interval corrected for the number of
// differences looked at, and a [Verdict]. Package report puts conclusions into words.
package study

import (
	"context"
	"math"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/learn"
)

// Verdict says what an interval shows of a difference.
type Verdict string

// The verdicts. An interval within the margin is Same even if it leaves out 0.
const (
	Higher  Verdict = "higher"
	Lower   Verdict = "lower"
	Same    Verdict = "same"
	Unclear Verdict = "unclear"
)

// Moved reports whether the verdict is Higher or Lower.
func (v Verdict) Moved() bool { return v == Higher || v == Lower }

// fewestSteadyDeals is how many deals must agree before a difference counts as constant.
const fewestSteadyDeals = 30

// Doubt is a reason for an unclear verdict that more games would not remove.
type Doubt string

// The doubts.
const (
	// LeftOutGames means that unfinished or failed games could account for the difference, or hide one.
	LeftOutGames Doubt = "left-out games"
	// HugeValues means that a few huge values decide the mean.
	HugeValues Doubt = "huge values"
	// LearnersDiffer means that the luck of training outweighs that of the deals.
	LearnersDiffer Doubt = "learners differ"
	// NotAdapted means that the learners played as they learnt the base, which may hide a change or fake one.
	NotAdapted Doubt = "not adapted"
)

// Change is a difference and what it shows.
type Change struct {
	// Difference carries the corrected interval that the verdict used.
	Difference stats.Estimate `json:"difference"`
	Verdict    Verdict        `json:"verdict"`
	// Margin is the largest difference that counts as none.
	Margin stats.Number `json:"margin"`
	// GamesNeeded, for an unclear verdict, is about how many games would narrow the interval to
	// the width of the margin, which settles it either way. It is 0 if the sample cannot tell.
	GamesNeeded int `json:"games_needed,omitempty"`
	// EffortNeeded, where the learners differ, is about the [Spec.Effort] that would settle the
	// verdict. It is 0 if no effort that is allowed would.
	EffortNeeded int `json:"effort_needed,omitempty"`
	// Doubt, for an unclear verdict, says why more games would not settle it.
	Doubt Doubt `json:"doubt,omitempty"`
	// Scale is that of the difference.
	Scale stats.Scale `json:"-"`
}

// judge gives the verdict on a difference that was measured over some games.
func judge(difference stats.Figure, margin, level float64, games int) Change {
	estimate := intervalOf(difference, level)
	change := Change{Difference: estimate, Margin: stats.Number(margin), Scale: difference.Scale}
	change.Verdict = verdictOn(estimate, margin)
	leftOut := difference.LeftOut
	if change.Verdict == Same && manyLeftOut(difference) {
		change.Verdict = Unclear
	}
	needed := difference.DealsFor(margin/2, level) / difference.Deals * float64(games)
	switch {
	case change.Verdict != Unclear:
	case difference.HeavyTailed():
		change.Doubt = HugeValues
	case manyLeftOut(difference) || leftOut.Below+leftOut.Above > margin:
		change.Doubt = LeftOutGames
	case difference.LearnersDiffer():
		change.Doubt, change.EffortNeeded = LearnersDiffer, effortNeeded(difference, margin, level)
	case needed > float64(games) && needed < math.MaxInt32:
		change.GamesNeeded = roundUp(needed)
	}
	return change
}

// manyLeftOut reports whether a mean leaves out too many games to be held within any bounds: their
// values need not lie in the range that was seen.
func manyLeftOut(figure stats.Figure) bool {
	return figure.LeftOut.Share > ShareMargin && figure.Scale == stats.Mean
}

// effortNeeded returns the least effort at which an interval would be as narrow as the margin, or
// as the difference that was seen.
func effortNeeded(difference stats.Figure, margin, level float64) int {
	present := float64(difference.Learners.Count) / learn.Learners
	for effort := int(present) + 1; effort <= MostEffort; effort++ {
		if 2*difference.ReachWith(float64(effort)/present, level) <= max(margin, math.Abs(difference.Mean)) {
			return effort
		}
	}
	return 0
}

// intervalOf returns a figure's interval, which has no bounds if a few deals merely happened to agree.
func intervalOf(figure stats.Figure, level float64) stats.Estimate {
	estimate := figure.At(level)
	if estimate.Low == estimate.High && figure.Deals < fewestSteadyDeals {
		estimate.Low, estimate.High = math.Inf(-1), math.Inf(1)
	}
	return estimate
}

func verdictOn(difference stats.Estimate, margin float64) Verdict {
	switch {
	case difference.Low >= -margin && difference.High <= margin:
		return Same
	case difference.Low > 0:
		return Higher
	case difference.High < 0:
		return Lower
	}
	return Unclear
}

// roundUp rounds up to two significant digits.
func roundUp(number float64) int {
	unit := math.Pow(10, max(math.Floor(math.Log10(number))-1, 0))
	return int(math.Ceil(number/unit) * unit)
}

// play runs experiments in order.
func play(ctx context.Context, runner sim.Runner, experiments []*sim.Experiment) ([]*sim.Result, error) {
	results := make([]*sim.Result, len(experiments))
	for i, experiment := range experiments {
		var err error
		results[i], err = runner.Run(ctx, experiment)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
