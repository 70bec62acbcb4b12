// Package stats turns sums of observations into estimates with honest intervals.
//
// An observation is one deal. It gives an amount x and a weight w, such as the wins and the games
// of that deal's rotations, and the figure of interest is the [Ratio] of their totals. The totals
// are kept in exact [Sum] values, so they merge in any order to the same bits.
//
// [Ratio.Figure] and [Difference] give a [Figure], and [Figure.At] its interval at any level:
//
//	figure.At(stats.Level)                          // 95%
//	figure.At(stats.Corrected(comparisons))         // 95% for a whole family of comparisons
//
// An interval is Student's, widened on each side by what a few unseen extreme deals would do.
// The widening fades as 1/n. It matters for rare events and for samples with no variance, where
// it gives the bound of Wilson's interval. Where a few huge values decide a mean, the interval has
// no bound on their side. [Figure.Allowing] widens it for games that were left out.
//
// Where several learners took turns, each is one observation too, and the wider interval holds.
package stats

import (
	"encoding/json"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Level is the confidence of an interval that is not corrected.
const Level = 0.95

// Corrected returns the level at which that many intervals all hold together with confidence
// [Level], however they depend on one another (Bonferroni's correction).
func Corrected(comparisons int) float64 { return 1 - (1-Level)/float64(max(comparisons, 1)) }

// Scale says what values a figure can take.
type Scale string

// The scales.
const (
	// Mean is any number.
	Mean Scale = "mean"
	// Share is from 0 to 1.
	Share Scale = "share"
	// Edge is a difference of shares, from -1 to 1.
	Edge Scale = "edge"
)

// Bounds returns the least and the most that a figure can be.
func (s Scale) Bounds() (low, high float64) {
	switch s {
	case Share:
		return 0, 1
	case Edge:
		return -1, 1
	}
	return math.Inf(-1), math.Inf(1)
}

// Figure is a measured mean, with what is needed to put an interval round it.
type Figure struct {
	Scale Scale
	// Mean is NaN if nothing was observed.
	Mean float64
	// Error is the standard error of Mean. It is infinite with under two observations.
	Error float64
	// Deals is the effective number of observations.
	Deals float64
	// Learners is the luck of training, which no number of deals removes.
	Learners Learners

	// below and above are how far from Mean an unseen observation could be expected to lie.
	// It is infinite on the side of a heavy tail.
	below, above float64
	// LeftOut is what unobserved games could do to Mean, however many more are played.
	LeftOut LeftOut
}

// LeftOut describes games that gave no observation, and that may be unlike those that did.
type LeftOut struct {
	// Share is their part of all the games.
	Share float64
	// Below and Above are the most that counting them could lower and raise a mean.
	Below, Above float64
}

// Minus returns what is left out of a difference of two figures.
func (l LeftOut) Minus(other LeftOut) LeftOut {
	return LeftOut{Share: max(l.Share, other.Share), Below: l.Below + other.Above, Above: l.Above + other.Below}
}

// Allowing returns the figure with intervals that hold whatever the left-out games would have given.
func (f Figure) Allowing(leftOut LeftOut) Figure {
	f.LeftOut = leftOut
	return f
}

// HeavyTailed reports whether a few huge values decide the mean, which leaves it without a bound.
func (f Figure) HeavyTailed() bool { return math.IsInf(f.below+f.above, 1) }

// From returns a number minus the figure.
func (f Figure) From(number float64) Figure {
	f.Mean, f.below, f.above = number-f.Mean, f.above, f.below
	f.LeftOut.Below, f.LeftOut.Above = f.LeftOut.Above, f.LeftOut.Below
	return f
}

// Estimate returns the figure's 95% interval.
func (f Figure) Estimate() Estimate { return f.At(Level) }

// At returns the figure's interval at a level of confidence.
func (f Figure) At(level float64) Estimate {
	if math.IsNaN(f.Mean) {
		return Estimate{f.Mean, f.Mean, f.Mean}
	}
	below, above := f.reach(level)
	below += f.LeftOut.Below
	above += f.LeftOut.Above
	low, high := f.Scale.Bounds()
	return Estimate{Mean: f.Mean, Low: max(low, f.Mean-below), High: min(high, f.Mean+above)}
}

func (f Figure) reach(level float64) (below, above float64) {
	if f.Deals <= 1 {
		return math.Inf(1), math.Inf(1)
	}
	z := distuv.UnitNormal.Quantile((1 + level) / 2)
	unseen := z * z / (f.Deals + z*z)
	sampling := max(student(f.Deals, level)*f.Error, f.Learners.reach(level))
	return math.Hypot(sampling, unseen*f.below), math.Hypot(sampling, unseen*f.above)
}

// student returns how many standard errors an interval reaches, with a number of observations.
func student(observations, level float64) float64 {
	const asGoodAsNormal = 100_000
	if observations >= asGoodAsNormal {
		return distuv.UnitNormal.Quantile((1 + level) / 2)
	}
	return distuv.StudentsT{Sigma: 1, Nu: max(observations-1, 1)}.Quantile((1 + level) / 2)
}

// DealsFor returns about how many deals would narrow each side of the interval to a margin. It
// is infinite if the sample cannot tell.
func (f Figure) DealsFor(margin, level float64) float64 {
	margin -= (f.LeftOut.Below + f.LeftOut.Above) / 2
	if f.Deals <= 1 || margin <= 0 {
		return math.Inf(1)
	}
	z := distuv.UnitNormal.Quantile((1 + level) / 2)
	// Solve margin² = sampling/n + (unseen/n)² for n.
	errors := z
	if f.Learners.Count > 1 {
		errors = student(float64(f.Learners.Count), level)
	}
	sampling, unseen := errors*errors*f.Error*f.Error*f.Deals, z*z*max(f.below, f.above)
	return math.Ceil((sampling + math.Hypot(sampling, 2*margin*unseen)) / (2 * margin * margin))
}

// Estimate is a mean and its interval. All three are NaN if nothing was observed, and a bound
// is infinite if too little was. JSON has null for either.
type Estimate struct{ Mean, Low, High float64 }

// Known reports whether anything was observed.
func (e Estimate) Known() bool { return !math.IsNaN(e.Mean) }

// Covers reports whether the interval holds a value.
func (e Estimate) Covers(value float64) bool { return e.Low <= value && value <= e.High }

// MarshalJSON writes {"mean", "low", "high"}.
func (e Estimate) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Mean Number `json:"mean"`
		Low  Number `json:"low"`
		High Number `json:"high"`
	}{Number(e.Mean), Number(e.Low), Number(e.High)})
}

// Number is a float that JSON shows as null when it is not finite.
type Number float64

// MarshalJSON writes the number, or null.
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}
