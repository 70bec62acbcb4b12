package timeline

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/limit"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
)

// longGame starts a game that has a card for each of its many turns.
func longGame(t testing.TB, turns int, limits limit.Set) *Timeline {
	path := filepath.Join(t.TempDir(), "long.lua")
	require.NoError(t, os.WriteFile(path, []byte(`
		local game = require("game")
		game.about { title = "Long", players = 2 }
		game.endings { done = "The deck is empty." }
		local cards = {}
		for i = 1, `+strconv.Itoa(turns)+` do cards[i] = { name = "card" .. i } end
		local deck, discard = game.deck("deck", cards), game.pile("discard")
		function game.rules.turn(player)
		  player:gain(player:choose("gain", { 1, 2 }))
		  discard:draw(deck)
		  if #deck == 0 then game.finish("done") end
		end`), 0o600))
	header := record.Header{Seed: 1, RuleSet: record.RuleSet{Name: ruleset.Name{Game: path}}}
	s, err := Start(Loading(script.Options{Limits: limits}), header)
	require.NoError(t, err)
	return s
}

func TestPositionsTakeMemoryInLineWithTheGame(t *testing.T) {
	const turns = 1500
	s := longGame(t, turns, limit.Set{})
	require.NoError(t, s.Auto(t.Context(), randoms, func() (bool, error) { return s.Match().Turns == 777, nil }))
	middle := snapshot(s)
	require.NoError(t, s.Auto(t.Context(), randoms, nil))
	end := snapshot(s)

	kept := 0
	for at := s.turn; at != nil; at = at.previous {
		if at.start != nil {
			kept += at.start.Table.Bytes()
		}
	}
	assert.Less(t, kept, turns*bytesPerTurn+2*s.Match().Table.Bytes())
	require.Greater(t, s.Match().Table.Bytes(), 4*bytesPerTurn, "or no position would be dropped")

	require.True(t, jump(t, s, 777))
	assert.Equal(t, middle, snapshot(s))
	_, err := s.Forward(len(s.Undone()))
	require.NoError(t, err)
	assert.Equal(t, end, snapshot(s))
}

func TestAGameStopsGrowingAtTheLimitOnMemory(t *testing.T) {
	limits := limit.Defaults()
	limits.MemoryBytes = 1 << 16
	s := longGame(t, 10, limits)
	assert.ErrorContains(t, s.Auto(t.Context(), randoms, nil), "--max-memory")
	assert.NotNil(t, s.Pending())
}

func TestCarryingAPositionToTheSameRulesChangesNothing(t *testing.T) {
	for _, game := range files.BuiltInGames() {
		header := record.Header{Seed: 1, RuleSet: record.RuleSet{Name: ruleset.Name{Game: game}}}
		s, err := Start(Loading(script.Options{}), header)
		require.NoError(t, err)
		kinds := slices.Repeat([]bot.Kind{bot.Random}, s.Game().Definition().Players)
		require.NoError(t, s.Auto(t.Context(), kinds, func() (bool, error) { return s.Match().Turns > 14, nil }))
		position := s.turn.start.Table
		carried, err := s.turn.ruleSet.carry(position, s.turn.ruleSet)
		require.NoError(t, err)
		assert.Equal(t, position.Digest(), carried.Digest(), game)
		for seat := range kinds {
			assert.Equal(t, textview.Table(position, seat), textview.Table(carried, seat), game)
		}
	}
}

// BenchmarkJump prices a jump to the start and back to the end against playing the game once.
func BenchmarkJump(b *testing.B) {
	for _, turns := range []int{900, 9000} {
		b.Run(strconv.Itoa(turns), func(b *testing.B) {
			var playing, jumping time.Duration
			for b.Loop() {
				s := longGame(b, turns, limit.Set{})
				began := time.Now()
				require.NoError(b, s.Auto(b.Context(), randoms, nil))
				playing += time.Since(began)
				began = time.Now()
				_, err := s.Rewind(5)
				require.NoError(b, err)
				_, err = s.Forward(len(s.Undone()))
				require.NoError(b, err)
				jumping += time.Since(began)
			}
			b.ReportMetric(float64(jumping)/float64(playing), "x-playing")
		})
	}
}
