package wording_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
)

const game = `local game = require("game")
game.about { title = "Duel", players = { 2, 3 } }
game.params { goal = { default = 5, doc = "Points to win" }, steady = 1 }
game.deck("deck", { { name = "Page", rank = 1, qty = 4 }, { name = "Duke", rank = 3 }, { name = "Earl", rank = 3 },
  { name = "Fool", rank = 0 } })
--- Play a card.
function game.rules.turn() end
--- Low cards lose.
function game.rules.beats() end
function game.rules.quiet() end
`

const variant = `local variant = require("variant")
variant.about { of = "duel", summary = "Low wins", players = { 2, 4 } }
require("game").params { toll = { default = 2, doc = "The price of a card." } }
require("game").endings { broke = "Nobody can pay." }
variant.add_cards("deck", { { name = "Spy", qty = 2 } })
variant.change_card("Duke", { rank = 4 })
variant.change_card("Earl", { rank = 4 })
variant.change_card("Page", { qty = 1 })
variant.remove_card("Fool")
--- Pay first.
variant.wrap("turn", function(base) base() end)
variant.replace("beats", function() end)
`

func open(t *testing.T, name ruleset.Name) *script.Game {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("duel", 0o700))
	require.NoError(t, os.WriteFile("duel/game.lua", []byte(game), 0o600))
	require.NoError(t, os.WriteFile("low.lua", []byte(variant), 0o600))
	name.Game = "duel"
	opened, err := script.Open(name, script.Options{})
	require.NoError(t, err)
	return opened
}

func TestDifferencesTellEachKindOfChange(t *testing.T) {
	varied := open(t, ruleset.Name{
		Variants: []string{"low.lua"}, Sets: []ruleset.Setting{{Name: "goal", Value: "7"}},
		Edits: []string{"function rules.quiet() return 1 end"},
	})
	assert.Equal(t, []string{
		"low: Low wins.",
		"The game is for 2 to 4 players, not 2 to 3 players.",
		"goal is 7, not 5. Points to win.",
		"toll is 2. The price of a card.",
		"Add 2 cards to deck: Spy (2).",
		"Take 4 cards out of deck: Page (3) and Fool.",
		"On Duke and Earl, rank is 4, not 3.",
		"There is a new ending, broke. Nobody can pay.",
		"Pay first.",
		"Rules that were changed with no comment: quiet.",
	}, wording.Differences(varied))
}

func TestTheBaseGameHasNoDifferences(t *testing.T) {
	assert.Empty(t, wording.Differences(open(t, ruleset.Name{Players: 3})))
}

func TestAVariantForMorePlayersIsComparedWithTheNearestBase(t *testing.T) {
	differences := wording.Differences(open(t, ruleset.Name{Variants: []string{"low.lua"}, Players: 4}))
	assert.Contains(t, differences, "The cards are compared with those for 3 players.")
}

func TestAReplacedRuleLosesItsComment(t *testing.T) {
	assert.Equal(t, []wording.Rule{
		{Name: "turn", Text: "Play a card. Changed by low: Pay first."},
		{Name: "beats", Text: "Changed by low: Low wins."},
	}, wording.Rules(open(t, ruleset.Name{Variants: []string{"low.lua"}})))
}
