package sim

import (
	"cmp"
	"maps"
	"slices"

	"houserules/runtime/lab/stats"
	"houserules/runtime/text/fault"
)

const (
	// keptTroubles is how many unfinished and failed games a tally names: the earliest of each.
	keptTroubles = 20
	// mostMeasures keeps a metric with ever new values from filling memory.
	mostMeasures = 20_000
)

// Result is what came of some or all of an experiment's deals.
type Result struct {
	Plan Plan `json:"plan"`
	// Played counts the deals, each of which is complete in every arm.
	Played int `json:"played"`
	// Tallies is indexed like Plan.Arms.
	Tallies []*Tally `json:"tallies"`
}

// Tally is one arm's part of a result.
type Tally struct {
	// Lengths counts the finished games by their number of turns.
	Lengths map[int]int `json:"lengths"`
	// Longest, Shortest and Widest are the finished games with the most turns, the fewest, and
	// the biggest winning margin. Each is the earliest such game, or nil.
	Longest  *Example `json:"longest,omitempty"`
	Shortest *Example `json:"shortest,omitempty"`
	Widest   *Example `json:"widest,omitempty"`
	// Unfinished, Failed and Found name only the earliest games. [Result.Count] counts them all.
	Unfinished []Example `json:"unfinished,omitempty"`
	Failed     []Example `json:"failed,omitempty"`
	Found      []Example `json:"found,omitempty"`
	Sums       ledger    `json:"sums"`
}

// Example names one game.
type Example struct {
	Deal     int    `json:"deal"`
	Rotation int    `json:"rotation"`
	Seed     uint64 `json:"seed"`
	// Value is what the game is an example of: its margin if it is the widest, the turn at which
	// it was found, and otherwise its length.
	Value float64 `json:"value"`
	// Fault is the whole message of a failed game, with its file, line and seed.
	Fault string `json:"fault,omitempty"`
}

// NewResult returns the result of no deals.
func NewResult(plan Plan) *Result {
	result := &Result{Plan: plan}
	for range plan.Arms {
		result.Tallies = append(result.Tallies, &Tally{Lengths: map[int]int{}, Sums: ledger{}})
	}
	return result
}

// Partial reports whether some deals have not been played.
func (r *Result) Partial() bool { return r.Played < r.Plan.Deals }

// Games returns the number of games that an arm played, finished or not.
func (r *Result) Games(arm int) int { return r.Count(arm, gamesPlayed) }

// Finished returns the number of an arm's games that came to an ending.
func (r *Result) Finished(arm int) int { return r.Count(arm, gamesFinished) }

// Count returns the total of a measure with whole amounts, such as [Failed].
func (r *Result) Count(arm int, measure Measure) int {
	return int(r.Tallies[arm].Sums.of(measure).X.Float())
}

// Chances returns the number of games or chances that a measure is divided by.
func (r *Result) Chances(arm int, measure Measure) int { return r.Count(arm, measure.divisor()) }

// Measures lists the measures of an arm in a fixed order: all of them, or those of some families.
func (r *Result) Measures(arm int, like ...Measure) []Measure {
	sums := r.Tallies[arm].Sums
	var measures []Measure
	for measure := range sums {
		if measure.Per != "" && (len(like) == 0 || slices.ContainsFunc(like, measure.Like)) && sums[measure].Used {
			measures = append(measures, measure)
		}
	}
	slices.SortFunc(measures, compareMeasures)
	return measures
}

// Figure returns a measure's mean in an arm. A measure that the arm never had is 0.
func (r *Result) Figure(arm int, measure Measure) stats.Figure {
	return r.ratio(arm, measure).Figure()
}

func (r *Result) ratio(arm int, measure Measure) stats.Ratio {
	return r.Tallies[arm].Sums.ratio(measure, r.Plan.learnersIn(arm))
}

// Deviation returns the standard deviation between single games of a measure that is a mean.
func (r *Result) Deviation(arm int, measure Measure) float64 {
	sums := r.Tallies[arm].Sums
	return stats.Deviation(&sums.of(measure.divisor()).X, &sums.of(measure).X, &sums.of(measure).Each)
}

// Distribution returns the values that a mean took, deal by deal. If they were many, like ones are joined.
func (r *Result) Distribution(arm int, measure Measure) stats.Distribution {
	return r.Tallies[arm].Sums.distribution(measure)
}

// Range returns the least and the most that a measure was in any deal, or can be if it is a share.
func (r *Result) Range(arm int, measure Measure) (least, most float64) {
	if measure.Scale != stats.Mean {
		return measure.Scale.Bounds()
	}
	ratio := r.ratio(arm, measure)
	return ratio.Least, ratio.Most
}

// Difference returns a measure in a later arm minus the same in the first. Unless the experiment
// was [Experiment.Paired], its interval takes the arms to be independent.
func (r *Result) Difference(arm int, measure Measure) stats.Figure {
	sums := r.Tallies[arm].Sums
	amount := sums.of(measure)
	cross := stats.Cross{
		XX: &amount.XBaseX, XW: &amount.XBaseW, WX: &amount.WBaseX, WW: &sums.of(measure.divisor()).XBaseX,
	}
	if counted := amount.Differences.Count(); counted > 0 {
		deals := min(sums.of(measure.divisor()).Deals, r.Tallies[0].Sums.of(measure.divisor()).Deals)
		cross.Differences = amount.Differences.Distribution(deals - counted)
	}
	return stats.Difference(r.ratio(arm, measure), r.ratio(0, measure), cross)
}

// StarterVaries reports whether turn order says anything in an arm that seats do not.
func (r *Result) StarterVaries(arm int) bool {
	for seat := range r.Plan.Arms[arm].Players() {
		if r.Finished(arm) > 0 && r.Figure(arm, SeatWins(seat)).Mean != r.Figure(arm, OrderWins(seat)).Mean {
			return true
		}
	}
	return false
}

// Fault returns the error of the earliest failed game in the first arm that has one, or nil.
func (r *Result) Fault() error {
	for _, tally := range r.Tallies {
		if len(tally.Failed) > 0 {
			return &fault.Error{Message: tally.Failed[0].Fault}
		}
	}
	return nil
}

// Merge adds the result of other deals of the same plan.
func (r *Result) Merge(other *Result) error {
	r.Played += other.Played
	for arm, tally := range r.Tallies {
		tally.merge(other.Tallies[arm], r.Plan.Keep)
		if len(tally.Sums) > mostMeasures {
			return &fault.Error{
				Message: "the game's metrics take too many different names or values to be tallied",
				Hint:    "Track a number, or text with a few values. With --by, round the metric first.",
			}
		}
	}
	return nil
}

func (t *Tally) merge(other *Tally, keptFound int) {
	for turns, games := range other.Lengths {
		t.Lengths[turns] += games
	}
	t.Longest = extreme(t.Longest, other.Longest, 1)
	t.Shortest = extreme(t.Shortest, other.Shortest, -1)
	t.Widest = extreme(t.Widest, other.Widest, 1)
	t.Unfinished = earliest(t.Unfinished, other.Unfinished, keptTroubles)
	t.Failed = earliest(t.Failed, other.Failed, keptTroubles)
	t.Found = earliest(t.Found, other.Found, keptFound)
	t.Sums.merge(other.Sums)
}

// Percentile returns the least length that at least a share of the finished games do not exceed.
func (t *Tally) Percentile(percent int) int {
	games := 0
	for _, count := range t.Lengths {
		games += count
	}
	seen := 0
	for _, turns := range slices.Sorted(maps.Keys(t.Lengths)) {
		seen += t.Lengths[turns]
		if seen*100 >= games*percent {
			return turns
		}
	}
	return 0
}

func playedBefore(a, b Example) int {
	return cmp.Or(cmp.Compare(a.Deal, b.Deal), cmp.Compare(a.Rotation, b.Rotation))
}

func extreme(a, b *Example, sign float64) *Example {
	if a == nil || b != nil && cmp.Or(cmp.Compare(sign*a.Value, sign*b.Value), playedBefore(*b, *a)) < 0 {
		return b
	}
	return a
}

func earliest(a, b []Example, most int) []Example {
	if len(b) == 0 || most == 0 || len(a) >= most && playedBefore(a[len(a)-1], b[0]) < 0 {
		return a
	}
	all := slices.Concat(a, b)
	slices.SortFunc(all, playedBefore)
	return all[:min(len(all), most)]
}
