package stats

import (
	"math"
	"slices"
)

const (
	// binShift keeps five bits of a float's fraction. A bin is then at most 3% wide, and each whole
	// number up to 64 has one to itself.
	binShift = 52 - 5
	// smallestBinned keeps rounding errors near 0 from needing thousands of bins.
	smallestBinned = 1.0 / (1 << 20)
)

// Histogram counts numbers by their size. Histograms merge in any order to the same
// value. The zero Histogram is empty.
type Histogram struct {
	Positive binCounts `json:"positive,omitzero"`
	Negative binCounts `json:"negative,omitzero"`
	Zeros    int       `json:"zeros,omitempty"`
}

// binCounts holds the counts of a run of neighbouring bins.
type binCounts struct {
	First  int   `json:"first"`
	Counts []int `json:"counts"`
}

// Add counts a number.
func (h *Histogram) Add(x float64) {
	switch {
	case x > 0:
		h.Positive.add(binOf(x), 1)
	case x < 0:
		h.Negative.add(binOf(-x), 1)
	default:
		h.Zeros++
	}
}

// Merge adds another histogram's counts.
func (h *Histogram) Merge(other *Histogram) {
	h.Positive.merge(&other.Positive)
	h.Negative.merge(&other.Negative)
	h.Zeros += other.Zeros
}

// Distribution returns the numbers that were counted, together with some more zeros.
func (h *Histogram) Distribution(zeros int) Distribution {
	bins := h.Negative.list(-1)
	slices.Reverse(bins)
	if zeros+h.Zeros > 0 {
		bins = append(bins, Bin{0, zeros + h.Zeros})
	}
	return append(bins, h.Positive.list(1)...)
}

func binOf(size float64) int {
	if size < smallestBinned {
		size = smallestBinned
	}
	return int(math.Float64bits(size) >> binShift)
}

func (b *binCounts) add(bin, count int) {
	if uint(bin-b.First) >= uint(len(b.Counts)) {
		b.extend(bin)
	}
	b.Counts[bin-b.First] += count
}

func (b *binCounts) extend(bin int) {
	if len(b.Counts) == 0 {
		b.First = bin
	}
	if bin < b.First {
		b.Counts = slices.Insert(b.Counts, 0, make([]int, b.First-bin)...)
		b.First = bin
		return
	}
	b.Counts = append(b.Counts, make([]int, bin-b.First+1-len(b.Counts))...)
}

func (b *binCounts) merge(other *binCounts) {
	for index, count := range other.Counts {
		b.add(other.First+index, count)
	}
}

func (b *binCounts) list(sign float64) (bins []Bin) {
	for index, count := range b.Counts {
		if count > 0 {
			bins = append(bins, Bin{sign * math.Float64frombits(uint64(b.First+index)<<binShift), count})
		}
	}
	return bins
}
