package bot

import (
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/source"
)

// BenchmarkSearch times whole games of mcts:200 against random seats, so that dealing and
// replaying count too.
func BenchmarkSearch(b *testing.B) {
	for _, id := range source.BuiltInGames() {
		b.Run(id, func(b *testing.B) {
			game := load(b, id)
			m, player, seed := newMatch(b, game), newBot(b, MCTS(200), game), uint64(0)
			for b.Loop() {
				seed++
				begin(m, seed)
				seat(m, player, 0, seed)
				_, err := m.Play()
				require.NoError(b, err)
			}
		})
	}
}
