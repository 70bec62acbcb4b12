package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

var tableLibrary = library{
	{"concat", builtin("table.concat", tableConcat)},
	{"getn", builtin("table.getn", func(a arguments) lua.LValue { return Integer(a.table(1).MaxN()) })},
	{"insert", builtin("table.insert", tableInsert)},
	{"maxn", builtin("table.maxn", tableMaxN)},
	{"remove", builtin("table.remove", tableRemove)},
	{"sort", builtin("table.sort", tableSort)},
}

func tableConcat(a arguments) lua.LValue {
	list, separator := a.list(), ""
	if !a.absent(2) {
		separator = a.text(2)
	}
	var parts []string
	for i, last := a.integerOr(3, 1), a.integerOr(4, list.MaxN()); i <= last; i++ {
		part, ok := joinable(item(list, i))
		if !ok {
			a.Fail("", "table.concat needs strings or numbers, but item %d is %s", i, TypeName(item(list, i)))
		}
		parts = append(parts, part)
	}
	return join(a.Frame, parts, separator)
}

func tableInsert(a arguments) lua.LValue {
	table := a.writableTable()
	end := table.MaxN() + 1
	position := end
	switch a.Count() {
	case 2:
	case 3:
		position = a.integer(2)
	default:
		a.Fail("", "table.insert takes a list and a value, or a list, a position and a value")
	}
	if position < 1 {
		a.fail(2, "a position of 1 or more")
	}
	a.Charge(fieldSteps + max(end-position, 0)/valuesPerStep)
	if position < end {
		// Growing the list first applies the limit on its length.
		storeItem(a.Frame, table, end, lua.LTrue)
		table.Remove(end)
		table.Insert(position, a.Arg(a.Count()))
	} else {
		storeItem(a.Frame, table, position, a.Arg(a.Count()))
	}
	return nil
}

func tableRemove(a arguments) lua.LValue {
	table := a.writableTable()
	last := table.MaxN()
	position := a.integerOr(2, last)
	if position < 1 || position > last {
		return nil
	}
	a.Charge((last - position) / valuesPerStep)
	removed := table.Remove(position)
	trim(table)
	return removed
}

func tableMaxN(a arguments) lua.LValue {
	table, largest := a.table(1), lua.LNumber(0)
	for key, _ := Next(a.Frame, table, lua.LNil); !IsNil(key); key, _ = Next(a.Frame, table, key) {
		if number, ok := key.(lua.LNumber); ok {
			largest = max(largest, number)
		}
	}
	return largest
}

func tableSort(a arguments) lua.LValue {
	table, order := a.writableTable(), a.optionalFunction(2)
	items := make([]lua.LValue, table.MaxN())
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	mergeSort(items, make([]lua.LValue, len(items)/2), func(x, y lua.LValue) bool {
		a.Charge(callSteps)
		if order != nil {
			return lua.LVAsBool(a.Call(order, x, y))
		}
		less, comparable := ordered(a.Frame, x, y, false)
		if !comparable {
			a.Fail("Give table.sort a function that says which of two items comes first.",
				"table.sort cannot put %s and %s in order", TypeName(y), TypeName(x))
		}
		return less
	})
	for i, value := range items {
		table.RawSetInt(i+1, value)
	}
	trim(table)
	return nil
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
