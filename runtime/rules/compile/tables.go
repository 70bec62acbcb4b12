package compile

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// field is object.name.
type field struct {
	*Compiler
	object node
	name   *fieldName
	site   *sandbox.Site
	// varies is the last class in which the field was found not to be fixed.
	varies *sandbox.Class
}

// cached returns the field of one of the host's objects if it has been read before, or Go's nil.
func (name *fieldName) cached(value lua.LValue) lua.LValue {
	if data, isData := value.(*lua.LUserData); isData {
		if object, isObject := data.Metatable.(*sandbox.Object); isObject && name.index < len(object.Cache.ByName) {
			return object.Cache.ByName[name.index]
		}
	}
	return nil
}

func (n *field) value() valueFunc {
	object, name := operandOf(n.object), n.name
	table := frozenTable(n.object)
	if table != nil && sandbox.IsPlain(table) && !sandbox.IsKeyedByObjects(table) { // Lowering found no such field.
		return func(f *frame) lua.LValue {
			f.Missed(table, lua.LString(name.text))
			return lua.LNil
		}
	}
	if variable, isLocal := n.object.(*local); isLocal {
		slot := variable.slot
		return func(f *frame) lua.LValue {
			if found := name.cached(f.Slots[slot]); found != nil {
				return found
			}
			return n.lookUp(f, f.Slots[slot])
		}
	}
	return func(f *frame) lua.LValue {
		value := read(f, object, object.run)
		if found := name.cached(value); found != nil {
			return found
		}
		return n.lookUp(f, value)
	}
}

func (n *field) number() numberFunc {
	object, name := operandOf(n.object), n.name
	return func(f *frame) (float64, lua.LValue) {
		value := read(f, object, object.run)
		if found := name.cached(value); found != nil {
			return unbox(found)
		}
		return unbox(n.lookUp(f, value))
	}
}

func (n *field) lookUp(f *frame, value lua.LValue) lua.LValue {
	name := n.name
	if table, isTable := value.(*lua.LTable); isTable {
		cache := sandbox.CacheOf(table)
		if cache != nil && name.index < len(cache.ByName) && cache.ByName[name.index] != nil {
			return cache.ByName[name.index]
		}
		if found := table.RawGetString(name.text); !sandbox.IsNil(found) {
			return n.keep(cache, found)
		}
	} else if data, object := sandbox.ObjectOf(value); object != nil {
		if object.Class != n.varies {
			if found := object.Class.Fixed(data, name.text); found != nil {
				return n.keep(&object.Cache, found)
			}
			n.varies = object.Class
		}
		return object.Class.Index(f.At(n.site), data, name.value)
	}
	return sandbox.Index(f.At(n.site), value, name.value)
}

// keep puts the field's value in a cache, which may be nil, and returns it.
func (n *field) keep(cache *sandbox.Cache, value lua.LValue) lua.LValue {
	if cache == nil {
		return value
	}
	if n.name.index == math.MaxInt {
		n.name.index = n.nameCount
		n.nameCount++
	}
	remember(&cache.ByName, n.name.index, value)
	return value
}

// index is object[key].
type index struct {
	*Compiler
	object, key node
	site        *sandbox.Site
}

func (n *index) value() valueFunc {
	object, key := operandOf(n.object), operandOf(n.key)
	if table, isTable := object.constant.(*lua.LTable); isTable && sandbox.CacheOf(table) != nil {
		cache := sandbox.CacheOf(table)
		return func(f *frame) lua.LValue {
			value := read(f, key, key.run)
			if found := cachedItem(cache, value); found != nil {
				return found
			}
			return n.inTable(f, table, value)
		}
	}
	if data, host := sandbox.ObjectOf(object.constant); host != nil {
		lookUp := host.Class.Index
		return func(f *frame) lua.LValue {
			value := read(f, key, key.run)
			if isLongText(value) {
				return sandbox.Index(f.At(n.site), data, value)
			}
			return lookUp(f.At(n.site), data, value)
		}
	}
	return func(f *frame) lua.LValue {
		container := read(f, object, object.run)
		value := read(f, key, key.run)
		if table, isTable := container.(*lua.LTable); isTable {
			return n.inTable(f, table, value)
		}
		if data, host := sandbox.ObjectOf(container); host != nil && !isLongText(value) {
			if text, isText := value.(lua.LString); isText {
				return n.inObject(f, data, host, text, value)
			}
			return host.Class.Index(f.At(n.site), data, value)
		}
		return sandbox.Index(f.At(n.site), container, value)
	}
}

// inObject reads a field of one of the host's objects, whose name is the key as a text.
func (n *index) inObject(
	f *frame, data *lua.LUserData, host *sandbox.Object, text lua.LString, key lua.LValue,
) lua.LValue {
	if found := cachedText(&host.Cache, text); found != nil {
		return found
	}
	if found := host.Class.Fixed(data, string(text)); found != nil {
		return keepText(&host.Cache, text, found)
	}
	return host.Class.Index(f.At(n.site), data, key)
}

// mostTexts bounds [sandbox.Cache].ByText, which is faster than a map only while it is short.
const mostTexts = 8

// cachedText returns what a cache, which may be nil, has for a text. It returns Go's nil for nothing.
func cachedText(cache *sandbox.Cache, key lua.LString) lua.LValue {
	if cache != nil {
		for i := range cache.ByText {
			if field := &cache.ByText[i]; sameText(field.Key, key) {
				return field.Value
			}
		}
	}
	return nil
}

func keepText(cache *sandbox.Cache, key lua.LString, value lua.LValue) lua.LValue {
	if cache != nil && len(cache.ByText) < mostTexts {
		cache.ByText = append(cache.ByText, sandbox.TextField{Key: key, Value: value})
	}
	return value
}

func isLongText(value lua.LValue) bool {
	text, _ := value.(lua.LString)
	return len(text) >= sandbox.ShortText
}

// cachedItem returns what a frozen table has for one of the host's objects, or Go's nil.
func cachedItem(cache *sandbox.Cache, key lua.LValue) lua.LValue {
	if data, isData := key.(*lua.LUserData); isData {
		if object, isObject := data.Metatable.(*sandbox.Object); isObject && object.Serial < len(cache.BySerial) {
			return cache.BySerial[object.Serial]
		}
	}
	return nil
}

func (n *index) inTable(f *frame, table *lua.LTable, key lua.LValue) lua.LValue {
	var found lua.LValue
	switch typed := key.(type) {
	case lua.LNumber:
		if position := int32(typed); lua.LNumber(position) == typed {
			found = table.RawGetInt(int(position))
		}
	case lua.LString:
		if len(typed) < sandbox.ShortText {
			cache := sandbox.CacheOf(table)
			found = cachedText(cache, typed)
			if found == nil {
				found = keepText(cache, typed, table.RawGetString(string(typed)))
			}
		}
	case *lua.LUserData:
		found = n.byObject(table, typed)
	}
	if found == nil || sandbox.IsNil(found) {
		return sandbox.Index(f.At(n.site), table, key)
	}
	return found
}

func (n *index) byObject(table *lua.LTable, key *lua.LUserData) lua.LValue {
	cache := sandbox.CacheOf(table)
	object, isObject := key.Metatable.(*sandbox.Object)
	if cache == nil || !isObject {
		return table.RawGetH(key)
	}
	if found := cachedItem(cache, key); found != nil {
		return found
	}
	found := table.RawGetH(key)
	if !sandbox.IsNil(found) {
		if object.Serial == 0 {
			n.serialCount++
			object.Serial = n.serialCount
		}
		remember(&cache.BySerial, object.Serial, found)
	}
	return found
}

// store is the statement object[key] = to.
type store struct {
	object, key, to node
	site            *sandbox.Site
}

func (n *store) value() valueFunc {
	object, key, to := operandOf(n.object), operandOf(n.key), operandOf(n.to)
	return func(f *frame) lua.LValue {
		container := read(f, object, object.run)
		place := read(f, key, key.run)
		value := read(f, to, to.run)
		if !f.Append(container, place, value) {
			sandbox.Store(f.At(n.site), container, place, value)
		}
		return nil
	}
}

// list is a table constructor without keys.
type list struct {
	*Compiler
	items *values
	site  *sandbox.Site
}

func (n *list) value() valueFunc {
	state, items := n.state, n.items.gatherer()
	if len(n.items.nodes) == 0 {
		return func(*frame) lua.LValue { return state.NewList(0) }
	}
	return func(f *frame) lua.LValue {
		var buffer [valuesOnStack]lua.LValue
		all := items.gather(f, buffer[:0])
		table := state.NewList(len(all))
		for i, item := range all {
			table.RawSetInt(i+1, item)
		}
		if len(all) > 0 && sandbox.IsNil(all[len(all)-1]) {
			return sandbox.Built(f.At(n.site), table)
		}
		f.Pay(sandbox.SlotSteps*len(all), n.site)
		return table
	}
}

// record is a table constructor with keys.
type record struct {
	*Compiler
	// keys has a nil for each item of the list part.
	keys   []node
	fields *values
	site   *sandbox.Site
}

func (n *record) value() valueFunc {
	keys, fields := make([]*operand, len(n.keys)), n.fields.gatherer()
	names, items := 0, 0
	for i, key := range n.keys {
		if key == nil {
			items++
			continue
		}
		keys[i] = operandOf(key)
		if _, isName := keys[i].constant.(lua.LString); isName {
			names++
		}
	}
	if names == len(keys) {
		return n.named(keys, fields)
	}
	return func(f *frame) lua.LValue {
		var buffer [valuesOnStack]lua.LValue
		table, listed := sandbox.NewRecord(items, names), buffer[:0]
		for i := range fields.operands {
			key, field := keys[i], &fields.operands[i]
			if key == nil {
				listed = append(listed, read(f, field, field.run))
				continue
			}
			place := read(f, key, key.run)
			table.RawSet(place, read(f, field, field.run))
		}
		if fields.rest != nil {
			listed = append(listed, spread(f, fields.rest(f), fields.site)...)
		}
		for i, item := range listed { // As in Lua, an item overrules a key for the same place.
			table.RawSetInt(i+1, item)
		}
		return sandbox.Built(f.At(n.site), table)
	}
}

// named returns the closure of a constructor whose keys are all names.
func (n *record) named(keys []*operand, fields *gatherer) valueFunc {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = string(key.constant.(lua.LString))
	}
	shape := n.state.NewShape(0, names...)
	return func(f *frame) lua.LValue {
		var buffer [valuesOnStack]lua.LValue
		return shape.New(fields.gather(f, buffer[:0])...)
	}
}

// computedKey is a key in brackets in a table constructor.
type computedKey struct {
	of   node
	site *sandbox.Site
}

func (n *computedKey) value() valueFunc {
	of := n.of.value()
	return func(f *frame) lua.LValue {
		key := of(f)
		return sandbox.Key(f.At(n.site), key)
	}
}
