package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

func init() {
	counterClass.name, counterClass.kind, counterClass.methods = "counter", table.KindCounter, counterMethods
	tokenClass.name, tokenClass.kind = "token", table.KindToken
	tokenClass.methods = []method{
		{"put", changes, 1, func(c call, h *handle) lua.LValue {
			c.table.PutToken(table.Token(h.id), c.storable(2))
			return nil
		}},
		{"at", reads, 0, func(_ call, h *handle) lua.LValue { return readToken(h.data) }},
	}
	counterClass.getters = map[string]getter{"get": readCounter}
	tokenClass.getters = map[string]getter{"at": readToken}
	dieClass.name, dieClass.kind = "die", table.KindDie
	dieClass.methods = []method{
		{"roll", changes, 0, func(c call, h *handle) lua.LValue {
			return c.ToLua(c.table.Layout.Dice[h.id].Faces[c.table.Roll(table.Die(h.id))])
		}},
	}
	markClass.name, markClass.get, markClass.set = "mark", readMark, writeMark
}

const counterHint = "Read a counter's number with :get(), and change it with :add(n) or :set(n)."

// TableHint says what to do with a pile that was given to table.insert or its like.
func (h *handle) TableHint() string {
	if h.class != &pileClass {
		return ""
	}
	return "Move a card with pile:add(card). For a list of your own to sort or change, use pile:cards()."
}

// NumberHint says how to get a number from a handle that was used as one.
func (h *handle) NumberHint() string {
	switch {
	case h.class == &counterClass:
		return counterHint
	case h.class == &playerClass:
		return "A player's number is player.seat, and their points are player:points()."
	case h.class == &cardClass:
		return "Use one of the card's fields, as in card.rank."
	case h.class.items != nil:
		return "Count a " + h.class.name + " with #."
	}
	return ""
}

func readToken(data *lua.LUserData) lua.LValue {
	h := handleIn(data)
	return h.rules.ToLua(h.rules.table.TokenAt(table.Token(h.id)))
}

func readCounter(data *lua.LUserData) lua.LValue {
	h := handleIn(data)
	r := h.rules
	if r.viewer != table.Omniscient {
		if spec := &r.table.Layout.Counters[h.id]; !spec.Visible.To(r.viewer, spec.Owner) {
			return lua.LNil
		}
	}
	return number(r.table.Count(table.Counter(h.id)))
}

var counterMethods = []method{
	{"get", reads, 0, func(_ call, h *handle) lua.LValue { return readCounter(h.data) }},
	{"set", changes, 1, func(c call, h *handle) lua.LValue { c.setCount(h, c.Number(2)); return nil }},
	{"add", changes, 1, func(c call, h *handle) lua.LValue {
		c.setCount(h, c.countOf(h)+c.Number(2))
		return number(c.countOf(h))
	}},
	{"move_to", changes, 2, func(c call, h *handle) lua.LValue {
		to, floor := c.handle(2, &counterClass), c.table.Layout.Counters[h.id].Min
		if !finite(floor) {
			floor = 0
		}
		amount := max(0, min(c.Number(3), c.countOf(h)-floor))
		c.setCount(h, c.countOf(h)-amount)
		c.setCount(to, c.countOf(to)+amount)
		return number(amount)
	}},
}

func (c call) countOf(h *handle) float64 { return c.table.Count(table.Counter(h.id)) }

func (c call) setCount(h *handle, value float64) {
	if spec := &c.table.Layout.Counters[h.id]; value < spec.Min || value > spec.Max || !finite(value) {
		bounds := Param{Type: DecimalParam, Min: spec.Min, Max: spec.Max}
		c.Fail("Check first that the change is allowed, or cap it with math.min or math.max.",
			"%s cannot be %s: it must be %s", h, FormatParam(value), bounds.Allowed())
	}
	c.table.SetCount(table.Counter(h.id), value)
}

// readMark is mark[key].
func readMark(f *sandbox.Frame, data *lua.LUserData, key lua.LValue) lua.LValue {
	h := handleIn(data)
	c := call{h.rules, f}
	if c.viewer != table.Omniscient {
		return c.seenMark(h, key)
	}
	if on := handleOf(key); on != nil && on.class == &cardClass {
		return c.ToLua(*c.table.MarkOnCard(table.Mark(h.id), table.Card(on.id)))
	}
	return c.ToLua(c.table.MarkOn(table.Mark(h.id), c.markKey(h, key)))
}

// writeMark is mark[key] = value.
func writeMark(c call, h *handle, key, value lua.LValue) {
	const mostMarked = 1 << 20
	spec := &c.table.Layout.Marks[h.id]
	if c.access.allowed&changes == 0 {
		c.access.refuse(c.Frame, changes, "the mark "+spec.Name)
	}
	stored, ok := FromLua(value)
	if !ok {
		c.Fail("Use one mark for each thing that you need to remember.",
			"the mark %s can hold %s, not %s", spec.Name, storableKinds, describe(value))
	}
	c.table.SetMark(table.Mark(h.id), c.markKey(h, key), stored)
	if c.table.MarkedCount() > mostMarked {
		c.Fail("", "the game has marked more than the limit of %d things", mostMarked)
	}
}

func (c call) markKey(h *handle, key lua.LValue) table.Value {
	on, ok := FromLua(key)
	if !ok || on.Kind == table.None {
		c.Fail("", "the mark %s goes on %s, not on %s", c.table.Layout.Marks[h.id].Name, storableKinds, describe(key))
	}
	return on
}

// listMarked is game.marked.
func listMarked(c call) lua.LValue {
	value := c.storable(2)
	if value.Kind != table.None && value == c.table.Layout.Marks[c.handle(1, &markClass).id].Default {
		c.Fail("Ask a pile or a list instead: pile:cards(mark, value)",
			"game.marked cannot list what has the mark's default, as everything unmarked does")
	}
	return listOf(c.Rules, c.marked(value), c.ToLua)
}

// marked returns what bears the mark that is the first argument, good until the next use of the buffer.
func (c call) marked(value table.Value) []table.Value {
	c.Charge(c.table.MarkedCount())
	c.valueBuffer = c.table.Marked(c.valueBuffer[:0], table.Mark(c.handle(1, &markClass).id), value)
	return c.valueBuffer
}

// unmark is game.unmark.
func unmark(c call) lua.LValue {
	for _, on := range c.marked(table.Value{}) {
		c.table.SetMark(table.Mark(c.handle(1, &markClass).id), on, table.Value{})
	}
	return nil
}
