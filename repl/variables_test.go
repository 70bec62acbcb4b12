package repl

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// worthEverywhere checks what a Crow is worth in a session, in its saved game and in its saved variant.
func worthEverywhere(t *testing.T, d *driver, wanted string) (tomorrow *driver) {
	t.Helper()
	assert.Equal(t, wanted, d.value(worthOfCrow))
	assert.NotContains(t, d.says(":save! game.record", ":variant save! mine"), "differ")
	assert.Equal(t, wanted, open(t, "game.record").value(worthOfCrow), "in the saved game")
	tomorrow = withVariant(t, "masque", "mine")
	assert.Equal(t, wanted, tomorrow.value(worthOfCrow), read(t, "masque/variants/mine.lua"))
	return tomorrow
}

// withSevenDiscarded opens a game in which the discard pile has 7 cards, and P2 has 7 points.
func withSevenDiscarded(t *testing.T) *driver {
	d := workshop(t, "masque")
	d.do("discard:draw(deck, 7)", "P2:gain(7)")
	return d
}

func TestAVariableThatARuleReadsTakesItsValueFromThePresentTable(t *testing.T) {
	for name, lines := range map[string][]string{
		"a count":            {"n = 1", "n = #discard"},
		"points":             {"n = 1", "n = P2:points()"},
		"for the first time": {"n = #discard"},
		"through a helper":   {"n = 1", "function size() return #discard end", "n = size()"},
		"with a filter":      {"n = 1", "n = discard:count(function() return true end)"},
		"in a loop":          {"n = 0", "for _ = 1, #discard do n = n + 1 end"},
		"with another":       {"n, m = 1, 2", "m, n = n, #discard"},
		"from a variable":    {"n = 1", "pile = discard", "n = #pile"},
		"from a tuned one":   {"k = 7", "function rules.banned() return k > 99 end", "n = k", "k = 8"},
	} {
		t.Run(name, func(t *testing.T) {
			d := withSevenDiscarded(t)
			d.do(adding("n"))
			d.do(lines...)
			d.do("discard:draw(deck)")
			tomorrow := worthEverywhere(t, d, "10")
			tomorrow.do(":set n 1")
			assert.Equal(t, "4", tomorrow.value(worthOfCrow))
		})
	}

	d := withSevenDiscarded(t)
	d.do(adding("(who == P2 and t[1] or 0)"), "who, t = P1, { 0 }")
	d.do("who = P2:points() > 0 and P2 or P1", "t = { #discard }")
	assert.Contains(t, d.fails("t = { die:roll() }"), "with any result in another variable")
	worthEverywhere(t, d, "10")
}

func TestAnEditThatWouldReadTheTableBeforeSetupIsRefused(t *testing.T) {
	d := withSevenDiscarded(t)
	d.do("function adder(n) return function(base, card) return base(card) + n end end")
	for _, line := range []string{
		"do local n = #discard " + adding("n") + " end",
		"n = #discard " + adding("n"),
		"do local n = P2:points() function rules.worth() return n end end",
		`variant.wrap("worth", adder(#discard))`,
		"variant.set { bonus = #discard }",
		`variant.change_card("Crow", { rank = #discard })`,
		"variant.remove_card(discard:top().name)",
		"for _, card in ipairs(discard:cards()) do variant.remove_card(card.name) end",
		"if #discard > 0 then " + adding("1") + " end",
	} {
		assert.Contains(t, d.fails(line), "Put what it reads in a variable first", line)
	}
	assert.Len(t, d.game().RuleSet().Edits, 1)
	d.do("n = #discard", "variant.set { bonus = n }")
	assert.Equal(t, "10", d.value(worthOfCrow))

	assert.Contains(t, d.says("for _, c in ipairs(deck:cards()) do variant.change_card(c.name, { rank = 9 }) end"),
		"also reaches cards that have left it")
	assert.Equal(t, "63", d.value(`discard:sum("rank")`))
}

func TestABlocksNumberIsTunedAfterTheBlockIsTypedAgain(t *testing.T) {
	for name, block := range map[string]string{
		"a wrap": "do local k = %d " + adding("k") + " end",
		"a rule": "do local k = %d function rules.worth(card) return card.rank + k end end",
		"two helpers": "do local k = %d function a() return k end function b() return k end " +
			adding("(a()+b())/2") + " end",
		"two numbers": "do local j, k = 0, %d " + adding("j + k") + " end",
	} {
		for _, tuning := range []string{"", "k = 20"} {
			t.Run(name+" "+tuning, func(t *testing.T) {
				d := workshop(t, "masque")
				d.do(fmt.Sprintf(block, 10), tuning, fmt.Sprintf(block, 30))
				tomorrow := worthEverywhere(t, d, "33")
				tomorrow.do(":set k 99")
				assert.Equal(t, "102", tomorrow.value(worthOfCrow))
				assert.NotContains(t, d.says("k = k + 10"), "keeps its own")
				worthEverywhere(t, d, "43")
			})
		}
	}
}

func TestTuningANameThatAnEditKeepsAsALocalSaysSo(t *testing.T) {
	const note = "your edit of rules.worth keeps its own local k"
	d := workshop(t, "masque")
	d.do("k = 50", "function rules.banned() return k > 99 end", "do local k = 7 "+adding("k")+" end")
	assert.Contains(t, d.says("k = 60"), note)
	assert.Contains(t, d.says(":set k 70"), note)
	worthEverywhere(t, d, "10")
	assert.NotContains(t, d.says(":revert banned", "k = 1"), note)
	worthEverywhere(t, d, "4")

	d = open(t, "masque")
	assert.Contains(t, d.says("do local k = 3 + 4 "+adding("k")+" end", "k = 1"), note)
}

func TestNumbersThatAreSetTogetherAreParams(t *testing.T) {
	both := adding("hi - lo")
	for name, lines := range map[string][]string{
		"before the rule": {"lo, hi = 1, 2", both, "lo, hi = -1, 6"},
		"after the rule":  {both, "lo, hi = -1, 6"},
		"swapped":         {"lo, hi = 6, -1", both, "lo, hi = hi, lo"},
		"beside the rule": {"lo, hi = -1, 6 " + both},
		"as locals":       {"do local lo, hi = -1, 6 " + both + " end"},
	} {
		t.Run(name, func(t *testing.T) {
			d := workshop(t, "masque")
			d.do(lines...)
			tomorrow := worthEverywhere(t, d, "10")
			tomorrow.do(":set lo 5", ":set hi 25")
			assert.Equal(t, "23", tomorrow.value(worthOfCrow))
			tomorrow.do("lo, hi = 10, 40")
			assert.Equal(t, "33", tomorrow.value(worthOfCrow))
		})
	}
}

func TestAVariableKeepsTheFunctionThatItWasGiven(t *testing.T) {
	const hold = "old = rules.worth"
	onOld := func(n string) string { return "function rules.worth(card) return old(card) + " + n + " end" }
	plus := func(n string) string { return "function plus() return old() + " + n + " end" }
	const banned = "function rules.banned(card) return old(card) or false end"
	for name, lines := range map[string][]string{
		"the rule is typed again": {hold, onOld("100"), onOld("7")},
		"by variant.replace": {
			hold, `variant.replace("worth", function(card) return old(card) + 100 end)`, onOld("7"),
		},
		"both are typed again":      {hold, onOld("100"), hold, onOld("7")},
		"both, in a block":          {hold + " " + onOld("100"), hold + " " + onOld("7")},
		"it was a block's local":    {"do local " + hold + " " + onOld("100") + " end", onOld("7")},
		"the rules change between":  {hold, ":set hand_size 2", onOld("7")},
		"with another":              {"old, other = rules.worth, rules.banned", onOld("100"), onOld("7")},
		"two on top of each other":  {hold, onOld("2"), ":also " + onOld("100"), onOld("5")},
		"the name is used again":    {hold, onOld("7"), "old = rules.banned", banned},
		"used again, after a block": {hold + " " + onOld("7"), "old = rules.banned " + banned},
		"another rule is given":     {"f = rules.banned", adding("(f(card) and 7 or 0)"), "f = rules.playable"},
		"a helper": {
			"function plus() return 2 end", adding("plus()"),
			"old = plus", plus("100"), plus("9"), "old = plus", plus("5"),
		},
		"a library function": {"most = math.max", adding("most(1, 2)"), adding("most(1, 7)")},
	} {
		t.Run(name, func(t *testing.T) {
			d := workshop(t, "masque")
			assert.NotContains(t, d.says(lines...), "keeps its own")
			worthEverywhere(t, d, "10")
		})
	}

	workshop(t, "masque").do(adding("2"), ":variant save base")
	d := withVariant(t, "masque", "base")
	d.do(hold, onOld("100"), onOld("5"))
	assert.Equal(t, "10", d.value(worthOfCrow), "old is the rule as the variant left it")
	assert.Contains(t, d.fails("function rules.worth() return 0 end", onOld("7")), "type :revert worth")
	d.do(hold, onOld("7"))
	assert.Equal(t, "7", d.value(worthOfCrow))
}
