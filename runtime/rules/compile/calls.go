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

// mostDirect is the most arguments that a call works out without a buffer.
const mostDirect = 4

// caller makes one call. It remembers what it called last, since that seldom changes.
type caller struct {
	// callee is what is called while the target is an object of class, or is function.
	callee   *sandbox.Callable
	class    *sandbox.Class
	function *lua.LFunction
	// get is the callee's [sandbox.Code].Get, if it is called as a method.
	get func(receiver *lua.LUserData) lua.LValue

	// first is the slot of the first argument: 1 after a method's receiver, and otherwise 0.
	first uint8
	// single is set if only the first result is wanted, and open if the last argument may give many.
	single, open bool
	site         *sandbox.Site
	target       operand
	arguments    [mostDirect]operand
	source       *call
}

func (n *call) closure(single bool) valueFunc {
	c := &caller{single: single, open: n.arguments.open, site: n.site, target: *operandOf(n.target), source: n}
	if n.method != "" {
		c.first = 1
	}
	count := len(n.arguments.nodes)
	if count > mostDirect || n.isTail {
		return c.buffered(n.arguments.gatherer())
	}
	for i, argument := range n.arguments.nodes {
		if c.open && i == count-1 {
			c.arguments[i] = operand{run: resultsOf(argument)}
		} else {
			c.arguments[i] = *operandOf(argument)
		}
	}
	return directCalls[count](c)
}

// remembered returns the callee for a target if it is the same as last time, and otherwise nil.
func (c *caller) remembered(target lua.LValue) *sandbox.Callable {
	if data, isData := target.(*lua.LUserData); isData {
		if object, isObject := data.Metatable.(*sandbox.Object); isObject && object.Class == c.class {
			return c.callee
		}
	} else if function, isFunction := target.(*lua.LFunction); isFunction && function == c.function {
		return c.callee
	}
	return nil
}

func (c *caller) lookUp(f *frame, target lua.LValue) *sandbox.Callable {
	c.class, c.function = nil, nil
	if name := c.source.method; name != "" {
		method := sandbox.Method(f.At(c.site), target, name)
		callee := f.Resolve(method)
		if data, object := sandbox.ObjectOf(target); object != nil && object.Class.Method(data, name) == method {
			c.callee, c.class, c.function, c.get = callee, object.Class, nil, callee.Get
		}
		return callee
	}
	function, isFunction := target.(*lua.LFunction)
	if !isFunction {
		return f.Resolve(sandbox.Callee(f.At(c.site), target))
	}
	c.callee, c.function = f.Resolve(function), function
	return c.callee
}

// directCalls differ only in their number of arguments, which they keep in Go's variables for speed.
var directCalls = [mostDirect + 1]func(*caller) valueFunc{callWith0, callWith1, callWith2, callWith3, callWith4}

func callWith0(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		callee := c.remembered(target)
		if callee == nil {
			callee = c.lookUp(f, target)
		} else if c.get != nil {
			if result := c.get(target.(*lua.LUserData)); result != nil {
				return result
			}
		}
		next := f.Next(c.site)
		next.Slots[0] = target
		if !next.Prepare(callee, int(c.first)) {
			next.Begin(callee)
		}
		return c.cut(f, callee.Run(next))
	}
}

func callWith1(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		callee := c.remembered(target)
		if callee == nil {
			callee = c.lookUp(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		if c.open && !isOne(a) {
			return c.spreading(f, callee, target, a)
		}
		if callee.With != nil && c.first == 1 && c.remembered(target) == callee {
			if result := callee.With(target.(*lua.LUserData), a); result != nil {
				return result
			}
		}
		next := f.Next(c.site)
		next.Slots[0] = target
		next.Slots[c.first] = a
		if !next.Prepare(callee, int(c.first)+1) {
			next.Begin(callee)
		}
		return c.cut(f, callee.Run(next))
	}
}

func callWith2(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		callee := c.remembered(target)
		if callee == nil {
			callee = c.lookUp(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		b := read(f, &c.arguments[1], c.arguments[1].run)
		if c.open && !isOne(b) {
			return c.spreading(f, callee, target, a, b)
		}
		next, first := f.Next(c.site), c.first
		next.Slots[0] = target
		next.Slots[first], next.Slots[first+1] = a, b
		if !next.Prepare(callee, int(first)+2) {
			next.Begin(callee)
		}
		return c.cut(f, callee.Run(next))
	}
}

func callWith3(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		callee := c.remembered(target)
		if callee == nil {
			callee = c.lookUp(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		b := read(f, &c.arguments[1], c.arguments[1].run)
		d := read(f, &c.arguments[2], c.arguments[2].run)
		if c.open && !isOne(d) {
			return c.spreading(f, callee, target, a, b, d)
		}
		next, first := f.Next(c.site), c.first
		next.Slots[0] = target
		next.Slots[first], next.Slots[first+1], next.Slots[first+2] = a, b, d
		if !next.Prepare(callee, int(first)+3) {
			next.Begin(callee)
		}
		return c.cut(f, callee.Run(next))
	}
}

func callWith4(c *caller) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		callee := c.remembered(target)
		if callee == nil {
			callee = c.lookUp(f, target)
		}
		a := read(f, &c.arguments[0], c.arguments[0].run)
		b := read(f, &c.arguments[1], c.arguments[1].run)
		d := read(f, &c.arguments[2], c.arguments[2].run)
		e := read(f, &c.arguments[3], c.arguments[3].run)
		if c.open && !isOne(e) {
			return c.spreading(f, callee, target, a, b, d, e)
		}
		next, first := f.Next(c.site), c.first
		next.Slots[0] = target
		next.Slots[first], next.Slots[first+1], next.Slots[first+2], next.Slots[first+3] = a, b, d, e
		if !next.Prepare(callee, int(first)+4) {
			next.Begin(callee)
		}
		return c.cut(f, callee.Run(next))
	}
}

func (c *caller) cut(f *frame, result lua.LValue) lua.LValue {
	if c.single {
		return f.First(result)
	}
	return result
}

// spreading makes a call whose last argument has given other than one value. The first of the
// values is the target.
func (c *caller) spreading(f *frame, callee *sandbox.Callable, values ...lua.LValue) lua.LValue {
	var buffer [valuesOnStack]lua.LValue
	last := len(values) - 1
	all := append(buffer[:0], values[1-c.first:last]...)
	all = append(all, spread(f, values[last], c.source.arguments.site)...)
	next := f.Next(c.site)
	return c.cut(f, next.Invoke(callee, next.SetArgs(all)))
}

// buffered returns the closure of a call with any number of arguments, or of a tail call.
func (c *caller) buffered(arguments *gatherer) valueFunc {
	return func(f *frame) lua.LValue {
		target := read(f, &c.target, c.target.run)
		callee := c.remembered(target)
		if callee == nil {
			callee = c.lookUp(f, target)
		}
		buffer := [valuesOnStack]lua.LValue{target}
		all := arguments.gather(f, buffer[:c.first])
		if c.source.isTail && callee.Body != nil {
			c.source.tail = tailCall{callee, f.SetArgs(all)}
			return tailSignal
		}
		next := f.Next(c.site)
		return c.cut(f, next.Invoke(callee, next.SetArgs(all)))
	}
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
			f.Prepare(tail.callee, tail.count)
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
