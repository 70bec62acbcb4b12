// Package infosettest holds the test that everything which serves a seat must pass: games that look
// alike to the seat must give the same result.
package infosettest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Compare probes a number of random games, each at one decision, and as many that look alike.
func Compare(t testing.TB, game match.Game, games int, probe infoset.Probe) []infoset.Comparison {
	t.Helper()
	lookAlikes, err := infoset.NewLookAlikes(game, infoset.Filter{})
	require.NoError(t, err)
	var comparisons []infoset.Comparison
	for seed := range uint64(games) {
		stream, passed := table.Stream(seed), int(seed*5%14)
		random := match.DeciderFunc(func(_ *match.Match, d *match.Decision) (match.Choice, error) {
			return d.Draw(&stream), nil
		})
		stop := func(*match.Match) bool {
			passed--
			return passed < 0
		}
		comparison, err := lookAlikes.Compare(seed, int(seed)%game.Definition().Players, random, stop, probe)
		require.NoError(t, err)
		if comparison != nil {
			comparisons = append(comparisons, *comparison)
		}
	}
	return comparisons
}

// RequireNoLeak fails unless a probe makes the same of each pair. It returns how many of the pairs
// differed in something hidden, without which the test shows little.
func RequireNoLeak(t testing.TB, game match.Game, games int, probe infoset.Probe) (differing int) {
	t.Helper()
	comparisons := Compare(t, game, games, probe)
	require.NotEmpty(t, comparisons, "no game reached a decision to compare")
	for _, comparison := range comparisons {
		require.Equal(t, comparison.Actual, comparison.LookAlike)
		if comparison.Differs {
			differing++
		}
	}
	return differing
}
