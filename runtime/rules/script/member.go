package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

func fixedField(data *lua.LUserData, name string) lua.LValue { return handleIn(data).fixed(name) }

// fixed returns a field or method that never changes, or Go's nil.
func (h *handle) fixed(name string) lua.LValue {
	if h.class.get != nil {
		return nil
	}
	if h.fields != nil {
		if value := h.fields.RawGetString(name); !sandbox.IsNil(value) {
			return value
		}
	}
	if _, isField := h.rules.fields[name]; isField && h.class == &cardClass {
		return lua.LNil
	}
	if method := h.class.functions[name]; method != nil {
		return method
	}
	return nil
}

func findMethod(data *lua.LUserData, name string) *lua.LFunction {
	return handleIn(data).class.functions[name]
}

// readMember is handle[key], for a class that has no get.
func readMember(f *sandbox.Frame, data *lua.LUserData, key lua.LValue) lua.LValue {
	h := handleIn(data)
	c, class := call{h.rules, f}, h.class
	if position, isWhole := sandbox.WholeNumber(key); isWhole && class.items != nil {
		return h.item(position)
	}
	name, isName := key.(lua.LString)
	// A pile's fields are read often, and have the same values as any that are fixed.
	if isName && class != &pileClass {
		if value := h.fixed(string(name)); value != nil {
			return value
		}
	}
	if class.field != nil {
		if value := class.field(c, h, string(name)); value != nil {
			return value
		}
	}
	if method := class.functions[string(name)]; method != nil {
		return method
	}
	if !isName {
		c.Fail("", "a %s cannot be indexed with %s", class.name, describe(key))
	}
	c.noMember(class, string(name))
	return nil
}

// item returns what a collection has at a position, counted from 1.
func (h *handle) item(position int) lua.LValue {
	r := h.rules
	switch {
	case h.class != &pileClass:
		return h.class.items(h).RawGetInt(position)
	case position < 1 || position > r.table.Len(h.pile()):
		return lua.LNil
	case r.viewer == table.Omniscient && !r.isClosedBag(h):
		return r.cards[r.table.CardAt(h.pile(), position-1)]
	}
	return r.card(h.listed()[position-1])
}

func (r *Rules) memberNames(class *class) []string {
	names := slices.Clone(class.fields)
	if class == &cardClass {
		names = append(names, r.table.Layout.Fields...)
	}
	for _, method := range class.methods {
		names = append(names, method.name)
	}
	return names
}

func (c call) noMember(class *class, name string) {
	hint := fault.Choices(name, c.memberNames(class))
	if class == &pileClass && slices.Contains([]string{"remove", "pop", "take", "discard"}, name) {
		hint = "A card leaves a pile by going somewhere else: discard:add(card)"
	}
	c.Fail(hint, "no %s has a field or method %q", class.name, name)
}

// assignMember is "handle[key] = value".
func assignMember(f *sandbox.Frame, data *lua.LUserData, key, value lua.LValue) {
	h := handleIn(data)
	if h.class.set == nil {
		refuseAssignment(f, h, sandbox.ToString(key))
	}
	h.class.set(call{h.rules, f}, h, key, value)
}

func refuseAssignment(f *sandbox.Frame, h *handle, key string) {
	name := strings.ToLower(key)
	if !syntax.IsWord(name) {
		name = "note"
	}
	hint := fmt.Sprintf("For a value that changes, declare local %s = game.mark(%q), and write %s[%s] = ...",
		name, name, name, h.class.name)
	switch h.class {
	case &counterClass:
		hint = "Use counter:set(n) or counter:add(n)."
	case &tokenClass:
		hint = "Use token:put(thing)."
	case &playerClass:
		hint = fmt.Sprintf("Score with player:gain(n). "+
			"For anything else declare local %s = game.each_player(game.counter, %q), or a game.mark.", name, name)
	}
	f.Fail(hint, "a %s's fields are fixed, so %q cannot be set", h.class.name, key)
}
