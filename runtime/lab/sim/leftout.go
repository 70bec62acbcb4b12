package sim

import "houserules/runtime/lab/stats"

// BoundedFigure is [Result.Figure] with intervals that hold whatever the arm's unfinished and failed
// games would have given. Verdicts use it, so that leaving those games out cannot make one.
func (r *Result) BoundedFigure(arm int, measure Measure) stats.Figure {
	missing := float64(r.Games(arm) - r.Finished(arm))
	return r.Figure(arm, measure).Allowing(r.leftOut(arm, measure, missing, arm))
}

// Contrast is [Result.Difference], guarded in the same way. It allows only for the games that one
// arm finished and the other did not: a deal that neither finished favours neither.
func (r *Result) Contrast(arm int, measure Measure) stats.Figure {
	own, base := r.Tallies[arm].Sums.of(gamesFinished), r.Tallies[0].Sums.of(gamesFinished)
	// This is the sum over deals of the squared difference in finished games.
	unmatched := own.XX.Float() + base.XX.Float() - 2*own.XBaseX.Float()
	surplus := own.X.Float() - base.X.Float()
	missing := min((unmatched-surplus)/2, float64(r.Games(arm)-r.Finished(arm)))
	baseMissing := min((unmatched+surplus)/2, float64(r.Games(0)-r.Finished(0)))
	leftOut := r.leftOut(arm, measure, missing, 0).Minus(r.leftOut(0, measure, baseMissing, arm))
	return r.Difference(arm, measure).Allowing(leftOut)
}

// leftOut bounds what some missing games of an arm could do to a measure. It takes a mean to stay
// within the range that it had in this arm or another, and a length to reach the turn limit.
func (r *Result) leftOut(arm int, measure Measure, missing float64, other int) stats.LeftOut {
	if missing <= 0 || measure.Per == PerGame || r.Chances(arm, measure) == 0 {
		return stats.LeftOut{}
	}
	least, most := r.Range(arm, measure)
	otherLeast, otherMost := r.Range(other, measure)
	least, most = min(least, otherLeast), max(most, otherMost)
	if unfinished := r.Tallies[arm].Unfinished; measure == Turns && len(unfinished) > 0 {
		most = max(most, unfinished[0].Value)
	}
	share := missing / (missing + float64(r.Finished(arm)))
	mean := r.Figure(arm, measure).Mean
	return stats.LeftOut{Share: share, Below: share * (mean - least), Above: share * (most - mean)}
}
