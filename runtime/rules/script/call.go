package script

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// call is one call from Lua into the API. Its methods read the arguments, so that every wrong
// argument is reported in one shape.
type call struct {
	*Rules
	L    *lua.LState
	name string
}

func (c call) push(value lua.LValue) int {
	c.L.Push(value)
	return 1
}

func (c call) fail(hint, format string, args ...any) { sandbox.FailHint(c.L, hint, format, args...) }

func (c call) check(err error) {
	if err != nil {
		sandbox.Raise(c.L, err)
	}
}

func (c call) given(index int) bool { return c.L.Get(index) != lua.LNil }

// ordinal counts arguments as a script does, without the handle before a method's colon.
func (c call) ordinal(index int) int { return index - strings.Count(c.name, ":") }

// refuseExtra fails for an argument after the last that the function reads.
func (c call) refuseExtra(last, index int) {
	takes := fmt.Sprintf("only %d arguments", c.ordinal(last))
	if c.ordinal(last) < 2 {
		takes = []string{"no arguments", "only one argument"}[c.ordinal(last)]
	}
	hint := "Where it takes several things, put them in braces. To pass on only the first result of a call, put the call in brackets."
	if c.ordinal(last) == 0 {
		hint = ""
	}
	c.fail(hint, "%s takes %s, and would ignore %s", c.name, takes, describe(c.L.Get(index)))
}

// refuseBlank fails for a last argument that is written but nil, where leaving it out means 1.
func (c call) refuseBlank(index int) {
	if c.L.GetTop() == index && !c.given(index) {
		c.fail("A blank field is nil. Say what it counts as: card.field or 0", "%s needs a number as argument %d, not nil", c.name, c.ordinal(index))
	}
}

// wrong fails for an argument that is not what the function needs.
func (c call) wrong(index int, wanted string) {
	value := c.L.Get(index)
	hint := ""
	switch {
	case handleOf(value) != nil && handleOf(value).class == &counterClass:
		hint = counterHint
	case keyedByPlayer(value):
		hint = "This holds one for each player. Pick one, as in hand[player]."
	case c.name == "pile:draw" && index == 2, c.name == "pile:add" && handleOf(value) != nil && handleOf(value).class == &pileClass:
		hint = "To move cards from one pile to another, write to:draw(from), or from:move_all(to)."
	case value == lua.LNil && wanted == "a card":
		hint = "An empty pile gives nil, and so does a pass. Test for that first: if card then ... end"
	}
	c.fail(hint, "%s needs %s as argument %d, not %s", c.name, wanted, c.ordinal(index), describe(value))
}

func keyedByPlayer(value lua.LValue) bool {
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return false
	}
	key, _ := t.Next(lua.LNil)
	h := handleOf(key)
	return h != nil && h.class == &playerClass
}

func (c call) handle(index int, class *class) *handle {
	h := handleOf(c.L.Get(index))
	if h == nil || h.class != class {
		c.wrong(index, "a "+class.name)
	}
	return h
}

func (c call) cardAt(index int) table.Card { return table.Card(c.handle(index, &cardClass).id) }
func (c call) pileAt(index int) table.Pile { return table.Pile(c.handle(index, &pileClass).id) }
func (c call) seat(index int) int          { return int(c.handle(index, &playerClass).id) }

// seats reads a player, or a list of players.
func (c call) seats(index int) table.Seats {
	seats, ok := seatsOf(c.L.Get(index))
	if !ok {
		c.wrong(index, "a player or a list of players")
	}
	return seats
}

func seatsOf(value lua.LValue) (seats table.Seats, ok bool) {
	list, isList := value.(*lua.LTable)
	if !isList {
		if h := handleOf(value); h != nil && h.class == &playerClass {
			return table.Only(int(h.id)), true
		}
		return 0, false
	}
	for _, item := range pairs(list) {
		h := handleOf(item)
		if h == nil || h.class != &playerClass {
			return 0, false
		}
		seats |= table.Only(int(h.id))
	}
	return seats, true
}

func (c call) number(index int) float64 {
	value, isNumber := c.L.Get(index).(lua.LNumber)
	if !isNumber || !finite(float64(value)) {
		c.wrong(index, "a number")
	}
	return float64(value)
}

func wholeNumber(value lua.LValue) (int, bool) {
	number, isNumber := value.(lua.LNumber)
	return int(number), isNumber && math.Abs(float64(number)) <= math.MaxInt32 && float64(int(number)) == float64(number)
}

func (c call) integer(index int) int {
	whole, isWhole := wholeNumber(c.L.Get(index))
	if !isWhole {
		c.wrong(index, "a whole number")
	}
	return whole
}

// count reads a whole number that is not negative, or gives a default.
func (c call) count(index, fallback int) int {
	if !c.given(index) {
		return fallback
	}
	whole, isWhole := wholeNumber(c.L.Get(index))
	if !isWhole || whole < 0 {
		c.wrong(index, "a whole number, 0 or more,")
	}
	return whole
}

func (c call) text(index int) string {
	text, isText := c.L.Get(index).(lua.LString)
	if !isText {
		c.wrong(index, "text in quotes")
	}
	return string(text)
}

func (c call) function(index int) *lua.LFunction {
	function, isFunction := c.L.Get(index).(*lua.LFunction)
	if !isFunction {
		c.wrong(index, "a function")
	}
	return function
}

func (c call) luaTable(index int) *lua.LTable {
	t, isTable := c.L.Get(index).(*lua.LTable)
	if !isTable || t == c.gameTable || t == c.variantTable {
		c.wrong(index, "a table in braces")
	}
	return t
}

// storable reads anything that the table can keep.
func (c call) storable(index int) table.Value {
	value, ok := FromLua(c.L.Get(index))
	if !ok {
		c.wrong(index, storableKinds)
	}
	return value
}

const storableKinds = "a number, text, true, false, a card, a pile, a space or a player"
