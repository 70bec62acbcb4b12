package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

// thing is one of the host's objects. It has two items, fixed fields, methods and assignable keys.
type thing struct {
	rank  int
	marks []string
}

func (*thing) String() string     { return "the deck" }
func (*thing) TypeName() string   { return "pile" }
func (*thing) NumberHint() string { return "Write #pile." }

func itemsOfThing(*lua.LUserData) *lua.LTable {
	list := newTable(2, 0)
	list.Append(lua.LString("ace"))
	list.Append(lua.LString("two"))
	return list
}

// thingsInLua gives lua5.1 the same objects, less what the random programs do not use.
const thingsInLua = `
local things = {}
for rank = 1, 2 do
  things[rank] = newproxy(true)
  local metatable = getmetatable(things[rank])
  metatable.__len = function() return 2 end
  metatable.__tostring = function() return "the deck" end
  metatable.__index = { 2, rank = rank, name = "deck", echo = function(_, ...) return ... end,
    each = function(_, f) return (f(3)) end }
end
function thing(rank) return things[rank] end
`

var thingMethods = map[string]*lua.LFunction{
	"echo": NewFunction("pile:echo", func(f *Frame) lua.LValue { return f.Results(f.Args()[1:]...) }),
	"each": NewFunction("pile:each", func(f *Frame) lua.LValue {
		if !is[*lua.LUserData](f.Arg(1)) {
			f.Wrong(1, "a pile")
		}
		return f.Call(f.Function(2), lua.LNumber(3))
	}),
}

func thingField(data *lua.LUserData, name string) lua.LValue {
	if method := thingMethods[name]; method != nil {
		return method
	}
	rank := Integer(data.Value.(*thing).rank)
	return map[string]lua.LValue{"rank": rank, "name": lua.LString("deck"), "blank": lua.LNil}[name]
}

// newThing returns an object. If mistakable is set, it is mistaken for its length.
func newThing(rank int, mistakable bool) *lua.LUserData {
	class := thingClass
	if mistakable {
		mistaken := *thingClass
		mistaken.Mistaken = func(_ *lua.LUserData, other lua.LValue) string {
			return map[lua.LValue]string{lua.LNumber(2): "Write #pile."}[other]
		}
		class = &mistaken
	}
	return &lua.LUserData{Value: &thing{rank: rank}, Metatable: &Object{Class: class}}
}

var thingClass = &Class{
	Fixed:  thingField,
	Method: func(_ *lua.LUserData, name string) *lua.LFunction { return thingMethods[name] },
	Items:  itemsOfThing,
	Length: func(*lua.LUserData) int { return 2 },
	Index: func(f *Frame, data *lua.LUserData, key lua.LValue) lua.LValue {
		if key == lua.LNumber(1) {
			return lua.LNumber(2)
		}
		if value := thingField(data, ToString(key)); value != nil {
			return value
		}
		return lua.LNil
	},
	Store: func(_ *Frame, data *lua.LUserData, key, value lua.LValue) {
		object := data.Value.(*thing)
		object.marks = append(object.marks, ToString(key)+"="+ToString(value))
	},
}

// worldWithThings has the global deck, and a function thing that gives one of two other objects.
func worldWithThings() *world {
	w := newWorld(Options{})
	things := []lua.LValue{newThing(1, false), newThing(2, false)}
	w.L.SetGlobal("deck", newThing(0, true))
	w.L.SetGlobal("thing", NewFunction("thing", func(f *Frame) lua.LValue { return things[f.Integer(1)-1] }))
	return w
}
