package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
)

const showList = "local function show(list) local words = {} for i, x in ipairs(list) do words[i] = tostring(x) end print(table.concat(words, ' ')) end\n"

func TestTheAPI(t *testing.T) {
	for name, test := range map[string]struct {
		top, body string
		labels    []string
		want      string
	}{
		"moving cards": {
			body: `print(discard:draw(deck, 9), #deck, discard:draw(deck), deck:can_draw())
				discard:add(game.card("King"), 2) show(discard) discard:reverse() show(discard)
				print(discard:position(game.card("King")), discard[3], discard[9], discard:card_at("left"), discard:has(discard[1]))
				for _, card in ipairs(discard) do deck:add(card) end print(#deck, deck:top():location())`,
			want: "King\t0\tnil\tfalse\nAce King Ace Ace\nAce Ace King Ace\n3\tKing\tnil\tAce\ttrue\n4\tdeck",
		},
		"queries": {
			top: "local bonus = game.mark('bonus', { default = 0 })\n",
			body: `bonus[deck:top()] = 5
				print(deck:count(), deck:count("royal"), deck:count("rank", 1), deck:count("royal", nil), deck:count(bonus, 5))
				print(deck:sum("rank"), deck:sum("rank", bonus, 5), deck:sum(function(card) return card.royal and 2 end))
				print(deck:highest("rank"), deck:lowest("rank"), deck:find("royal"), deck:find("rank", 2), deck:top().royal)
				show(deck:distinct("rank")) show(game.marked(bonus)) game.unmark(bonus) print(deck:sum(bonus))`,
			want: "4\t1\t3\t3\t1\n16\t1\t2\nKing\tAce\tKing\tnil\tnil\n1 13\nAce\n0",
		},
		"a product with a filter": {
			body:   `print(player:choose("pair", { 1, 2 }, { { name = "x" }, "y" }, function(n, word) return n == 2 or word == "y" end))`,
			labels: []string{"2 y"},
			want:   "P1: pair 1, y; pair 2, x; pair 2, y\n2\ty",
		},
		"offers, out of turn": {
			body: `local other = player:next() hand[other]:draw(deck, 2)
				other:offer("wait") other:offer("never", function() return false end) other:offer("play", hand[other])
				print(other:may()) print(player:may("agree")) print(player:choose_if_able("take", discard))`,
			labels: []string{"play Ace #2"},
			want:   "P2: wait; play Ace; play Ace #2; pass\nplay\tAce\nP1: agree; pass\ntrue\nP1: \nnil",
		},
		"labels hide and tell apart": {
			top:  "local row = game.row('row')\n",
			body: `row:draw(deck, 2) deck:shuffle() player:choose("take", row) player:choose("take", deck)`,
			want: "P1: take Ace (row #1); take Ace (row #2)\nP1: take ? (deck #1); take ? (deck #2)",
		},
		"namesakes": {
			top:  "local guards = game.deck('guards', { { name = 'Guard', power = 1 }, { name = 'Guard', power = 2 }, { suit = 'red', rank = 3 } }, { shuffled = false })\n",
			body: `show(guards) print(guards:top().name)`,
			want: "red 3 Guard (2) Guard (1)\nGuard",
		},
		"simultaneous choice": {
			body:   `local bids = game.simultaneous(function(p) return p:choose("bid", game.range(0, 1)) end) print(bids[player], bids[player:next()])`,
			labels: []string{"1", "0"},
			want:   "P1: bid 0; bid 1\nP2: bid 0; bid 1\n1\t0",
		},
		"a series": {
			top: "local lands = game.series('land')\n",
			body: `local first, second = lands:create(player), lands:create(player) second:give_to(player:next())
				show(lands) show(lands:owned_by(player)) print(#lands, second.owner, first.name) player:choose("rule", lands)`,
			want: "P1.land1 P2.land2\nP1.land1\n2\tP2\tland\nP1: rule P1.land1; rule P2.land2",
		},
		"a grid": {
			top: "local board = game.grid('board', { width = 3, height = 2 })\n",
			body: `board:space("a1"):put(deck:top()) board:space(2, 2):put(deck:top()) board:space("c1"):put(player)
				show(board.frontier) show(board:row(2)) show(board:space("b1"):occupants_around())
				print(#board:groups("rank"), #board:groups("rank", 1, 8), #board:groups("rank", 13), board:space("a1"):line("rank"))
				print(board:space(0, 1), board:space("a1"):offset(1, 1).x, board:count("rank", 1), #board.vacant)`,
			want: "b1 a2 c2\na2 b2 c2\nAce P1 Ace\n2\t1\t0\t2\nnil\t2\t2\t3",
		},
		"counters and tokens": {
			top:  "local bank, crown = game.counter('bank', { start = 3 }), game.token('crown')\n",
			body: `print(bank:move_to(coins, 5), coins:add(2), bank:get(), crown:at()) crown:put(player) print(crown:at() == player)`,
			want: "3\t5\t0\tnil\ntrue",
		},
		"a filter with locals and tables of its own": {
			body: `local least, log = { 2 }, {}
				local n = player:choose("go", { 1, 2 }, function(n)
					local own, total = {}, 0
					own[1] = n
					deck:count(function() total = total + own[1] end)
					return total >= 4 * least[1]
				end)
				least[1], log[1] = 0, n
				print(log[1])`,
			want: "P1: go 2\n2",
		},
		"counters compared with counters": {
			top:  "local gold = game.each_player(game.counter, 'gold')\n",
			body: `local picked = player:choose("raise", { coins, gold[player] }) print(picked == coins, gold[player] == picked, coins ~= nil, player.seat)`,
			want: "P1: raise coins; raise P1.gold\ntrue\tfalse\ttrue\t1",
		},
		"a series of bags is hidden": {
			top:  "local bags = game.series('bag', { shape = 'bag' })\n",
			body: `local bag = bags:create() deck:shuffle() bag:draw(deck) player:choose("take", bag)`,
			want: "P1: take ? (bag1)",
		},
		"turn order": {
			body: `show(player:others()) show(player:next():and_others()) player:eliminate() show(game.in_play()) show(player:and_others())`,
			want: "P2\nP2 P1\nP2\nP2",
		},
	} {
		t.Run(name, func(t *testing.T) {
			project := newProject(t, oneTurn(showList+test.top, test.body))
			_, err := project.play(asked{}, test.labels...)
			require.NoError(t, err)
			assert.Equal(t, test.want, project.output())
		})
	}
}

func TestAnEndingByRoundsGivesEverySeatEqualTurns(t *testing.T) {
	m, err := newProject(t, map[string]string{"g/game.lua": preamble + `function rules.turn() end
		function rules.ending() if game.round() > 3 then return "done" end end`}).play(asked{})
	require.NoError(t, err)
	assert.Equal(t, 6, m.Turns)
}

func TestLuaSeesOnlyWhatItsViewerKnows(t *testing.T) {
	project := newProject(t, oneTurn(`local purse = game.each_player(game.counter, "purse", { visible = "owner" })
		local king = game.card("King")
		`, `deck:shuffle() hand[player]:add(king) hand[player]:draw(deck, 3)
		hand[player]:find("name", "Ace"):reveal() print(king, purse)`))
	m, err := project.play(asked{Sets: []string{"size=6"}}) // Some cards stay in the deck, so P2 cannot deduce the hand.
	require.NoError(t, err)
	rules := m.Rules.(*script.Rules)
	see := func(viewer int, expression string) (string, error) {
		chunk, err := sandbox.Compile("probe", []byte("return table.concat({"+expression+"}, ' ')"),
			sandbox.CompileOptions{Limits: limit.Defaults()})
		require.NoError(t, err)
		seen := ""
		err = rules.Visit(m, script.Visit{Viewer: viewer}, func(L *lua.LState) {
			L.Push(rules.State().LoadIn(chunk, rules.Scope()))
			L.Call(0, 1)
			seen = L.Get(-1).String()
		})
		return seen, err
	}
	const probe = `tostring(king:location()), tostring(purse[P1]:get())`
	for viewer, want := range []string{"P1.hand 0", "nil nil"} {
		seen, err := see(viewer, probe)
		require.NoError(t, err)
		assert.Equal(t, want, seen)
	}
	for query, want := range map[string]string{`sum("rank")`: "16", `count("royal", nil)`: "3"} {
		seen, err := see(0, "hand[P1]:"+query)
		require.NoError(t, err)
		assert.Equal(t, want, seen)
		seen, err = see(1, "hand[P1]:"+query)
		assert.Error(t, err, "P2 got %s from %s", seen, query)
	}
	seen, err := see(1, "unpack(hand[P1])")
	require.NoError(t, err)
	assert.Equal(t, "Ace ? ? ?", seen)
	_, err = see(1, "hand[P1][2].rank")
	require.ErrorContains(t, err, "a hidden card's rank cannot be read")
	_, err = see(0, "deck:shuffle()")
	require.ErrorContains(t, err, "can only look")
}

func TestFinishStopsTheRulesWhereverItIsCalled(t *testing.T) {
	for _, turn := range []string{
		`game.finish("done")`,
		`game.finish("done") print("late")`,
		`player:offer("go") if player then game.finish("done") else print("late") end`,
		`if player then game.finish("done") end print("late")`,
		`for i = 1, 2 do if i == 2 then print("late") end game.finish("done") end`,
		`local again while true do if again then print("late") end again = true game.finish("done") end`,
		`rules.stop() print("late")`,
		`return rules.stop()`,
		`return game.finish("done"), print("late")`,
		`game.secretly(function() game.finish("done") end) print("late")`,
		`rules.pass_on("stop")`,
		`rules.pass_on("stop") print("late")`,
		`if player then rules.pass_on("stop") end print("late")`,
		`for i = 1, 2 do if i == 2 then print("late") end rules.pass_on("stop") end`,
		`rules.pass_on("stop_early")`,
		`local stop = rules["st" .. "op"] print((stop()))`,
	} {
		project := newProject(t, map[string]string{"g/game.lua": preamble + `function rules.stop() game.finish("done") end
			function rules.pass_on(name) if name then rules[name .. ""]() end end
			function rules.stop_early() rules.pass_on("stop") print("late") end
			function rules.ending() print("late") end
			function rules.turn(player) ` + turn + " end"})
		m, err := project.play(asked{})
		require.NoError(t, err, turn)
		assert.Equal(t, 1, m.Turns, turn)
		assert.Empty(t, project.output(), turn)
	}
}
