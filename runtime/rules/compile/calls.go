package compile

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// call is target(arguments), or target:method(arguments) if method is not "".
type call struct {
	*Compiler
	target    node
	method    string
	arguments *values
	// isTail is set if the call must take the place of the running function.
	isTail bool
	site   *sandbox.Site
}

func (n *call) isMany() bool       { return true }
func (n *call) value() valueFunc   { return n.closure(true) }
func (n *call) results() valueFunc { return n.closure(false) }

// mostDirect is the most arguments that a call of a binding works out without a buffer.
const mostDirect = 4

// caller makes one call. Most calls are always of the same binding, so it learns the first that
// it meets, and from then on calls that one directly.
type caller struct {
	// run and binding are those of the learnt binding. It is the callee if always is set, or if the
	// target is an object of class.
	run     valueFunc
	binding *sandbox.Code
	class   *sandbox.Class
	always  bool

	// first is the slot of the first argument: 1 after a method's receiver, and otherwise 0.
	first uint8
	// single is set if only the first result is wanted, and open if the last argument may give many.
	single, open bool
	site         *sandbox.Site
	// get and with are the binding's quicker ways, if it is called as a method.
	get       func(receiver *lua.LUserData) lua.LValue
	with      func(receiver *lua.LUserData, argument lua.LValue) lua.LValue
	target    operand
	arguments [mostDirect]operand

	// callee is the Go form of function, which is the last one that was called.
	function *lua.LFunction
	callee   *sandbox.Callable
	all      *gatherer
	source   *call
}

func (n *call) closure(single bool) valueFunc {
	c := &caller{
		single: single, open: n.arguments.open, site: n.site, source: n,
		target: *operandOf(n.target), all: n.arguments.gatherer(),
	}
	if n.method != "" {
		c.first = 1
	}
	count := len(n.arguments.nodes)
	if count > mostDirect {
		return func(f *frame) lua.LValue { return c.callAny(f, read(f, &c.target, c.target.run)) }
	}
	copy(c.arguments[:], c.all.operands)
	if c.open {
		c.arguments[count-1].run = c.all.rest
	}
	return directCalls[count](c)
}

// isLearnt reports whether a target's callee is the learnt binding.
func (c *caller) isLearnt(target lua.LValue) bool {
	if c.always {
		return true
	}
	data, isData := target.(*lua.LUserData)
	if !isData {
		return false
	}
	object, isObject := data.Metatable.(*sandbox.Object)
	return isObject && object.Class == c.class
}

// lookUp returns a target's callee.
func (c *caller) lookUp(f *frame, target lua.LValue) *sandbox.Callable {
	name := c.source.method
	if name != "" {
		method := sandbox.Method(f.At(c.site), target, name)
		data, object := sandbox.ObjectOf(target)
		if c.binding == nil && object != nil && object.Class.Method(data, name) == method {
			c.learn(sandbox.BindingOf(method))
			c.class, c.get, c.with = object.Class, c.binding.Get, c.binding.With
		}
		return f.Resolve(method)
	}
	function, isFunction := target.(*lua.LFunction)
	if !isFunction {
		return f.Resolve(sandbox.Callee(f.At(c.site), target))
	}
	if function != c.function {
		c.function, c.callee = function, f.Resolve(function)
		if binding := sandbox.BindingOf(c.target.constant); binding != nil {
			c.learn(binding)
		}
	}
	return c.callee
}

func (c *caller) learn(binding *sandbox.Code) {
	c.run, c.binding, c.always = binding.Run, binding, c.target.constant != nil
}

// callAny calls any callee with any number of arguments.
func (c *caller) callAny(f *frame, target lua.LValue) lua.LValue {
	callee := c.lookUp(f, target)
	buffer := [valuesOnStack]lua.LValue{target}
	all := c.all.gather(f, buffer[:c.first])
	if c.source.isTail && callee.Body != nil {
		c.source.tail = tailCall{callee, f.SetArgs(all)}
		return tailSignal
	}
	next := f.Next(c.site)
	return c.cut(f, next.Invoke(callee, next.SetArgs(all)))
}

// directCalls differ only in their number of arguments, which they keep in Go's variables for speed.
var directCalls = [mostDirect + 1]func(*caller) valueFunc{callWith0, callWith1, callWith2, callWith3, callWith4}

func callWith0(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		if !c.isLearnt(target) {
			return c.callAny(f, target)
		}
		if c.get != nil {
			if result := c.get(target.(*lua.LUserData)); result != nil {
				return result
			}
		}
		next := f.Next(c.site)
		next.Slots[0] = target
		next.Prepare(c.binding, int(c.first))
		return c.cut(f, c.run(next))
	}
}

func callWith1(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		if !c.isLearnt(target) {
			return c.callAny(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		if c.open && !isOne(a) {
			return c.spreading(f, target, a)
		}
		if c.with != nil {
			if result := c.with(target.(*lua.LUserData), a); result != nil {
				return result
			}
		}
		next, first := f.Next(c.site), c.first
		next.Slots[0] = target
		next.Slots[first] = a
		next.Prepare(c.binding, int(first)+1)
		return c.cut(f, c.run(next))
	}
}

func callWith2(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		if !c.isLearnt(target) {
			return c.callAny(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		b := read(f, &c.arguments[1], c.arguments[1].run)
		if c.open && !isOne(b) {
			return c.spreading(f, target, a, b)
		}
		next, first := f.Next(c.site), c.first
		next.Slots[0] = target
		next.Slots[first], next.Slots[first+1] = a, b
		next.Prepare(c.binding, int(first)+2)
		return c.cut(f, c.run(next))
	}
}

func callWith3(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		if !c.isLearnt(target) {
			return c.callAny(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		b := read(f, &c.arguments[1], c.arguments[1].run)
		d := read(f, &c.arguments[2], c.arguments[2].run)
		if c.open && !isOne(d) {
			return c.spreading(f, target, a, b, d)
		}
		next, first := f.Next(c.site), c.first
		next.Slots[0] = target
		next.Slots[first], next.Slots[first+1], next.Slots[first+2] = a, b, d
		next.Prepare(c.binding, int(first)+3)
		return c.cut(f, c.run(next))
	}
}

func callWith4(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		if !c.isLearnt(target) {
			return c.callAny(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		b := read(f, &c.arguments[1], c.arguments[1].run)
		d := read(f, &c.arguments[2], c.arguments[2].run)
		e := read(f, &c.arguments[3], c.arguments[3].run)
		if c.open && !isOne(e) {
			return c.spreading(f, target, a, b, d, e)
		}
		next, first := f.Next(c.site), c.first
		next.Slots[0] = target
		next.Slots[first], next.Slots[first+1], next.Slots[first+2], next.Slots[first+3] = a, b, d, e
		next.Prepare(c.binding, int(first)+4)
		return c.cut(f, c.run(next))
	}
}

func (c *caller) cut(f *frame, result lua.LValue) lua.LValue {
	if c.single {
		return f.First(result)
	}
	return result
}

// spreading calls the learnt binding when the last argument has given other than one value. The
// first of the values is the target.
func (c *caller) spreading(f *frame, values ...lua.LValue) lua.LValue {
	var buffer [valuesOnStack]lua.LValue
	last := len(values) - 1
	all := append(buffer[:0], values[1-c.first:last]...)
	all = append(all, spread(f, values[last], c.all.site)...)
	next := f.Next(c.site)
	next.Prepare(c.binding, next.SetArgs(all))
	return c.cut(f, c.run(next))
}

// tailCall is a call whose arguments are in the frame of the function that it replaces.
type tailCall struct {
	callee *sandbox.Callable
	count  int
}

// tailSignal is the result of a function that has handed back a tailCall.
var tailSignal = &sandbox.Signal{}

// makingTailCalls returns a closure that runs a body, and then each call that is handed back.
func (c *Compiler) makingTailCalls(body valueFunc) valueFunc {
	return func(f *frame) lua.LValue {
		result := body(f)
		for {
			if signal, _ := result.(*sandbox.Signal); signal != tailSignal {
				return result
			}
			tail := c.tail
			f.Prepare(tail.callee.Code, tail.count)
			f.Begin(tail.callee)
			result = tail.callee.Body(f)
		}
	}
}

// closure is a function written inside another.
type closure struct {
	*Compiler
	code *sandbox.Code
	// captured holds the slots that it copies: values, or cells for those that are assigned.
	captured []uint8
}

func (n *closure) value() valueFunc {
	state, code, captured := n.state, n.code, n.captured
	return func(f *frame) lua.LValue {
		made := state.NewClosure(code, len(captured))
		for i, slot := range captured {
			made.Captured[i] = f.Slots[slot]
		}
		return made.Value()
	}
}
