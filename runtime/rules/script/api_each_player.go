package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// newByPlayer returns a table for one thing a player, in which any other key is an error.
func (r *Rules) newByPlayer(name string) *lua.LTable {
	byPlayer, metatable := r.state.L.CreateTable(0, 0), r.state.L.CreateTable(0, 2)
	metatable.RawSetString("__metatable", lua.LFalse)
	metatable.RawSetString("__index", r.state.L.NewFunction(func(L *lua.LState) int {
		c := call{r, L, name}
		if h := handleOf(L.Get(2)); h != nil && h.class == &playerClass {
			return c.push(lua.LNil)
		}
		c.fail("Pick one player's first, as in "+name+"[player] or "+name+"[game.players[1]].",
			"each player has their own %s, so it is indexed by a player, not by %s", name, describe(L.Get(2)))
		return 0
	}))
	metatable.RawSetString("__len", r.state.L.NewFunction(func(L *lua.LState) int {
		call{r, L, name}.fail("Pick one player's first, as in #"+name+"[player].", "each player has their own %s, so it has no single length", name)
		return 0
	}))
	metatable.RawSetString(sandbox.NoList, r.state.L.NewFunction(func(L *lua.LState) int {
		call{r, L, name}.fail("Pick one player's, as in "+name+"[player], or walk them all: for player, each in pairs("+name+") do",
			"each player has their own %s, so it is no list for ipairs", name)
		return 0
	}))
	byPlayer.Metatable = metatable
	r.state.FreezeTable(byPlayer, "what each player has as their "+name, "Change the thing itself, as in counter[player]:set(n) or pile[player]:add(card); or work on a table of your own.")
	return byPlayer
}

func eachPlayer(c call) int {
	maker, arguments, name := c.function(1), c.L.GetTop()-1, "one"
	if c.owner != table.NoSeat {
		c.fail("", "game.each_player cannot be used inside itself")
	}
	if text, isText := c.L.Get(2).(lua.LString); isText {
		name = string(text)
	}
	byPlayer := c.newByPlayer(name)
	for seat, player := range c.players {
		c.owner = seat
		c.L.Push(maker)
		for index := range arguments {
			c.L.Push(c.L.Get(index + 2))
		}
		if arguments == 0 {
			c.L.Push(player)
		}
		c.L.Call(max(arguments, 1), 1)
		byPlayer.RawSetH(player, pop(c.L))
	}
	c.owner = table.NoSeat
	return c.push(byPlayer)
}
