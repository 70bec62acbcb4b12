package bot

import (
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/rules/files"
)

// BenchmarkSearch times whole games of a search against random seats, so that dealing and
// replaying count too.
func BenchmarkSearch(b *testing.B) {
	for _, kind := range []Kind{MCTS(200), Greedy} {
		for _, id := range files.BuiltInGames() {
			b.Run(kind.Name+"/"+id, func(b *testing.B) {
				game := load(b, id)
				m, player, seed := newMatch(b, game), newBot(b, kind, game), uint64(0)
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
}

// BenchmarkScripts times games of Noblemen among its three Lua bots.
func BenchmarkScripts(b *testing.B) {
	game := load(b, "noblemen")
	m, seed := newMatch(b, game), uint64(0)
	var players []Bot
	for _, name := range game.BotNames() {
		players = append(players, newBot(b, scripted(b, game, name), game))
	}
	for b.Loop() {
		seed++
		begin(m, seed)
		for place, player := range players {
			seat(m, player, place, Seed(seed, place))
		}
		_, err := m.Play()
		require.NoError(b, err)
	}
}

// BenchmarkOpening sets a search from Connect Four's first move beside as many random games.
func BenchmarkOpening(b *testing.B) {
	const games = 1000
	game := load(b, "connect4")
	m, player := newMatch(b, game), newBot(b, MCTS(games), game)
	b.Run("search", func(b *testing.B) {
		for b.Loop() {
			begin(m, 1)
			seat(m, player, 0, 1)
			require.NoError(b, m.PlayUntil(1))
		}
	})
	b.Run("playouts", func(b *testing.B) {
		m.DropObservers()
		m.SeatAll(&random{})
		for b.Loop() {
			for seed := range uint64(games) {
				m.Begin(seed, 0)
				if _, err := m.Play(); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
