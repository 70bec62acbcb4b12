package learn

import "houserules/runtime/play/table"

// updater improves a network by proximal policy optimisation (PPO). Its actor and critic halves
// share nothing that changes, so they may run side by side.
type updater struct {
	network    *network
	optimizers [layerCount]optimizer
	stream     table.Stream

	pass          actorPass
	probabilities []float32
	toBlocks      []vector
	blocksUsed    []usage
}

// biasRow is the row of the state's bias.
const biasRow = 1

// newNetwork returns a network that knows no feature but the bias, and so plays at random.
func newNetwork(stream *table.Stream) network {
	n := network{stateIndex: new(index), optionIndex: new(index)}
	for _, layer := range []int{stateLayer, optionLayer, criticLayer} {
		n.layers[layer] = make([]vector, 1)
	}
	for _, layer := range []int{gateLayer, shiftLayer, gainLayer} {
		for range width {
			n.layers[layer] = append(n.layers[layer], randomRow(stream, 0.06))
		}
		n.layers[layer] = append(n.layers[layer], randomRow(stream, 0.2))
	}
	n.layers[valueLayer] = []vector{randomRow(stream, 0.1)}
	n.addStateRow(newFeature(biasKey, 1).slot(), stream, 0.1)
	return n
}

// randomRow returns a row whose units have a standard deviation, but for the first, which is 0.
func randomRow(stream *table.Stream, deviation float32) (row vector) {
	const root3 = 1.732
	for unit := 1; unit < width && deviation > 0; unit++ {
		row[unit] = (float32(2*uniform(stream)) - 1) * root3 * deviation
	}
	return row
}

// uniform returns a number from 0 up to 1.
func uniform(stream *table.Stream) float32 { return float32(float32(stream.Next()>>40) / (1 << 24)) }

func (n *network) addStateRow(slot uint16, stream *table.Stream, noise float32) {
	if len(n.layers[stateLayer]) < slots {
		n.stateIndex[slot] = uint16(len(n.layers[stateLayer]))
		n.layers[stateLayer] = append(n.layers[stateLayer], randomRow(stream, noise))
		n.layers[criticLayer] = append(n.layers[criticLayer], randomRow(stream, noise/2))
	}
}

func (n *network) addOptionRow(slot uint16, stream *table.Stream, noise float32) {
	if len(n.layers[optionLayer]) < slots {
		n.optionIndex[slot] = uint16(len(n.layers[optionLayer]))
		n.layers[optionLayer] = append(n.layers[optionLayer], randomRow(stream, noise))
	}
}

// firstNoise returns the deviations of the first weights of a state and of an option. The fewer
// features a game has, the larger they must be for its options to depend on the state at all.
func firstNoise(samples []*sample) (state, option float32) {
	squares := func(features []feature) (sum float32) {
		for _, f := range features {
			sum += float32(f.value() * f.value())
		}
		return sum
	}
	for _, s := range samples {
		state += squares(s.features[:s.stateEnd])
		list := s.options[s.chosen]
		for _, block := range s.lists[list.from+1 : list.to] {
			run := s.blocks[block.slot()-1]
			option += squares(s.features[run.from:run.to])
		}
	}
	state, option = state/float32(len(samples)), option/float32(len(samples))
	return min(max(200/(state*state), 0.04), 0.6), 0.35 / sqrt(option)
}

// admit gives a row to each feature of the samples that has none. The first rows need random weights
// to differ from one another, while later ones are best begun at 0.
func (u *updater) admit(samples []*sample, random bool) {
	n := u.network
	var stateNoise, optionNoise float32
	if random {
		stateNoise, optionNoise = firstNoise(samples)
	}
	for _, s := range samples {
		for _, f := range s.features[:s.secretsEnd] {
			if n.stateIndex[f.slot()] == 0 {
				n.addStateRow(f.slot(), &u.stream, stateNoise)
			}
		}
		for _, f := range s.features[s.secretsEnd:] {
			if n.optionIndex[f.slot()] == 0 {
				n.addOptionRow(f.slot(), &u.stream, optionNoise)
			}
		}
	}
	for layer := range u.optimizers {
		u.optimizers[layer].fit(len(n.layers[layer]), n.index(layer))
	}
}

// minibatches shuffles the samples, and cuts them into groups.
func (u *updater) minibatches(samples []*sample) [][]*sample {
	for i := range samples {
		other := u.stream.Below(i + 1)
		samples[i], samples[other] = samples[other], samples[i]
	}
	groups := make([][]*sample, max(len(samples)/minibatch, min(leastMinibatches, len(samples))))
	for i := range groups {
		groups[i] = samples[i*len(samples)/len(groups) : (i+1)*len(samples)/len(groups)]
	}
	return groups
}

func (u *updater) updateCritic(groups [][]*sample, pace float32) {
	const largestError = 3
	n, hidden, output := u.network, &u.optimizers[criticLayer], &u.optimizers[valueLayer]
	for _, group := range groups {
		for _, s := range group {
			var units, toUnits vector
			miss := min(max(s.target-n.value(&units, &s.observation), -largestError), largestError)
			rectifiedDotBack(&units, &n.layers[valueLayer][0], &toUnits, &output.gradient[0], miss)
			toUnits[0], output.gradient[0][0] = miss*linearWeight, 0
			hidden.addCentred(&toUnits, s.features[:s.secretsEnd])
		}
		output.used[0].touched = 1
		output.step(n.layers[valueLayer], pace*denseRate)
		hidden.stepCentred(n.layers[criticLayer], biasRow, pace*criticRate)
	}
}

// updateActor steps at a pace from 0 to 1, with a bonus for the entropy of each decision.
func (u *updater) updateActor(groups [][]*sample, pace, entropy float32) {
	n := u.network
	for _, group := range groups {
		for _, s := range group {
			u.pass.forward(n, &s.observation)
			u.backward(s, entropy)
		}
		u.optimizers[stateLayer].stepCentred(n.layers[stateLayer], biasRow, pace*stateRate)
		u.optimizers[optionLayer].step(n.layers[optionLayer], pace*optionRate)
		for layer := gateLayer; layer <= gainLayer; layer++ {
			u.optimizers[layer].step(n.layers[layer], pace*denseRate)
		}
	}
}

// backward adds the actor's gradient for one sample.
func (u *updater) backward(s *sample, entropy float32) {
	p := &u.pass
	if len(u.toBlocks) < len(p.blocks) {
		u.toBlocks, u.blocksUsed = make([]vector, 2*len(p.blocks)), make([]usage, 2*len(p.blocks))
	}
	toWeights, toGain := u.backwardOptions(s, entropy)
	toShift := u.toBlocks[0]
	u.toBlocks[0] = vector{}
	for i, block := range s.blocks {
		if u.blocksUsed[i+1].touched != 0 {
			u.optimizers[optionLayer].add(&u.toBlocks[i+1], s.features[block.from:block.to])
			u.toBlocks[i+1], u.blocksUsed[i+1] = vector{}, usage{}
		}
	}
	toWeights[0], toGain[0] = dot(&toWeights, &p.gain), 0
	u.optimizers[gateLayer].add(&toWeights, p.active)
	u.optimizers[shiftLayer].add(&toShift, p.active)
	u.optimizers[gainLayer].add(&toGain, p.active)

	// The gain layer learns only to predict, but the state also answers for the gain's part in the logits.
	// Without that part its gradient can point the wrong way, and the weights then grow without bound.
	addScaled(&toGain, &toWeights, p.trust)
	toGain[0] = 0
	var toState vector
	layers := &u.network.layers
	for _, unit := range p.active[:len(p.active)-1] {
		row := unit.slot()
		toState[row] = dot(&layers[gateLayer][row], &toWeights) +
			dot(&layers[shiftLayer][row], &toShift) + dot(&layers[gainLayer][row], &toGain)
	}
	u.optimizers[stateLayer].addCentred(&toState, s.features[:s.stateEnd])
}

// backwardOptions takes the gradient as far as the blocks, and returns those of the weights and the gain.
func (u *updater) backwardOptions(s *sample, entropy float32) (toWeights, toGain vector) {
	const mostRatio = 3
	p := &u.pass
	for i, preference := range s.preferences {
		p.logits[i] += preference
	}
	u.probabilities = softmax(u.probabilities, p.logits)
	ratio := u.probabilities[s.chosen] / s.probability
	push := float32(s.advantage * min(ratio, mostRatio))
	if s.advantage > 0 && ratio > 1+clip || s.advantage < 0 && ratio < 1-clip {
		push = 0
	}
	if s.excessReturn > 0 {
		push = max(push, 0) + s.excessReturn
	}
	var meanLogit float32
	for i, probability := range u.probabilities {
		meanLogit += float32(probability * p.logits[i])
	}
	for i, list := range s.options {
		var toOption vector
		gradient := float32(-u.probabilities[i] * (push + float32(entropy*(p.logits[i]-meanLogit))))
		gradient += float32(floorWeight * (1/float32(len(s.options)) - u.probabilities[i]))
		if i == s.chosen {
			gradient += push
			miss := min(max(s.gain-rectifiedDot(&p.options[i], &p.gain), -mostRatio), mostRatio)
			rectifiedDotBack(&p.options[i], &p.gain, &toOption, &toGain, gainWeight*miss)
		} else {
			gradient = u.roundAtRandom(gradient)
			if gradient == 0 {
				continue
			}
		}
		rectifiedDotBack(&p.options[i], &p.weights, &toOption, &toWeights, gradient)
		toOption[0] = gradient
		scatter(&toOption, u.toBlocks, u.blocksUsed, &identity, s.lists[list.from:list.to])
	}
	return toWeights, toGain
}

// roundAtRandom makes most small gradients 0, which saves their work, and enlarges the rest to keep
// the mean. To drop them all would push every logit one way, and the weights would grow without bound.
func (u *updater) roundAtRandom(gradient float32) float32 {
	size := max(gradient, -gradient)
	switch {
	case size >= smallGradient:
		return gradient
	case float32(uniform(&u.stream)*smallGradient) >= size:
		return 0
	case gradient < 0:
		return -smallGradient
	}
	return smallGradient
}
