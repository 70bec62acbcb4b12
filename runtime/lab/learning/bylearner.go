package learning

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"houserules/runtime/lab/stats"
)

// mean is a sum over a count.
type mean struct{ sum, count float64 }

func (m *mean) add(value float64) {
	m.sum += value
	m.count++
}

// value is NaN if nothing was counted.
func (m mean) value() float64 { return m.sum / m.count }

func total(means []mean) (all mean) {
	for _, m := range means {
		all = mean{all.sum + m.sum, all.count + m.count}
	}
	return all
}

// byLearner holds a mean for each learner. The learners trained apart and played their own deals,
// so each is one observation, and their spread covers the luck of both.
type byLearner []mean

func (b *byLearner) add(m mean) { *b = append(*b, m) }

func collect(all []*watched, get func(*watched) mean) byLearner {
	var b byLearner
	for _, w := range all {
		b.add(get(w))
	}
	return b
}

// less returns each learner's mean minus its mean in another set, where it has both.
func (b byLearner) less(other byLearner) byLearner {
	var differences byLearner
	for i := range b {
		if b[i].count > 0 && other[i].count > 0 {
			differences.add(mean{b[i].value() - other[i].value(), 1})
		}
	}
	return differences
}

func (b byLearner) estimate() stats.Estimate { return b.at(stats.Level, 0) }

// at returns the mean of the learners' means with Student's interval, which reaches at least so far.
func (b byLearner) at(level, leastReach float64) stats.Estimate {
	var centre, squares mean
	for _, m := range b {
		if m.count > 0 {
			centre.add(m.value())
		}
	}
	middle := centre.value()
	if centre.count < 2 {
		return stats.Estimate{Mean: middle, Low: middle - math.Inf(1), High: middle + math.Inf(1)}
	}
	for _, m := range b {
		if m.count > 0 {
			squares.add(float64((m.value() - middle) * (m.value() - middle)))
		}
	}
	errors := distuv.StudentsT{Sigma: 1, Nu: centre.count - 1}.Quantile((1 + level) / 2)
	reach := max(float64(errors*math.Sqrt(squares.value()/(centre.count-1))), leastReach)
	return stats.Estimate{Mean: middle, Low: middle - reach, High: middle + reach}
}

// chanceReach returns how far chance alone could move a share, even if the learners happen to agree.
func (b byLearner) chanceReach(level float64) float64 {
	all, z := total(b), distuv.UnitNormal.Quantile((1+level)/2)
	count := all.count + float64(z*z)
	share := (all.sum + float64(z*z)/2) / count
	return float64(z * math.Sqrt(share*(1-share)/count))
}

// share is for means that lie from 0 to 1.
func (b byLearner) share(level float64) stats.Estimate {
	estimate := b.at(level, b.chanceReach(level))
	estimate.Low, estimate.High = max(estimate.Low, 0), min(estimate.High, 1)
	return estimate
}

// shareLess returns the difference of two shares.
func (b byLearner) shareLess(other byLearner, level float64) stats.Estimate {
	estimate := b.less(other).at(level, math.Hypot(b.chanceReach(level), other.chanceReach(level)))
	estimate.Low, estimate.High = max(estimate.Low, -1), min(estimate.High, 1)
	return estimate
}
