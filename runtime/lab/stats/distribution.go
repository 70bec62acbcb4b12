package stats

import (
	"math"
	"slices"
)

// Bin is how many observations had about one value.
type Bin struct {
	Value float64
	Count int
}

// Distribution lists observations by value, from the lowest.
type Distribution []Bin

// Count returns the number of observations.
func (d Distribution) Count() (count int) {
	for _, bin := range d {
		count += bin.Count
	}
	return count
}

// Quantile returns the least value that at least a share of the observations do not exceed, or
// NaN if there are none.
func (d Distribution) Quantile(share float64) float64 {
	wanted, seen := share*float64(d.Count()), 0
	for _, bin := range d {
		seen += bin.Count
		if float64(seen) >= wanted {
			return bin.Value
		}
	}
	return math.NaN()
}

const (
	// heavyIndex is the tail index above which a sample's variance says little about its mean's
	// error. In theory the variance is infinite from 0.5.
	heavyIndex = 0.55
	// fewestTailValues is the least from which a tail's shape can be judged.
	fewestTailValues = 4
)

// tail returns the distances from the median of the observations on one side of it, farthest first.
func (d Distribution) tail(sign float64) (distances Distribution) {
	median := d.Quantile(0.5)
	for _, bin := range d {
		distance := sign * (bin.Value - median)
		if distance > 0 {
			distances = append(distances, Bin{distance, bin.Count})
		}
	}
	if sign > 0 {
		slices.Reverse(distances)
	}
	return distances
}

// jump returns the most that one gap after any of a tail's first bins adds to Hill's sum, if that gap
// only sets a cluster apart, as a fixed bonus does. Such a gap is wider than all that lies beyond
// it and twice the next gap together, which is rare in a power law.
func (d Distribution) jump(bins int) (most float64) {
	width := func(from, to int) float64 { return math.Log(d[from].Value / d[min(to, len(d)-1)].Value) }
	beyond := 0
	for bin := range min(bins, len(d)-1) {
		beyond += d[bin].Count
		gap := width(bin, bin+1)
		if gap <= width(0, bin)+2*width(bin+1, bin+2) {
			continue
		}
		if bin == bins-1 {
			gap /= 2 // The threshold lies midway across this gap.
		}
		most = max(most, float64(beyond)*gap)
	}
	return most
}

// heavyTailed reports whether one side thins out so slowly that values beyond all those seen
// could still move the mean. It takes Hill's estimate of the tail index from the farthest values,
// and asks that it be clearly above what an exponential tail gives in a sample of that size.
func (d Distribution) heavyTailed(sign float64) bool {
	tail := d.tail(sign)
	size := float64(tail.Count())
	wanted := min(2*math.Sqrt(size), size/2)
	if wanted < fewestTailValues {
		return false
	}
	var used int
	var count, logs float64
	for ; count < wanted; used++ {
		count += float64(tail[used].Count)
		logs += float64(tail[used].Count) * math.Log(tail[used].Value)
	}
	// The threshold lies midway to the next bin, so that ties do not bias the estimate.
	last, next := tail[used-1].Value, tail[min(used, len(tail)-1)].Value
	index := (logs-tail.jump(used))/count - math.Log(last*next)/2
	exponential := 1 / (math.Log(size/count) + math.Ln2)
	return index > max(heavyIndex, exponential*(1+2/math.Sqrt(count)))
}
