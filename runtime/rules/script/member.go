package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// lookUp answers for a key that a handle's fields lack. It keeps a method among them, so that
// only its first use comes here.
func (r *Rules) lookUp(L *lua.LState, class *class) int {
	c, fields, key := call{r, L, class.name}, L.Get(1).(*lua.LTable), L.Get(2)
	name, isName := key.(lua.LString)
	if isName && class == &cardClass {
		if _, isField := r.fields[string(name)]; isField {
			return c.push(lua.LNil)
		}
	}
	h := r.byFields[fields]
	if position, isWhole := wholeNumber(key); isWhole && class.items != nil {
		return c.push(h.item(position))
	}
	if function := r.boundMethod(class, string(name)); function != nil {
		fields.RawSetString(string(name), function)
		return c.push(function)
	}
	if class.field != nil {
		if value := class.field(c, h, string(name)); value != nil {
			return c.push(value)
		}
	}
	if !isName {
		c.fail("", "a %s cannot be indexed with %s", class.name, describe(key))
	}
	c.noMember(class, string(name))
	return 0
}

func (h *handle) item(position int) lua.LValue {
	if h.class != &pileClass {
		return h.class.items(h).RawGetInt(position)
	}
	if cards := h.rules.cardsOf(h); position >= 1 && position <= len(cards) {
		return h.rules.card(cards[position-1])
	}
	return lua.LNil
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

func (r *Rules) boundMethod(class *class, name string) *lua.LFunction {
	methods := r.bound[class.index].methods
	if methods[name] == nil {
		index := slices.IndexFunc(class.methods, func(m method) bool { return m.name == name })
		if index < 0 {
			return nil
		}
		method, qualified := &class.methods[index], class.name+":"+name
		methods[name] = r.state.L.NewFunction(func(L *lua.LState) int {
			h := handleOf(L.Get(1))
			if h == nil || h.class != class {
				sandbox.FailHint(L, fmt.Sprintf("Write a colon, not a dot: %s(...)", qualified), "%s is a method, and was called without its %s", name, class.name)
			}
			c := call{r, L, qualified}
			c.admit(method.effect, 1+method.arguments)
			return method.run(c, h)
		})
	}
	return methods[name]
}

// dispatcher returns a function that calls the method of this name on any handle, or nil if no
// class has one. The sandbox calls it in place of looking the method up.
func (r *Rules) dispatcher(name string) *lua.LFunction {
	type target struct {
		method
		qualified string
	}
	var targets [16]*target
	for _, class := range classes {
		if index := slices.IndexFunc(class.methods, func(m method) bool { return m.name == name }); index >= 0 {
			targets[class.index] = &target{class.methods[index], class.name + ":" + name}
		}
	}
	if targets == [len(targets)]*target{} {
		return nil
	}
	return r.state.L.NewFunction(func(L *lua.LState) int {
		h := handleOf(L.Get(1))
		target := targets[h.class.index]
		if target == nil {
			call{r, L, name}.noMember(h.class, name)
			return 0
		}
		c := call{r, L, target.qualified}
		if r.access.allowed&target.effect == 0 || L.GetTop() > 1+target.arguments {
			c.admit(target.effect, 1+target.arguments)
		}
		return target.run(c, h)
	})
}

func (c call) noMember(class *class, name string) {
	hint := fault.Choices(name, c.memberNames(class))
	if class == &pileClass && slices.Contains([]string{"remove", "pop", "take", "discard"}, name) {
		hint = "A card leaves a pile by going somewhere else: discard:add(card)"
	}
	c.fail(hint, "no %s has a field or method %q", class.name, name)
}

func (r *Rules) refuseAssignment(L *lua.LState) int {
	h, key := handleOf(L.Get(1)), sandbox.ToString(L.Get(2))
	name := strings.ToLower(key)
	if !isName(name) {
		name = "note"
	}
	hint := fmt.Sprintf("For a value that changes, declare local %s = game.mark(%q), and write %s[%s] = ...", name, name, name, h.class.name)
	switch h.class {
	case &counterClass:
		hint = "Use counter:set(n) or counter:add(n)."
	case &tokenClass:
		hint = "Use token:put(thing)."
	case &playerClass:
		hint = fmt.Sprintf("Score with player:gain(n). For anything else declare local %s = game.each_player(game.counter, %q), or a game.mark.", name, name)
	}
	sandbox.FailHint(L, hint, "a %s's fields are fixed, so %q cannot be set", h.class.name, key)
	return 0
}
