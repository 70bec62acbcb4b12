package spec

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
)

// testdata/released holds the variants and playthroughs of the first release. They run on today's
// games, and must never be rewritten.

func TestReleasedVariantsAndPlaythroughsStillPlay(t *testing.T) {
	t.Chdir("testdata/released")
	report := run(t, Options{}, ".")
	assert.True(t, report.Passed(), report.Text(false))
	assert.Len(t, report.Files, 51)
}

func TestReleasedSeedsGiveTheSameRandomGames(t *testing.T) {
	t.Chdir("testdata/released")
	text, err := os.ReadFile("seeds.txt")
	require.NoError(t, err)
	games := map[string]*script.Game{}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		given, want, _ := strings.Cut(strings.TrimSpace(line), " | ")
		words := strings.Fields(given)
		name := ruleset.Name{Game: words[0]}
		if words[1] != "-" {
			name = name.WithVariants(words[1])
		}
		if games[name.Key()] == nil {
			games[name.Key()], err = script.Open(name, script.Options{})
			require.NoError(t, err)
		}
		seed, err := strconv.ParseUint(words[2], 10, 64)
		require.NoError(t, err)
		outcome := playAtRandom(t, games[name.Key()], seed)
		scores := strings.Trim(fmt.Sprint(outcome.Scores), "[]")
		assert.Equal(t, want, fmt.Sprintf("%d %d %s", outcome.Turns, outcome.Decisions, scores), given)
	}
}

func playAtRandom(t *testing.T, game *script.Game, seed uint64) *match.Outcome {
	rules, err := game.Rules()
	require.NoError(t, err)
	m := match.New(rules)
	m.Begin(seed, 0)
	for seat := range m.Deciders {
		player, err := bot.Random.New(game)
		require.NoError(t, err)
		player.Sit(m, seat, bot.Seed(seed, seat))
		m.Deciders[seat] = player
	}
	outcome, err := m.Play()
	require.NoError(t, err)
	return outcome
}
