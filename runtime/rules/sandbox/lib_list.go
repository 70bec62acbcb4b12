package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// ListModule is the name by which scripts require [State.Lists].
const ListModule = "list"

// Lists returns the module that stdlib/types/list.lua documents.
func (s *State) Lists() *lua.LTable {
	if s.lists == nil {
		s.lists = listLibrary.table(s.L)
	}
	return s.lists
}

// listLibrary only calls the functions that it is given, and never keeps or returns one.
var listLibrary = library{
	{"best", builtin("list.best", listBest)},
	{"count", builtin("list.count", listCount)},
	{"filter", builtin("list.filter", listFilter)},
	{"find", builtin("list.find", listFind)},
	{"has", builtin("list.has", listHas)},
	{"map", builtin("list.map", listMap)},
	{"sum", builtin("list.sum", listSum)},
}

func (l library) has(value lua.LValue) bool {
	return slices.ContainsFunc(l, func(entry libraryEntry) bool { return entry.value == value })
}

// items yields the first argument's items as ipairs does, paying for a call on each.
func (a arguments) items(yield func(index int, item lua.LValue) bool) {
	s, list := stateOf(a.L), a.sequence()
	for index := 1; ; index++ {
		s.charge(a.L, fieldSteps)
		if item := list.RawGetInt(index); item == lua.LNil || !yield(index, item) {
			return
		}
	}
}

// amount reads the number that an item gives. Nil and false give none.
func (a arguments) amount(index int, value lua.LValue) (float64, bool) {
	number, ok := toNumber(a.L, value)
	if !ok && lua.LVAsBool(value) {
		FailHint(a.L, numberHint(value), "%s needs numbers, but item %d gives %s", a.name, index, TypeName(value))
	}
	return number, ok
}

func (a arguments) newList(items []lua.LValue) *lua.LTable {
	Charge(a.L, tableSteps+slotSteps*len(items))
	list := a.L.CreateTable(len(items), 0)
	for index, item := range items {
		list.RawSetInt(index+1, item)
	}
	trim(list)
	return list
}

// itemsOnStack is how many results are gathered before any memory is allocated for them.
const itemsOnStack = 24

func listSum(a arguments) int {
	value, total := a.optionalFunction(2), 0.0
	for index, item := range a.items {
		if value != nil {
			item = call(a.L, value, item)
		}
		amount, _ := a.amount(index, item)
		total += amount
	}
	return a.results(numberValue(total))
}

func listCount(a arguments) int {
	test, count := a.function(2), 0.0
	for _, item := range a.items {
		if lua.LVAsBool(call(a.L, test, item)) {
			count++
		}
	}
	return a.results(numberValue(count))
}

func listFind(a arguments) int {
	test := a.function(2)
	for _, item := range a.items {
		if lua.LVAsBool(call(a.L, test, item)) {
			return a.results(item)
		}
	}
	return a.results(lua.LNil)
}

func listHas(a arguments) int {
	wanted := a.value(2)
	for _, item := range a.items {
		if a.L.Equal(item, wanted) {
			return a.results(lua.LTrue)
		}
	}
	return a.results(lua.LFalse)
}

func listFilter(a arguments) int {
	test, kept := a.function(2), make([]lua.LValue, 0, itemsOnStack)
	for _, item := range a.items {
		if lua.LVAsBool(call(a.L, test, item)) {
			kept = append(kept, item)
		}
	}
	return a.results(a.newList(kept))
}

func listMap(a arguments) int {
	change, changed := a.function(2), make([]lua.LValue, 0, itemsOnStack)
	for _, item := range a.items {
		changed = append(changed, call(a.L, change, item))
	}
	return a.results(a.newList(changed))
}

func listBest(a arguments) int {
	value, best, highest := a.function(2), make([]lua.LValue, 0, itemsOnStack), 0.0
	for index, item := range a.items {
		switch worth, counts := a.amount(index, call(a.L, value, item)); {
		case counts && (len(best) == 0 || worth > highest):
			best, highest = append(best[:0], item), worth
		case counts && worth == highest:
			best = append(best, item)
		}
	}
	if len(best) == 0 {
		return a.results(a.newList(nil), lua.LNil)
	}
	return a.results(a.newList(best), numberValue(highest))
}
