package text

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumbersReadAsInLua(t *testing.T) {
	for text, want := range map[string]float64{"010": 10, " 0x1F\r": 31, "-.5e1": -5, "5.": 5, "1e999": math.Inf(1)} {
		number, ok := ParseNumber(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, number, text)
	}
	for _, text := range []string{"", "1_0", "0b1", "0x", "1e", "inf", "nan", "1 2", "face"} {
		_, ok := ParseNumber(text)
		assert.False(t, ok, text)
	}
}

func TestNumbersPrintAsInLua(t *testing.T) {
	assert.Equal(t, "99999999999999", Number(99999999999999))
	assert.Equal(t, "1e+14", Number(1e14))
	assert.Equal(t, "1e-05", Number(1e-5))
	assert.Equal(t, "0", Number(math.Copysign(0, -1)))
}
