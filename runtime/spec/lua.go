package spec

import (
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/printer"
	"houserules/runtime/rules/sandbox"
)

// object returns a Go value as Lua holds it. index gives its fields and methods.
func object(c *sandbox.Frame, value sandbox.Handle, index func(c *sandbox.Frame, name string) lua.LValue) lua.LValue {
	metatable := c.Thread().CreateTable(0, 1)
	metatable.RawSetString("__index", sandbox.NewFunction(value.TypeName(), func(c *sandbox.Frame) lua.LValue {
		return index(c, sandbox.ToString(c.Arg(2)))
	}))
	return &lua.LUserData{Value: value, Metatable: metatable}
}

// method makes a function that must be called with a colon. The body's arguments begin at 1.
func method(self any, name string, body func(c *sandbox.Frame) lua.LValue) *lua.LFunction {
	return sandbox.NewFunction(name, func(c *sandbox.Frame) lua.LValue {
		if data, isData := c.Arg(1).(*lua.LUserData); !isData || data.Value != self {
			c.Fail(fmt.Sprintf("Write it with a colon, not a dot: :%s(...)", name), "%s is a method", name)
		}
		return c.Forward(sandbox.NewFunction(name, body), c.Args()[1:]...)
	})
}

// goValue returns the Go value behind a Lua one, if it has the wanted type.
func goValue[T any](value lua.LValue) (found T, ok bool) {
	if data, isData := value.(*lua.LUserData); isData {
		found, ok = data.Value.(T)
	}
	return found, ok
}

func sortedKeys[V any](named map[string]V) []string { return slices.Sorted(maps.Keys(named)) }

// arguments returns those from an index on.
func arguments(c *sandbox.Frame, from int) []lua.LValue { return c.Args()[min(from-1, c.Count()):] }

// someArguments is arguments where having none would check or do nothing.
func someArguments(c *sandbox.Frame, from int, what string) []lua.LValue {
	if c.Count() < from {
		c.Fail("", "this needs at least one %s", what)
	}
	return arguments(c, from)
}

// asList returns the items of a Lua list, or of a pile or other collection.
func asList(value lua.LValue) (items []lua.LValue, ok bool) {
	list, ok := value.(*lua.LTable)
	if held := sandbox.ItemsOf(value); held != nil {
		list, ok = held, true
	}
	for index := 1; ok && index <= list.Len(); index++ {
		items = append(items, list.RawGetInt(index))
	}
	return items, ok
}

func textList(c *sandbox.Frame, texts []string) *lua.LTable {
	list := c.Thread().CreateTable(len(texts), 0)
	for _, text := range texts {
		list.Append(lua.LString(text))
	}
	return list
}

// asNumber fails for a value that is no finite number.
func asNumber(c *sandbox.Frame, value lua.LValue, what string) float64 {
	number, isNumber := value.(lua.LNumber)
	if !isNumber || math.IsNaN(float64(number)) || math.IsInf(float64(number), 0) {
		c.Fail("", "%s must be a number, not %s", what, show(value))
	}
	return float64(number)
}

func keys(t *lua.LTable) []lua.LValue {
	var found []lua.LValue
	for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
		found = append(found, key)
	}
	return found
}

// labels returns values as tostring does.
func labels(values []lua.LValue) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = sandbox.ToString(value)
	}
	return texts
}

// mostDepth is how far same follows tables inside tables, which may be cyclic.
const mostDepth = 8

// show writes a value for a failure's message.
func show(value lua.LValue) string { return printer.Printer{Compact: true}.Show(value) }

// same compares tables by their contents. A card, pile or player equals its label, and a pile
// equals the list of its cards.
func same(a, b lua.LValue, depth int) bool {
	if a == b {
		return true
	}
	if _, isHandle := b.(*lua.LUserData); isHandle {
		a, b = b, a
	}
	switch b := b.(type) {
	case lua.LString:
		return a.Type() == lua.LTUserData && sandbox.ToString(a) == string(b)
	case *lua.LTable:
		if held := sandbox.ItemsOf(a); held != nil {
			a = held
		}
		a, isTable := a.(*lua.LTable)
		differs := func(key lua.LValue) bool { return !same(a.RawGet(key), b.RawGet(key), depth-1) }
		return isTable && depth > 0 && len(keys(a)) == len(keys(b)) && !slices.ContainsFunc(keys(b), differs)
	}
	return false
}
