//go:build !purego

package learn

import "golang.org/x/sys/cpu"

// useAVX is read by the assembly, which jumps to the plain kernels if it is false.
var useAVX = cpu.X86.HasAVX

// Only the assembly refers to these.
var _ = []any{
	useAVX, gatherPlain, gatherEachPlain, scatterPlain, addScaledPlain, dotPlain, rectifiedDotPlain, ratePlain,
	rectifiedDotBackPlain,
}

// The assembly checks no bounds: every feature's row must exist.

//go:noescape
func gather(sum *vector, rows []vector, rowOf *index, features []feature)

//go:noescape
func gatherEach(sums, rows []vector, rowOf *index, features []feature, spans []span)

//go:noescape
func scatter(v *vector, rows []vector, used []usage, rowOf *index, features []feature)

//go:noescape
func addScaled(sum, v *vector, factor float32)

//go:noescape
func dot(a, b *vector) float32

//go:noescape
func rectifiedDot(units, weights *vector) float32

//go:noescape
func rate(logits []float32, options, blocks []vector, lists []feature, spans []span, weights *vector)

//go:noescape
func rectifiedDotBack(units, weights, toUnits, toWeights *vector, gradient float32)
