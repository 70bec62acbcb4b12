package games_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
)

// BenchmarkWorkload shares the time among random players and learners in every built-in game, and
// random players in every example. Its CPU profile is the one that guides Go's compiler, as
// docs/architecture.md describes.
func BenchmarkWorkload(b *testing.B) {
	var paces []*pace
	for _, id := range files.BuiltInGames() {
		game := load(b, id, 0)
		paces = append(paces, &newSimulation(b, game, 1).pace, learnersPace(b, game))
	}
	examples, err := filepath.Glob("../docs/examples/*")
	require.NoError(b, err)
	for _, folder := range examples {
		game, err := script.Open(ruleset.Name{Game: folder}, script.Options{})
		require.NoError(b, err)
		paces = append(paces, &newSimulation(b, game, 1).pace)
	}
	race(b, paces...)
}

// learnersPace counts games among learners that have had a little training.
func learnersPace(b *testing.B, game *script.Game) *pace {
	policy, err := learn.Train(b.Context(), game, learn.Training{Seed: 1, Decisions: learn.TrainDecisions / 100})
	require.NoError(b, err)
	arms := []sim.Arm{{Game: game, Bots: []bot.Kind{policy.Bot()}}}
	return &pace{work: func(games int) {
		_, err := sim.Pool{Jobs: 1}.Run(b.Context(), &sim.Experiment{Arms: arms, Seed: 1, Games: games})
		require.NoError(b, err)
	}}
}
