package compile

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// arguments is the arguments of a call. They end up in the next frame, which any call that is
// made while working them out also uses.
type arguments struct {
	*values
	// firstCall is the index of the first that makes a call, or their number if none does.
	firstCall int
}

// loader puts a call's arguments in the next frame.
type loader struct {
	*gatherer
	// last, if set, gives the last argument. It runs first, since the others are only read.
	last valueFunc
	// buffered is set if all must be gathered before any is put in place.
	buffered bool
}

func (a arguments) loader() *loader {
	l, count := &loader{gatherer: a.gatherer()}, len(a.nodes)
	if a.firstCall == count && !a.open {
		return l
	}
	for _, earlier := range l.operands[:count-1] {
		l.buffered = l.buffered || earlier.run != nil
	}
	switch {
	case l.buffered:
	case a.open:
		l.last = l.rest
	default:
		l.last, l.operands = l.operands[count-1].run, l.operands[:count-1]
		if l.last == nil { // The call was in code that has been dropped.
			l.last = a.nodes[count-1].value()
		}
	}
	return l
}

// load returns the next frame, and how many arguments it holds. The first is receiver, unless that
// is Go's nil.
func (l *loader) load(f *frame, receiver lua.LValue, site *sandbox.Site) (*frame, int) {
	var last lua.LValue
	if l.last != nil {
		last = l.last(f)
	}
	if l.buffered || l.last != nil && !isOne(last) {
		return l.loadSlowly(f, receiver, last, site)
	}
	next, count := f.Next(nil), 0
	if receiver != nil {
		next.Slots[0] = receiver
		count = 1
	}
	for i := range l.operands {
		o := &l.operands[i]
		next.Slots[uint8(count)] = read(f, o, o.run)
		count++
	}
	if last != nil {
		next.Slots[uint8(count)] = last
		count++
	}
	return f.Next(site), count
}

func (l *loader) loadSlowly(f *frame, receiver, last lua.LValue, site *sandbox.Site) (*frame, int) {
	var buffer [valuesOnStack]lua.LValue
	all := buffer[:0]
	if receiver != nil {
		all = append(all, receiver)
	}
	if l.buffered {
		all = l.gather(f, all)
	} else {
		for i := range l.operands {
			all = append(all, read(f, &l.operands[i], nil))
		}
		all = append(all, spread(f, last, l.site)...)
	}
	next := f.Next(site)
	return next, next.SetArgs(all)
}

// call is function(arguments).
type call struct {
	*Compiler
	function  node
	arguments arguments
	// isTail is set if the call must take the place of the running function.
	isTail bool
	site   *sandbox.Site
}

func (n *call) isMany() bool       { return true }
func (n *call) value() valueFunc   { return n.closure(true) }
func (n *call) results() valueFunc { return n.closure(false) }

func (n *call) closure(single bool) valueFunc {
	function, arguments, site := operandOf(n.function), n.arguments.loader(), n.site
	if sandbox.BindingOf(function.constant) != nil || n.state.SourceOf(function.constant) != nil && !n.isTail {
		var callee *sandbox.Callable // It is compiled only if this call is reached.
		return func(f *frame) lua.LValue {
			if callee == nil {
				callee = f.Resolve(function.constant.(*lua.LFunction))
			}
			next, count := arguments.load(f, nil, site)
			result := next.Invoke(callee, count)
			if single {
				return f.First(result)
			}
			return result
		}
	}
	return func(f *frame) lua.LValue {
		value := read(f, function, function.run)
		callee, isFunction := value.(*lua.LFunction)
		if !isFunction {
			callee = sandbox.Callee(f.At(site), value)
		}
		next, count := arguments.load(f, nil, site)
		if n.isTail && n.handBack(f, next, callee, count) {
			return tailSignal
		}
		result := next.InvokeFunction(callee, count)
		if single {
			return f.First(result)
		}
		return result
	}
}

// tailCall is a call whose arguments are in the frame of the function that it replaces.
type tailCall struct {
	callee *sandbox.Callable
	count  int
}

// tailSignal is the result of a function that has handed back a tailCall.
var tailSignal = &sandbox.Signal{}

// handBack sets up a tail call, if the function is compiled Lua.
func (c *Compiler) handBack(f, next *frame, function *lua.LFunction, count int) bool {
	callee := f.Resolve(function)
	if callee == nil || callee.Body == nil {
		return false
	}
	copy(f.Slots[:count], next.Slots[:count])
	c.tail = tailCall{callee, count}
	return true
}

// makingTailCalls returns a closure that runs a body, and then each call that is handed back.
func (c *Compiler) makingTailCalls(body valueFunc) valueFunc {
	return func(f *frame) lua.LValue {
		result := body(f)
		for {
			if signal, _ := result.(*sandbox.Signal); signal != tailSignal {
				return result
			}
			tail := c.tail
			f.Begin(tail.callee, tail.count)
			result = tail.callee.Body(f)
		}
	}
}

// methodCall is receiver:name(arguments).
type methodCall struct {
	receiver  node
	name      string
	arguments arguments
	site      *sandbox.Site

	// class is that of the last of the host's objects to be the receiver, and method is its method.
	class  *sandbox.Class
	method *sandbox.Callable
}

func (n *methodCall) isMany() bool       { return true }
func (n *methodCall) value() valueFunc   { return n.closure(true) }
func (n *methodCall) results() valueFunc { return n.closure(false) }

func (n *methodCall) closure(single bool) valueFunc {
	receiver, arguments, site := operandOf(n.receiver), n.arguments.loader(), n.site
	bare := len(n.arguments.nodes) == 0
	return func(f *frame) lua.LValue {
		self := read(f, receiver, receiver.run)
		var result lua.LValue
		_, object := sandbox.ObjectOf(self)
		switch method := n.method; {
		case object == nil || object.Class != n.class:
			result = n.lookUpAndCall(f, self, arguments)
		case bare:
			next := f.Next(site)
			next.Slots[0] = self
			result = next.Invoke(method, 1)
		default:
			next, count := arguments.load(f, self, site)
			result = next.Invoke(method, count)
		}
		if single {
			return f.First(result)
		}
		return result
	}
}

func (n *methodCall) lookUpAndCall(f *frame, self lua.LValue, arguments *loader) lua.LValue {
	method := sandbox.Method(f.At(n.site), self, n.name)
	if data, object := sandbox.ObjectOf(self); object != nil && object.Class.Method(data, n.name) == method {
		n.class, n.method = object.Class, f.Resolve(method)
	}
	next, count := arguments.load(f, self, n.site)
	return next.InvokeFunction(method, count)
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
