package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

// Object makes a userdata one of the host's, whose behaviour is a [Class]. It goes where the
// userdata's metatable would.
type Object struct {
	hidden
	Class *Class
	Cache Cache
	// Serial is for a [Compiler], which numbers the objects that it sees used as keys.
	Serial int
}

// Cache is where a [Compiler] keeps what it has read from an object or a table that cannot change.
type Cache struct {
	// ByName and BySerial are indexed by the compiler's numbers for names and for objects.
	ByName, BySerial []lua.LValue
	// ByText holds the first few keys that were worked out in play, and were texts.
	ByText []TextField
}

// TextField is a text and the value that it is the key of.
type TextField struct {
	Key   lua.LString
	Value lua.LValue
}

// Class says how one type of the host's objects behaves. Functions that get a frame may fail.
type Class struct {
	// Fixed returns a field that can never change, or Go's nil.
	Fixed func(data *lua.LUserData, name string) lua.LValue
	// Method returns what object:name() calls, or nil. It is the same for a state's whole class.
	Method func(data *lua.LUserData, name string) *lua.LFunction
	// Index and Store read and assign any key.
	Index func(f *Frame, data *lua.LUserData, key lua.LValue) lua.LValue
	Store func(f *Frame, data *lua.LUserData, key, value lua.LValue)
	// Length and Items are nil unless the objects are collections, which ipairs, pairs and unpack
	// accept. The sandbox does not change the list of items.
	Length func(data *lua.LUserData) int
	Items  func(data *lua.LUserData) *lua.LTable

	// An object is easily mistaken for a value that it holds or bears. These let [Equal], [Index]
	// and [Tested] refuse just the cases in which that mistake would change the answer.

	// Mistaken says what to write if the object might be meant to equal another value, or returns "".
	Mistaken func(data *lua.LUserData, other lua.LValue) string
	// HoldsValue is set if Mistaken must also be asked about nil and about the class's own objects.
	HoldsValue bool
	// Meaning returns the value for which the object is most likely mistaken as a key, or Go's nil.
	Meaning func(data *lua.LUserData) lua.LValue
	// Blank says what to write if the object holds nothing now, or returns "".
	Blank func(data *lua.LUserData) string
	// Picked reports whether the rules have just treated the object as one of several to pick from.
	Picked func(data *lua.LUserData) bool
}

// ObjectOf returns a value's userdata and object, or nils if it is no object of the host's.
func ObjectOf(value lua.LValue) (*lua.LUserData, *Object) {
	if data, isData := value.(*lua.LUserData); isData {
		object, _ := data.Metatable.(*Object)
		return data, object
	}
	return nil, nil
}

// ItemsOf returns what a collection of the host's holds now, and nil for any other value.
func ItemsOf(value lua.LValue) *lua.LTable {
	if data, object := ObjectOf(value); object != nil && object.Class.Items != nil {
		return object.Class.Items(data)
	}
	return nil
}

// CacheOf returns the cache of a table that can never change, and nil for any other.
func CacheOf(table *lua.LTable) *Cache {
	if found, hasInfo := table.Metatable.(*tableInfo); hasInfo {
		return found.cache
	}
	return nil
}

// FrozenField returns table[key] if it is not nil and can never change, and otherwise Go's nil.
func FrozenField(value, key lua.LValue) lua.LValue {
	for range lua.MaxTableGetLoop {
		table, isTable := value.(*lua.LTable)
		if !isTable || CacheOf(table) == nil {
			break
		}
		if field := table.RawGet(key); !IsNil(field) {
			return field
		}
		value = metamethod(table, "__index")
	}
	return nil
}
