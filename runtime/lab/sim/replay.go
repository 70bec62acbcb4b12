package sim

import "context"

// Reproduces reports whether the games that a result names as its extremes still come out as it
// says. They are whole games, so this notices changes to bots or rules that a probe is too short for.
func (e *Experiment) Reproduces(ctx context.Context, result *Result) (bool, error) {
	for index, tally := range result.Tallies {
		seated, err := e.Arms[index].Seat()
		if err != nil {
			return false, err
		}
		for _, example := range []*Example{tally.Widest, tally.Shortest, tally.Longest} {
			if example == nil || ctx.Err() != nil {
				continue
			}
			if !reproduces(seated, example, example == tally.Widest) {
				return false, nil
			}
		}
	}
	return true, nil
}

// reproduces reports whether a finished game still has its margin, or else its length.
func reproduces(seated *Seated, example *Example, byMargin bool) bool {
	seated.Begin(example.Seed, example.Rotation)
	outcome, failure := seated.Match.Play()
	switch {
	case failure != nil:
		return false
	case byMargin:
		return outcome.Margin == example.Value
	}
	return float64(outcome.Turns) == example.Value
}
