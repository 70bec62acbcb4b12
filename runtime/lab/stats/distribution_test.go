package stats

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAHistogramGivesQuantilesHoweverItWasMerged(t *testing.T) {
	var whole, first, second Histogram
	for x := -20.0; x <= 60; x++ {
		whole.Add(x)
		[]*Histogram{&first, &second}[int(x+20)%2].Add(40 - x)
	}
	first.Merge(&second)
	want, err := json.Marshal(whole)
	require.NoError(t, err)
	got, err := json.Marshal(first)
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))

	values := whole.Distribution(0)
	assert.Equal(t, []float64{-20, 20, 60}, []float64{values.Quantile(0), values.Quantile(0.5), values.Quantile(1)})
}

func TestAFullHistogramStaysFineAndMergesExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, offset := range []float64{0, -1500, 1e9} {
		var whole, merged Histogram
		var parts [3]Histogram
		var values []float64
		for index := range 5001 {
			value := offset + random.ExpFloat64()
			values = append(values, value)
			whole.Add(value)
			parts[min(index/100, 2)].Add(value)
		}
		for _, part := range []int{1, 2, 0} {
			merged.Merge(&parts[part])
		}
		assert.Equal(t, whole, merged)
		assert.LessOrEqual(t, len(whole.Counts), mostBins)
		slices.Sort(values)
		assert.Equal(t, values[0], whole.Distribution(0).Quantile(0))
		assert.InDelta(t, values[2500], whole.Distribution(0).Quantile(0.5), 0.03)
	}
}

func sampleMean(size int, draw func() float64) Figure {
	var x, xx, w Sum
	var histogram Histogram
	least, most := math.Inf(1), math.Inf(-1)
	for range size {
		value := draw()
		x.Add(value)
		xx.AddProduct(value, value)
		histogram.Add(value)
		least, most = min(least, value), max(most, value)
	}
	w.Add(float64(size))
	values := histogram.Distribution(0)
	ratio := Ratio{Scale: Mean, X: &x, XX: &xx, XW: &x, W: &w, WW: &w, Least: least, Most: most, Values: values}
	return ratio.Figure()
}

func TestAMeanDecidedByHugeValuesHasNoFalseBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	doubling := func(chance float64) func() float64 {
		return func() float64 {
			pot := 1.0
			for pot < 1<<20 && random.Float64() < chance {
				pot *= 2
			}
			return pot
		}
	}
	const runs = 200
	for _, c := range []struct {
		name  string
		draw  func() float64
		truth float64
		heavy bool
	}{
		{"a pot doubled on heads", doubling(0.5), 11, true},
		{"a pot on top of savings", func() float64 { return 1500 + doubling(0.5)() }, 1511, true},
		{
			"a power law far from 0",
			func() float64 { return 1e6 + math.Pow(1-random.Float64(), -1/1.3) }, 1e6 + 1.3/0.3, true,
		},
		{
			"a roll with a rare bonus",
			func() float64 { return float64(1 + random.IntN(6) + 50*(random.IntN(50)/49)) }, 4.5, false,
		},
		{"a pot doubled less often", doubling(0.4), 3 - 2*math.Pow(0.8, 20), true},
		{"a debt doubled on heads", func() float64 { return -doubling(0.5)() }, -11, true},
		{"a power law", func() float64 { return math.Pow(1-random.Float64(), -1/1.3) }, 1.3 / 0.3, true},
		{
			"a product of many rolls",
			func() float64 { return math.Exp(2.5 * random.NormFloat64()) }, math.Exp(3.125), true,
		},
		{"a waiting time", random.ExpFloat64, 1, false},
		{
			"a count that is mostly 0", func() float64 { return math.Floor(random.ExpFloat64() / 2) },
			1 / (math.Exp(2) - 1), false,
		},
		{"a sum of rolls", func() float64 { return math.Round(5 * random.NormFloat64()) }, 0, false},
	} {
		for _, size := range []int{300, 2000} {
			covered, declined := 0.0, 0.0
			for range runs {
				figure := sampleMean(size, c.draw)
				if figure.Estimate().Covers(c.truth) {
					covered++
				}
				if figure.HeavyTailed() {
					declined++
				}
			}
			t.Logf("%s, %d deals: %.0f%% hold, %.0f%% have no bound", c.name, size, 100*covered/runs, 100*declined/runs)
			assert.GreaterOrEqual(t, covered/runs, 0.92, "%s, %d deals", c.name, size)
			if !c.heavy {
				assert.LessOrEqual(t, declined/runs, 0.01, "%s, %d deals", c.name, size)
			}
		}
	}
}
