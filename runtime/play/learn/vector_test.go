package learn

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExpAndLogAreAccurate(t *testing.T) {
	for x := -25.0; x <= 0; x += 0.37 {
		assert.InEpsilon(t, math.Exp(x), float64(exp(float32(x))), 1e-5)
		assert.InDelta(t, x, log(math.Exp(x)), 1e-12)
	}
}
