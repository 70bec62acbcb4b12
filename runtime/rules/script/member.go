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
func (c call) lookUp(class *class) lua.LValue {
	fields, key := c.Table(1), c.Arg(2)
	h := c.byFields[fields]
	if class.get != nil {
		return class.get(c, h, key)
	}
	name, isName := key.(lua.LString)
	if isName && class == &cardClass {
		if _, isField := c.fields[string(name)]; isField {
			return lua.LNil
		}
	}
	if position, isWhole := sandbox.WholeNumber(key); isWhole && class.items != nil {
		return h.item(position)
	}
	if function := c.boundMethod(class, string(name)); function != nil {
		fields.RawSetString(string(name), function)
		return function
	}
	if class.field != nil {
		if value := class.field(c, h, string(name)); value != nil {
			return value
		}
	}
	if !isName {
		c.Fail("", "a %s cannot be indexed with %s", class.name, describe(key))
	}
	c.noMember(class, string(name))
	return nil
}

func (h *handle) item(position int) lua.LValue {
	if h.class != &pileClass {
		return h.class.items(h).RawGetInt(position)
	}
	if cards := h.listed(); position >= 1 && position <= len(cards) {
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
		methods[name] = apiFunction(qualified, func(f *sandbox.Frame) lua.LValue {
			h := handleOf(f.Arg(1))
			if h == nil || h.class != class {
				f.Fail(fmt.Sprintf("Write a colon, not a dot: %s(...)", qualified),
					"%s is a method, and was called without its %s", name, class.name)
			}
			r.permit(f, method.effect, qualified)
			if f.Count() > 1+method.arguments {
				f.AtMost(1 + method.arguments)
			}
			return method.run(call{r, f}, h)
		})
	}
	return methods[name]
}

func (c call) noMember(class *class, name string) {
	hint := fault.Choices(name, c.memberNames(class))
	if class == &pileClass && slices.Contains([]string{"remove", "pop", "take", "discard"}, name) {
		hint = "A card leaves a pile by going somewhere else: discard:add(card)"
	}
	c.Fail(hint, "no %s has a field or method %q", class.name, name)
}

func assign(c call) lua.LValue {
	h := handleOf(c.Arg(1))
	if h.class.set != nil {
		h.class.set(c, h, c.Arg(2), c.Arg(3))
		return nil
	}
	key := sandbox.ToString(c.Arg(2))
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
	c.Fail(hint, "a %s's fields are fixed, so %q cannot be set", h.class.name, key)
	return nil
}
