package learn

import "math"

// Training must give the same bits on every machine. So each kernel here adds in the same order as
// its assembly twin, and the whole package converts every product to float32 before adding to it,
// which stops the compiler from fusing the two operations.

// width is the number of units in each layer of the networks.
const width = 32

// lanes is the number of partial sums in a dot product: one for each lane of a vector register.
const lanes = 8

// vector holds a number for each unit of a layer.
type vector = [width]float32

// usage is what a row has received since its last update. The assembly depends on its layout.
type usage struct {
	// sum is the total of the row's inputs.
	sum     float32
	touched uint32
}

// gatherPlain sets sum to the total of the features' rows, each times its value.
func gatherPlain(sum *vector, rows []vector, rowOf *index, features []feature) {
	for first := 0; first < width; first += 4 {
		var a, b, c, d float32
		for _, f := range features {
			row, value := (*[4]float32)(rows[rowOf[f.slot()]][first:]), f.value()
			a += float32(row[0] * value)
			b += float32(row[1] * value)
			c += float32(row[2] * value)
			d += float32(row[3] * value)
		}
		sum[first], sum[first+1], sum[first+2], sum[first+3] = a, b, c, d
	}
}

// gatherEachPlain gathers each span of the features into a sum of its own.
func gatherEachPlain(sums, rows []vector, rowOf *index, features []feature, spans []span) {
	for i, run := range spans {
		gatherPlain(&sums[i], rows, rowOf, features[run.from:run.to])
	}
}

// scatterPlain adds a vector to each feature's row, times the feature's value, and notes the use.
func scatterPlain(v *vector, rows []vector, used []usage, rowOf *index, features []feature) {
	for _, f := range features {
		row := rowOf[f.slot()]
		addScaledPlain(&rows[row], v, f.value())
		used[row].sum += f.value()
		used[row].touched = 1
	}
}

// addScaledPlain adds v times a factor to sum.
func addScaledPlain(sum, v *vector, factor float32) {
	for i := 0; i < width; i += 4 {
		sum[i] += float32(v[i] * factor)
		sum[i+1] += float32(v[i+1] * factor)
		sum[i+2] += float32(v[i+2] * factor)
		sum[i+3] += float32(v[i+3] * factor)
	}
}

func dotPlain(a, b *vector) float32 {
	var sums [lanes]float32
	for first := 0; first < width; first += lanes {
		for lane := range sums {
			sums[lane] += float32(a[first+lane] * b[first+lane])
		}
	}
	return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]))
}

// rectifiedDotPlain returns the dot product of weights with the positive part of the units.
func rectifiedDotPlain(units, weights *vector) float32 {
	var active vector
	for i, unit := range units {
		active[i] = rectify(unit)
	}
	return dotPlain(&active, weights)
}

// ratePlain sets each option to the sum of the blocks that its span of the lists counts off, all with a value
// of 1. It sets the option's logit to its first unit plus its rectified dot product with the weights.
func ratePlain(logits []float32, options, blocks []vector, lists []feature, spans []span, weights *vector) {
	gatherEachPlain(options, blocks, &identity, lists, spans)
	for i := range spans {
		logits[i] = options[i][0] + rectifiedDotPlain(&options[i], weights)
	}
}

// rectifiedDotBackPlain takes the gradient of a rectified dot product, and adds its share to the
// gradients of the units and of the weights.
func rectifiedDotBackPlain(units, weights, toUnits, toWeights *vector, gradient float32) {
	for i, unit := range units {
		var passed float32
		if unit > 0 {
			passed = float32(weights[i] * gradient)
		}
		toUnits[i] += passed
		toWeights[i] += float32(rectify(unit) * gradient)
	}
}

func rectify(x float32) float32 {
	if x > 0 {
		return x
	}
	return 0
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// exp returns e to a power of at most 0. The last bit of math.Exp depends on the processor.
func exp(x float32) float32 {
	power := float32(max(x, -30) * math.Log2E)
	whole := int32(power+128.5) - 128
	rest := float32((power - float32(whole)) * math.Ln2)
	series := float32(1)
	for _, inverse := range [...]float32{1. / 5, 1. / 4, 1. / 3, 1. / 2, 1} {
		series = 1 + float32(series*rest*inverse)
	}
	return float32(series * math.Float32frombits(uint32(whole+127)<<23))
}

// log returns the natural logarithm of a positive number, with the same bits on every processor.
func log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	ratio := (fraction - 1) / (fraction + 1)
	sum, power := 0.0, ratio
	for odd := 1.0; odd < 32; odd += 2 {
		sum += power / odd
		power *= ratio * ratio
	}
	return float64(2*sum) + float64(float64(exponent)*math.Ln2)
}
