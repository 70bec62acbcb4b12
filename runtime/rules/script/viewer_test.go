package script_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
)

const gameOfSecrets = `
local game = require("game")
game.about { players = 2 }
game.endings { done = "It is over." }
local deck = game.deck("deck", { { name = "Ace", rank = 1, qty = 5 }, { name = "King", rank = 13, qty = 3 } })
local own = game.deck("own", { { name = "Copper", rank = 1, qty = 3 }, { name = "Gold", rank = 3 } })
local doors = game.deck("doors", { { name = "Gem" }, { name = "Rock", qty = 2 }, { name = "Key", qty = 2 } })
local hand = game.each_player(game.hand, "hand")
local row = game.row("row", { visible = "nobody" })
local purse = game.each_player(game.counter, "purse", { visible = "owner" })
local chalk, vote, plain = game.mark("chalk"), game.mark("vote", { visible = "owner" }), game.mark("plain")
local P1, P2 = unpack(game.players)
function game.rules.turn()
  hand[P1]:add(deck:find("name", "Ace"))
  hand[P1]:draw(deck, 2)
  hand[P1]:find("name", "Ace"):reveal()
  row:draw(doors, 3)
  chalk[row[2]] = "x"
  vote[P1], plain[P1] = "yes", "old"
  game.secretly(function() plain[P1] = "new" end)
  game.finish("done")
end`

func TestLuaReadsOnlyWhatItsViewerCanKnow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.lua")
	require.NoError(t, os.WriteFile(path, []byte(gameOfSecrets), 0o600))
	game, err := script.Open(ruleset.Name{Game: path}, script.Options{})
	require.NoError(t, err)
	rules, err := game.Rules()
	require.NoError(t, err)
	m := match.New(rules)
	m.Begin(1, table.AllSeats(2))
	_, err = m.Play()
	require.NoError(t, err)

	see := func(viewer int, expression string) string {
		source := []byte("return tostring(" + expression + ")")
		chunk, err := sandbox.Compile("probe", source, sandbox.CompileOptions{Limits: limit.Defaults()})
		require.NoError(t, err)
		seen := ""
		err = rules.Visit(m, script.Visit{Viewer: viewer}, func(L *lua.LState) {
			seen = sandbox.FrameOf(L).Call(rules.State().LoadIn(chunk, rules.Scope())).String()
		})
		if err != nil {
			return err.Error()
		}
		return seen
	}
	const unseen = "would read cards that this seat has not seen"
	for expression, want := range map[string]string{
		`hand[P1][1]`:                     "Ace",
		`hand[P1][2]`:                     "?",
		`hand[P1][2].rank`:                "a hidden card's rank cannot be read",
		`hand[P1]:sum("rank")`:            unseen,
		`hand[P1]:count("name", "King")`:  unseen,
		`hand[P1]:has(game.card("King"))`: unseen,
		`hand[P1]:count("name", "Gold")`:  "0",
		`game.card("King"):location()`:    "nil",

		`own:sum("rank")`:                 "6",
		`own:count("name", "Copper")`:     "3",
		`own:highest("rank").name`:        "Gold",
		`own:has(game.card("Gold"))`:      "true",
		`own:top()`:                       "?",
		`own:position(game.card("Gold"))`: "nil",

		`chalk[row[2]]`:             "x",
		`chalk[row[1]]`:             "nil",
		`row:count(chalk)`:          "1",
		`row:find(chalk) == row[2]`: "true",
		`game.marked(chalk)[1]`:     "?",
		`row:count("name", "Rock")`: unseen,
		`purse[P1]:get()`:           "nil",
		`vote[P1]`:                  "nil",
		`#game.marked(vote)`:        "0",
		`plain[P1]`:                 "old",
		`deck:shuffle()`:            "can only look",
	} {
		if got := see(1, expression); len(want) > 10 {
			assert.Contains(t, got, want, expression)
		} else {
			assert.Equal(t, want, got, expression)
		}
	}
	assert.Equal(t, "yes", see(0, `vote[P1]`))
	assert.Equal(t, "0", see(0, `purse[P1]:get()`))
	assert.Equal(t, "new", see(table.Omniscient, `plain[P1]`))
}
