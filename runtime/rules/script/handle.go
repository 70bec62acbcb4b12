package script

import (
	"sync"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// class is one type of handle. Classes are shared by every Lua state.
type class struct {
	name string
	// kind is None for a class that cannot be stored or chosen.
	kind    table.Kind
	methods []method
	// fields names what field can give, for suggestions.
	fields []string
	// field returns a field that is not stored in the handle, or nil if there is no such field.
	field func(c call, h *handle, name string) lua.LValue
	// items returns what ipairs walks, and length counts that, for a class that is a collection.
	items  func(h *handle) *lua.LTable
	length func(data *lua.LUserData) int
	// getters holds, for some methods that only read, the [sandbox.Code].Get of each.
	getters map[string]getter
	// setters does the same for [sandbox.Code].With.
	setters map[string]setter
	// get and set, for a class that reads and writes as a table does, take every key.
	get func(f *sandbox.Frame, data *lua.LUserData, key lua.LValue) lua.LValue
	set func(c call, h *handle, key, value lua.LValue)

	// functions holds each method as a Lua function, which every state shares.
	functions map[string]*lua.LFunction
	// behaviour is the class as the sandbox knows it.
	behaviour *sandbox.Class
}

// The classes. They are filled in by init, as their methods refer to them.
var (
	cardClass, hiddenCardClass, pileClass, seriesClass, playerClass, gridClass, spaceClass class
	selectionClass, counterClass, tokenClass, markClass, dieClass, offerClass              class

	classes = []*class{
		&cardClass, &hiddenCardClass, &pileClass, &seriesClass, &playerClass, &gridClass, &spaceClass,
		&selectionClass, &counterClass, &tokenClass, &markClass, &dieClass, &offerClass,
	}
)

// handle is what Lua holds in place of something on the table. Each thing has one, so == works.
type handle struct {
	userdata lua.LUserData
	object   sandbox.Object

	rules *Rules
	class *class
	id    int32
	// selection says which of a grid's spaces a handle of selectionClass stands for.
	selection table.Selection
	data      *lua.LUserData
	// fields holds the fields that never change. It may be nil, and identical cards share one.
	fields *lua.LTable
	// lists caches read-only lists, such as a space's neighbours, and name the name of a space.
	lists [2]*lua.LTable
	name  lua.LValue
	// pickedAt is the step in which [handle.pick] was last called.
	pickedAt int
}

func (h *handle) TypeName() string { return h.class.name }

func (h *handle) String() string {
	r := h.rules
	switch h.class {
	case &hiddenCardClass:
		return table.HiddenLabel
	case &cardClass:
		return r.table.Layout.FaceOf(table.Card(h.id)).Name
	case &offerClass:
		return "an offer"
	case &seriesClass:
		return r.table.Layout.PileSpecs[h.id].Label()
	case &selectionClass:
		return r.table.Layout.Grids[h.id].Label() + "." + selectionNames[h.selection]
	case &markClass:
		return r.table.Layout.Marks[h.id].Label()
	case &pileClass:
		if int(h.id) >= r.table.PileCount() {
			return "a pile that no longer exists"
		}
	}
	return r.table.Label(h.value(), r.viewer)
}

func (h *handle) value() table.Value { return table.HandleValue(h.class.kind, h.id) }

// handleOf returns the handle that a Lua value is, or nil.
func handleOf(value lua.LValue) *handle {
	if data, isData := value.(*lua.LUserData); isData {
		h, _ := data.Value.(*handle)
		return h
	}
	return nil
}

// handleIn returns the handle of a userdata that is sure to be one.
func handleIn(data *lua.LUserData) *handle { return data.Value.(*handle) }

// isA reports whether a Lua value is a handle of a class.
func isA(value lua.LValue, class *class) bool {
	h := handleOf(value)
	return h != nil && h.class == class
}

// handles holds one Lua state's handles.
type handles struct {
	players, cards, piles, grids, counters, tokens, dice []*lua.LUserData
	nearSpaces                                           [][]*lua.LUserData // by grid
	farSpaces                                            map[table.Space]*lua.LUserData
	hiddenCard                                           *lua.LUserData
	faceFields                                           []*lua.LTable
	ranges                                               map[[2]int]*lua.LTable
	recentRanges                                         [64]recentRange
	// everyone is game.players.
	everyone *lua.LTable
}

// completeClasses runs after every init has filled in its class.
var completeClasses = sync.OnceFunc(func() {
	for _, class := range classes {
		class.behaviour = &sandbox.Class{Fixed: fixedField, Method: findMethod, Index: readMember, Store: assignMember}
		if class.get != nil {
			class.behaviour.Index = class.get
		}
		if class.items != nil {
			class.behaviour.Items = func(data *lua.LUserData) *lua.LTable { return class.items(handleIn(data)) }
			class.behaviour.Length = class.length
		}
		class.describeMistakes(class.behaviour)
		class.bindMethods()
	}
})

func (r *Rules) bindClasses() {
	completeClasses()
	r.farSpaces, r.ranges = map[table.Space]*lua.LUserData{}, map[[2]int]*lua.LTable{}
	r.hiddenCard = r.newHandle(&hiddenCardClass, 0, nil)
}

func (h *handle) length() int { return h.class.length(h.data) }

// newHandle makes a handle whose fixed fields are in a table, which may be nil.
func (r *Rules) newHandle(class *class, id int, fields *lua.LTable) *lua.LUserData {
	h := &handle{rules: r, class: class, id: int32(id), fields: fields, pickedAt: -1}
	h.object.Class = class.behaviour
	h.userdata = lua.LUserData{Value: h, Metatable: &h.object}
	h.data = &h.userdata
	return h.data
}
