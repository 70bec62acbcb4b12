package compile

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// A node can make its closure in several forms, to suit what is done with the result.
type (
	valueFunc = func(f *frame) lua.LValue
	testFunc  = func(f *frame) bool
	// numberFunc returns a number and Go's nil, or else a value that is no number.
	numberFunc = func(f *frame) (float64, lua.LValue)
)

// node is an expression, or a statement whose closure's result means nothing.
type node interface {
	// value returns a closure that gives exactly one value.
	value() valueFunc
}

// manyNode is a node that may give any number of values.
type manyNode interface {
	node
	isMany() bool
	// results returns a closure that gives them as [sandbox.Code].Run does.
	results() valueFunc
}

func isMany(n node) bool {
	many, mayBe := n.(manyNode)
	return mayBe && many.isMany()
}

func valueOf(n node) valueFunc { return n.value() }

func resultsOf(n node) valueFunc {
	if isMany(n) {
		return n.(manyNode).results()
	}
	return n.value()
}

// effectOf returns a closure whose result is ignored.
func effectOf(n node) valueFunc {
	if special, has := n.(interface{ effect() valueFunc }); has {
		return special.effect()
	}
	return resultsOf(n)
}

func testOf(n node) testFunc {
	if special, has := n.(interface{ test() testFunc }); has {
		return special.test()
	}
	value := n.value()
	return func(f *frame) bool { return sandbox.Truthy(value(f)) }
}

func numberOf(n node) numberFunc {
	if special, has := n.(interface{ number() numberFunc }); has {
		return special.number()
	}
	value := n.value()
	return func(f *frame) (float64, lua.LValue) { return unbox(value(f)) }
}

func unbox(value lua.LValue) (float64, lua.LValue) {
	if number, isNumber := value.(lua.LNumber); isNumber {
		return float64(number), nil
	}
	return 0, value
}

func box(number float64, other lua.LValue) lua.LValue {
	if other != nil {
		return other
	}
	return sandbox.Number(number)
}

func valueFromNumber(number numberFunc) valueFunc {
	return func(f *frame) lua.LValue {
		result, other := number(f)
		if other != nil {
			return other
		}
		return sandbox.Number(result)
	}
}

func valueFromTest(test testFunc) valueFunc {
	return func(f *frame) lua.LValue { return lua.LBool(test(f)) }
}

// operand is a node's value, which is read in place if it is a local or a constant.
type operand struct {
	run      valueFunc
	constant lua.LValue
	slot     uint8
}

func operandOf(n node) *operand {
	switch n := n.(type) {
	case *local:
		return &operand{slot: n.slot}
	case *constant:
		return &operand{constant: n.is}
	}
	return &operand{run: n.value()}
}

// read returns an operand's value, given its run. Go inlines a function that calls a parameter, but
// not one that calls a field.
func read(f *frame, o *operand, run valueFunc) lua.LValue {
	if run != nil {
		return run(f)
	}
	if o.constant != nil {
		return o.constant
	}
	return f.Slots[o.slot]
}

// constant is a value that is known while compiling.
type constant struct{ is lua.LValue }

var nilNode = &constant{lua.LNil}

// constantOf returns a node's value if it is a constant, and otherwise Go's nil.
func constantOf(n node) lua.LValue {
	if known, isKnown := n.(*constant); isKnown {
		return known.is
	}
	return nil
}

func (n *constant) value() valueFunc {
	value := n.is
	return func(*frame) lua.LValue { return value }
}

func (n *constant) test() testFunc {
	truth := sandbox.Truthy(n.is)
	return func(*frame) bool { return truth }
}

func (n *constant) number() numberFunc {
	number, other := unbox(n.is)
	return func(*frame) (float64, lua.LValue) { return number, other }
}

// local is a slot of the frame.
type local struct {
	slot uint8
	// stable is set if nothing assigns the slot again while it is in scope.
	stable bool
}

func (n *local) value() valueFunc {
	slot := n.slot
	return func(f *frame) lua.LValue { return f.Slots[slot] }
}

func (n *local) test() testFunc {
	slot := n.slot
	return func(f *frame) bool { return sandbox.Truthy(f.Slots[slot]) }
}

func (n *local) number() numberFunc {
	slot := n.slot
	return func(f *frame) (float64, lua.LValue) { return unbox(f.Slots[slot]) }
}

// cell is a variable that closures share. Its slot holds a [sandbox.Cell].
type cell struct{ slot uint8 }

func (n *cell) value() valueFunc {
	slot := n.slot
	return func(f *frame) lua.LValue { return f.Slots[slot].(*sandbox.Cell).Value }
}

// opaque is a node that has only the one closure.
type opaque valueFunc

func (n opaque) value() valueFunc { return n }

// first cuts a node to one value.
type first struct{ node }

func firstOf(n node) node {
	if list, isList := n.(*values); isList && len(list.nodes) == 0 {
		return nilNode
	}
	if isMany(n) {
		return &first{n}
	}
	return n
}

func (n *first) test() testFunc { return testOf(n.node) }

func (n *first) effect() valueFunc { return effectOf(n.node) }

// values is a list of expressions.
type values struct {
	nodes []node
	// open is set if the last node may give any number of values, which are then paid for at site.
	open bool
	site *sandbox.Site
}

var noValues = &values{}

func (n *values) isMany() bool { return true }

func (n *values) value() valueFunc {
	if len(n.nodes) == 0 {
		return nilNode.value()
	}
	results := n.results()
	return func(f *frame) lua.LValue { return f.First(results(f)) }
}

func (n *values) test() testFunc {
	if len(n.nodes) == 0 {
		return nilNode.test()
	}
	value := n.value()
	return func(f *frame) bool { return sandbox.Truthy(value(f)) }
}

func (n *values) results() valueFunc {
	if len(n.nodes) == 0 {
		return func(*frame) lua.LValue { return nil }
	}
	list := n.gatherer()
	return func(f *frame) lua.LValue {
		var buffer [valuesOnStack]lua.LValue
		return f.Results(list.gather(f, buffer[:0])...)
	}
}

// valuesOnStack is how many values are gathered before any memory is allocated for them.
const valuesOnStack = 8

// gatherer works out a list of expressions.
type gatherer struct {
	operands []operand
	// rest gives the results of an open last expression, or is nil.
	rest valueFunc
	site *sandbox.Site
}

func (n *values) gatherer() *gatherer {
	g, nodes := &gatherer{site: n.site}, n.nodes
	if n.open {
		g.rest, nodes = resultsOf(nodes[len(nodes)-1]), nodes[:len(nodes)-1]
	}
	for _, each := range nodes {
		g.operands = append(g.operands, *operandOf(each))
	}
	return g
}

// gather appends the values to a slice.
func (g *gatherer) gather(f *frame, into []lua.LValue) []lua.LValue {
	for i := range g.operands {
		o := &g.operands[i]
		into = append(into, read(f, o, o.run))
	}
	if g.rest != nil {
		into = append(into, spread(f, g.rest(f), g.site)...)
	}
	return into
}

// spread spells out a call's results in order to pass them on, and pays for that.
func spread(f *frame, result lua.LValue, site *sandbox.Site) []lua.LValue {
	all := f.All(result)
	f.Pay(len(all)/sandbox.FewValues, site)
	return all
}

// isOne reports whether a call gave exactly one value, and not as a list.
func isOne(result lua.LValue) bool {
	_, isSignal := result.(*sandbox.Signal)
	return !isSignal && result != nil
}

// varargs is "..." in a function that has not been inlined. Its slot holds a [sandbox.Varargs].
type varargs struct{ slot uint8 }

func (n *varargs) isMany() bool { return true }

func (n *varargs) value() valueFunc {
	return func(f *frame) lua.LValue {
		if all := f.Slots[n.slot].(*sandbox.Varargs).Values; len(all) > 0 {
			return all[0]
		}
		return lua.LNil
	}
}

func (n *varargs) results() valueFunc {
	return func(f *frame) lua.LValue { return f.Results(f.Slots[n.slot].(*sandbox.Varargs).Values...) }
}
