package learn

import "slices"

// The layers of the two networks. The actor chooses:
//
//	state  = relu(stateLayer · the state's features)
//	option = optionLayer · the option's features + shiftLayer · state
//	gain   = (gainLayer · state) · relu(option)
//	logit  = option[0] + (gateLayer · state) · relu(option) + trust × gain
//
// where trust is the first unit of the gate. Gain is taught to predict how the option changes the
// seat's lead by the end of the turn, which is what a greedy player sees by trying it.
//
// The critic serves only in training. It predicts the reward to come from the state and the secrets:
//
//	value = valueLayer · relu(criticLayer · features), with the first unit left linear
const (
	stateLayer = iota
	optionLayer
	gateLayer
	shiftLayer
	gainLayer
	criticLayer
	valueLayer
	layerCount
)

// network holds the weights. The state and critic layers share an index.
type network struct {
	stateIndex, optionIndex *index
	layers                  [layerCount][]vector
}

// index returns the index of a layer.
func (n *network) index(layer int) *index {
	switch layer {
	case stateLayer, criticLayer:
		return n.stateIndex
	case optionLayer:
		return n.optionIndex
	}
	return &identity
}

func (n *network) clone() network {
	stateIndex, optionIndex := *n.stateIndex, *n.optionIndex
	copied := network{stateIndex: &stateIndex, optionIndex: &optionIndex}
	for layer, rows := range n.layers {
		copied.layers[layer] = slices.Clone(rows)
	}
	return copied
}

// observation is an encoded decision.
type observation struct {
	// features holds the state's features up to stateEnd, the secrets up to secretsEnd, and then the blocks'.
	features             []feature
	stateEnd, secretsEnd int32
	blocks               []span
	// options gives each option's run of lists, which names its blocks.
	options []span
	lists   []feature
}

// actorPass holds the actor's units for one decision.
type actorPass struct {
	state, gate, gain vector
	// weights is the gate with the trusted part of the gain added.
	weights vector
	trust   float32
	// active lists the state's units that are above zero, and a bias.
	active []feature
	// blocks begins with the shift.
	blocks, options []vector
	logits          []float32
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// forward fills in the logits of the options.
func (p *actorPass) forward(n *network, o *observation) {
	gather(&p.state, n.layers[stateLayer], n.stateIndex, o.features[:o.stateEnd])
	active, count := resized(p.active, width+1), 0
	for unit, value := range &p.state {
		active[count] = inSlot(uint16(unit), value)
		count += oneIf(value > 0)
	}
	p.active = append(active[:count], inSlot(width, 1))
	gather(&p.gate, n.layers[gateLayer], &identity, p.active)
	gather(&p.gain, n.layers[gainLayer], &identity, p.active)
	p.trust, p.gate[0], p.gain[0] = p.gate[0], 0, 0
	p.weights = p.gate
	addScaled(&p.weights, &p.gain, p.trust)

	p.blocks = resized(p.blocks, len(o.blocks)+1)
	gather(&p.blocks[0], n.layers[shiftLayer], &identity, p.active)
	gatherEach(p.blocks[1:], n.layers[optionLayer], n.optionIndex, o.features, o.blocks)
	p.options, p.logits = resized(p.options, len(o.options)), resized(p.logits, len(o.options))
	rate(p.logits, p.options, p.blocks, o.lists, o.options, &p.weights)
}

// softmax turns logits into probabilities, in a slice that it reuses.
func softmax(into, logits []float32) []float32 {
	into = resized(into, len(logits))
	highest, sum := slices.Max(logits), float32(0)
	for i, logit := range logits {
		into[i] = exp(logit - highest)
		sum += into[i]
	}
	for i := range into {
		into[i] /= sum
	}
	return into
}

// value returns the critic's prediction, and leaves its units in a vector.
func (n *network) value(units *vector, o *observation) float32 {
	gather(units, n.layers[criticLayer], n.stateIndex, o.features[:o.secretsEnd])
	return float32(units[0]*linearWeight) + rectifiedDot(units, &n.layers[valueLayer][0])
}

// linearWeight is the fixed weight of the critic's first unit.
const linearWeight = 0.2

// blend moves each weight a part of the way to another network's, which may have more rows.
func (n *network) blend(other *network, part float32) {
	n.stateIndex, n.optionIndex = other.stateIndex, other.optionIndex
	for layer, rows := range other.layers {
		known := len(n.layers[layer])
		for row := range known {
			mean := &n.layers[layer][row]
			addScaled(mean, mean, -part)
			addScaled(mean, &rows[row], part)
		}
		n.layers[layer] = append(n.layers[layer], rows[known:]...)
	}
}
