package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

// ListModule is the name by which scripts require [State.Lists].
const ListModule = "list"

// Lists returns the module that stdlib/types/list.lua documents.
func (s *State) Lists() *lua.LTable {
	if s.lists == nil {
		s.lists = listLibrary.table()
	}
	return s.lists
}

var listLibrary = library{
	{"all", builtin("list.all", listAll)},
	{"any", builtin("list.any", listAny)},
	{"best", builtin("list.best", func(a arguments) lua.LValue { return listExtremes(a, 1) })},
	{"count", builtin("list.count", listCount)},
	{"filter", builtin("list.filter", listFilter)},
	{"find", builtin("list.find", listFind)},
	{"has", builtin("list.has", listHas)},
	{"least", builtin("list.least", func(a arguments) lua.LValue { return listExtremes(a, -1) })},
	{"map", builtin("list.map", listMap)},
	{"sum", builtin("list.sum", listSum)},
}

// Callback is a function that Go calls again and again with one argument.
type Callback struct {
	frame    *Frame
	function *lua.LFunction
	callee   *Callable
}

// Callback prepares to call a function from this frame.
func (f *Frame) Callback(function *lua.LFunction) Callback {
	return Callback{f, function, f.Resolve(function)}
}

// Call returns the function's first result.
func (c Callback) Call(argument lua.LValue) lua.LValue {
	next := c.frame.Next(nil)
	next.Slots[0] = argument
	return next.First(next.Run(c.callee, 1))
}

// Test returns the function's [Answer].
func (c Callback) Test(argument lua.LValue) bool {
	return Answer(c.frame, c.function, c.Call(argument))
}

func (a arguments) callback(position int) Callback { return a.Callback(a.function(position)) }

// items yields the first argument's items as ipairs does, paying for a call on each.
func (a arguments) items(yield func(index int, item lua.LValue) bool) {
	list := a.sequence()
	for index := 1; ; index++ {
		a.Charge(fieldSteps)
		item := list.RawGetInt(index)
		if IsNil(item) || !yield(index, item) {
			return
		}
	}
}

// amount reads the number that an item gives. Nil and false give none.
func (a arguments) amount(index int, value lua.LValue) (float64, bool) {
	number, counts := toNumber(a.Frame, value)
	if !counts && Truthy(value) {
		a.Fail(numberHint(value), "%s needs numbers, but item %d gives %s", a.Name(), index, TypeName(value))
	}
	return number, counts
}

func (a arguments) newList(items []lua.LValue) *lua.LTable {
	for len(items) > 0 && IsNil(items[len(items)-1]) {
		items = items[:len(items)-1]
	}
	a.Charge(tableSteps + SlotSteps*len(items))
	list := a.state.NewList(len(items))
	for index, item := range items {
		list.RawSetInt(index+1, item)
	}
	return list
}

// itemsOnStack is how many results are gathered before any memory is allocated for them.
const itemsOnStack = 24

func listSum(a arguments) lua.LValue {
	var value Callback
	if a.Given(2) {
		value = a.callback(2)
	}
	total := 0.0
	for index, item := range a.items {
		if value.function != nil {
			item = value.Call(item)
		}
		amount, _ := a.amount(index, item)
		total += amount
	}
	return Number(total)
}

func listCount(a arguments) lua.LValue {
	test, count := a.callback(2), 0
	for _, item := range a.items {
		if test.Test(item) {
			count++
		}
	}
	return Integer(count)
}

// firstWith returns the first item for which the second argument gives an answer, or Lua's nil.
func (a arguments) firstWith(answer bool) lua.LValue {
	test := a.callback(2)
	for _, item := range a.items {
		if test.Test(item) == answer {
			return item
		}
	}
	return lua.LNil
}

func listFind(a arguments) lua.LValue { return a.firstWith(true) }

func listAny(a arguments) lua.LValue { return lua.LBool(!IsNil(a.firstWith(true))) }

func listAll(a arguments) lua.LValue { return lua.LBool(IsNil(a.firstWith(false))) }

func listHas(a arguments) lua.LValue {
	wanted := a.value(2)
	for _, item := range a.items {
		if Equal(a.Frame, item, wanted) {
			return lua.LTrue
		}
	}
	return lua.LFalse
}

func listFilter(a arguments) lua.LValue {
	test, kept := a.callback(2), make([]lua.LValue, 0, itemsOnStack)
	for _, item := range a.items {
		if test.Test(item) {
			kept = append(kept, item)
		}
	}
	return a.newList(kept)
}

func listMap(a arguments) lua.LValue {
	change, changed := a.callback(2), make([]lua.LValue, 0, itemsOnStack)
	for _, item := range a.items {
		changed = append(changed, change.Call(item))
	}
	return a.newList(changed)
}

// listExtremes is list.best if sign is 1, and list.least if it is -1.
func listExtremes(a arguments, sign float64) lua.LValue {
	value, best, extreme := a.callback(2), make([]lua.LValue, 0, itemsOnStack), 0.0
	for index, item := range a.items {
		worth, counts := a.amount(index, value.Call(item))
		switch {
		case counts && (len(best) == 0 || sign*worth > sign*extreme):
			best, extreme = append(best[:0], item), worth
		case counts && worth == extreme:
			best = append(best, item)
		}
	}
	if len(best) == 0 {
		return a.Results(a.newList(nil), lua.LNil)
	}
	return a.Results(a.newList(best), Number(extreme))
}
