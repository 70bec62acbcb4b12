package spec

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/printer"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

func check(L *lua.LState, err error) {
	if err != nil {
		sandbox.Raise(L, err)
	}
}

func push(L *lua.LState, values ...lua.LValue) int {
	for _, value := range values {
		L.Push(value)
	}
	return len(values)
}

// object returns a value of ours as Lua holds it. index gives its fields and methods.
func object(L *lua.LState, value sandbox.Handle, index func(L *lua.LState, name string) lua.LValue) *lua.LUserData {
	metatable := L.CreateTable(0, 1)
	metatable.RawSetString("__index", L.NewFunction(func(L *lua.LState) int { return push(L, index(L, sandbox.ToString(L.Get(2)))) }))
	return &lua.LUserData{Value: value, Metatable: metatable}
}

// method makes a function that must be called with a colon. Its arguments begin at 1.
func method(L *lua.LState, self any, name string, body lua.LGFunction) *lua.LFunction {
	return L.NewFunction(func(L *lua.LState) int {
		if data, isData := L.Get(1).(*lua.LUserData); !isData || data.Value != self {
			sandbox.FailHint(L, fmt.Sprintf("Write it with a colon, not a dot: :%s(...)", name), "%s is a method", name)
		}
		L.Remove(1)
		return body(L)
	})
}

// ours returns the Go value behind a Lua one, if it has the wanted type.
func ours[T any](value lua.LValue) (found T, ok bool) {
	if data, isData := value.(*lua.LUserData); isData {
		found, ok = data.Value.(T)
	}
	return found, ok
}

func sortedKeys[V any](named map[string]V) []string { return slices.Sorted(maps.Keys(named)) }

// arguments returns those from an index on.
func arguments(L *lua.LState, from int) []lua.LValue {
	var values []lua.LValue
	for index := from; index <= L.GetTop(); index++ {
		values = append(values, L.Get(index))
	}
	return values
}

// someArguments is arguments where having none would check or do nothing.
func someArguments(L *lua.LState, from int, what string) []lua.LValue {
	if L.GetTop() < from {
		sandbox.Fail(L, "this needs at least one %s", what)
	}
	return arguments(L, from)
}

// asList returns the items of a Lua list, or of a pile or other collection.
func asList(value lua.LValue) (items []lua.LValue, ok bool) {
	list, ok := value.(*lua.LTable)
	if lister, isLister := ours[sandbox.Lister](value); isLister {
		list, ok = lister.List(), true
	}
	for index := 1; ok && index <= list.Len(); index++ {
		items = append(items, list.RawGetInt(index))
	}
	return items, ok
}

func textList(L *lua.LState, texts []string) *lua.LTable {
	list := L.CreateTable(len(texts), 0)
	for _, text := range texts {
		list.Append(lua.LString(text))
	}
	return list
}

func asNumber(L *lua.LState, value lua.LValue, what string) float64 {
	number, isNumber := value.(lua.LNumber)
	if !isNumber || math.IsNaN(float64(number)) || math.IsInf(float64(number), 0) {
		sandbox.Fail(L, "%s must be a number, not %s", what, show(value))
	}
	return float64(number)
}

func asWhole(L *lua.LState, value lua.LValue, what string, least int) int {
	number := asNumber(L, value, what)
	if number != math.Trunc(number) || number < float64(least) || number > 1<<53 {
		sandbox.Fail(L, "%s must be a whole number, %d or more, not %s", what, least, show(value))
	}
	return int(number)
}

func asText(L *lua.LState, value lua.LValue, what string) string {
	text, isText := value.(lua.LString)
	if !isText {
		sandbox.Fail(L, "%s must be text in quotes, not %s", what, show(value))
	}
	return string(text)
}

// settings is a table of named options, all of whose names are valid.
type settings struct {
	L      *lua.LState
	values *lua.LTable
}

func readSettings(L *lua.LState, value lua.LValue, owner string, valid ...string) settings {
	values, isTable := value.(*lua.LTable)
	if value == lua.LNil {
		values = L.NewTable()
	} else if !isTable {
		sandbox.Fail(L, "%s needs a table in braces, not %s", owner, show(value))
	}
	for _, key := range keys(values) {
		if name := sandbox.ToString(key); !slices.Contains(valid, name) {
			sandbox.FailHint(L, fault.Choices(name, valid), "%s has no option %q", owner, name)
		}
	}
	return settings{L, values}
}

func (s settings) get(name string) lua.LValue { return s.values.RawGetString(name) }

func (s settings) has(name string) bool { return s.get(name) != lua.LNil }

func (s settings) whole(name string, least, fallback int) int {
	if !s.has(name) {
		return fallback
	}
	return asWhole(s.L, s.get(name), name, least)
}

func (s settings) text(name, fallback string) string {
	if !s.has(name) {
		return fallback
	}
	return asText(s.L, s.get(name), name)
}

func (s settings) texts(name string, fallback []string) []string {
	if !s.has(name) {
		return fallback
	}
	items, isList := asList(s.get(name))
	if !isList {
		sandbox.Fail(s.L, "%s must be a list in braces, not %s", name, show(s.get(name)))
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = asText(s.L, item, "each of "+name)
	}
	return texts
}

// sets reads { PARAM = VALUE } as --set would write it.
func (s settings) sets(name string) []string {
	values, isTable := s.get(name).(*lua.LTable)
	if !isTable {
		if s.has(name) {
			sandbox.Fail(s.L, "%s must be a table such as { rows = 3 }, not %s", name, show(s.get(name)))
		}
		return nil
	}
	var sets []string
	for _, key := range keys(values) {
		parts, isList := asList(values.RawGet(key))
		if !isList {
			parts = []lua.LValue{values.RawGet(key)}
		}
		sets = append(sets, asText(s.L, key, "a param's name")+"="+strings.Join(labels(parts), ","))
	}
	return sets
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

// deepest is how far same follows tables inside tables, which may be cyclic.
const deepest = 8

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
		if lister, isLister := ours[sandbox.Lister](a); isLister {
			a = lister.List()
		}
		a, isTable := a.(*lua.LTable)
		differs := func(key lua.LValue) bool { return !same(a.RawGet(key), b.RawGet(key), depth-1) }
		return isTable && depth > 0 && len(keys(a)) == len(keys(b)) && !slices.ContainsFunc(keys(b), differs)
	}
	return false
}
