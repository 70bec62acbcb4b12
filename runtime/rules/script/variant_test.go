package script_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/text/fault"
)

// withVariants is a game whose one turn prints a stored rule's result, the deck's size and total
// rank, and a param. Each variant's own Lua begins on line 2.
func withVariants(t *testing.T, variants map[string]string) *project {
	files := oneTurn("function rules.worth(n) return n end\nlocal stored = { rules.worth }\n",
		`print(stored[1](1), #deck, deck:sum("rank"), params.mode)`)
	for name, body := range variants {
		files["variants/g/"+name+".lua"] = `local variant, game = require("variant"), require("game") variant.about { of = "g" }` + "\n" + body
	}
	files["variants/g/more.csv"] = "name,rank,qty\nQueen,12,2\n"
	files["variants/g/tolls.csv"] = "name,amount\nToll,3\n"
	return newProject(t, files)
}

var testVariants = map[string]string{
	"double":   `variant.wrap("worth", function(base, n) return 2 * base(n) end)`,
	"plus":     `local old = game.rules.worth function game.rules.worth(n) return old(n) + 10 end`,
	"seven":    `variant.replace("worth", function() return 7 end)`,
	"assigned": `function game.rules.worth() return 8 end`,
	"five":     `local deck = game.components.deck variant.set { size = 5, mode = "wild" }`,
	"six":      `variant.set { size = 6 }`,
	"queens":   `variant.add_cards("deck", "more.csv") variant.change_card("Queen", { rank = 10 })`,
	"pawns":    `variant.add_cards("deck", { { name = "Pawn", rank = 0, qty = game.params().size } })`,
	"stronger": `variant.change_card("Ace", { rank = game.card("Ace").rank + 1 })`,
	"republic": `variant.remove_card("King")`,
	"solo":     `variant.about { of = "g", players = 1 }`,
	"bonus":    `local pot = game.counter("pot", { start = 4 }) variant.wrap("setup", function(base) base() print(pot:get()) end)`,
	"rival":    `variant.about { of = "g", conflicts = { double = "they disagree" } }`,
	"typo":     `variant.wrap("wroth", function() end)`,
	"slip":     `function game.rules.wroth() end`,
	"tooBig":   `variant.set { size = 10 }`,
	"noCard":   `variant.remove_card("Kign")`,
	"noField":  `variant.change_card("King", { rnak = 1 })`,
	"noDeck":   `variant.add_cards("dekc", {})`,
	"twins":    `for _, card in ipairs(game.components.deck) do variant.add_cards("deck", { { name = "Twin", rank = card.rank } }) end`,
	"atLeast":  `if game.params().size < 4 then variant.set { size = 4 } end` + "\n" + `variant.set { mode = "wild" }`,
	"crowd":    `variant.add_cards("deck", { { name = "Seat", qty = #game.players } }) variant.set { size = #game.players }`,
	"sevenUp":  `variant.about { of = "g", players = 7 }`,
	"emperor":  `variant.change_card("King", { rank = 20 })`,
	"tolls":    `game.params { toll = 1 } game.token("gate") game.endings { broke = "No money." } variant.add_cards("deck", "tolls.csv")`,
	"endless":  `for i = 1, #game.components.deck do variant.add_cards("deck", { { name = "N" .. i } }) variant.change_card("N" .. i, { rank = 1 }) end`,
	"nilled":   `game.rules.worth = nil`,
	"poke":     `game.params().size = 5`,
	"badAdd":   `variant.add_cards("deck", { { name = "Jack", rnak = 11 } })`,
	"quoted":   `variant.change_card("King", { rank = "12" })`,
	"zeroed":   `variant.add_cards("deck", { { name = "Jack", royal = 0 } })`,
	"listed":   `variant.about { of = "g", conflicts = { "double" } }`,
	"alien":    `variant.about { of = "chess" }`,
}

func TestVariantsStackInOrder(t *testing.T) {
	project := withVariants(t, testVariants)
	for want, request := range map[string]asked{
		"1\t4\t16\tcalm":    {},
		"12\t4\t16\tcalm":   {Variants: []string{"double", "plus"}},
		"22\t4\t16\tcalm":   {Variants: []string{"plus", "double"}},
		"14\t4\t16\tcalm":   {Variants: []string{"seven", "double"}},
		"8\t4\t16\tcalm":    {Variants: []string{"assigned", "solo"}, Players: 1},
		"1\t6\t18\twild":    {Variants: []string{"five"}},
		"1\t3\t15\twild":    {Variants: []string{"five"}, Sets: []string{"size=9", "size = 2"}},
		"1\t5\t23\tcalm":    {Variants: []string{"queens", "republic"}},
		"1\t13\t19\tcalm":   {Variants: []string{"pawns", "six"}},
		"1\t8\t32\tcalm":    {Variants: []string{"twins"}},
		"1\t5\t17\twild":    {Variants: []string{"atLeast"}},
		"1\t15\t20\tcalm":   {Variants: []string{"crowd", "sevenUp"}},
		"1\t4\t19\tcalm":    {Variants: []string{"stronger"}},
		"1\t7\t28\tcalm":    {Variants: []string{"queens"}, Sets: []string{"card.queen.rank=4", "card.Queen.qty=3"}},
		"4\n1\t4\t16\tcalm": {Variants: []string{"bonus"}},
		"4\t4\t16\tcalm":    {Variants: []string{"double"}, Edits: []string{"function rules.worth() return #deck end"}},
	} {
		_, err := project.play(request)
		require.NoError(t, err, request)
		assert.Equal(t, want, project.output(), request)
	}
}

func TestVariantsThatAreRefused(t *testing.T) {
	project := withVariants(t, testVariants)
	for want, test := range map[string]struct {
		variants []string
		usage    bool
	}{
		"seven cannot replace rules.worth, because double wraps it earlier": {variants: []string{"double",
			"seven"}},
		"assigned cannot replace rules.worth, because seven replaces it earlier": {variants: []string{"seven",
			"assigned"}},
		"six cannot be used with five: one sets size to 6, and the other to 5": {variants: []string{"five", "six"},
			usage: true},
		"rival cannot be used with double: they disagree": {variants: []string{"rival",
			"double"}, usage: true},
		"still making new edits after 200 loads":                        {variants: []string{"endless"}},
		"nilled.lua:2: rules.worth cannot be removed":                   {variants: []string{"nilled"}},
		`poke.lua:2: (.|\n)*variant.set`:                                {variants: []string{"poke"}},
		`badAdd.lua:2: no card has the field "rnak"`:                    {variants: []string{"badAdd"}},
		`quoted.lua:2: the field rank holds numbers, not the text "12"`: {variants: []string{"quoted"}},
		"zeroed.lua:2: the field royal holds true or false, not 0":      {variants: []string{"zeroed"}},
		"listed.lua:2: conflicts needs a reason":                        {variants: []string{"listed"}},
		"the variant six is named twice": {variants: []string{"six", "six"},
			usage: true},
		"variants/g/alien.lua is a variant of chess, not of g": {variants: []string{"alien"},
			usage: true},
		`typo.lua:2: g has no rule "wroth"(.|\n)*Did you mean "worth"`:            {variants: []string{"typo"}},
		`slip.lua:2: g has no rule "wroth"(.|\n)*Did you mean "worth"`:            {variants: []string{"slip"}},
		"tooBig.lua:2: the param size must be a whole number from 1 to 9":         {variants: []string{"tooBig"}},
		`noCard.lua:2: g has no card "Kign"(.|\n)*Did you mean "King"`:            {variants: []string{"noCard"}},
		`noField.lua:2: no card has the field "rnak"(.|\n)*Did you mean "rank"`:   {variants: []string{"noField"}},
		`noDeck.lua:2: g has no deck or bag named "dekc"(.|\n)*Did you mean "dec`: {variants: []string{"noDeck"}},
	} {
		_, err := project.load(asked{Variants: test.variants})
		require.Error(t, err, want)
		assert.Regexp(t, want, err.Error())
		_, isUsage := err.(*fault.Usage) //nolint:errorlint // A usage error must not be wrapped in a script's.
		assert.Equal(t, test.usage, isUsage, want)
	}
}

func TestAVariantIsDescribedWithWhatItDeclares(t *testing.T) {
	game, err := withVariants(t, testVariants).load(asked{Variants: []string{"tolls", "solo"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"adds the param toll", "adds the component gate", "adds the ending broke",
		"adds to deck: 1 Toll"}, game.Variants()[0].Changes)
	assert.Equal(t, []string{"is for 1 player"}, game.Variants()[1].Changes)
}

func TestNotesTellOfDoubtfulSheetsAndIdleEdits(t *testing.T) {
	project := withVariants(t, testVariants)
	for want, request := range map[string]asked{
		"^$": {Variants: []string{"queens", "republic", "emperor"},
			Sets: []string{"card.King.qty=1", "card.Ace.qty=0"}},
		"^emperor changes King: rank to 20, to no effect: this rule set has no King$":         {Variants: []string{"republic", "emperor"}},
		"^--set card.King.rank=2, to no effect":                                               {Variants: []string{"republic"}, Sets: []string{"card.King.rank=2"}},
		"^variants/g/tolls.csv: Column .*amount.* may be meant as the number of copies[^|]*$": {Variants: []string{"tolls"}},
	} {
		game, err := project.load(request)
		require.NoError(t, err)
		assert.Regexp(t, want, strings.Join(game.Notes(), "|"))
	}
}

func TestSettingACardWithoutItsPrefixShowsHow(t *testing.T) {
	_, err := withVariants(t, nil).load(asked{Sets: []string{"King.rank=5"}})
	require.ErrorContains(t, err, "write card.King.rank=5")
}

func TestAGameKeepsTheFilesThatItRead(t *testing.T) {
	project := withVariants(t, testVariants)
	request := asked{Variants: []string{"queens"}}
	game, err := project.load(request)
	require.NoError(t, err)

	require.NoError(t, os.WriteFile("variants/g/more.csv", []byte("name,rank,qty\r\nQueen,12,2\r\n"), 0o600))
	same, err := project.load(request)
	require.NoError(t, err)
	assert.Equal(t, game.Fingerprint(), same.Fingerprint())

	require.NoError(t, os.WriteFile("variants/g/more.csv", []byte("name,rank,qty\nQueen,12,9\n"), 0o600))
	edited, err := project.load(request)
	require.NoError(t, err)
	assert.NotEqual(t, game.Fingerprint(), edited.Fingerprint())
	rules, err := game.Rules()
	require.NoError(t, err)
	assert.Len(t, rules.Unplayed().Layout.CardFaces, 6)
}

func TestLoadingPrintsOnceHoweverOftenItRestarts(t *testing.T) {
	project := withVariants(t, map[string]string{"loud": `print("hello") variant.set { size = 1 } variant.remove_card("King")`})
	_, err := project.play(asked{Variants: []string{"loud"}})
	require.NoError(t, err)
	assert.Equal(t, "hello\n1\t1\t1\tcalm", project.output())
}
