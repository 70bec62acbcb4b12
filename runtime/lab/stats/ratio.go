package stats

import (
	"math"
	"math/big"
)

// Ratio is the total of an amount x over the total of its weight w, summed over deals.
type Ratio struct {
	Scale Scale
	// X and W are the totals, and the others are the sums of the deals' products.
	X, W, XX, XW, WW *Sum
	// Least and Most are the extremes of x/w. Only a [Mean] needs them.
	Least, Most float64
	// Values is the distribution of x/w, if it is known. Only a [Mean] needs it.
	Values Distribution
	// Parts splits X and W by the learner that played, if several took turns.
	Parts []LearnerTotals
}

// Cross holds the sums of products, deal by deal, of one ratio's x and w with another's.
type Cross struct {
	XX, XW, WX, WW *Sum
	// Differences is the distribution of one x/w minus the other, if it is known. Only a [Mean] needs it.
	Differences Distribution
}

// Figure returns the ratio with its error, by the delta method.
func (r Ratio) Figure() Figure {
	if r.W.IsZero() {
		return Figure{Scale: r.Scale, Mean: math.NaN(), Error: math.Inf(1)}
	}
	weight := r.W.exact()
	figure := Figure{Scale: r.Scale, Mean: nearest(r.mean()), Deals: nearest(over(times(weight, weight), r.WW.exact()))}
	figure.setError(r.variance())
	figure.Learners = spread(r)
	if r.Scale == Mean {
		// With no bounds to go by, a long tail on one side is the sign that more of it is unseen.
		lean := (r.Most - figure.Mean) - (figure.Mean - r.Least)
		figure.below, figure.above = max(-lean, 0), max(lean, 0)
		if r.decidedBy(r.Least, figure) {
			figure.below = math.Inf(1)
		}
		if r.decidedBy(r.Most, figure) {
			figure.above = math.Inf(1)
		}
	} else {
		figure.reachBounds()
	}
	return figure
}

// decisiveShare is the part of the sum of squares from which one value counts as huge.
const decisiveShare = 0.04

// decidedBy reports whether an extreme value is huge, and is the end of a heavy tail.
func (r Ratio) decidedBy(extreme float64, figure Figure) bool {
	distance := extreme - figure.Mean
	return figure.isHuge(distance) && r.Values.heavyTailed(math.Copysign(1, distance))
}

// isHuge reports whether one value at a distance from the mean would hold much of the variance.
func (f Figure) isHuge(distance float64) bool {
	return distance*distance > decisiveShare*f.Error*f.Error*f.Deals*f.Deals
}

// Difference returns a minus b, which were observed on the same deals.
func Difference(a, b Ratio, cross Cross) Figure {
	first, second := a.Figure(), b.Figure()
	figure := Figure{Scale: Mean, Mean: math.NaN(), Error: math.Inf(1), Deals: min(first.Deals, second.Deals)}
	if a.Scale == Share {
		figure.Scale = Edge
	}
	if figure.Deals == 0 {
		return figure
	}
	figure.Mean = nearest(minus(a.mean(), b.mean()))
	shared := covariance(a, b, cross)
	figure.setError(minus(plus(a.variance(), b.variance()), plus(shared, shared)))
	if len(a.Parts) == len(b.Parts) {
		figure.Learners = spread(a, b)
	} else {
		figure.Learners = Learners{
			Count: max(first.Learners.Count, second.Learners.Count),
			Error: math.Hypot(max(first.Error, first.Learners.Error), max(second.Error, second.Learners.Error)),
		}
	}
	if figure.Scale == Edge {
		figure.reachBounds()
	} else {
		figure.below, figure.above = max(first.below, second.above), max(first.above, second.below)
	}
	if figure.HeavyTailed() && len(cross.Differences) > 0 {
		figure.cancelHugeValues(cross.Differences, first, second)
	}
	return figure
}

// cancelHugeValues bounds a difference of two heavy-tailed means, if their huge values came in the
// same deals and left no trace in the differences.
func (f *Figure) cancelHugeValues(differences Distribution, first, second Figure) {
	const rounding = 1e-9
	least, most := differences.Quantile(0)-f.Mean, differences.Quantile(1)-f.Mean
	for _, distance := range []float64{least, most} {
		if math.Abs(distance) <= rounding*first.Error*first.Deals {
			continue
		}
		uncancelled := first.HeavyTailed() && first.isHuge(distance) || second.HeavyTailed() && second.isHuge(distance)
		if uncancelled || f.isHuge(distance) && differences.heavyTailed(math.Copysign(1, distance)) {
			return
		}
	}
	lean := most + least
	f.below, f.above = max(-lean, 0), max(lean, 0)
}

// Deviation returns the standard deviation of count values from their sum and sum of squares.
func Deviation(count, sum, squares *Sum) float64 {
	n, total := count.exact(), sum.exact()
	if nearest(n) < 2 {
		return math.NaN()
	}
	scatter := minus(squares.exact(), over(times(total, total), n))
	return math.Sqrt(max(nearest(scatter), 0) / (nearest(n) - 1))
}

func (r Ratio) mean() *big.Rat { return over(r.X.exact(), r.W.exact()) }

func (r Ratio) variance() *big.Rat {
	return covariance(r, r, Cross{XX: r.XX, XW: r.XW, WX: r.XW, WW: r.WW})
}

// covariance sums the products of the two ratios' residuals, (x - mean*w) / W.
func covariance(a, b Ratio, cross Cross) *big.Rat {
	meanA, meanB := a.mean(), b.mean()
	added := plus(cross.XX.exact(), times(meanA, meanB, cross.WW.exact()))
	removed := plus(times(meanB, cross.XW.exact()), times(meanA, cross.WX.exact()))
	return over(minus(added, removed), times(a.W.exact(), b.W.exact()))
}

func (f *Figure) setError(variance *big.Rat) {
	f.Error = math.Inf(1)
	if f.Deals > 1 {
		f.Error = math.Sqrt(max(nearest(variance), 0) * f.Deals / (f.Deals - 1))
	}
}

func (f *Figure) reachBounds() {
	low, high := f.Scale.Bounds()
	f.Mean = min(max(f.Mean, low), high) // shares such as 1/3 are rounded before they are added
	f.below, f.above = f.Mean-low, high-f.Mean
}
