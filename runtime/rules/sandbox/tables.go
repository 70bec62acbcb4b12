package sandbox

import (
	"iter"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// No list ends in a nil slot, so its length is known at once.

// tableInfo is what the sandbox knows about a table. It takes the place of the table's metatable, so
// that it goes wherever the table goes, into another state too.
type tableInfo struct {
	hidden
	metatable *lua.LTable
	// seal is set if scripts cannot change the table.
	seal *seal
	// Cache is set if nothing at all can change it.
	cache *Cache
	// cleared holds the keys outside the list that were set to nil, and live counts the others.
	// gopher-lua never forgets a key, so walking the table takes time for both.
	cleared map[lua.LValue]bool
	live    int
}

// infoOf returns a table's tableInfo, which it makes if there is none.
func infoOf(table *lua.LTable) *tableInfo {
	found, exists := table.Metatable.(*tableInfo)
	if !exists {
		found = &tableInfo{metatable: metatableOf(table)}
		table.Metatable = found
	}
	return found
}

func metatableOf(value lua.LValue) *lua.LTable {
	var held lua.LValue
	switch value := value.(type) {
	case *lua.LTable:
		held = value.Metatable
	case *lua.LUserData:
		held = value.Metatable
	}
	switch held := held.(type) {
	case *lua.LTable:
		return held
	case *tableInfo:
		return held.metatable
	}
	return nil
}

// SetMetatable gives a table a metatable, or none, and leaves it sealed if it was.
func SetMetatable(table, metatable *lua.LTable) {
	found, hasInfo := table.Metatable.(*tableInfo)
	switch {
	case hasInfo:
		found.metatable = metatable
	case metatable == nil:
		table.Metatable = lua.LNil
	default:
		table.Metatable = metatable
	}
}

// metamethod returns the handler for an event, or Go's nil.
func metamethod(value lua.LValue, event string) lua.LValue {
	if metatable := metatableOf(value); metatable != nil {
		if handler := metatable.RawGetString(event); !IsNil(handler) {
			return handler
		}
	}
	return nil
}

// IsPlain reports whether a table has no metatable.
func IsPlain(table *lua.LTable) bool {
	found, hasInfo := table.Metatable.(*tableInfo)
	return IsNil(table.Metatable) || hasInfo && found.metatable == nil
}

func newTable(items, names int) *lua.LTable {
	var noState *lua.LState // CreateTable does not use it.
	return noState.CreateTable(items, names)
}

// NewRecord returns an empty table with room for some items and some named fields.
func NewRecord(items, names int) *lua.LTable { return newTable(items, names) }

// listIndex returns a key as a position in the dense part of a table, or 0.
func listIndex(key lua.LValue) int {
	index, isWhole := WholeNumber(key)
	if !isWhole || index < 1 || index > longestList {
		return 0
	}
	return index
}

// chargeForKey pays for hashing a long string.
func chargeForKey(f *Frame, key lua.LValue) {
	if text, isText := key.(lua.LString); isText && len(text) >= ShortText {
		f.Charge(len(text) / hashedBytesPerStep)
	}
}

// Key returns a value that is about to be stored as a key, or fails if it cannot be one.
func Key(f *Frame, key lua.LValue) lua.LValue {
	number, isNumber := key.(lua.LNumber)
	if IsNil(key) || isNumber && math.IsNaN(float64(number)) {
		failKey(f, key)
	}
	chargeForKey(f, key)
	return key
}

// Built finishes a table that a constructor has filled with more than named fields.
func Built(f *Frame, table *lua.LTable) *lua.LTable {
	dropped := trim(table)
	f.Charge(SlotSteps*table.MaxN() + dropped/FrameSlots*FrameSlots)
	return table
}

// trim drops the nil slots at the end of a list, and counts them.
func trim(table *lua.LTable) (dropped int) {
	end := table.MaxN() + 1
	if end > longestList {
		return 0
	}
	table.RawSetInt(end, lua.LTrue)
	for IsNil(table.Remove(-1)) {
		dropped++
	}
	return dropped
}

// rawStore is table[key] = value, for a table that may be changed.
func rawStore(f *Frame, table *lua.LTable, key, value lua.LValue) {
	if index, isWhole := WholeNumber(key); isWhole && index >= 1 && index <= longestList+1 {
		storeItem(f, table, index, value)
		return
	}
	Key(f, key)
	found, hasInfo := table.Metatable.(*tableInfo)
	switch {
	case hasInfo && found.cleared != nil || IsNil(value):
		noteChange(f, table, key, value)
	case is[lua.LString](key) && isEmpty(table):
		// Left alone, gopher-lua would take room for 32 names.
		metatable := table.Metatable
		*table = *newTable(0, 1)
		table.Metatable = metatable
	}
	if !IsNil(value) || !IsNil(table.RawGetH(key)) {
		table.RawSetH(key, value)
	}
}

func isEmpty(table *lua.LTable) bool {
	if table.MaxN() > 0 {
		return false
	}
	first, _ := table.Next(lua.LNil)
	return IsNil(first)
}

// noteChange keeps the counts of cleared and live keys, before a key outside the list is set.
func noteChange(f *Frame, table *lua.LTable, key, value lua.LValue) {
	if IsNil(table.RawGetH(key)) == IsNil(value) {
		return
	}
	found := infoOf(table)
	if found.cleared == nil {
		found.cleared = map[lua.LValue]bool{}
		for key := range Entries(table) {
			if listIndex(key) == 0 {
				found.live++
			}
		}
		f.Charge(callSteps*found.live + table.MaxN())
	}
	if IsNil(value) {
		found.cleared[key] = true
		found.live--
	} else {
		delete(found.cleared, key)
		found.live++
	}
}

func storeItem(f *Frame, table *lua.LTable, index int, value lua.LValue) {
	length := table.MaxN()
	switch {
	case index > longestList:
		if index == length+1 && !IsNil(value) {
			f.Fail("Look for a table that grows without end.", "a list grew past the limit of %d items", longestList)
		}
		noteChange(f, table, lua.LNumber(index), value)
		table.RawSetInt(index, value)
	case !IsNil(value):
		f.Charge(SlotSteps * max(index-length, 0))
		table.RawSetInt(index, value)
	case index <= length:
		table.RawSetInt(index, value)
		if index == length {
			trim(table)
		}
	}
}

// Append is [Store] for the commonest case: one more item in a plain list, which is sure to be
// allowed. It returns false, having done nothing, in any other case.
func (f *Frame) Append(object, key, value lua.LValue) bool {
	table, isTable := object.(*lua.LTable)
	s := f.state
	if !isTable || !IsNil(table.Metatable) || s.guard.guarded != nil || s.fuel < SlotSteps || IsNil(value) {
		return false
	}
	index := listIndex(key)
	if index != table.MaxN()+1 {
		return false
	}
	s.fuel -= SlotSteps
	table.RawSetInt(index, value)
	return true
}

// item is a raw read at any whole index. RawGetInt sees only the dense part.
func item(table *lua.LTable, index int) lua.LValue {
	if index >= 1 && index <= longestList {
		return table.RawGetInt(index)
	}
	return table.RawGet(lua.LNumber(index))
}

// rawNext is LTable.Next, made safe for a list that was trimmed while it was walked.
func rawNext(table *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	index := listIndex(key)
	if index == 0 && !IsNil(key) {
		return table.Next(key)
	}
	length := table.MaxN()
	for index < length {
		index++
		if value := table.RawGetInt(index); !IsNil(value) {
			return Integer(index), value
		}
	}
	if length == 0 {
		return table.Next(lua.LNil)
	}
	return table.Next(Integer(length))
}

// Entries yields a table's items in order, then its other keys in the order they were first set.
func Entries(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		key, value := rawNext(table, lua.LNil)
		for !IsNil(key) && yield(key, value) {
			key, value = rawNext(table, key)
		}
	}
}

// Next is Lua's next. It pays for the gaps in a list, and the cleared keys, that it passes.
func Next(f *Frame, table *lua.LTable, previous lua.LValue) (key, value lua.LValue) {
	chargeForKey(f, previous)
	key, value = rawNext(table, previous)
	skipped := 0
	found, hasInfo := table.Metatable.(*tableInfo)
	switch {
	case listIndex(key) != 0:
		skipped = listIndex(key) - listIndex(previous)
	case hasInfo && (IsNil(previous) || listIndex(previous) != 0):
		skipped = len(found.cleared)
	case hasInfo:
		skipped = len(found.cleared) / max(found.live, 1)
	}
	f.Charge(callSteps + skipped)
	return key, value
}
