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
	metatable.RawSetString("__index", r.newFunction(name, func(c call) lua.LValue {
		if !isA(c.Arg(2), &playerClass) {
			c.Fail("Pick one player's first, as in "+name+"[player] or "+name+"[game.players[1]].",
				"each player has their own %s, so it is indexed by a player, not by %s", name, describe(c.Arg(2)))
		}
		return lua.LNil
	}))
	metatable.RawSetString("__len", r.newFunction(name, func(c call) lua.LValue {
		c.Fail("Pick one player's first, as in #"+name+"[player].",
			"each player has their own %s, so it has no single length", name)
		return nil
	}))
	metatable.RawSetString(sandbox.NoList, r.newFunction(name, func(c call) lua.LValue {
		c.Fail("Pick one player's, as in "+name+"[player], or walk them all: for player, each in pairs("+name+") do",
			"each player has their own %s, so it is no list for ipairs", name)
		return nil
	}))
	byPlayer.Metatable = metatable
	r.state.FreezeTable(byPlayer, "what each player has as their "+name,
		"Change the thing itself, as in counter[player]:set(n) or pile[player]:add(card); "+
			"or work on a table of your own.")
	return byPlayer
}

func eachPlayer(c call) lua.LValue {
	maker, name := c.Function(1), "one"
	if c.owner != table.NoSeat {
		c.Fail("", "game.each_player cannot be used inside itself")
	}
	if text, isText := c.Arg(2).(lua.LString); isText {
		name = string(text)
	}
	byPlayer := c.newByPlayer(name)
	for seat, player := range c.players {
		c.owner = seat
		arguments := c.Args()[1:]
		if len(arguments) == 0 {
			arguments = []lua.LValue{player}
		}
		made := c.Call(maker, arguments...)
		byPlayer.RawSetH(player, made)
		if !lua.LVAsBool(made) {
			sandbox.AllowLack(byPlayer)
		}
	}
	c.owner = table.NoSeat
	return byPlayer
}
