package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

func init() {
	playerClass.name, playerClass.kind, playerClass.fields = "player", table.KindSeat, []string{"seat"}
	playerClass.methods = slices.Concat(playerMethods, offerMethods)
}

func (r *Rules) player(seat int) lua.LValue {
	if seat == table.NoSeat {
		return lua.LNil
	}
	return r.players[seat]
}

func (r *Rules) playerList(seats table.Seats) *lua.LTable {
	list := r.state.NewList(seats.Count())
	for seat := range seats.All {
		list.Append(r.players[seat])
	}
	return list
}

var playerMethods = []method{
	{"choose", asks, many, func(c call, h *handle) lua.LValue { return c.ask(int(h.id), match.Must) }},
	{"may", asks, many, func(c call, h *handle) lua.LValue { return c.ask(int(h.id), match.May) }},
	{"choose_if_able", asks, many, func(c call, h *handle) lua.LValue { return c.ask(int(h.id), match.IfAble) }},
	{"gain", changes, 1, func(c call, h *handle) lua.LValue {
		points := c.table.Points(int(h.id)) + c.Number(2)
		if !finite(points) {
			c.Fail("", "%s has gained more points than can be counted", h)
		}
		c.table.SetPoints(int(h.id), points)
		return nil
	}},
	{"points", reads, 0, func(c call, h *handle) lua.LValue { return number(c.table.Points(int(h.id))) }},
	{"next", follows, 0, func(c call, h *handle) lua.LValue { return c.players[c.match.After(int(h.id))] }},
	{"previous", follows, 0, func(c call, h *handle) lua.LValue { return c.players[c.match.Before(int(h.id))] }},
	{"and_others", follows, 0, func(c call, h *handle) lua.LValue { return c.inTurnOrder(h, 0) }},
	{"others", follows, 0, func(c call, h *handle) lua.LValue { return c.inTurnOrder(h, 1) }},
	{"take_next_turn", changes, 0, func(c call, h *handle) lua.LValue { c.match.GiveTurn(int(h.id)); return nil }},
	{"take_extra_turn", changes, 0, func(c call, h *handle) lua.LValue {
		c.match.GrantExtraTurn(int(h.id))
		return nil
	}},
	{"eliminate", changes, 0, func(c call, h *handle) lua.LValue { c.match.Eliminate(int(h.id)); return nil }},
	{"is_out", follows, 0, func(c call, h *handle) lua.LValue { return lua.LBool(c.match.Out.Has(int(h.id))) }},
	{"track", changes, 2, func(c call, h *handle) lua.LValue { return c.track(2, int(h.id)) }},
}

// inTurnOrder lists the seats in play, from a player (skip 0) or from the one after (skip 1).
// The list for a full table in the usual order is made once.
func (r *Rules) inTurnOrder(h *handle, skip int) *lua.LTable {
	m, first := r.match, int(h.id)
	usual := m.Out == 0 && m.After(first) == (first+1)%len(r.players)
	if usual && h.lists[skip] != nil {
		return h.lists[skip]
	}
	list, others := r.state.NewList(len(r.players)), m.InPlay()&^table.Only(first)
	if skip == 0 && !m.Out.Has(first) {
		list.Append(h.data)
	}
	for seat := m.After(first); others.Has(seat); seat = m.After(seat) {
		list.Append(r.players[seat])
		others &^= table.Only(seat)
	}
	if usual {
		h.lists[skip] = r.shared(list)
	}
	return list
}
