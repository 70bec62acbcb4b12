package repl

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestValuesPrintReadably(t *testing.T) {
	d := workshop(t, "masque")
	for lua, want := range map[string]string{
		"1 + 1, 'a', nil":                     "2\ta\tnil",
		"params":                              "{ hand_size = 3, bonus = 0 }",
		"{ 1, 'b', x = { P1 }, [9] = false }": `{ 1, "b", [9] = false, x = { P1 } }`,
		"discard":                             "discard: empty",
		"rules.worth":                         "function (masque/game.lua:41)",
		`"\27[2J"`:                            `\x1b[2J`,
	} {
		assert.Equal(t, want, d.value(lua))
	}
	assert.Regexp(t, `^Crow \(in .*\) { rank = 3 }$`, d.value(`game.card("Crow")`))
	assert.Equal(t, "die, with the faces { 1, 2, 3, 4, 5, 6 }", d.value("die"))
	d.do(`worn = game.mark("worn")`, `worn[game.card("Crow")] = 2`)
	assert.Equal(t, "worn { [Crow] = 2 }", d.value("worn"))
	assert.Contains(t, d.do("t = {}", "t.t, t.u = t, { t }", "t"), "{...}")
	assert.Equal(t, "1\n2\n", d.do("for i = 1, 2 do", "  print(i)", "end"))
	assert.Equal(t, "5\n", d.do("local x = 2 +", "3", "x"))
}

func TestLookingChangesNothing(t *testing.T) {
	d := workshop(t, "masque")
	before, events := d.position(), d.timeline().Len()
	d.do("deck", "#deck", "x = hand[P2]:sum('rank')")
	assert.Contains(t, d.fails("discard:add(deck:top()) error('oh')"), "oh")
	assert.Contains(t, d.fails("while true do end"), "limit")
	assert.Contains(t, d.fails("P1:may('x')"), "asks a question")
	assert.Contains(t, d.fails("if x then", ":show"), `missing its "end"`)
	assert.Equal(t, before, d.position())
	assert.Equal(t, events, d.timeline().Len())
}

func TestHandEditsAreUndoableAndSaved(t *testing.T) {
	d := workshop(t, "masque")
	before, card := d.position(), d.value("deck[3].name")
	assert.Contains(t, d.do("pick = { card = deck[3], to = hand[P1] }", "pick.to:add(pick.card)"), "4) play "+card)
	edited := d.position()
	d.do(":undo")
	assert.Equal(t, before, d.position())
	d.do(":redo")
	assert.Equal(t, edited, d.position())

	d.do("deck:top():reveal()", "P2:take_extra_turn()", "deck:shuffle()", "1", "P1:gain(5)", ":save game.record")
	assert.Equal(t, d.position(), open(t, "game.record").position())
}

func TestAnEditCanComeBeforeTheTurn(t *testing.T) {
	d := workshop(t, "ushers")
	assert.Contains(t, d.do(`:before deck:add(game.card("red 1"))`), "Everyone sees red 1")
	assert.Contains(t, d.do("start a row"), "red 1 goes from deck to P1.row1")
	d.do("discard:add(deck:bottom())", ":hint 20")
}

func TestVariablesOutliveAChangeOfRules(t *testing.T) {
	d := workshop(t, "masque")
	name := d.value("deck:top().name")
	d.do("kept = { deck:top() }", ":set bonus 1")
	assert.Equal(t, name, d.value("kept[1].name"))
	assert.Contains(t, d.says("LOW = 3"), "rules keep their own LOW")
}

func TestWithNoGameOpen(t *testing.T) {
	d := workshop(t, "")
	assert.Equal(t, "4\n", d.do("2 + 2"))
	assert.Contains(t, d.fails(":undo"), "no game is open")
	assert.Contains(t, d.fails("usher"), `Did you mean "ushers"?`)
	assert.Contains(t, d.do("ushers"), "Turn 1: P1 to choose")
}
