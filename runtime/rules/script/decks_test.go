package script_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// cardsOf lists the cards that a game with some sheets would print, with one field of each.
func cardsOf(t *testing.T, top string, sheets map[string]string, request asked, field string) (cards []string) {
	files := map[string]string{"g/game.lua": `local game = require("game") game.about { players = { 2, 4 } }
		function game.rules.turn() end ` + top}
	for name, content := range sheets {
		files[name] = content
	}
	game, err := newProject(t, files).load(request)
	require.NoError(t, err)
	for _, deck := range game.Decks() {
		for _, card := range deck.Cards {
			if !deck.NoCards {
				value := card.Fields.Get(field).Number
				cards = append(cards, fmt.Sprintf("%s: %d %s %v", deck.Name, card.Copies, card.Face.Name, value))
			}
		}
	}
	return cards
}

func TestAFieldMayHaveOneOfTheQuantitysNames(t *testing.T) {
	for _, field := range []string{"count", "copies", "quantity", "qty"} {
		copies := map[bool]string{true: "count", false: "qty"}[field == "qty"]
		sheets := map[string]string{
			"g/c.csv": "name," + field + ",num\nPair,2,6\nTriple,3,1\nGone,4,1\n",
			"v.lua": variantTop + fmt.Sprintf(`variant.remove_card("Gone") variant.change_card("Triple", { %s = 0.5 })
				variant.add_cards("deck", { { name = "Five", %[1]s = 5 } })`, field),
		}
		for _, source := range []string{`"c.csv", { quantity = "num" }`, `game.sheet("c.csv", { quantity = "num" })`} {
			top := `game.deck("deck", ` + source + `)`
			assert.Equal(t, []string{"deck: 6 Pair 2", "deck: 1 Triple 3", "deck: 1 Gone 4"},
				cardsOf(t, top, sheets, asked{}, field), "%s in %s", field, source)
			sets := []string{"card.Pair." + field + "=7", "card.Five." + copies + "=2"}
			edited := asked{Variants: []string{"v.lua"}, Sets: sets}
			assert.Equal(t, []string{"deck: 6 Pair 7", "deck: 1 Triple 0.5", "deck: 2 Five 5"},
				cardsOf(t, top, sheets, edited, field), "%s in %s", field, source)
		}
	}
	list := `game.deck("deck", { { name = "Pair", count = 2, qty = 3 }, { name = "Ace", count = 4 } })`
	assert.Equal(t, []string{"deck: 3 Pair 2", "deck: 4 Ace 0"}, cardsOf(t, list, nil, asked{}, "count"))
}

func TestASheetIsCardsUnlessADeckIsMadeFromIt(t *testing.T) {
	sheets := map[string]string{"g/c.csv": "name,seats\nA,2\nA,2\nA,3\nB,4\n", "g/more/c.csv": "name,seats\nC,1\n"}
	whole := []string{"c: 2 A (2) 2", "c: 1 A (3) 3", "c: 1 B 4"}
	each := func(body string) string {
		return `local cards = {} for _, row in ipairs(game.sheet("c.csv")) do
			if row.seats <= #game.players then ` + body + ` end end game.deck("deck", cards)`
	}
	copied := each(`table.insert(cards, { name = row.name, seats = row.seats, new = true })`)
	for top, wanted := range map[string][]string{
		`game.sheet("c.csv") game.sheet("c.csv")`:                   whole,
		`game.sheet("c.csv") game.deck("deck", { { name = "B" } })`: append([]string{"deck: 1 B 0"}, whole...),
		each(`row.seats = 9 table.insert(cards, row)`):              {"deck: 2 A 9"},
		copied: {"deck: 2 A 2"},
		`game.sheet("more/c.csv") game.deck("c", { { name = "D" } })`: {"c: 1 D 0", "more/c.csv: 1 C 1"},
	} {
		assert.Equal(t, wanted, cardsOf(t, top, sheets, asked{Players: 2}, "seats"), top)
	}
}
