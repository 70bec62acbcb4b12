package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// method is one method of a class of handles.
type method struct {
	name   string
	effect effect
	// arguments is the most that it reads, after the handle.
	arguments int
	// run returns the one result, nil for none, or what Results gave.
	run func(c call, h *handle) lua.LValue
}

type (
	getter = func(data *lua.LUserData) lua.LValue
	setter = func(data *lua.LUserData, argument lua.LValue) lua.LValue
)

func (class *class) bindMethods() {
	class.functions = map[string]*lua.LFunction{}
	for _, method := range class.methods {
		name, effect, last, run := class.name+":"+method.name, method.effect, 1+method.arguments, method.run
		code := &sandbox.Code{
			Name: name, Hint: argumentHint, Get: class.getters[method.name], With: class.setters[method.name],
		}
		code.Run = func(f *sandbox.Frame) lua.LValue {
			h := handleOf(f.Slots[0])
			if h == nil || h.class != class || h.rules.access.allowed&effect == 0 || uint(f.Count()-1) >= uint(last) {
				class.checkCall(f, &method)
			}
			return run(call{h.rules, f}, h)
		}
		class.functions[method.name] = code.Function()
	}
}

// checkCall fails if a method lacks its handle, may not be used now, or has too many arguments.
func (class *class) checkCall(f *sandbox.Frame, method *method) {
	if !isA(f.Arg(1), class) {
		f.Fail("Write a colon, not a dot: "+f.Name()+"(...)",
			"%s is a method, and was called without its %s", method.name, class.name)
	}
	handleOf(f.Arg(1)).rules.permit(f, method.effect, f.Name())
	f.AtMost(1 + method.arguments)
}
