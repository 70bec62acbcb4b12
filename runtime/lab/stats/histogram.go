package stats

import (
	"math"
	"slices"
)

// mostBins bounds the size of a histogram.
const mostBins = 512

// Histogram counts each distinct number. Once there are too many, it drops as few of their last
// binary digits as it must, so a narrow range stays finely divided however far from 0 it lies.
// Histograms merge in any order to the same value. The zero Histogram is empty.
type Histogram struct {
	// Dropped is how many binary digits the numbers in one bin may differ in.
	Dropped uint `json:"dropped,omitempty"`
	// Least holds the least number in each bin, in rising order.
	Least  []float64 `json:"least"`
	Counts []int     `json:"counts"`
}

// Add counts a number.
func (h *Histogram) Add(x float64) {
	if x == 0 {
		x = 0 // Negative zero would be stored differently.
	}
	h.add(x, 1)
}

// Merge adds another histogram's counts.
func (h *Histogram) Merge(other *Histogram) {
	if other.Dropped > h.Dropped {
		h.coarsen(other.Dropped)
	}
	for bin, least := range other.Least {
		h.add(least, other.Counts[bin])
	}
}

// Count returns how many numbers were counted.
func (h *Histogram) Count() (total int) {
	for _, count := range h.Counts {
		total += count
	}
	return total
}

// Distribution returns the numbers that were counted, together with some more zeros.
func (h *Histogram) Distribution(zeros int) (bins Distribution) {
	for bin, least := range h.Least {
		bins = append(bins, Bin{least, h.Counts[bin]})
	}
	at, found := slices.BinarySearch(h.Least, 0)
	switch {
	case zeros <= 0:
	case found:
		bins[at].Count += zeros
	default:
		bins = slices.Insert(bins, at, Bin{0, zeros})
	}
	return bins
}

func (h *Histogram) sameBin(a, b float64) bool {
	return (math.Float64bits(a)^math.Float64bits(b))>>h.Dropped == 0
}

// binsBelow counts the bins whose least number is below x. It is a binary search with no branch on
// the numbers, which a processor could not predict.
func (h *Histogram) binsBelow(x float64) (count int) {
	for left := len(h.Least); left > 0; left /= 2 {
		isBelow := 0
		if h.Least[count+left/2] < x {
			isBelow = 1
		}
		count += isBelow * (left - left/2)
	}
	return count
}

func (h *Histogram) add(x float64, count int) {
	at := h.binsBelow(x)
	switch {
	case at < len(h.Least) && h.sameBin(h.Least[at], x):
		h.Least[at] = x
		h.Counts[at] += count
	case at > 0 && h.sameBin(h.Least[at-1], x):
		h.Counts[at-1] += count
	default:
		h.Least = slices.Insert(h.Least, at, x)
		h.Counts = slices.Insert(h.Counts, at, count)
		for len(h.Least) > mostBins {
			h.coarsen(h.Dropped + 1)
		}
	}
}

// coarsen joins the bins that are one when more digits are dropped.
func (h *Histogram) coarsen(dropped uint) {
	h.Dropped = dropped
	kept := 0
	for bin, least := range h.Least {
		if kept > 0 && h.sameBin(h.Least[kept-1], least) {
			h.Counts[kept-1] += h.Counts[bin]
			continue
		}
		h.Least[kept], h.Counts[kept] = least, h.Counts[bin]
		kept++
	}
	h.Least, h.Counts = h.Least[:kept], h.Counts[:kept]
}
