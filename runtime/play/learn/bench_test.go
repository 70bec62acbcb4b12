package learn

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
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

// BenchmarkKnownAnswers trains a learner with a new seed in each round. It reports the mean wins
// against holding at 20 in Pig, and the mean and the most that a best reply gains in Kuhn poker.
func BenchmarkKnownAnswers(b *testing.B) {
	pig, kuhn := open(b, "pig", 2), open(b, "kuhn.lua", 2)
	var rounds, wins, chips, mostChips float64
	learner := func(game match.Game) bot.Kind {
		policy, err := Train(b.Context(), game, Training{Seed: 100 + uint64(rounds), Decisions: TrainDecisions})
		require.NoError(b, err)
		return adapted(b, policy, game).Bot()
	}
	for b.Loop() {
		rounds++
		wins += contest(b, pig, learner(pig), holdAt20, 10_000).wins
		gain := kuhnExploitability(b, kuhn, learner(kuhn))
		chips, mostChips = chips+gain, max(mostChips, gain)
	}
	b.ReportMetric(100*wins/rounds, "%pig-wins")
	b.ReportMetric(chips/rounds, "kuhn-chips")
	b.ReportMetric(mostChips, "kuhn-most-chips")
	b.ReportMetric(0, "ns/op")
}
