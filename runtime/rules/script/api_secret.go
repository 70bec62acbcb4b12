package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/sandbox"
)

// simultaneous is game.simultaneous.
func simultaneous(c call) lua.LValue {
	choose, seats := c.Function(1), c.match.InPlay()
	if c.Given(2) {
		seats = c.seats(2)
	}
	choices, outer, secrecy := c.choiceTable(), c.access, c.match.Conceal(match.Simultaneous)
	c.access = choosingTogether
	for seat, player := range c.players {
		choice := lua.LNil
		if seats.Has(seat) {
			choice = c.Call(choose, player)
		}
		choices.RawSetH(player, choice)
	}
	c.access = outer
	c.match.Disclose(secrecy)
	return choices
}

// choiceTable returns a read-only table with a key for each player, in seat order. Such tables
// are dear to make, and no script can keep one past its step.
func (r *Rules) choiceTable() *lua.LTable {
	r.simultaneousCalls++
	if r.simultaneousCalls > len(r.choiceTables) {
		choices := r.newByPlayer("choice")
		for _, player := range r.players {
			choices.RawSetH(player, lua.LFalse)
		}
		r.choiceTables = append(r.choiceTables, choices)
	}
	return r.choiceTables[r.simultaneousCalls-1]
}

// secretly is game.secretly.
func secretly(c call) lua.LValue {
	body := c.Function(1)
	secrecy := c.match.Conceal(match.Secret)
	outermost := secrecy != match.Secret
	switch {
	case !outermost:
	case c.survey != nil:
		c.survey.begin(c.table, sandbox.DefinedAt(body))
	case c.table.Watched():
		c.table.ExpectEffects(c.game.secretEffects()[sandbox.DefinedAt(body)])
	}
	var buffer [4]lua.LValue
	results := append(buffer[:0], c.CallAll(body)...)
	if outermost && c.survey != nil && !c.table.Watched() {
		c.survey.end(c.table)
	}
	c.match.Disclose(secrecy)
	return c.Results(results...)
}
