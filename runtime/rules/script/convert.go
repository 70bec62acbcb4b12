package script

import (
	"cmp"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

func integer(value int) lua.LValue { return sandbox.Integer(value) }

func number(value float64) lua.LValue { return sandbox.Number(value) }

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// ToLua returns a value as the scripts see it.
func (r *Rules) ToLua(value table.Value) lua.LValue {
	switch id := value.ID(); value.Kind {
	case table.KindNumber:
		return number(value.Number)
	case table.KindText:
		return r.words.of(value.Text).value
	case table.KindBool:
		return lua.LBool(id == 1)
	case table.KindCard:
		return r.card(table.Card(id))
	case table.KindPile:
		return r.pile(table.Pile(id))
	case table.KindSeat:
		return r.players[id]
	case table.KindSpace:
		return r.space(table.Space(id))
	case table.KindGrid:
		return r.grids[id]
	case table.KindCounter:
		handleOf(r.counters[id]).pick()
		return r.counters[id]
	case table.KindToken:
		handleOf(r.tokens[id]).pick()
		return r.tokens[id]
	case table.KindDie:
		return r.dice[id]
	}
	return lua.LNil
}

// FromLua returns a Lua value as the table can keep it. Tables, functions and NaN have no such form.
func FromLua(value lua.LValue) (table.Value, bool) {
	switch value := value.(type) {
	case *lua.LUserData:
		if h := handleOf(value); h != nil && h.class.kind != table.None {
			return h.value(), true
		}
	case lua.LNumber:
		return table.NumberValue(float64(value) + 0), !math.IsNaN(float64(value))
	case lua.LString:
		return table.TextValue(string(value)), true
	case lua.LBool:
		return table.BoolValue(bool(value)), true
	}
	return table.Value{}, sandbox.IsNil(value)
}

func truthy(value table.Value) bool {
	return value.Kind != table.None && (value.Kind != table.KindBool || value.Number != 0)
}

func compareValues(a, b table.Value) int {
	switch {
	case a.Kind != b.Kind:
		return cmp.Compare(a.Kind, b.Kind)
	case a.Kind == table.KindText:
		return strings.Compare(a.Text, b.Text)
	}
	return cmp.Compare(a.Number, b.Number)
}

func (r *Rules) card(card table.Card) lua.LValue {
	switch {
	case card == table.NoCard:
		return lua.LNil
	case r.hides(card):
		return r.unknownCard(card)
	}
	return r.cards[card]
}

// cardsOf returns the cards of a pile or grid, good until the table changes.
func (r *Rules) cardsOf(h *handle) []table.Card {
	t := r.table
	if h.class == &gridClass {
		r.spaceBuffer = t.Select(r.spaceBuffer[:0], table.Grid(h.id), table.OccupiedSpaces)
		cards := make([]table.Card, 0, len(r.spaceBuffer))
		for _, space := range r.spaceBuffer {
			if card, isCard := t.At(space).Card(); isCard {
				cards = append(cards, card)
			}
		}
		return cards
	}
	if r.viewer != table.Omniscient {
		r.needCount(h.pile())
	}
	return t.Cards(h.pile())
}

// listOf returns a Lua list of the items. Only [Rules.shared] lets it outlive the running step.
func listOf[T any](r *Rules, items []T, convert func(T) lua.LValue) *lua.LTable {
	list := r.state.NewList(len(items))
	for i, item := range items {
		list.RawSetInt(i+1, convert(item))
	}
	return list
}

// shared makes a list that is handed out more than once read-only.
func (r *Rules) shared(list *lua.LTable) *lua.LTable {
	r.state.FreezeTable(list, "this list",
		"The engine hands out the same list each time. Copy it first: { unpack(list) }")
	return list
}

// describe names a value for a message.
func describe(value lua.LValue) string { return sandbox.Describe(value) }

// callWith calls a function with one argument, for one result, from inside a visit.
func callWith(L *lua.LState, function, argument lua.LValue) lua.LValue {
	return sandbox.FrameOf(L).Call(function, argument)
}

func keysOf(t *lua.LTable) (keys []string) {
	for key := range sandbox.Entries(t) {
		keys = append(keys, sandbox.ToString(key))
	}
	return keys
}
