//go:build !purego

package learn

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVectorInstructionsDoNotChangeTheWeights(t *testing.T) {
	if !useAVX {
		t.Skip("this processor has no AVX")
	}
	game := open(t, "belle", 2)
	fast := trained(t, game, 2000).Digest()
	useAVX = false
	defer func() { useAVX = true }()
	assert.Equal(t, fast, trained(t, game, 2000).Digest())
}
