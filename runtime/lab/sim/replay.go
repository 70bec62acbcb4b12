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
			seated.Begin(example.Seed, example.Rotation)
			outcome, failure := seated.Match.Play()
			if failure != nil {
				return false, nil // The game did not fail before.
			}
			value := float64(outcome.Turns)
			if example == tally.Widest {
				value = outcome.Margin
			}
			if value != example.Value {
				return false, nil
			}
		}
	}
	return true, nil
}
