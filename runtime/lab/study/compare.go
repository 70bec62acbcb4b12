package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/match"
)

// Compare plays a base and some candidates on the same deals, with the same bots in the same seats.
type Compare struct {
	CompareSettings
	// Arms holds the base, and then the candidates.
	Arms  []sim.Arm
	Seed  uint64
	Games int
	// Leads also measures lead changes, comebacks and options, which is several times slower.
	Leads bool
	// Confirm, if set, holds the same rule sets with other bots, to play ConfirmGames of fresh deals.
	Confirm      []sim.Arm
	ConfirmGames int
}

// CompareSettings say how the results of a [Compare] are read.
type CompareSettings struct {
	// Metrics names the only metrics to compare. None means the usual ones.
	Metrics []string `json:"metrics,omitempty"`
	Margins Margins  `json:"margins,omitempty"`
	// Rulings names the candidates that are other readings of a ruling.
	Rulings []string `json:"rulings,omitempty"`
}

// Comparison is what a [Compare] found.
type Comparison struct {
	Result     *sim.Result
	Candidates []Candidate
	// Comparisons counts the differences, for all of which together the intervals are corrected.
	Comparisons int
	// Rulings holds the candidates that are rulings, from the one that matters most.
	Rulings []*Candidate
	// Confirmation is the same comparison with other bots, or nil.
	Confirmation *Comparison
}

// Candidate is one rule set against the base.
type Candidate struct {
	Name string
	// Arm is its index in the result.
	Arm     int
	Metrics []Metric
	// Identical reports that no figure differed from the base's in any deal.
	Identical bool
	// IsBase reports that it has the very rules and bots of the base, so no game could differ.
	IsBase bool
	// Screened reports that the learners did not adapt to it, so that it gets no verdicts.
	Screened bool
	// Met is the share of games in which the change came into play, if that was measured.
	Met stats.Estimate
}

// Metric is one measure of a candidate against the base.
type Metric struct {
	Measure sim.Measure
	// Base and Candidate have plain 95% intervals.
	Base, Candidate stats.Estimate
	Change
}

// Experiments plans the comparison, and then any confirmation.
func (c *Compare) Experiments() []*sim.Experiment {
	first := sim.Experiment{Arms: c.Arms, Seed: c.Seed, Games: c.Games, Paired: true, Crossed: crossedDeals(c.Arms[0])}
	if c.Leads {
		first.Gauge, first.Sample = sim.NewDetail, math.MaxInt
	}
	if len(c.Confirm) == 0 {
		return []*sim.Experiment{&first}
	}
	second := first
	second.Arms, second.Games, second.FirstDeal = c.Confirm, c.ConfirmGames, first.Plan().Deals
	second.Crossed = 0
	return []*sim.Experiment{&first, &second}
}

// crossedDeals returns the number of deals in which to ask whether a change was met. Bots that are
// named need none: where they do not meet a change, they play the very same games.
func crossedDeals(base sim.Arm) int {
	const deals = 300
	if len(base.Strength) == 0 {
		return 0
	}
	return deals
}

// Run plays and analyses the comparison.
func (c *Compare) Run(ctx context.Context, runner sim.Runner) (*Comparison, error) {
	results, err := play(ctx, runner, c.Experiments())
	if err != nil {
		return nil, err
	}
	return c.Analyse(results)
}

// Check refuses a misspelt metric or a wrong margin before an experiment is played, not after.
func (s CompareSettings) Check(ctx context.Context, experiment *sim.Experiment) error {
	if len(s.Metrics)+len(s.Margins) == 0 {
		return nil
	}
	return dryRun(ctx, experiment, func(result *sim.Result) error {
		_, err := s.analyse(result, func(int) []sim.Measure { return nil })
		return err
	})
}

// Analyse reads the results of [Compare.Experiments].
func (s CompareSettings) Analyse(results []*sim.Result) (*Comparison, error) {
	comparison, err := s.analyse(results[0], func(arm int) []sim.Measure { return usualMeasures(results[0], 0, arm) })
	if err == nil && len(results) > 1 {
		comparison.Confirmation = comparison.repeat(results[1])
	}
	return comparison, err
}

func (s CompareSettings) analyse(result *sim.Result, usual func(arm int) []sim.Measure) (*Comparison, error) {
	named, err := findMeasures(result, s.Metrics)
	if err != nil {
		return nil, err
	}
	margin, err := s.Margins.resolve(result)
	if err != nil {
		return nil, err
	}
	comparison := contrast(result, margin, func(arm int) []sim.Measure {
		if len(named) > 0 {
			return named
		}
		return usual(arm)
	})
	for i := range comparison.Candidates {
		if candidate := &comparison.Candidates[i]; slices.Contains(s.Rulings, candidate.Name) {
			comparison.Rulings = append(comparison.Rulings, candidate)
		}
	}
	slices.SortStableFunc(comparison.Rulings, func(a, b *Candidate) int {
		return cmp.Or(cmp.Compare(b.weight(), a.weight()), cmp.Compare(len(b.With(Unclear)), len(a.With(Unclear))))
	})
	return comparison, nil
}

// repeat makes the same comparisons, with the same margins, in another result.
func (c *Comparison) repeat(result *sim.Result) *Comparison {
	margins := make([]map[sim.Measure]float64, len(result.Plan.Arms))
	measures := make([][]sim.Measure, len(result.Plan.Arms))
	for _, candidate := range c.Candidates {
		margins[candidate.Arm] = map[sim.Measure]float64{}
		for _, metric := range candidate.Metrics {
			if !metric.Measure.Like(sim.BotWins(0)) {
				margins[candidate.Arm][metric.Measure] = float64(metric.Margin)
				measures[candidate.Arm] = append(measures[candidate.Arm], metric.Measure)
			}
		}
	}
	margin := func(arm int, measure sim.Measure, _ stats.Estimate) float64 { return margins[arm][measure] }
	return contrast(result, margin, func(arm int) []sim.Measure { return measures[arm] })
}

// contrast judges some measures of each later arm against the first, as one family.
func contrast(result *sim.Result, margin marginFunc, measuresFor func(arm int) []sim.Measure) *Comparison {
	comparison := &Comparison{Result: result}
	for _, arm := range allArms(result)[1:] {
		candidate := Candidate{
			Name: result.Plan.Arms[arm].Name, Arm: arm, Identical: identical(result, arm),
			IsBase: isBase(&result.Plan, arm),
		}
		candidate.Screened = result.Plan.Arms[arm].Unadapted
		candidate.Met = result.Figure(arm, sim.Met).Estimate()
		for _, measure := range measuresFor(arm) {
			candidate.Metrics = append(candidate.Metrics, Metric{
				Measure: measure, Base: result.Figure(0, measure).Estimate(),
				Candidate: result.Figure(arm, measure).Estimate(),
			})
		}
		comparison.Candidates = append(comparison.Candidates, candidate)
		comparison.Comparisons += len(candidate.Metrics)
	}
	level := stats.Corrected(comparison.Comparisons)
	for _, candidate := range comparison.Candidates {
		for i := range candidate.Metrics {
			metric := &candidate.Metrics[i]
			difference := result.Contrast(candidate.Arm, metric.Measure)
			within := margin(candidate.Arm, metric.Measure, difference.At(level))
			metric.Change = judge(difference, within, level, result.Games(candidate.Arm))
			if candidate.Screened {
				metric.Change = Change{
					Difference: metric.Difference, Verdict: Unclear, Doubt: NotAdapted,
					Margin: metric.Margin, Scale: metric.Scale,
				}
			}
			onlyRounding := metric.Verdict.Moved() && match.Level(metric.Base.Mean, metric.Candidate.Mean)
			if onlyRounding || candidate.IsBase && metric.Difference.Mean == 0 {
				metric.Change = Change{Verdict: Same, Margin: metric.Margin, Scale: metric.Scale}
			}
		}
	}
	return comparison
}

func isBase(plan *sim.Plan, arm int) bool {
	base, other := &plan.Arms[0], &plan.Arms[arm]
	return base.Rules.Fingerprint != "" && base.Rules.Fingerprint == other.Rules.Fingerprint &&
		slices.Equal(base.SeatedBots(0), other.SeatedBots(0))
}

func identical(result *sim.Result, arm int) bool {
	if result.Finished(0) < fewestSteadyDeals {
		return false
	}
	return !slices.ContainsFunc(measuresOf(result, []int{0, arm}), func(measure sim.Measure) bool {
		difference := result.Difference(arm, measure)
		differs := difference.Deals > 0 && (difference.Mean != 0 || difference.Error != 0)
		return measure != sim.Met && (differs || result.Chances(0, measure) != result.Chances(arm, measure))
	})
}

// HardlyMet reports that the change seldom or never came into play, and that nothing clearly moved.
func (c *Candidate) HardlyMet() bool {
	return !c.IsBase && !c.Screened && c.Met.Mean < RarelyUsed && len(c.Headlines()) == 0
}

// Metric returns the candidate's comparison of a measure, or nil.
func (c *Candidate) Metric(measure sim.Measure) *Metric {
	index := slices.IndexFunc(c.Metrics, func(m Metric) bool { return m.Measure == measure })
	if index >= 0 {
		return &c.Metrics[index]
	}
	return nil
}

// With lists the metrics that have one of some verdicts, from the largest change.
func (c *Candidate) With(verdicts ...Verdict) []Metric {
	metrics := slices.DeleteFunc(slices.Clone(c.Metrics), func(m Metric) bool {
		return !slices.Contains(verdicts, m.Verdict)
	})
	slices.SortStableFunc(metrics, func(a, b Metric) int { return cmp.Compare(b.Size(), a.Size()) })
	return metrics
}

// secondary holds the measures that mostly follow from others.
var secondary = []sim.Measure{sim.Margin, sim.Spread, sim.Decisions}

// Secondary reports whether the metric mostly follows from others.
func (m Metric) Secondary() bool { return slices.Contains(secondary, m.Measure) }

// Breaks reports whether the metric counts games that do not come to an ending.
func (m Metric) Breaks() bool { return m.Measure == sim.Failed || m.Measure == sim.Unfinished }

// Headlines lists the clear changes from the largest. Games that break come first, and the
// secondary measures last.
func (c *Candidate) Headlines() []Metric {
	rank := func(metric Metric) int {
		if metric.Breaks() {
			return -2
		}
		return slices.Index(secondary, metric.Measure)
	}
	moved := c.With(Higher, Lower)
	slices.SortStableFunc(moved, func(a, b Metric) int { return cmp.Compare(rank(a), rank(b)) })
	return moved
}

// weight is the size of the candidate's first headline.
func (c *Candidate) weight() float64 {
	moved := c.Headlines()
	if len(moved) > 0 {
		return moved[0].Size()
	}
	return 0
}

// Size is the least that a metric has moved, in margins, so that unlike metrics can be ranked.
// Where the base never varied and so gives no margin, 2% of the larger mean stands in.
func (m Metric) Size() float64 {
	if !m.Verdict.Moved() {
		return 0
	}
	unit := float64(m.Margin)
	if !(unit > 0) {
		unit = ShareMargin * max(math.Abs(m.Base.Mean), math.Abs(m.Candidate.Mean))
	}
	return min(math.Abs(m.Difference.Low), math.Abs(m.Difference.High)) / unit
}

// Fate says what became of a finding when other bots played.
type Fate string

// The fates.
const (
	Holds    Fate = "holds"
	Reverses Fate = "reverses"
	Vanishes Fate = "vanishes"
	// Shrinks means that the second verdict is unclear, but rules out a change as large as the first.
	Shrinks     Fate = "shrinks"
	Unconfirmed Fate = "unconfirmed"
	// Appears means that only the second bots show a change.
	Appears Fate = "appears"
)

// FateOf returns what a second look makes of a first. It is empty if neither shows a change.
func FateOf(first, second Change) Fate {
	switch {
	case !first.Verdict.Moved() && second.Verdict.Moved():
		return Appears
	case !first.Verdict.Moved():
		return ""
	case second.Verdict == first.Verdict:
		return Holds
	case second.Verdict.Moved():
		return Reverses
	case second.Verdict == Same:
		return Vanishes
	case first.Verdict == Higher && second.Difference.High < first.Difference.Low,
		first.Verdict == Lower && second.Difference.Low > first.Difference.High:
		return Shrinks
	}
	return Unconfirmed
}
