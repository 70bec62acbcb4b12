package sim_test

import (
	"testing"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/match/matchtest"
)

// BenchmarkTally shows what the kernel adds to a game, by playing a trivial one with and without it.
func BenchmarkTally(b *testing.B) {
	arm := sim.Arm{Game: matchtest.Dice(2, 1, 6)}
	b.Run("bare", func(b *testing.B) {
		seated, _ := arm.Seat()
		for deal := range b.N {
			seated.Begin(sim.DealSeed(1, deal), 0)
			_, _ = seated.Match.Play()
		}
	})
	b.Run("tallied", func(b *testing.B) {
		b.ReportAllocs()
		run(b, &sim.Experiment{Arms: []sim.Arm{arm}, Games: b.N})
	})
}
