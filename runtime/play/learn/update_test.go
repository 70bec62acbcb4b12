package learn

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// A softmax ignores what is added to every logit, so nothing would undo a gradient that moved them all.
func TestManyUnlikelyOptionsGiveNoPushToEveryLogit(t *testing.T) {
	const options, repeats = 200, 2000
	u := updater{stream: 1, toBlocks: make([]vector, 1), blocksUsed: make([]usage, 1)}
	u.pass.options, u.pass.logits = make([]vector, options), make([]float32, options)
	u.pass.logits[0] = 6
	s := &sample{advantage: 0.5, probability: softmax(nil, u.pass.logits)[0]}
	s.lists = []feature{inSlot(0, 1)}
	for range options {
		s.options = append(s.options, span{0, 1})
	}
	for range repeats {
		u.backwardOptions(s, 0.02)
	}
	assert.InDelta(t, 0, u.toBlocks[0][0]/repeats, 0.003)
}
