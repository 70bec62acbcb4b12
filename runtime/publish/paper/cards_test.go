package paper_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/picture"
	"houserules/runtime/publish/kit"
	"houserules/runtime/publish/rulebook"
)

func textsOn(t *testing.T, box *kit.Kit) (texts []string) {
	pages, _ := printed(t, box, a4)
	for _, card := range cardsOn(pages) {
		texts = append(texts, strings.Join(card.texts, "|"))
	}
	return texts
}

func TestACardSaysWhatItIs(t *testing.T) {
	for declarations, wanted := range map[string][]string{
		`{ name = "Silver", cost = 3, coins = 2 }, { name = "Duchy", cost = 5, points = 3 } })`: {
			"Silver|coins 2|3|cost|deck", "Duchy|points 3|5|cost|deck"},
		`{ name = "Event", text = "Draw." }, { name = "Event", text = "Pass." } })`: {
			"Event|Draw.|deck", "Event|Pass.|deck"},
		`{ name = "Spy", side = "a" }, { name = "Spy", side = "b" } })
			game.display { hide_fields = "side" }`: {
			"Spy (a)|deck", "Spy (b)|deck"},
		`{ name = "Trade", give = "wood", get = "stone" } })
			game.display { symbols = { wood = "♣", stone = "●" } }`: {
			"Trade|♣ ●|give wood|get stone|deck"},
		`{ name = "Militia", power = "raid" } })` + "\n--- They discard.\nfunction game.rules.raid() end": {
			"Militia|They discard.|deck"},
	} {
		assert.Equal(t, wanted, textsOn(t, written(t, `game.deck("deck", { `+declarations)))
	}
}

func TestColoursAndSuitsAreKnownInAnyCase(t *testing.T) {
	cards := written(t, `game.deck("deck", { { suit = "Wild" }, { suit = "Red" }, { suit = "BLUE" },
		{ suit = "Hearts" }, { suit = "Moon" } }) game.display { colours = { moon = "grey" } }`).Decks[0].Cards
	for i, name := range []string{"green", "red", "blue", "red", "grey"} {
		colour, _ := picture.ParseColour(name)
		assert.Equal(t, colour, cards[i].Face.Colour, cards[i].Name())
	}
	assert.Equal(t, "♥", cards[3].Face.Symbol)
}

func TestTheRulebookHasWhateverIsCutShort(t *testing.T) {
	book, err := rulebook.New(written(t, `game.deck("deck", { { name = "A", effect = ("draw one "):rep(600) },
		{ name = ("long name "):rep(60) } }) game.token(("crown"):rep(60))`))
	require.NoError(t, err)
	_, cut, _ := strings.Cut(book.Markdown(), "## Text that is cut short in print")
	assert.Equal(t, 3, strings.Count(cut, "\n- On the "))
	assert.Contains(t, squeeze(cut), `"A":effect`+strings.Repeat("drawone", 600))
}

func TestACardWhoseMarkChangesIsPrintedAgain(t *testing.T) {
	neededFrom := func(players string) *kit.Kit {
		return writtenFor(t, "{ 2, 4 }",
			`game.deck("deck", { { name = "B", qty = #game.players >= `+players+` and 3 or 1 } })`)
	}
	earlier := neededFrom("3").Manifest()
	update := neededFrom("4").Since(earlier)
	require.Len(t, update.TakeOut, 1)
	assert.Equal(t, "deck: 2 x B, marked for 3 to 4 players", update.TakeOut[0].String())
	assert.Equal(t, []string{"B|deck · 4 players", "B|deck · 4 players"}, textsOn(t, update.Print))

	forFour := kit.New(neededFrom("4").Largest(), false).Since(earlier)
	assert.Empty(t, forFour.TakeOut, "the old marks are right for four")
	assert.Empty(t, forFour.Print.Decks)
}

func TestEverySeatGetsAsManyPieces(t *testing.T) {
	box := writtenFor(t, "{ 2, 3 }", `local board = game.grid("board", { width = 9, height = 1 })
		game.endings { done = "" }
		function game.rules.setup()
		  for x = 1, 5 - #game.players do board:space(x, 1):put(game.players[1]) end
		  game.finish("done")
		end`)
	require.Len(t, box.Tokens, 3)
	for _, token := range box.Tokens {
		assert.Equal(t, 6, token.Copies, token.Text)
	}
}
