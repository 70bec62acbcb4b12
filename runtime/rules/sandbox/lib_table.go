package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

var tableLibrary = library{
	{"concat", builtin("table.concat", tableConcat)},
	{"getn", builtin("table.getn", func(a arguments) int { return a.results(numberValue(float64(a.table(1).Len()))) })},
	{"insert", builtin("table.insert", tableInsert)},
	{"maxn", builtin("table.maxn", tableMaxN)},
	{"remove", builtin("table.remove", tableRemove)},
	{"sort", builtin("table.sort", tableSort)},
}

func tableConcat(a arguments) int {
	list, separator := a.list(), ""
	if !a.absent(2) {
		separator = a.text(2)
	}
	var parts []string
	for i, last := a.integerOr(3, 1), a.integerOr(4, list.Len()); i <= last; i++ {
		part, ok := joinable(item(list, i))
		if !ok {
			Fail(a.L, "table.concat needs strings or numbers, but item %d is %s", i, TypeName(item(list, i)))
		}
		parts = append(parts, part)
	}
	return a.results(stateOf(a.L).join(a.L, parts, separator))
}

// itemsPerStep prices shifting a list.
const itemsPerStep = 8

func tableInsert(a arguments) int {
	s, table := stateOf(a.L), a.writableTable()
	end := table.Len() + 1
	position := end
	switch a.L.GetTop() {
	case 2:
	case 3:
		position = a.integer(2)
	default:
		Fail(a.L, "table.insert takes a list and a value, or a list, a position and a value")
	}
	if position < 1 {
		a.fail(2, "a position of 1 or more")
	}
	s.charge(a.L, fieldSteps+max(end-position, 0)/itemsPerStep)
	if position < end {
		// Growing the list first applies the limit on its length.
		s.storeItem(a.L, table, end, lua.LTrue)
		table.Remove(end)
		table.Insert(position, a.L.Get(-1))
	} else {
		s.storeItem(a.L, table, position, a.L.Get(-1))
	}
	return 0
}

func tableRemove(a arguments) int {
	table := a.writableTable()
	last := table.Len()
	position := a.integerOr(2, last)
	if position < 1 || position > last {
		return 0
	}
	Charge(a.L, (last-position)/itemsPerStep)
	removed := table.Remove(position)
	trim(table)
	return a.results(removed)
}

func tableMaxN(a arguments) int {
	table, largest := a.table(1), lua.LNumber(0)
	_, cleared := countKeys(table)
	Charge(a.L, listSlots(table)+cleared)
	for key := range entries(table) {
		Charge(a.L, callSteps)
		if number, ok := key.(lua.LNumber); ok {
			largest = max(largest, number)
		}
	}
	return a.results(largest)
}

func tableSort(a arguments) int {
	s, table, order := stateOf(a.L), a.writableTable(), a.optionalFunction(2)
	items := make([]lua.LValue, table.Len())
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	mergeSort(items, make([]lua.LValue, len(items)/2), func(x, y lua.LValue) bool {
		s.charge(a.L, callSteps)
		if order != nil {
			return lua.LVAsBool(call(a.L, order, x, y))
		}
		if x.Type() != y.Type() || !is[lua.LNumber](x) && !is[lua.LString](x) && metamethod(x, "__lt") == lua.LNil {
			FailHint(a.L, "Give table.sort a function that says which of two items comes first.",
				"table.sort cannot put %s and %s in order", TypeName(y), TypeName(x))
		}
		return a.L.LessThan(x, y)
	})
	for i, value := range items {
		table.RawSetInt(i+1, value)
	}
	trim(table)
	return 0
}

// mergeSort is a stable sort. It is written out so that even an inconsistent order gives
// the same result under every version of Go.
func mergeSort(items, spare []lua.LValue, less func(x, y lua.LValue) bool) {
	if len(items) < 2 {
		return
	}
	middle := len(items) / 2
	mergeSort(items[:middle], spare, less)
	mergeSort(items[middle:], spare, less)
	left, right := spare[:copy(spare, items[:middle])], items[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && less(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
