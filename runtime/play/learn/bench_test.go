package learn

import (
	"testing"
	"time"

	"houserules/runtime/play/bot"
	"houserules/runtime/rules/files"
)

// BenchmarkGameCost reports what a game among learners costs, in random games of the same rules.
// The learners have a tenth of their usual training. The two alternate, and each keeps its best time.
func BenchmarkGameCost(b *testing.B) {
	const games, seats = 100, 3
	for _, id := range files.BuiltInGames() {
		b.Run(id, func(b *testing.B) {
			game := open(b, id, min(seats, open(b, id, 0).About().MaxPlayers))
			kinds := []bot.Kind{trained(b, game, TrainDecisions/10).Bot(), bot.Random}
			best := []time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, kind := range kinds {
					start := time.Now()
					contest(b, game, kind, kind, games)
					best[i] = min(best[i], time.Since(start))
				}
			}
			b.ReportMetric(float64(best[0])/float64(best[1]), "x-random-game")
			b.ReportMetric(0, "ns/op")
		})
	}
}
