package bot

import (
	"cmp"
	"slices"
)

// contender is one of the bot's own options.
type contender struct {
	option int
	// near sums the rewards of a count of glimpses at the end of the bot's step.
	near     reward
	glimpses float64
	// changes holds what each iteration then added to that. Contenders share their worlds, so
	// changes with the same index are comparable.
	changes []reward
	// wins sums the iterations' shares of the win. Of the iterations, cutOff did not reach the end.
	wins   float64
	cutOff int
	value  float64
}

func (c *contender) glimpse(near reward) {
	c.near.add(near, 1)
	c.glimpses++
}

// rank sorts a field, the best first. How the step ends is known well, and what follows only
// through the noise of random play, so the latter counts as far as it can be trusted.
func rank(field []contender, scale *yardstick) {
	trust := trustIn(field, scale)
	for i := range field {
		c := &field[i]
		var mean reward
		mean.add(c.near, 1/c.glimpses)
		for _, change := range c.changes {
			mean.add(change, trust/float64(len(c.changes)))
		}
		c.value = scale.value(mean, 1)
	}
	slices.SortStableFunc(field, func(a, b contender) int { return cmp.Compare(b.value, a.value) })
}

// trustIn returns a weight from 0 to 1 for a field's mean changes. It grows with their number, and
// sooner where they differ by more than their noise would explain.
func trustIn(field []contender, scale *yardstick) float64 {
	const evenTrust, caution = 20, 3
	worlds := len(field[0].changes)
	trust := float64(worlds) / float64(worlds+evenTrust)
	if worlds < 2 || len(field) < 2 {
		return trust
	}
	var signal, noise float64
	deviations := make([]yardstick, len(field))
	for world := range worlds {
		luck := 0.0
		for i := range field {
			luck += scale.size(field[i].changes[world]) / float64(len(field))
		}
		for i := range field {
			deviations[i].add(scale.size(field[i].changes[world]) - luck)
		}
	}
	for _, deviation := range deviations {
		signal += float64(deviation.mean * deviation.mean)
		noise += deviation.squares / float64(worlds*(worlds-1))
	}
	if signal <= caution*noise {
		return trust
	}
	return max(trust, 1-caution*noise/signal)
}
