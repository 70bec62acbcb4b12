package report

import (
	"fmt"
	"math"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/text"
)

// tailData describes a mean that a few huge values decide.
type tailData struct {
	Metric string  `json:"metric"`
	Median float64 `json:"median"`
	// OneIn10 and OneIn100 are the values that so few deals go beyond, toward Extreme.
	OneIn10  float64 `json:"one_in_10"`
	OneIn100 float64 `json:"one_in_100"`
	Extreme  float64 `json:"extreme"`

	measure sim.Measure
}

// heavyTails describes each of an arm's main means that has a heavy tail.
func heavyTails(result *sim.Result, arm int) (tails []tailData) {
	for _, family := range []sim.Measure{
		sim.Score, sim.Turns, sim.Metric(""), sim.PlayerMetric(""), sim.Spread, sim.Margin, sim.Decisions,
	} {
		for _, measure := range result.Measures(arm, family) {
			if result.Figure(arm, measure).HeavyTailed() {
				tails = append(tails, describeTail(result, arm, measure))
			}
		}
	}
	return tails
}

func describeTail(result *sim.Result, arm int, measure sim.Measure) tailData {
	values := result.Distribution(arm, measure)
	least, most := result.Range(arm, measure)
	tail := tailData{Metric: measure.String(), Median: values.Quantile(0.5), measure: measure}
	if math.IsInf(result.Figure(arm, measure).Estimate().High, 1) {
		tail.OneIn10, tail.OneIn100, tail.Extreme = values.Quantile(0.9), values.Quantile(0.99), most
	} else {
		tail.OneIn10, tail.OneIn100, tail.Extreme = values.Quantile(0.1), values.Quantile(0.01), least
	}
	return tail
}

// tailWarning gives the median and the tail of an arm's first heavy-tailed mean, and names the others.
func tailWarning(result *sim.Result, arm int) string {
	tails := heavyTails(result, arm)
	if len(tails) == 0 {
		return ""
	}
	var phrases []string
	for _, tail := range tails {
		phrases = append(phrases, measurePhrase(&result.Plan.Arms[arm], tail.measure))
	}
	first := tails[0]
	warning := fmt.Sprintf("A few huge values decide %s, so the true mean may be far beyond this one. "+
		"The median is about %s, one deal in 100 reaches about %s, and the most extreme reached %s.",
		phrases[0], document.Number(first.Median), document.Number(first.OneIn100), document.Number(first.Extreme))
	if len(tails) > 1 {
		warning += " The same is true of " + text.ListSome(phrases[1:], 3) + "."
	}
	return warning
}

func (r *simRun) tailSection() *document.Section {
	if len(r.Tails) == 0 {
		return nil
	}
	table := &document.Table{Columns: []document.Column{
		{}, document.Numeric("mean"), document.Numeric("median"), document.Numeric("1 deal in 10"),
		document.Numeric("1 in 100"), document.Numeric("most extreme"),
	}}
	for _, tail := range r.Tails {
		table.Add(measureLabel(r.arm, tail.measure), []string{
			document.Value(stats.Mean, r.estimate(tail.measure)),
			document.Number(tail.Median), document.Number(tail.OneIn10), document.Number(tail.OneIn100),
			document.Number(tail.Extreme),
		})
	}
	return &document.Section{Title: "Means that a few huge values decide", Table: table}
}
