package repl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const addYak = `variant.add_cards("deck", { { name = "Yak", rank = 9 } })`

// inMidGame opens a game in which P1 holds some card, and the deck is made from its sheet in some way.
func inMidGame(t *testing.T, rows string) (d *driver, held string) {
	inWorkshop(t)
	rewrite(t, "masque/game.lua", `"masks.csv"`, rows)
	d = open(t, "masque")
	d.do(":auto 2 turns")
	return d, d.value("hand[P1][1].name")
}

func forEachDeck(t *testing.T, test func(t *testing.T, d *driver, held string)) {
	for _, rows := range []string{`"masks.csv"`, `game.sheet("masks.csv")`} {
		t.Run("", func(t *testing.T) {
			d, held := inMidGame(t, rows)
			test(t, d, held)
			end := d.position()
			d.do(":save game.record")
			assert.Equal(t, end, open(t, "game.record").position())
		})
	}
}

// names lists the cards in the hands and the discard pile, and the top of the deck.
func names(d *driver) string {
	return d.value(`(function()
		local all = { deck:top().name }
		for _, pile in ipairs { hand[P1], hand[P2], discard } do
			for _, card in ipairs(pile:cards()) do all[#all + 1] = card.name end
		end
		return table.concat(all, " ") end)()`)
}

func TestARenamedCardStaysWhereItIsWhateverElseChanges(t *testing.T) {
	const rename = `variant.change_card(HELD, { name = "Zebra" })`
	for name, lines := range map[string][]string{
		"then a card is added":   {rename, addYak},
		"a card was added":       {addYak, rename},
		"a card is removed":      {rename, "variant.remove_card(SPARE)"},
		"it gains copies":        {`variant.change_card(HELD, { name = "Zebra", rank = 8, qty = 7 })`},
		"its old name is reused": {rename, `variant.add_cards("deck", { { name = HELD, rank = 9 } })`},
		"it is renamed twice": {
			`variant.change_card(HELD, { name = "Gnu" })`, addYak, `variant.change_card("Gnu", { name = "Zebra" })`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			forEachDeck(t, func(t *testing.T, d *driver, held string) {
				wanted := strings.ReplaceAll(names(d), held, "Zebra")
				quoted := strings.NewReplacer("HELD", `"`+held+`"`, "SPARE", `"`+d.value("deck[2].name")+`"`)
				for _, line := range lines {
					assert.Contains(t, d.says(quoted.Replace(line)), "The position is kept")
				}
				assert.Equal(t, wanted, names(d))
			})
		})
	}
}

func TestExplanationsFollowARenamedCard(t *testing.T) {
	d, held := inMidGame(t, `"masks.csv"`)
	d.do(fmt.Sprintf(`variant.change_card(%q, { name = "Zebra" })`, held), addYak)
	d.do(`function rules.banned(card) return card.name == "Zebra" end`)
	assert.Contains(t, d.says(":why play Zebra"), "rules.banned")
	said := d.says(":revert", "play Zebra", ":auto rest")
	assert.Contains(t, said, "P1 45 = worth 45")
}

func TestACardThatIsRenamedInItsSheetStaysThoughRowsAreAdded(t *testing.T) {
	d, held := inMidGame(t, `"masks.csv"`)
	wanted := strings.ReplaceAll(names(d), held, "Zebra")
	rewrite(t, "masque/masks.csv", held, "Yak,9\nZebra")
	assert.Contains(t, d.says(""), "The position is kept. New, at the bottom: Yak in deck.")
	assert.Equal(t, wanted, names(d))
}

func TestACardStaysWhenANamesakeJoinsIt(t *testing.T) {
	forEachDeck(t, func(t *testing.T, d *driver, held string) {
		rank := d.value("hand[P1][1].rank")
		d.do(fmt.Sprintf(`variant.add_cards("deck", { { name = %q, rank = 9 } })`, held))
		assert.Equal(t, rank+"\t3\t9", d.value("hand[P1][1].rank, #hand[P1], deck[1].rank"))
	})
}

func TestANewCardNeverTakesTheRemovedOnesPlace(t *testing.T) {
	d, _ := inMidGame(t, `"masks.csv"`)
	d.do(":bring Puffin to discard", ":auto turn", `variant.remove_card("Puffin")`)
	before := names(d)
	assert.Contains(t, d.says(addYak), "The position is kept. New, at the bottom: Yak in deck.")
	assert.Equal(t, before, names(d))
	assert.Equal(t, "Yak", d.value("deck[1].name"))
}

func TestACardIsSaidToBeNewOnlyIfItGoesToTheBottom(t *testing.T) {
	d, _ := inMidGame(t, `"masks.csv"`)
	before, played := names(d), d.value("discard[1].name")
	remove := fmt.Sprintf("variant.remove_card(%q)", played)
	assert.NotContains(t, d.says(remove, "P1:gain(1)", ":revert"), "New, at the bottom")
	assert.Equal(t, before, names(d))

	assert.Contains(t, d.says(remove, ":auto turn", ":revert"), "New, at the bottom: "+played+" in deck")
	assert.Equal(t, played, d.value("deck[1].name"))
}
