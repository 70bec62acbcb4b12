package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
)

// simultaneous is game.simultaneous.
func simultaneous(c call) int {
	choose, seats := c.function(1), c.match.InPlay()
	if c.given(2) {
		seats = c.seats(2)
	}
	choices, outer, secrecy := c.choiceTable(), c.access, c.match.Conceal(match.Simultaneous)
	c.access = choosingTogether
	for seat, player := range c.players {
		choice := lua.LNil
		if seats.Has(seat) {
			choice = callWith(c.L, choose, player)
		}
		choices.RawSetH(player, choice)
	}
	c.access = outer
	c.match.Disclose(secrecy)
	return c.push(choices)
}

// choiceTable returns a read-only table with a key for each player, in seat order. Such tables
// are dear to make, and no script can keep one past its step.
func (r *Rules) choiceTable() *lua.LTable {
	if r.simultaneousCalls++; r.simultaneousCalls > len(r.choiceTables) {
		choices := r.newByPlayer("choice")
		for _, player := range r.players {
			choices.RawSetH(player, lua.LFalse)
		}
		r.choiceTables = append(r.choiceTables, choices)
	}
	return r.choiceTables[r.simultaneousCalls-1]
}

// secretly is game.secretly.
func secretly(c call) int {
	body, top := c.function(1), c.L.GetTop()
	secrecy := c.match.Conceal(match.Secret)
	c.L.Push(body)
	c.L.Call(0, lua.MultRet)
	c.match.Disclose(secrecy)
	return c.L.GetTop() - top
}
