package bot

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// rankFirst returns the chances that seat 2 gives its first options, and the last card discarded.
func rankFirst(
	t *testing.T, game *script.Game, seed uint64, iterations int,
) (chances map[string]float64, discarded string) {
	m := newMatch(t, game)
	ranker, err := NewRanker(game, iterations)
	require.NoError(t, err)
	begin(m, seed)
	ranker.Sit(m, 1, seed)
	atDecisions(m, 1, func(d *match.Decision) error {
		ranking, err := ranker.Rank(context.Background(), m, d)
		require.NoError(t, err)
		chances = map[string]float64{}
		for _, ranked := range ranking {
			chances[d.Label([]match.Choice{ranked.Choice})[0].Parts[0]] = ranked.Win
		}
		discarded = m.Table.Layout.FaceOf(m.Table.Cards(1)[0]).Name
		return match.ErrStopped
	})
	_, err = m.Play()
	require.ErrorIs(t, err, match.ErrStopped)
	return chances, discarded
}

func TestAHiddenCardInALocalIsDealtAgain(t *testing.T) {
	chances, discarded := rankFirst(t, load(t, "guess.lua"), 3, 8000)
	require.Len(t, chances, 4)
	for name, chance := range chances {
		if name == discarded {
			assert.Zero(t, chance)
		} else {
			assert.InDelta(t, 1.0/3, chance, 0.035, name)
		}
	}
}

func TestForcingASeenCardDoesNotBiasTheOthers(t *testing.T) {
	for _, how := range []string{"chosen", "picked", "named"} {
		chances, played := rankFirst(t, load(t, "twins.lua", "how="+how), 3, 9000)
		require.Len(t, chances, 3)
		for name, chance := range chances {
			expected := 0.4
			if name == played {
				expected = 0.2
			}
			assert.InDelta(t, expected, chance, 0.03, "%s: %s after %s", how, name, played)
		}
	}
}

func TestThinkingLeavesTheRealGameAlone(t *testing.T) {
	for _, id := range []string{"divorce", "wedding", "court", "noblemen"} {
		game := load(t, id)
		m, probe := newMatch(t, game), searchProbe(t, game, nil)
		play := func(think bool) table.Digest {
			begin(m, 5)
			search := probe(m, 0)
			atDecisions(m, 0, func(d *match.Decision) (err error) {
				if think && m.Turns < 12 {
					_, err = search(d)
				}
				return err
			})
			_, err := m.Play()
			require.NoError(t, err)
			return m.Table.Digest()
		}
		assert.Equal(t, play(false), play(true), id)
	}
}
