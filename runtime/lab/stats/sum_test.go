package stats

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSumIsExactInAnyGroupingAndSurvivesJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var whole, merged Sum
		var parts [3]Sum
		want := new(big.Rat)
		for range 100 {
			x := random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))
			y := float64(random.IntN(9)) / 3
			whole.AddProduct(x, y)
			parts[random.IntN(len(parts))].AddProduct(x, y)
			want.Add(want, times(new(big.Rat).SetFloat64(x), new(big.Rat).SetFloat64(y)))
		}
		for _, part := range parts {
			data, err := json.Marshal(part)
			require.NoError(t, err)
			var loaded Sum
			require.NoError(t, json.Unmarshal(data, &loaded))
			merged.Merge(&loaded)
		}
		assert.Zero(t, want.Cmp(whole.exact()))
		assert.Zero(t, want.Cmp(merged.exact()))
	}
}

// ratioOf returns the ratio of some deals of one game each.
func ratioOf(scale Scale, values ...float64) Ratio {
	ratio := Ratio{Scale: scale, X: &Sum{}, W: &Sum{}, XX: &Sum{}, Least: math.Inf(1), Most: math.Inf(-1)}
	for _, x := range values {
		ratio.X.Add(x)
		ratio.W.Add(1)
		ratio.XX.AddProduct(x, x)
		ratio.Least, ratio.Most = min(ratio.Least, x), max(ratio.Most, x)
	}
	ratio.XW, ratio.WW = ratio.X, ratio.W
	return ratio
}

func TestASymmetricMeanHasStudentsIntervalHoweverLarge(t *testing.T) {
	for _, offset := range []float64{0, 1e12} {
		estimate := ratioOf(Mean, offset+1, offset+2, offset+3, offset+4, offset+5).Figure().Estimate()
		assert.InDelta(t, 1.0368, estimate.Low-offset, 1e-3)
		assert.InDelta(t, 4.9632, estimate.High-offset, 1e-3)
	}
}

func TestAnEventNeverSeenHasWilsonsBound(t *testing.T) {
	estimate := ratioOf(Share, make([]float64, 100)...).Figure().Estimate()
	assert.Zero(t, estimate.Low)
	assert.InDelta(t, 0.03699, estimate.High, 1e-5)
}

func TestTooFewDealsGiveNoFalseCertainty(t *testing.T) {
	for want, ratio := range map[string]Ratio{
		`{"mean":null,"low":null,"high":null}`: ratioOf(Mean),
		`{"mean":7,"low":null,"high":null}`:    ratioOf(Mean, 7),
		`{"mean":1,"low":0,"high":1}`:          ratioOf(Share, 1),
	} {
		data, err := json.Marshal(ratio.Figure().Estimate())
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
	}
}

func TestDealsForReachesTheMargin(t *testing.T) {
	coins := func(deals int) Figure {
		values := make([]float64, deals)
		for i := 0; i < deals; i += 2 {
			values[i] = 1
		}
		return ratioOf(Share, values...).Figure()
	}
	estimate := coins(int(coins(400).DealsFor(0.02, Level))).Estimate()
	assert.InDelta(t, 0.02, estimate.High-estimate.Mean, 0.0002)
}
