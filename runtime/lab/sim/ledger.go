package sim

import (
	"encoding/json"
	"maps"
	"slices"

	"houserules/runtime/lab/stats"
)

// sums are one measure's, in one arm. In a deal, x is its amount and w that of its divisor.
type sums struct {
	// Used is false for a divisor, and for a measure that only the base arm has.
	Used bool      `json:"used,omitempty"`
	X    stats.Sum `json:"x,omitzero"`
	XX   stats.Sum `json:"xx,omitzero"`
	XW   stats.Sum `json:"xw,omitzero"`

	// The products with the base arm's amounts.
	XBaseX stats.Sum `json:"x_base_x,omitzero"`
	XBaseW stats.Sum `json:"x_base_w,omitzero"`
	WBaseX stats.Sum `json:"w_base_x,omitzero"`

	// For a mean: Each sums the squares of single games, and Least and Most are the extremes of
	// x/w over the Deals in which it had an amount. A divisor counts its Deals too.
	Each  stats.Sum `json:"each,omitzero"`
	Least float64   `json:"least,omitempty"`
	Most  float64   `json:"most,omitempty"`
	Deals int       `json:"deals,omitempty"`
	// Values counts x/w over those Deals.
	Values stats.Histogram `json:"values,omitzero"`
	// Differences counts x/w minus the base arm's, in the deals where either had an amount.
	Differences stats.Histogram `json:"differences,omitzero"`

	// ByLearner splits X by the learner that played. It ends at the last one with an amount.
	ByLearner []stats.Sum `json:"by_learner,omitempty"`
}

// ofLearner returns a learner's part of X, for changing.
func (s *sums) ofLearner(learner int) *stats.Sum {
	for len(s.ByLearner) <= learner {
		s.ByLearner = append(s.ByLearner, stats.Sum{})
	}
	return &s.ByLearner[learner]
}

// part returns a learner's part of X, for reading.
func (s *sums) part(learner int) *stats.Sum {
	if learner < len(s.ByLearner) {
		return &s.ByLearner[learner]
	}
	return &stats.Sum{}
}

func (s *sums) empty() bool {
	return s.Deals == 0 && s.X.IsZero() && s.XX.IsZero() && s.Each.IsZero() && s.WBaseX.IsZero() &&
		len(s.ByLearner) == 0 && len(s.Differences.Counts) == 0
}

func (s *sums) cover(least, most float64, deals int) {
	if s.Deals == 0 || least < s.Least {
		s.Least = least
	}
	if s.Deals == 0 || most > s.Most {
		s.Most = most
	}
	s.Deals += deals
}

func (s *sums) merge(other *sums) {
	s.Used = s.Used || other.Used
	s.X.Merge(&other.X)
	s.XX.Merge(&other.XX)
	s.XW.Merge(&other.XW)
	s.XBaseX.Merge(&other.XBaseX)
	s.XBaseW.Merge(&other.XBaseW)
	s.WBaseX.Merge(&other.WBaseX)
	s.Each.Merge(&other.Each)
	s.Values.Merge(&other.Values)
	s.Differences.Merge(&other.Differences)
	for learner := range other.ByLearner {
		s.ofLearner(learner).Merge(&other.ByLearner[learner])
	}
	if other.Deals > 0 {
		s.cover(other.Least, other.Most, other.Deals)
	}
}

// ledger holds the sums of an arm's measures.
type ledger map[Measure]*sums

func (l ledger) of(measure Measure) *sums {
	if found := l[measure]; found != nil {
		return found
	}
	return &sums{}
}

// open returns a measure's sums, for changing.
func (l ledger) open(measure Measure) *sums {
	if l[measure] == nil {
		l[measure] = &sums{}
	}
	return l[measure]
}

func (l ledger) merge(other ledger) {
	for measure, added := range other {
		l.open(measure).merge(added)
	}
}

func (l ledger) ratio(measure Measure, learners int) stats.Ratio {
	amount, divisor := l.of(measure), l.of(measure.divisor())
	ratio := stats.Ratio{
		Scale: measure.Scale, Least: amount.Least, Most: amount.Most,
		X: &amount.X, XX: &amount.XX, XW: &amount.XW, W: &divisor.X, WW: &divisor.XX,
	}
	for learner := range learners {
		ratio.Parts = append(ratio.Parts, stats.LearnerTotals{X: amount.part(learner), W: divisor.part(learner)})
	}
	if amount.Deals < divisor.Deals {
		ratio.Least, ratio.Most = min(ratio.Least, 0), max(ratio.Most, 0)
	}
	if measure.Scale == stats.Mean {
		ratio.Values = l.distribution(measure)
	}
	return ratio
}

// distribution returns a mean's values deal by deal. Tallies in version 1 of the formats have none.
func (l ledger) distribution(measure Measure) stats.Distribution {
	amount := l.of(measure)
	if amount.Values.Count() < amount.Deals {
		return nil
	}
	return amount.Values.Distribution(l.of(measure.divisor()).Deals - amount.Deals)
}

type ledgerLine struct {
	Measure
	sums
}

func (l ledger) MarshalJSON() ([]byte, error) {
	lines := []ledgerLine{}
	for _, measure := range slices.SortedFunc(maps.Keys(l), compareMeasures) {
		lines = append(lines, ledgerLine{measure, *l[measure]})
	}
	return json.Marshal(lines)
}

func (l *ledger) UnmarshalJSON(data []byte) error {
	var lines []ledgerLine
	err := json.Unmarshal(data, &lines)
	*l = make(ledger, len(lines))
	for i := range lines {
		(*l)[lines[i].Measure] = &lines[i].sums
	}
	return err
}
