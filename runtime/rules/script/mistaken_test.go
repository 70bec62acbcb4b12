package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

const pieces = `local list = require("list")
local gold = game.each_player(game.counter, "gold", { start = 2 })
local crown, note, PAY = game.token("crown"), game.mark("note"), { 10, 20, 30 }
local pawn, pitch = game.each_player(game.token, "pawn"), game.grid("pitch", { width = 2, height = 1 })
local loot = game.each_player(function(player) if player.seat == 1 then return game.pile("loot") end end)
local pool = require("dice").pool("pool")
market = false
if params.size > 0 then market = game.pile("market") end
stall = game.pile("stall")
local RENT = { [stall] = 2 }
local function has(thing) return thing and "yes" or "no" end
local function same(a, b) return a == b end
function rules.first_empty(piles) for _, pile in ipairs(piles) do if #pile == 0 then return pile end end end
`

// inBothTiers plays a turn compiled and interpreted, and returns the one outcome that they must share.
func inBothTiers(t *testing.T, body string) (printed, failure string) {
	newProject(t, oneTurn(pieces, body))
	var outcomes [2]struct{ printed, failure string }
	for tier := range outcomes {
		outcome := &outcomes[tier]
		game, err := script.Open(ruleset.Name{Game: "g"},
			script.Options{Interpret: tier == 1, Print: func(line string) { outcome.printed += line + "\n" }})
		require.NoError(t, err)
		rules, err := game.Rules()
		require.NoError(t, err)
		m := match.New(rules)
		m.SeatAll(match.DeciderFunc(func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
			return decision.Options()[0], nil
		}))
		m.Begin(1, table.Only(0))
		_, err = m.Play()
		if err != nil {
			outcome.failure = err.Error()
		}
	}
	require.Equal(t, outcomes[1], outcomes[0])
	return outcomes[0].printed, outcomes[0].failure
}

func TestAThingMistakenForItsValueIsAnError(t *testing.T) {
	const compare, test, key = "attempt to compare", "attempt to test", "as a key"
	for body, want := range map[string]string{
		`print(gold[player] == gold[player:next()])`:                                compare,
		`local purse, price = gold[player], 2 print(purse ~= price)`:                compare,
		`print(same(gold[player], 2))`:                                              compare,
		`print(list.has({ 1, 2 }, gold[player]))`:                                   compare,
		`print(deck:top() == deck:top().name)`:                                      compare,
		`crown:put(player) print(crown == player)`:                                  compare,
		`print(game.round == 1)`:                                                    compare,
		`print(player.points == 0)`:                                                 compare,
		`print(discard == 0)`:                                                       compare,
		`note[deck:top()] = 2 print(deck:count(note, gold[player]))`:                compare,
		`print(deck:count(function() return gold[player] end, 2))`:                  compare,
		`print(PAY[gold[player]] or 0)`:                                             key,
		`local seen = { [gold[player]] = true } print(seen[2])`:                     key,
		`local seen = {} seen[deck:top()] = 1 print(seen[deck:top().name])`:         key,
		`local bids = { [player] = 3 } print(bids[player.seat] or 0)`:               key,
		`print(RENT.stall)`:                                                         key,
		`print(tonumber(gold[player]) or 0)`:                                        ":get()",
		`pool:roll(5) print(pool.size == 5)`:                                        "pool:size()",
		`print(has(coins))`:                                                         test,
		`local purse = { coins = coins } print(not purse.coins)`:                    test,
		`if stall then print("stocked") end`:                                        test,
		`if hand[player] then print("holding") end`:                                 test,
		`for _, pile in pairs(hand) do if pile then print(pile) end end`:            test,
		`for _, c in pairs(gold) do print(c == gold[player]) end`:                   compare,
		`pitch:space(1, 1):path_to(pitch:space(2, 1), function() return coins end)`: "not the counter",
		`pool:roll(2) print(list.sum(pool))`:                                        "pool:list()",
		`pool:roll(2) print(pool[1])`:                                               "pool:list()",
		`if coins then print("rich") end`:                                           test,
		`if not discard then print("empty") end`:                                    test,
		`if crown then print("crowned") end`:                                        test,
		`if player.is_out then print("out") end`:                                    test,
		`print(deck:count(function() return coins end))`:                            test,
		`player:track("gold", gold[player])`:                                        "not what it holds",
	} {
		t.Run(body, func(t *testing.T) {
			_, failure := inBothTiers(t, body)
			assert.Contains(t, failure, want)
		})
	}
}

func TestSoundComparisonsOfThingsWork(t *testing.T) {
	for body, want := range map[string]string{
		`print(deck == discard, deck == deck, deck:top() == deck:bottom(), player ~= nil)`:            "false\ttrue\tfalse\ttrue",
		`local pile = rules.first_empty({ deck, discard }) if pile then print(pile) end`:              "discard",
		`local pile = game.secretly(function() return discard end) print(pile and "yes")`:             "yes",
		`local by_name = { a = coins } if by_name["a" .. ""] then print("found") end`:                 "found",
		`print(rawequal(gold[player], gold[player:next()]), coins == coins)`:                          "false\ttrue",
		`print(player:choose("pick", { gold[player] }) == gold[player:next()])`:                       "false",
		`player:track("picked", player:choose("pick", { coins })) print("tracked")`:                   "tracked",
		`for _, pile in ipairs({ discard, false }) do print(not pile) end`:                            "false\ntrue",
		`local aim = { at = discard } if #deck == 0 then aim.at = nil end print(not aim.at)`:          "false",
		`print(has(discard), has(player:may("pay with", { coins })))`:                                 "yes\tyes",
		`print(not market, not loot[player])`:                                                         "false\tfalse",
		`local s = pitch:space(1, 1) s:put(player) crown:put(s) print(crown:at() == player)`:          "false",
		`for _, p in pairs(pawn) do if p ~= pawn[player] and not p:at() then print(p) end end`:        "P2.pawn",
		`local order = { [player] = 1, total = 1 } print(order[1], RENT.other, tonumber(deck:top()))`: "nil\tnil\tnil",
		`for _, c in ipairs({ { cost = has } }) do print(c.cost == 1, pool.size ~= nil) end`:          "false\ttrue",
		`pool:roll(3) print(#pool)`: "3",
		`note[deck:top()] = player print(deck:count(note, player), deck:count(note, nil))`: "1\t3",
	} {
		t.Run(body, func(t *testing.T) {
			printed, failure := inBothTiers(t, body)
			assert.Empty(t, failure)
			assert.Equal(t, want+"\n", printed)
		})
	}
}

func TestReusedTablesStartAfresh(t *testing.T) {
	_, err := newProject(t, map[string]string{"g/game.lua": preamble + `function rules.turn()
		local turn = game.turn()
		local t = { a = turn, b = turn ~= 7 and 2 or nil, c = 3 }
		local keys = {}
		for key in pairs(t) do keys[#keys + 1] = key end
		assert(table.concat(keys) == (turn == 7 and "ac" or "abc") and t.a == turn and not getmetatable(t))
		if turn == 1 then t.d = 4 elseif turn == 2 then t.a = nil elseif turn == 3 then t[1] = 1 end
		if turn == 4 then setmetatable(t, {}) elseif turn == 5 then t[deck] = 1 t[deck] = nil end
		assert({ x = 1 } ~= { x = 1 })
		if turn == 8 then game.finish("done") end
	end`}).play(asked{})
	require.NoError(t, err)
}

func TestAnOffersHandleFollowsItWhenAnotherIsWithdrawn(t *testing.T) {
	const offers = `local draw, rest = player:offer("draw"), player:offer("rest")
		player:offer("fight") player:withdraw("draw") `
	printed, failure := inBothTiers(t, offers+`rest:does(function() print("rested") end) player:choose()`)
	assert.Equal(t, "rested\n", printed+failure)
	_, failure = inBothTiers(t, offers+`player:offer("flee") draw:does(print)`)
	assert.Contains(t, failure, "or withdrawn")
}

func TestAGameThatWasLeftEarlyDoesNotSpoilTheNext(t *testing.T) {
	project := newProject(t, map[string]string{"g/game.lua": preamble + `function rules.turn()
			if game.random(2) == 1 then
				local a, b, c = { n = 1 }, { n = 2 }, { n = 3 }
				deck:count(function() return a.n + b.n + c.n end)
				game.secretly(function() game.finish("done") end)
			end
			local only = { n = 1 }
			if only.n then game.finish("done") end
		end
		function rules.score() return ({ points = 1 }).points end`})
	m, err := project.play(asked{})
	require.NoError(t, err)
	for seed := range uint64(20) {
		m.Begin(seed, 0)
		_, err = m.Play()
		require.NoError(t, err)
	}
}
