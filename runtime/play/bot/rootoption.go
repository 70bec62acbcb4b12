package bot

import (
	"cmp"
	"slices"
)

// rootOption is one of the bot's own options.
type rootOption struct {
	// index is that of its key.
	index int
	// prior is the head start that a policy gives it.
	prior float64
	// stepEnd sums the rewards at the end of the bot's step, over a count of tries.
	stepEnd reward
	tries   float64
	// changes holds what each iteration then added to that. Options share their worlds, so
	// changes with the same index are comparable.
	changes []reward
	// wins sums the iterations' shares of the win. Of the iterations, cutOff did not reach the end.
	wins   float64
	cutOff int
	value  float64
}

func (o *rootOption) addStepEnd(result reward) {
	o.stepEnd.add(result, 1)
	o.tries++
}

// rank sorts a field, the best first. How the step ends is known well, and what follows only
// through the noise of random play, so the latter counts as far as it can be trusted.
func rank(field []rootOption, scale *marginScale) {
	trust := trustIn(field, scale)
	for i := range field {
		option := &field[i]
		var mean reward
		mean.add(option.stepEnd, 1/option.tries)
		for _, change := range option.changes {
			mean.add(change, trust/float64(len(option.changes)))
		}
		option.value = scale.value(mean, 1) + option.prior
	}
	slices.SortStableFunc(field, func(a, b rootOption) int { return cmp.Compare(b.value, a.value) })
}

// trustIn returns a weight from 0 to 1 for a field's mean changes. It grows with their number, and
// sooner where they differ by more than their noise would explain.
func trustIn(field []rootOption, scale *marginScale) float64 {
	const evenTrust, caution = 20, 3
	worlds := len(field[0].changes)
	trust := float64(worlds) / float64(worlds+evenTrust)
	if worlds < 2 || len(field) < 2 {
		return trust
	}
	var signal, noise float64
	deviations := make([]marginScale, len(field))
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
