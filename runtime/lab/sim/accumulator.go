package sim

import (
	"strings"

	"houserules/runtime/lab/stats"
)

// column is a measure's place in one worker's accumulators.
type column int32

// columns numbers the measures that a worker has met, alike for all arms.
type columns struct {
	numbers      map[Measure]column
	specs        []columnSpec
	accumulators []*Accumulator
}

type columnSpec struct {
	measure           Measure
	divisor           column
	isMean, perChance bool
}

func (c *columns) find(measure Measure) column {
	if number, known := c.numbers[measure]; known {
		return number
	}
	stored := measure
	stored.Name, stored.Value = storable(measure.Name), storable(measure.Value)
	if stored != measure {
		number := c.find(stored)
		c.numbers[measure] = number
		return number
	}
	spec := columnSpec{measure, column(len(c.specs)), measure.Scale == stats.Mean, measure.Per == PerChance}
	if measure.Per != "" {
		spec.divisor = c.find(measure.divisor())
	}
	number := column(len(c.specs))
	c.numbers[measure], c.specs = number, append(c.specs, spec)
	for _, accumulator := range c.accumulators {
		accumulator.entries = append(accumulator.entries, entry{})
	}
	return number
}

// storable returns text as it would come back from JSON.
func storable(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func (c *columns) newAccumulator() *Accumulator {
	accumulator := &Accumulator{columns: c, entries: make([]entry, len(c.specs))}
	c.accumulators = append(c.accumulators, accumulator)
	return accumulator
}

// Accumulator gathers one arm's amounts over a deal, and then adds them to its sums.
type Accumulator struct {
	columns *columns
	entries []entry
	touched []column // in this deal
}

type entry struct {
	amount  float64 // in this deal
	touched bool
	used    bool // the measure applies to this arm, and no harvest has said so yet
	quick   quickSums
	sums    sums
}

// quickSums stands in for the like fields of [sums], for the amounts that most games have: small
// multiples of a quarter. Plain floats add those, and their products, with no rounding.
type quickSums struct{ x, xx, xw, each float64 }

// A product of quick amounts has at most 32 bits, which leaves room for mostQuickTerms of them.
const (
	largestQuick   = 1 << 14
	mostQuickTerms = 1 << 20
)

func isQuick(amount float64) bool {
	quarters := int32(amount * 4)
	return float64(quarters) == amount*4 && uint32(quarters+4*largestQuick) <= 8*largestQuick
}

// Add gives a measure an amount: once for a game, or once for each chance.
func (s *Accumulator) Add(measure Measure, amount float64) { s.add(s.declare(measure), amount) }

// AddIf adds 1 if something holds, and otherwise 0.
func (s *Accumulator) AddIf(measure Measure, holds bool) { s.Add(measure, oneIf(holds)) }

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (s *Accumulator) declare(measure Measure) column {
	number := s.columns.find(measure)
	s.entries[number].used = true
	return number
}

func (s *Accumulator) add(number column, amount float64) {
	spec := &s.columns.specs[number]
	if spec.perChance {
		s.raise(spec.divisor, 1)
	}
	if amount == 0 {
		return
	}
	s.raise(number, amount)
	if !spec.isMean {
		return
	}
	if entry := &s.entries[number]; isQuick(amount) && entry.quick.each < mostQuickTerms*largestQuick*largestQuick {
		entry.quick.each += amount * amount
	} else {
		entry.sums.Each.AddProduct(amount, amount)
	}
}

func (s *Accumulator) raise(number column, amount float64) {
	entry := &s.entries[number]
	entry.amount += amount
	if !entry.touched {
		entry.touched, s.touched = true, append(s.touched, number)
	}
}

// sum adds the deal to the sums. Only amounts other than 0 add anything, which is what lets a
// measure first appear in any deal.
func (s *Accumulator) sum() {
	for _, number := range s.touched {
		entry, spec := &s.entries[number], &s.columns.specs[number]
		x, w := entry.amount, s.entries[spec.divisor].amount
		if quick := &entry.quick; isQuick(x) && w <= largestQuick {
			quick.x, quick.xx, quick.xw = quick.x+x, quick.xx+x*x, quick.xw+x*w
		} else {
			entry.sums.X.Add(x)
			entry.sums.XX.AddProduct(x, x)
			entry.sums.XW.AddProduct(x, w)
		}
		if spec.divisor == number {
			entry.sums.Deals++
		} else if spec.isMean && w > 0 {
			value := x / w
			entry.sums.cover(value, value, 1)
			entry.sums.Values.Add(value)
		}
	}
}

// credit adds the deal to the sums of the learner that played it.
func (s *Accumulator) credit(learner int) {
	for _, number := range s.touched {
		entry := &s.entries[number]
		entry.sums.ofLearner(learner).Add(entry.amount)
	}
}

// pair adds the products of this deal's amounts with those of the base arm.
func (s *Accumulator) pair(base *Accumulator) {
	for _, number := range s.touched {
		entry := &s.entries[number]
		entry.sums.XBaseX.AddProduct(entry.amount, base.entries[number].amount)
		entry.sums.XBaseW.AddProduct(entry.amount, base.entries[s.columns.specs[number].divisor].amount)
		s.countDifference(number, base)
	}
	for _, number := range base.touched {
		w := s.entries[s.columns.specs[number].divisor].amount
		s.entries[number].sums.WBaseX.AddProduct(w, base.entries[number].amount)
		if !s.entries[number].touched {
			s.countDifference(number, base)
		}
	}
}

// countDifference counts by how much a mean differs from the base arm's in this deal.
func (s *Accumulator) countDifference(number column, base *Accumulator) {
	entry, spec := &s.entries[number], &s.columns.specs[number]
	w, baseW := s.entries[spec.divisor].amount, base.entries[spec.divisor].amount
	if spec.isMean && spec.divisor != number && w > 0 && baseW > 0 {
		entry.sums.Differences.Add(entry.amount/w - base.entries[number].amount/baseW)
	}
}

func (s *Accumulator) endDeal() {
	for _, number := range s.touched {
		s.entries[number].amount, s.entries[number].touched = 0, false
	}
	s.touched = s.touched[:0]
}

// harvest moves the sums into a ledger, and starts them afresh. Call it within mostQuickTerms deals.
func (s *Accumulator) harvest(into ledger) {
	const mostReused = 500
	if len(into) > mostReused {
		clear(into)
	}
	for _, stale := range into {
		*stale = sums{}
	}
	for number := range s.entries {
		entry := &s.entries[number]
		if !entry.used && entry.quick == (quickSums{}) && entry.sums.empty() {
			continue
		}
		entry.sums.X.Add(entry.quick.x)
		entry.sums.XX.Add(entry.quick.xx)
		entry.sums.XW.Add(entry.quick.xw)
		entry.sums.Each.Add(entry.quick.each)
		entry.sums.Used = entry.used
		*into.open(s.columns.specs[number].measure) = entry.sums
		entry.used, entry.quick, entry.sums = false, quickSums{}, sums{}
	}
}
