package bot

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
)

func TestPatterns(t *testing.T) {
	game := load(t, "shop.lua")
	m := newMatch(t, game)
	begin(m, 1)
	atDecisions(m, 0, func(d *match.Decision) error {
		const cottage, manor = 3, 1
		choices := []match.Choice{0, manor, cottage, match.Pass}
		require.Equal(t, []string{"save", "buy Manor, Grand", "buy Cottage", "pass"}, match.Labels(d.Label(choices)))
		for text, expected := range map[string]string{
			"SAVE": "x...", "buy": ".xx.", "offer=buy": ".xx.", "offer=Cottage": "....",
			"cottage": "..x.", "cott": "....", "card=Manor, Grand": ".x..", "card=buy": "....", "card=*": ".xx.",
			"buy manor grand": ".x..", "buy*age": "..x.",
			"buy/card=cottage": "..x.", "save/card=cottage": "....", "word=cottage": "....",
			"pass": "...x", "*": "xxxx", "(": "....",
		} {
			pattern, err := ParsePattern(text)
			require.NoError(t, err)
			assert.NotContains(t, pattern.String(), ",")
			for i, choice := range choices {
				assert.Equal(t, expected[i] == 'x', pattern.Matches(m.Table, d, choice), "%s on option %d", text, i)
			}
		}
		assert.False(t, CardPattern("Manor, Grand").Offered(m.Table, d), "it is a candidate, but no option")
		assert.True(t, OfferPattern("buy").Offered(m.Table, d))
		return match.ErrStopped
	})
	_, err := m.Play()
	require.ErrorIs(t, err, match.ErrStopped)

	digits, err := ParsePattern("buy [9-1]*")
	require.NoError(t, err)
	assert.True(t, digits.MatchesText("buy 10"))
	assert.False(t, digits.MatchesText("buy 0"))
	_, err = ParsePattern("card= ,")
	assert.ErrorContains(t, err, "is empty")
}

func TestAForbiddenOptionIsTakenOnlyWhenThereIsNoOther(t *testing.T) {
	game := load(t, "guided.lua")
	for _, kind := range []Kind{Random, Greedy, MCTS(4)} {
		labels, err := choicesOf(t, game, never(t, never(t, kind, "sow [1-7]"), "pass"), 1)
		require.NoError(t, err)
		assert.Equal(t, "sow 8"+strings.Repeat(";weed", 17), strings.Join(labels, ";"), kind.Name)

		labels, err = choicesOf(t, game, never(t, kind, "sow"), 1)
		require.NoError(t, err)
		assert.Contains(t, labels[0], "sow", kind.Name)
	}
}

func TestOneKindOfDecisionCanBePlayedAtRandom(t *testing.T) {
	game := load(t, "guided.lua", "guide=evaluate")
	kind := MCTS(20).Restricted(Restriction{Pattern: OfferPattern("sow"), AtRandom: true})
	assert.Equal(t, "mcts:20+random:offer=sow", kind.Name)
	sown := map[string]bool{}
	for seed := range uint64(16) {
		labels, err := choicesOf(t, game, kind, seed)
		require.NoError(t, err)
		if sown[labels[0]] = true; labels[0] == "sow 5" {
			assert.NotContains(t, labels, "pass", "other decisions are still searched")
		}
	}
	assert.True(t, sown["sow 5"])
	assert.Greater(t, len(sown), 4)
}
