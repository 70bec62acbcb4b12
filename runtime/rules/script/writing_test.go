package script_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
)

// played returns the decisions and prints of a game of one turn.
func played(t *testing.T, top, body string, labels ...string) string {
	project := newProject(t, oneTurn(top, body))
	_, err := project.play(asked{}, labels...)
	require.NoError(t, err, body)
	return project.output()
}

func TestAnOfferCarriesItsConditionAndEffect(t *testing.T) {
	const body = `local function is_royal(who, card) return who == player and card.royal end
		player:offer("rest"):does(print)
		player:offer("take", deck):when(is_royal):does(function(who, card) print(who, card, who:choose("then", { 7 })) end)
		player:offer("cheat")
		print(player:withdraw("cheat"), player:withdraw("cheat"))
		print(player:choose())`
	want := "true\tfalse\nP1: rest; take King\nP1: then 7\nP1\tKing\t7\ntake\tKing"
	assert.Equal(t, want, played(t, "", body, "take King"))
}

func TestChoosingSeveral(t *testing.T) {
	const show = "local function show(items) print(table.concat(items, ' ')) end\n"
	for body, want := range map[string]string{
		`show(player:choose_several("n", { 1, 1, 2 }, 2))`:   "P1: n 1; n 1; n 2\nP1: n 1; n 2\n1 1",
		`show(player:choose_several("n", { 1, 2 }, {1, 2}))`: "P1: n 1; n 2\nP1: n 2; pass\n1 2",
		`show(player:choose_several("n", { 1 }, 3))`:         "P1: n 1\nP1: \n1",
		`show(player:choose_up_to("n", { 1, 2, 3 }, math.huge,
			function(n, chosen) return n ~= (chosen[1] or 9) + 1 end))`: "P1: n 1; n 2; n 3; pass\nP1: n 3; pass\nP1: pass\n1 3",
		`print(player:take_actions({ 1, 2 }, function(who, taken)
			who:offer("go", { taken }):does(print) end))`: "P1: go 0\nP1\t0\nP1: go 1; pass\nP1\t1\n2",
	} {
		assert.Equal(t, want, strings.ReplaceAll(played(t, show, body), " #2", ""), body)
	}
}

const triangle = `local map = game.board("map", {
	places = { "Ash", { "Elm", port = true }, { name = "Oak" }, "Yew" },
	links = { { "Ash", "Elm", miles = 1 }, { "Elm", "Oak", miles = 2 }, { from = "Ash", to = "Oak", miles = 5 } } })
local ash, elm, oak, yew = map:space("Ash"), map:space("Elm"), map:space("Oak"), map:space("Yew")
local function miles(_, link) return link.miles end
local function names(spaces) return table.concat(require_list.map(spaces, tostring), ",") end
`

func TestABoardOfPlacesAndLinks(t *testing.T) {
	top := "local require_list = require('list')\n" + triangle + `local grid = game.grid("g", { width = 3, height = 2 })` + "\n"
	for body, want := range map[string]string{
		`print(names(ash:neighbours()), names(oak:links()), ash.port, elm.port)`:               "Elm,Oak\tElm-Oak,Ash-Oak\tnil\ttrue",
		`print(oak:link_to(ash).from, oak:link_to(ash).miles, oak:link_to(yew))`:               "Ash\t5\tnil",
		`print(names(ash:path_to(oak)), ash:path_to(yew), #ash:path_to(ash))`:                  "Oak\tnil\t0",
		`local path, cost = ash:path_to(oak, miles) print(names(path), cost)`:                  "Elm,Oak\t3",
		`print(names(ash:reachable()), names(ash:reachable(miles, 2)))`:                        "Ash,Elm,Oak\tAsh,Elm",
		`ash:put(player) elm:put(player) print(names(elm:group()), names(map.frontier))`:       "Ash,Elm\tOak",
		`map:space("Ash-Elm"):put(player) print(names(map.links.frontier), #map.vacant)`:       "Elm-Oak,Ash-Oak\t4",
		`ash:put(deck[1]) elm:put(deck[1]) ash:swap(elm) print(game.card("Ace"):location())`:   "Ash",
		`ash:put(deck[1]) elm:put(player) elm:swap(ash) print(ash:occupant(), elm:occupant())`: "P1\tKing",
		`ash:put(player) yew:swap(ash) print(ash:occupant(), yew:occupant())`:                  "nil\tP1",
		`grid:space("b1"):put(player)
		print(#grid:space("a1"):path_to(grid:space("c1"), function(s) return not s:occupant() end))`: "4",
	} {
		assert.Equal(t, want, played(t, top, body), body)
	}
}

func TestMistakesWithBoardsAndOffers(t *testing.T) {
	const board = `local map = game.board("map", { links = { { "Ash", "Elm", miles = 1 } } })` + "\n"
	for _, mistake := range [][3]string{
		{`game.board("m", { places = { "Ash" }, links = { { "Ash", "Oak" } } })` + "\n", "", `"Oak", which is not one`},
		{`game.board("m", { places = { "Ash", "Ash" } })` + "\n", "", "empty or taken"},
		{`game.board("m", { places = { { "Ash", x = 1, y = 1 }, "Elm" } })` + "\n", "", "Elm needs numbers for x and y"},
		{`game.board("m", { places = { { "Ash", group = 1 } } })` + "\n", "", `cannot have a field "group"`},
		{`game.board("m", { places = game.range(1, 501) })` + "\n", "", "limit of 500 places"},
		{board, `print(map.links.spaces[1].mile)`, `Did you mean "miles"`},
		{board, `map:space("Ash"):offset(1, 0)`, "needs rows and columns"},
		{board, `map:space("Ash"):reachable(function() player:gain(1) end)`, "changes the table"},
		{board, `map:space("Ash"):reachable(function() return -1 end)`, "cannot cost"},
		{"", `local offer = player:offer("a") player:choose() offer:does(print)`, "decided already"},
		{"", `player:offer("a", deck, print):when(print)`, "has a filter already"},
		{"", `player:choose_several("a", deck, { 2, 1 })`, "the fewest and the most"},
	} {
		_, err := newProject(t, oneTurn(mistake[0], mistake[1])).play(asked{})
		assert.ErrorContains(t, err, mistake[2])
	}
}

func TestAPlainSheetFollowsEditsAndFeedsAParam(t *testing.T) {
	files := oneTurn(`local list, hosts = require("list"), game.sheet("hosts.csv")
		local host = game.params { host = { values = list.map(hosts, function(row) return row.name end) } }.host
		print(host, #hosts, list.sum(hosts, function(row) return row.charm end))`+"\n", "")
	files["g/hosts.csv"] = "name,charm\nAda,1\nBea,2\n"
	files["g/variants/cat.lua"] = variantTop + `variant.add_cards("hosts.csv", { { name = "Cat", charm = 4 } })`
	files["g/variants/lead.lua"] = variantTop + `variant.set { host = "Cat" } variant.remove_card("Ada")`
	files["g/variants/slip.lua"] = variantTop + `variant.change_card("Ada", { chram = 4 })`
	project := newProject(t, files)
	for want, request := range map[string]asked{
		"Ada\t2\t11": {Sets: []string{"card.Bea.charm=10"}},
		"Cat\t3\t7":  {Variants: []string{"cat"}, Sets: []string{"host=Cat"}},
		"Cat\t2\t6":  {Variants: []string{"cat", "lead"}},
	} {
		_, err := project.load(request)
		require.NoError(t, err)
		assert.Equal(t, want, project.output())
	}
	for want, request := range map[string]asked{
		"must be one of Ada, Bea,": {Sets: []string{"host=Cat"}},
		`Did you mean "charm"`:     {Variants: []string{"slip"}},
		`has no field "wit"`:       {Sets: []string{"card.Bea.wit=1"}},
	} {
		_, err := project.load(request)
		assert.ErrorContains(t, err, want)
	}
}

func TestABagHasNoOrder(t *testing.T) {
	const top = `local bag = game.bag("bag", { { name = "A", v = 1 }, { name = "B", v = 1 }, { name = "C", v = 1 } })` + "\n"
	for _, first := range []string{
		`bag[1]`, `bag:cards()[1]`, `bag:find("v", 1)`, `bag:highest("v")`, `bag:lowest("v")`,
		`(function() for _, card in ipairs(bag) do return card end end)()`,
		`(function() bag:move_all(discard) return discard:top() end)()`,
		`(function() bag:move_all(hand[player]) return hand[player][1] end)()`,
	} {
		const games = 300
		counts := map[string]int{}
		newProject(t, oneTurn(top, "print("+first+")"))
		game, err := script.Open(ruleset.Name{Game: "g"}, script.Options{Print: func(line string) { counts[line]++ }})
		require.NoError(t, err)
		rules, err := game.Rules()
		require.NoError(t, err)
		m := match.New(rules)
		for seed := range uint64(games) {
			m.Begin(seed, 0)
			_, err := m.Play()
			require.NoError(t, err)
		}
		for _, name := range []string{"A", "B", "C"} {
			assert.InDelta(t, games/3, counts[name], 30, first)
		}
	}
}

func TestADrawNeverTakesTheSameCardTwice(t *testing.T) {
	const top = `local stock = game.deck("stock", { { name = "Ant" }, { name = "Bee" } }, { refill = discard })` + "\n"
	for body, want := range map[string]string{
		`discard:draw(stock, 5)`:                        "2\t0",
		`deck:move_all(discard) discard:draw(stock, 3)`: "3\t3",
		`deck:move_all(discard) discard:draw(stock, 9)`: "6\t0",
	} {
		assert.Equal(t, want, played(t, top, body+" print(#discard, #stock)"), body)
	}
}

func TestAGameWithNobodyLeftSaysSo(t *testing.T) {
	const turn = "function rules.turn(player) player:eliminate() end\n"
	_, err := newProject(t, map[string]string{"g/game.lua": preamble + turn}).play(asked{})
	assert.ErrorContains(t, err, "no player is left in play")
	assert.ErrorContains(t, err, "after turn 2")

	const ending = `function rules.ending() if game.round() == 5 then return "done" end end`
	_, err = newProject(t, map[string]string{"g/game.lua": preamble + turn + ending}).play(asked{})
	assert.NoError(t, err)
}

func TestListIsAtHandInARuleEditThoughTheGameNeverRequiresIt(t *testing.T) {
	project := newProject(t, oneTurn("", ""))
	_, err := project.load(asked{Edits: []string{"print(list.sum { 1, 2 })"}})
	require.NoError(t, err)
	assert.Equal(t, "3", project.output())
}
