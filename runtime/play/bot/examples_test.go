package bot

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
)

// unpackExamples writes the files of testdata/examples.txtar, and returns their folder.
func unpackExamples(t *testing.T) string {
	archive, err := txtar.ParseFile("testdata/examples.txtar")
	require.NoError(t, err)
	folder := t.TempDir()
	for _, file := range archive.Files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o600))
	}
	return folder
}

// meanResults plays games with one kind of bot in every seat. None may fail, and no bot may guess.
func meanResults(t testing.TB, game match.Game, kind Kind, games int) (scores, shares []float64) {
	m := newMatch(t, game)
	scores, shares = make([]float64, len(m.Deciders)), make([]float64, len(m.Deciders))
	var players []Bot
	for range m.Deciders {
		players = append(players, newBot(t, kind, game))
	}
	for seed := range uint64(games) {
		begin(m, seed)
		for place, player := range players {
			seat(m, player, place, Seed(seed, place))
		}
		outcome, err := m.Play()
		require.NoError(t, err)
		for place, player := range players {
			require.Zero(t, player.(interface{ Guesses() int }).Guesses())
			scores[place] += outcome.Scores[place] / float64(games)
			shares[place] += outcome.Shares[place] / float64(games)
		}
	}
	return scores, shares
}

const rounding = 1e-9

func TestASearchScoresWhatItsSeatCanKnow(t *testing.T) {
	const games = 120
	folder := unpackExamples(t)
	for name, chances := range map[string][]float64{
		"forgets-passed-card.lua": {1, 1, 1},
		"math-random-secret.lua":  {0.1, 0.1, 0.1},
		"secret-insert.lua":       {0, 0.25, 0.5}, // P3 sees whether P2's guess was right.
		"steal-from-any-hand.lua": {2.0 / 9, 2.0 / 9, 2.0 / 9},
		"duel.lua":                {0, 0, 1},
	} {
		scores, _ := meanResults(t, load(t, filepath.Join(folder, name)), MCTS(50), games)
		for place, chance := range chances {
			assert.InDelta(t, chance, scores[place], luck(chance, games)+rounding, "%s, seat %d", name, place+1)
		}
	}
}

func TestASearchSeesWhoCouldNotFollowSuit(t *testing.T) {
	_, shares := meanResults(t, load(t, filepath.Join(unpackExamples(t), "no-inference.lua")), MCTS(100), 60)
	assert.Positive(t, shares[0])
	assert.Zero(t, shares[1])
}

func TestNoImaginedWorldBreaksACorrectGame(t *testing.T) {
	folder := unpackExamples(t)
	samples := map[string]int{"hidden-money.lua": 30, "voids.lua": 3, "hints.lua": 3, "newest-last.lua": 3}
	for name, games := range samples {
		game := load(t, filepath.Join(folder, name))
		meanResults(t, game, MCTS(10), games)
		m, player := newMatch(t, game), newBot(t, MCTS(10), game)
		begin(m, 1)
		seat(m, player, 0, 1)
		_, err := m.Play()
		require.NoError(t, err, name)
		assert.True(t, player.(*search).world.Possible(), "%s: faults were excused", name)
	}
}

func TestAMarkOnAFaceDownCardCanBeRead(t *testing.T) {
	folder := unpackExamples(t)
	game := load(t, filepath.Join(folder, "hint-ignored.lua"))
	for _, kind := range []Kind{MCTS(10), scripted(t, game, filepath.Join(folder, "reader.lua"))} {
		_, shares := meanResults(t, game, kind, 20)
		assert.InDelta(t, 1, shares[0], rounding, kind.Name)
	}
}

func TestAScriptRunsEvenWhereNoWorldFits(t *testing.T) {
	folder := unpackExamples(t)
	game := load(t, filepath.Join(folder, "tables.lua"))
	m, player := newMatch(t, game), newBot(t, scripted(t, game, filepath.Join(folder, "good.lua")), game)
	begin(m, 1)
	seat(m, player, 0, 1)
	atDecisions(m, 0, func(*match.Decision) error {
		if m.Turns%2 == 0 {
			m.Table.SetCount(0, m.Table.Count(0)+1)
		}
		return nil
	})
	outcome, err := m.Play()
	require.NoError(t, err)
	assert.InDelta(t, 20, outcome.Scores[0], rounding)
}

func TestAScriptRunsAtEveryDecisionAndCanCountItsOwnDeck(t *testing.T) {
	folder := unpackExamples(t)
	for _, c := range []struct {
		game, script string
		score        float64
	}{
		{"reshuffle.lua", "good.lua", 0},
		{"own-deck.lua", "two-smiths.lua", 2},
	} {
		game := load(t, filepath.Join(folder, c.game))
		scores, _ := meanResults(t, game, scripted(t, game, filepath.Join(folder, c.script)), 40)
		assert.InDelta(t, c.score, scores[0], rounding, c.game)
	}
}
