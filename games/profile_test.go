package games_test

import (
	"testing"

	"houserules/runtime/rules/files"
)

// BenchmarkWorkload gives every built-in game an equal share of the time. Its CPU profile is the
// one that guides Go's compiler, as docs/architecture.md describes.
func BenchmarkWorkload(b *testing.B) {
	var paces []*pace
	for _, id := range files.BuiltInGames() {
		paces = append(paces, &newSimulation(b, load(b, id, 0), 1).pace)
	}
	race(b, paces...)
}
