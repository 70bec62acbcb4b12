//go:build !amd64 || purego

package learn

func gather(sum *vector, rows []vector, features []feature) { gatherPlain(sum, rows, features) }

func scatter(v *vector, rows []vector, used []usage, features []feature) {
	scatterPlain(v, rows, used, features)
}

func addScaled(sum, v *vector, factor float32) { addScaledPlain(sum, v, factor) }

func dot(a, b *vector) float32 { return dotPlain(a, b) }

func rectifiedDot(units, weights *vector) float32 { return rectifiedDotPlain(units, weights) }

func rectifiedDotBack(units, weights, toUnits, toWeights *vector, gradient float32) {
	rectifiedDotBackPlain(units, weights, toUnits, toWeights, gradient)
}
