package stats

import (
	"math"
	"math/big"

	"gonum.org/v1/gonum/stat/distuv"
)

// LearnerTotals is one learner's part of the totals of a [Ratio].
type LearnerTotals struct{ X, W *Sum }

// Learners describes how a figure varies between bots that were trained independently, and that
// each played their own deals. It is the zero value if no such bots played.
type Learners struct {
	// Count is how many of them gave an observation.
	Count int
	// Error is the standard error of the figure with each learner as one observation, so that it
	// covers both the luck of training and that of the deals. It is infinite if Count is 1.
	Error float64
}

// spread returns the jackknife's error of the first ratio, minus the second if there is one.
func spread(ratios ...Ratio) Learners {
	var learners Learners
	squares := new(big.Rat)
	for learner := range ratios[0].Parts {
		shift, observed := new(big.Rat), false
		for index, ratio := range ratios {
			part := ratio.Parts[learner]
			observed = observed || !part.W.IsZero()
			rest := minus(ratio.W.exact(), part.W.exact())
			if rest.Sign() == 0 {
				return Learners{Count: 1, Error: math.Inf(1)}
			}
			moved := minus(over(minus(ratio.X.exact(), part.X.exact()), rest), ratio.mean())
			if index > 0 {
				moved.Neg(moved)
			}
			shift.Add(shift, moved)
		}
		if observed {
			learners.Count++
			squares.Add(squares, times(shift, shift))
		}
	}
	if learners.Count > 0 {
		learners.Error = math.Sqrt(nearest(squares) * float64(learners.Count-1) / float64(learners.Count))
	}
	return learners
}

// reach returns how far an interval must reach on each side to cover the luck of training.
func (l Learners) reach(level float64) float64 {
	if l.Count < 2 {
		return l.Error
	}
	return student(float64(l.Count), level) * l.Error
}

// LearnersDiffer reports whether the learners disagree by more than their deals can explain, so
// that more games would do little to narrow the interval.
func (f Figure) LearnersDiffer() bool {
	if f.Learners.Count < 2 {
		return false
	}
	freedom := float64(f.Learners.Count - 1)
	explained := distuv.ChiSquared{K: freedom}.Quantile(Level) / freedom
	return f.Learners.Error*f.Learners.Error > explained*f.Error*f.Error
}

// ReachWith returns about how far the interval would reach on each side with some times as many
// learners, each playing as many deals as now.
func (f Figure) ReachWith(times, level float64) float64 {
	standardError := max(f.Error, f.Learners.Error) / math.Sqrt(times)
	return student(times*float64(f.Learners.Count), level) * standardError
}
