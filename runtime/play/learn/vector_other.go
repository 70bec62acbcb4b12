//go:build !amd64 || purego

package learn

func gather(sum *vector, rows []vector, rowOf *index, features []feature) {
	gatherPlain(sum, rows, rowOf, features)
}

func gatherEach(sums, rows []vector, rowOf *index, features []feature, spans []span) {
	gatherEachPlain(sums, rows, rowOf, features, spans)
}

func scatter(v *vector, rows []vector, used []usage, rowOf *index, features []feature) {
	scatterPlain(v, rows, used, rowOf, features)
}

func addScaled(sum, v *vector, factor float32) { addScaledPlain(sum, v, factor) }

func dot(a, b *vector) float32 { return dotPlain(a, b) }

func rectifiedDot(units, weights *vector) float32 { return rectifiedDotPlain(units, weights) }

func rate(logits []float32, options, blocks []vector, lists []feature, spans []span, weights *vector) {
	ratePlain(logits, options, blocks, lists, spans, weights)
}

func rectifiedDotBack(units, weights, toUnits, toWeights *vector, gradient float32) {
	rectifiedDotBackPlain(units, weights, toUnits, toWeights, gradient)
}
