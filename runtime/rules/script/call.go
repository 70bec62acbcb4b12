package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// call is one call from Lua into the API, from either tier. The frame reads plain arguments, and
// the methods here read those that are handles.
type call struct {
	*Rules
	*sandbox.Frame
}

// newFunction returns a Lua function that runs Go, with no check of what the running Lua may do.
func (r *Rules) newFunction(name string, run func(c call) lua.LValue) *lua.LFunction {
	return apiFunction(name, func(f *sandbox.Frame) lua.LValue { return run(call{r, f}) })
}

func apiFunction(name string, run func(f *sandbox.Frame) lua.LValue) *lua.LFunction {
	code := &sandbox.Code{Name: name, Run: run, Hint: argumentHint}
	return code.Function()
}

// argumentHint says what to write in place of a wrong argument.
func argumentHint(f *sandbox.Frame, index int, wanted string) string {
	value := f.Arg(index)
	switch {
	case isA(value, &counterClass):
		return counterHint
	case keyedByPlayer(value):
		return "This holds one for each player. Pick one, as in hand[player]."
	case f.Name() == "pile:draw" && index == 2, f.Name() == "pile:add" && isA(value, &pileClass):
		return "To move cards from one pile to another, write to:draw(from), or from:move_all(to)."
	case value == lua.LNil && wanted == "a card":
		return "An empty pile gives nil, and so does a pass. Test for that first: if card then ... end"
	}
	return ""
}

func keyedByPlayer(value lua.LValue) bool {
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return false
	}
	key, _ := t.Next(lua.LNil)
	return isA(key, &playerClass)
}

// refuseBlank fails for a last argument that is written but nil, where leaving it out means 1.
func (c call) refuseBlank(index int) {
	if c.Count() == index && !c.Given(index) {
		c.Fail("A blank field is nil. Say what it counts as: card.field or 0",
			"%s needs a number as argument %d, not nil", c.Name(), c.Ordinal(index))
	}
}

func (c call) handle(index int, class *class) *handle {
	h := handleOf(c.Arg(index))
	if h == nil || h.class != class {
		c.Wrong(index, "a "+class.name)
	}
	return h
}

func (c call) cardAt(index int) table.Card { return table.Card(c.handle(index, &cardClass).id) }
func (c call) pileAt(index int) table.Pile { return table.Pile(c.handle(index, &pileClass).id) }
func (c call) seat(index int) int          { return int(c.handle(index, &playerClass).id) }

// seats reads a player, or a list of players.
func (c call) seats(index int) table.Seats {
	seats, ok := seatsOf(c.Arg(index))
	if !ok {
		c.Wrong(index, "a player or a list of players")
	}
	return seats
}

func seatsOf(value lua.LValue) (seats table.Seats, ok bool) {
	list, isList := value.(*lua.LTable)
	if !isList {
		if !isA(value, &playerClass) {
			return 0, false
		}
		return table.Only(int(handleOf(value).id)), true
	}
	for _, item := range sandbox.Entries(list) {
		if !isA(item, &playerClass) {
			return 0, false
		}
		seats |= table.Only(int(handleOf(item).id))
	}
	return seats, true
}

// luaTable reads a table. A module is refused, since it means a colon was written for a dot.
func (c call) luaTable(index int) *lua.LTable {
	t := c.Table(index)
	if t == c.gameTable || t == c.variantTable {
		c.Wrong(index, "a table in braces")
	}
	return t
}

// storable reads anything that the table can keep.
func (c call) storable(index int) table.Value {
	value, ok := FromLua(c.Arg(index))
	if !ok {
		c.Wrong(index, storableKinds)
	}
	c.ChargeForText(value.Text)
	return value
}

const storableKinds = "a number, text, true, false, a card, a pile, a space or a player"

func (c call) visibility(o sandbox.Named, fallback table.Visibility) table.Visibility {
	return table.Visibility(o.OneOf("visible", int(fallback), "everyone", "owner", "others", "nobody"))
}
