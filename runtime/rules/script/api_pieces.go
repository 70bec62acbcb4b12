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
		{"put", changes, 1, func(c call, h *handle) int { c.table.PutToken(table.Token(h.id), c.storable(2)); return 0 }},
		{"at", reads, 0, func(c call, h *handle) int { return c.push(c.ToLua(c.table.TokenAt(table.Token(h.id)))) }},
	}
	dieClass.name, dieClass.kind = "die", table.KindDie
	dieClass.methods = []method{
		{"roll", changes, 0, func(c call, h *handle) int {
			return c.push(c.ToLua(c.table.Layout.Dice[h.id].Faces[c.table.Roll(table.Die(h.id))]))
		}},
	}
	markClass.name = "mark"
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

// HoldsNumber reports whether the handle is a counter.
func (h *handle) HoldsNumber() bool { return h.class == &counterClass }

var counterMethods = []method{
	{"get", reads, 0, func(c call, h *handle) int {
		if spec := &c.table.Layout.Counters[h.id]; c.viewer != table.Omniscient && !spec.Visible.To(c.viewer, spec.Owner) {
			return c.push(lua.LNil)
		}
		return c.push(number(c.countOf(h)))
	}},
	{"set", changes, 1, func(c call, h *handle) int { c.setCount(h, c.number(2)); return 0 }},
	{"add", changes, 1, func(c call, h *handle) int {
		c.setCount(h, c.countOf(h)+c.number(2))
		return c.push(number(c.countOf(h)))
	}},
	{"move_to", changes, 2, func(c call, h *handle) int {
		to, floor := c.handle(2, &counterClass), c.table.Layout.Counters[h.id].Min
		if !finite(floor) {
			floor = 0
		}
		amount := max(0, min(c.number(3), c.countOf(h)-floor))
		c.setCount(h, c.countOf(h)-amount)
		c.setCount(to, c.countOf(to)+amount)
		return c.push(number(amount))
	}},
}

func (c call) countOf(h *handle) float64 { return c.table.Count(table.Counter(h.id)) }

func (c call) setCount(h *handle, value float64) {
	if spec := &c.table.Layout.Counters[h.id]; value < spec.Min || value > spec.Max || !finite(value) {
		c.fail("Check first that the change is allowed, or cap it with math.min or math.max.",
			"%s cannot be %s: it must be %s", h, FormatParam(value), (&Param{Type: DecimalParam, Min: spec.Min, Max: spec.Max}).Allowed())
	}
	c.table.SetCount(table.Counter(h.id), value)
}

// newMark makes a handle that reads and writes as a Lua table does: mark[card] = value.
func (r *Rules) newMark(mark table.Mark) *lua.LUserData {
	L, name := r.state.L, r.table.Layout.Marks[mark].Name
	metatable, described := L.CreateTable(0, 2), "the mark "+name
	metatable.RawSetString("__index", L.NewFunction(func(L *lua.LState) int {
		c := call{r, L, name}
		if r.viewer != table.Omniscient && r.concealed(L.Get(2)) {
			return c.push(r.ToLua(r.table.Layout.Marks[mark].Default))
		}
		return c.push(r.ToLua(r.table.MarkOn(mark, c.markKey())))
	}))
	metatable.RawSetString("__newindex", L.NewFunction(func(L *lua.LState) int {
		c := call{r, L, name}
		r.permit(L, changes, described)
		value, ok := FromLua(L.Get(3))
		if !ok {
			c.fail("Use one mark for each thing that you need to remember.", "the mark %s can hold %s, not %s", name, storableKinds, describe(L.Get(3)))
		}
		const mostMarked = 1 << 20
		if r.table.SetMark(mark, c.markKey(), value); r.table.MarkedCount() > mostMarked {
			c.fail("", "the game has marked more than the limit of %d things", mostMarked)
		}
		return 0
	}))
	return r.newHandleWith(&markClass, int(mark), metatable)
}

func (c call) markKey() table.Value {
	on, ok := FromLua(c.L.Get(2))
	if !ok || on.Kind == table.None {
		c.fail("", "the mark %s goes on %s, not on %s", c.name, storableKinds, describe(c.L.Get(2)))
	}
	return on
}

// concealed reports whether a Lua value is a card that the viewer does not know.
func (r *Rules) concealed(value lua.LValue) bool {
	h := handleOf(value)
	return h != nil && (h.class == &hiddenCardClass || h.class == &cardClass && r.hides(table.Card(h.id)))
}

// listMarked is game.marked.
func listMarked(c call) int {
	value := c.storable(2)
	if value.Kind != table.None && value == c.table.Layout.Marks[c.handle(1, &markClass).id].Default {
		c.fail("Ask a pile or a list instead: pile:cards(mark, value)", "game.marked cannot list what has the mark's default, as everything unmarked does")
	}
	return c.push(listOf(c.Rules, c.marked(value), c.ToLua))
}

// marked returns what bears the mark that is the first argument, good until the next use of the buffer.
func (c call) marked(value table.Value) []table.Value {
	sandbox.Charge(c.L, c.table.MarkedCount())
	c.valueBuffer = c.table.Marked(c.valueBuffer[:0], table.Mark(c.handle(1, &markClass).id), value)
	return c.valueBuffer
}

// unmark is game.unmark.
func unmark(c call) int {
	for _, on := range c.marked(table.Value{}) {
		c.table.SetMark(table.Mark(c.handle(1, &markClass).id), on, table.Value{})
	}
	return 0
}
