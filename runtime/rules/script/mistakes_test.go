package script_test

import (
	"cmp"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/text/fault"
)

// Each mistake is on line 11 unless it has lines on top, which begin on line 10.
func TestMistakesOfANewAuthor(t *testing.T) {
	for name, mistake := range map[string]struct {
		top, body     string
		line          int
		message, hint string
	}{
		"a misspelt local":        {body: "dek:shuffle()", message: `"dek"`, hint: `"deck"`},
		"a misspelt method":       {body: "deck:shufle()", message: `no pile has a field or method "shufle"`, hint: `Did you mean "shuffle"?`},
		"a misspelt field":        {body: "print(deck:top().rnak)", message: `no card has a field or method "rnak"`, hint: `Did you mean "rank"?`},
		"a misspelt field's name": {body: "deck:sum('rnak')", message: `no card has the field "rnak"`, hint: `Did you mean "rank"?`},
		"a misspelt param":        {body: "print(params.sise)", message: `there is no param named "sise"`, hint: `Did you mean "size"?`},
		"a misspelt rule":         {body: "rules.trun()", message: `there is no rule named "trun"`, hint: `Did you mean "turn"?`},
		"a misspelt function":     {body: "game.finsh('done')", message: `named "finsh"`, hint: `Did you mean "finish"?`},
		"a misspelt hook":         {top: "function rules.set_up() end\n", line: 10, message: "nothing calls rules.set_up", hint: `Did you mean "setup"?`},
		"a misspelt option":       {top: "game.pile('x', { visibel = 'nobody' })\n", line: 10, message: `no option "visibel"`, hint: `Did you mean "visible"?`},
		"a misspelt module":       {top: "require('lsit')\n", line: 10, message: `no module "lsit"`, hint: `Did you mean "list"?`},
		"a missing sheet":         {top: "game.deck('x', 'cards.csv')\n", line: 10, message: `no card sheet "cards.csv"`},
		"an undeclared ending":    {body: "game.finish('victory')", message: `no ending named "victory"`, hint: "game.endings { victory ="},
		"an ending that is true": {top: "function rules.ending() return true end\n", body: "do return end",
			line: 10, message: "must be a name, not true", hint: "game.endings"},
		"a dot for a colon":  {body: "deck.shuffle()", message: "shuffle is a method", hint: "colon"},
		"a dot, with a pile": {body: "discard.draw(deck)", message: "needs a pile", hint: "colon"},
		"a colon for a dot":  {body: "game:finish('done')", message: "must be a name", hint: `"game.finish(...)", with a dot`},
		"everyone's hand": {body: "hand:draw(deck)", message: "each player has their own hand",
			hint: "hand[player]"},
		"a hand by number": {body: "print(hand[1])", message: "indexed by a player, not by 1",
			hint: "hand[game.players[1]]"},
		"the length of all hands": {body: "print(#hand)", message: "no single length", hint: "#hand[player]"},
		"choosing from all hands": {body: "player:choose('play', hand)", message: "needs a list, a pile",
			hint: "hand[player]"},
		"a choice with no name": {body: "player:choose(deck)", message: `a name for the option, such as "play", as argument 1, not a pile`},
		"a choice with no option": {body: "player:choose('play', hand[player])",
			message: "seat 1 must choose (play), but has no legal option", hint: "choose_if_able"},
		"options with no label": {body: "player:choose('go', { {} })", message: "a table with no name field",
			hint: "needs a label"},
		"an offer never asked": {body: "player:offer('go') player:choose('stay')", message: `P1 was offered "go", but never asked`, hint: "player:choose()"},
		"the top of an empty pile": {body: "deck:add(discard:top())",
			message: "needs a card as argument 1, not nil", hint: "An empty pile gives nil"},
		"a counter as a number": {body: "print(coins + 1)", message: "counter", hint: ":get()"},
		"a counter compared":    {body: "print(coins > 1)", message: "counter", hint: ":get()"},
		"a counter equated":     {body: "print(coins == 0)", message: "counter", hint: ":get()"},
		"overspending": {body: "coins:add(-1)",
			message: "coins cannot be -1: it must be a number from 0 up"},
		"state in a global": {body: "total = 1", message: "total", hint: "game.counter"},
		"state in a local": {top: "local total = 0\n", body: "total = total + 1", line: 12,
			message: "total", hint: "game.counter"},
		"state in a table": {top: "local seen = {}\n", body: "seen[player] = true", line: 12,
			message: "seen", hint: "game.mark"},
		"state in a list": {top: "local log = {}\n", body: "table.insert(log, 1)", line: 12,
			hint: "game.pile"},
		"state on a card":    {body: "deck:top().tapped = true", message: `a card's fields are fixed, so "tapped" cannot be set`, hint: `game.mark("tapped")`},
		"state on a player":  {body: "player.gold = 3", message: `"gold" cannot be set`, hint: `game.each_player(game.counter, "gold")`},
		"changing a param":   {body: "params.size = 4", message: "params", hint: "game.counter"},
		"a move in a filter": {body: "player:may('go', deck, function(card) discard:add(card) end)", message: "pile:add changes the table or uses chance, so it cannot be used inside an option filter"},
		"chance in a filter": {body: "player:may('go', deck, function() return math.random(2) end)",
			message: "inside an option filter"},
		"a question in a filter": {body: "player:may('go', deck, function() return player:may('x') end)",
			message: "asks a question, so it cannot be used inside an option filter"},
		"a local set by a filter":      {body: "local cost player:may('go', deck, function(card) cost = card.rank end)", message: `"cost" was made outside this option filter`, hint: "after the choice"},
		"a local set by its helper":    {body: "local n = 0 local function up() n = n + 1 end player:may('go', deck, function() up() end)", message: `"n" was made outside`},
		"a filter that remembers":      {body: "local seen = {} player:may('go', deck, function(card) seen[card.name] = true end)", message: `"seen[card.name]" was made outside`},
		"a filter that edits its list": {body: "local l = { 1, 2 } player:may('go', l, function() table.remove(l) end)", message: `"l" was made outside`},
		"a filter that edits a value":  {body: "player:may('go', { { name = 'x' } }, function(x) x.cost = 1 end)", message: `"x.cost" was made outside`},
		"a counter and a variable":     {body: "local price = #deck print(coins == price)", message: `compare a number with "coins"`, hint: ":get()"},
		"one's counter and a variable": {top: "local gold = game.each_player(game.counter, 'gold')\n", body: "print(#deck ~= gold[player])", line: 12, message: `compare a number with "gold[player]"`},
		"walking all hands": {body: "for _, card in ipairs(hand) do end", message: "no list for ipairs",
			hint: "hand[player]"},
		"walking all choices": {body: "for _, bid in ipairs(game.simultaneous(function() return 1 end)) do end",
			message: "no list for ipairs"},
		"inserting into a pile": {body: "table.insert(discard, deck:top())", message: "which is a pile",
			hint: "pile:add(card)"},
		"sorting a pile": {body: "table.sort(deck)", message: "which is a pile", hint: "pile:cards()"},
		"replacing a hand": {body: "hand[player] = {}",
			message: "what each player has as their hand cannot be changed", hint: ":add(card)"},
		"two dice in one roll": {top: "local die = game.die('die')\n", body: "die:roll(2)", line: 12,
			message: "die:roll takes no arguments, and would ignore 2"},
		"a round to end": {body: "game.end_round(2)", message: "game.end_round takes no arguments"},
		"a range for game.random": {body: "game.random(1, 6)", message: "only the highest number",
			hint: "math.random(first, last)"},
		"the highest of some": {body: "deck:highest('rank', 'royal')", message: "takes only one argument"},
		"drawing a blank": {body: "discard:draw(deck, deck:top().royal)",
			message: "needs a number as argument 2, not nil", hint: "or 0"},
		"tracking a blank": {body: "player:track('royals', deck:top().royal)",
			message: "needs a number as argument 2, not nil"},
		"half a position": {body: "print(deck[1.5])", message: "cannot be indexed with 1.5"},
		"listing the unmarked": {top: "local hits = game.mark('hits', { default = 0 })\n",
			body: "game.marked(hits, 0)", line: 12, message: "the mark's default"},
		"an ending returned by a turn": {body: "do return 'done' end", line: 10, message: `rules.turn cannot end the game by returning "done"`, hint: `game.finish("done")`},
		"a card left out": {top: "game.deck('x', { { name = 'Joker', qty = 0 } })\n",
			body: "game.card('Joker')", line: 12, message: "no card named", hint: "Its qty is 0"},
		"a value in the wrong case": {body: "deck:count('name', 'Ace') deck:count('name', 'Jack') deck:count('name', 'king')", message: `no card's name is the text "king"`, hint: `"King"`},
		"a number in quotes":        {body: "deck:sum('rank', 'rank', '13')", message: `no card's rank is the text "13"`, hint: "Did you mean 13?"},
		"a card's name as a field":  {body: "deck:count('Ace')", message: "no card has the field", hint: `pile:count("name", "Ace")`},
		"a hook with a colon": {top: "function rules:score(player) return 1 end\n", line: 10,
			message: "with a colon", hint: "function rules.score"},
		"a draw from nowhere":   {body: "deck:draw()", message: "needs a pile", hint: "to:draw(from)"},
		"removing a card":       {body: "deck:remove(deck:top())", message: `"remove"`, hint: "discard:add(card)"},
		"a module not required": {body: "list.sum({})", message: `"list" is not defined`, hint: `local list = require("list")`},
		"half a team": {top: "function rules.team(p) return p.seat / 2 end\n", line: 10,
			message: "whole number, not 0.5"},
		"a hook by another name": {top: "function rules.round_end() end\n", line: 10, message: "nothing calls rules.round_end", hint: `Did you mean "end_round"?`},
		"a hook as a global": {top: "function setup() end\n", line: 10,
			message: "nothing calls the function setup", hint: "rules.setup"},
		"a hook in the module": {top: "function game.setup() end\n", line: 10,
			message: "the module game cannot be changed", hint: "rules.setup"},
		"a param assigned at the top": {top: "params.size = 99\n", line: 10, message: "params cannot be changed",
			hint: "variant.set"},
		"state in a param's list": {top: "game.params { steps = { 1, 2 } }\n", body: "game.params().steps[1] = 5",
			line: 12, message: "cannot be changed"},
		"a misspelt field in only": {top: "game.deck('x', { { starred = true } }, { only = function(c) return not c.stared end })\n", line: 10, message: `"stared"`, hint: `Did you mean "starred"?`},
		"a capital Qty": {top: "game.deck('x', { { Qty = 3 } })\n", line: 10,
			message: "cannot be spelt Qty"},
		"a move while in secret": {body: "game.simultaneous(function(p) hand[p]:draw(deck) end)",
			message: "inside game.simultaneous", hint: "act on it afterwards"},
		"a move in the score": {top: "function rules.score(p) p:gain(1) end\n", line: 10,
			message: "only judges the table"},
		"a score of nothing": {top: "function rules.score(p) end\n", line: 10,
			message: "rules.score must return a number, not nil"},
		"dealing while loading": {top: "discard:draw(deck)\n", line: 10, message: "while the game loads",
			hint: "rules.setup"},
		"declaring in play": {body: "game.pile('new')", message: "cannot be used during play",
			hint: "game.series"},
		"a number among the rules": {top: "rules.limit = 5\n", line: 10, message: "rules.limit must be a function",
			hint: "game.params"},
		"a name used twice": {top: "game.pile('deck')\n", line: 10, message: `"deck" is empty or taken`},
		"a hand with no owner": {top: "game.hand('mine')\n", line: 10, message: "mine has no owner",
			hint: "game.each_player(game.hand"},
		"a default out of range": {top: "game.params { x = { default = 0, min = 1 } }\n", line: 10,
			message: "x must be a whole number from 1 up"},
		"piles without end": {top: "local s = game.series('s')\n", body: "while true do s:create() end",
			line: 12, message: "limit of 20000 piles", hint: "--max-cards"},
		"wide decisions without end": {body: "local n = game.range(1, 900) while true do player:may('x', n, n, function(a) return a < 0 end) end", message: "limit of 20000000 steps", hint: "--max-steps"},
		"cards without end": {top: "game.deck('big', { { qty = 1e9 } })\n", line: 10,
			message: "limit of 20000 cards", hint: "--max-cards"},
		"too many candidates": {body: "local n = game.range(1, 101) player:choose('x', n, n, n)",
			message: "limit of 1000000 candidates", hint: "--max-candidates"},
		"winners without braces": {body: "game.finish('done', game.players[1], game.players[2])",
			message: "takes only 2 arguments", hint: "put them in braces"},
		"two tests in one query": {body: "deck:count('rank', 1, 'royal', true)", message: `would ignore the text "royal"`, hint: "braces"},
		"text for a yes or no": {body: "deck:count('royal', 'yes')", message: "royal holds true or false",
			hint: "only text has quotes"},
		"the top of a bag": {top: "local bag = game.bag('bag', { { name = 'Gem' } })\n", body: "bag:top()",
			line: 12, message: "a bag has no order", hint: ":random()"},
		"a piece on a hidden grid": {top: "local sea = game.grid('sea', { visible = 'nobody' })\n",
			body: "sea:space(1, 1):put(player)", line: 12, message: "always in plain sight", hint: "decoys"},
		"state in an iterator": {top: "local word = ('a b'):gmatch('%a')\n", body: "word()", line: 12,
			message: "began while the game loaded", hint: "game.counter"},
		"a sheet outside": {top: "game.deck('x', '../secret.csv')\n", line: 10,
			message: "outside the folder"},
		"a module outside": {top: "require('/etc/passwd')\n", line: 10, message: "outside the folder"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := newProject(t, oneTurn(mistake.top, mistake.body)).play(asked{})
			var failure *fault.Error
			require.ErrorAs(t, err, &failure)
			assert.Equal(t, fault.Location{File: "g/game.lua", Line: cmp.Or(mistake.line, 11)}, failure.Location, err)
			assert.NotEmpty(t, failure.Text, err)
			assert.Contains(t, failure.Message, mistake.message, err)
			assert.Contains(t, failure.Hint, mistake.hint, err)
		})
	}
}

func TestAFaultInPlayIsShownWhole(t *testing.T) {
	_, err := newProject(t, oneTurn("local list = require('list')\nfunction rules.worth(card)\n  return card.rnak\nend\n", `player:gain(list.sum(deck:cards(), rules.worth))`)).play(asked{})
	require.EqualError(t, err, `g/game.lua:12: no card has a field or method "rnak"
  12 | return card.rnak
  Did you mean "rank"? Choose from: name, rank, royal, reveal, show_to, location.
  called from g/game.lua:15
  in the game with seed 5, turn 1, seat 1`)
}

func TestScriptsThatAreNoGame(t *testing.T) {
	for source, want := range map[string]string{
		"":                                      "never calls game.about",
		`require("game").pile("x")`:             "game.pile cannot come before game.about",
		`require("game").about { title = "x" }`: "needs the number of players",
		`require("game").about { players = 2 }`: "no rule named turn",
		`require("variant")`:                    "only a variant can require",
		`require("game.lua")`:                   "requires itself",
	} {
		_, err := newProject(t, map[string]string{"g/game.lua": source}).load(asked{})
		assert.ErrorContains(t, err, want)
	}
}

func TestALinkCannotLeadOutOfTheFolder(t *testing.T) {
	files := oneTurn("game.deck('x', 'link.csv')\n", "")
	files["secret.csv"] = "name\nsecret\n"
	project := newProject(t, files)
	if err := os.Symlink("../secret.csv", "g/link.csv"); err != nil {
		t.Skip("this system makes no symbolic links:", err)
	}
	_, err := project.load(asked{})
	require.ErrorContains(t, err, "only the files inside its own folder")
}
