package compile

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// arithmetic is left + right and its like. For a negation, right is nil.
type arithmetic struct {
	operator    sandbox.Operator
	left, right node
	site        *sandbox.Site
}

func (n *arithmetic) value() valueFunc { return valueFromNumber(n.number()) }

func (n *arithmetic) number() numberFunc {
	left := numberOf(n.left)
	if n.right == nil {
		return func(f *frame) (float64, lua.LValue) {
			a, other := left(f)
			if other != nil {
				return n.slow(f, other, other)
			}
			return -a, nil
		}
	}
	if known, isKnown := constantOf(n.right).(lua.LNumber); isKnown {
		return n.withConstant(left, float64(known))
	}
	right, operator := numberOf(n.right), n.operator
	return func(f *frame) (float64, lua.LValue) {
		a, otherA := left(f)
		b, otherB := right(f)
		switch {
		case otherA != nil || otherB != nil:
			return n.slow(f, box(a, otherA), box(b, otherB))
		case operator == sandbox.Add:
			return a + b, nil
		case operator == sandbox.Subtract:
			return a - b, nil
		}
		return operator.Apply(a, b), nil
	}
}

func (n *arithmetic) withConstant(left numberFunc, b float64) numberFunc {
	operator := n.operator
	return func(f *frame) (float64, lua.LValue) {
		a, other := left(f)
		switch {
		case other != nil:
			return n.slow(f, other, sandbox.Number(b))
		case operator == sandbox.Add:
			return a + b, nil
		case operator == sandbox.Subtract:
			return a - b, nil
		}
		return operator.Apply(a, b), nil
	}
}

func (n *arithmetic) slow(f *frame, a, b lua.LValue) (float64, lua.LValue) {
	return unbox(sandbox.Arithmetic(f.At(n.site), n.operator, a, b))
}

// mathCall is a call of a function such as math.floor or math.max, with as many arguments as the
// [sandbox.Code] has a plain Go function for.
type mathCall struct {
	function  lua.LValue
	arguments []node
	site      *sandbox.Site
}

func (n *mathCall) value() valueFunc { return valueFromNumber(n.number()) }

func (n *mathCall) number() numberFunc {
	code, left := sandbox.BindingOf(n.function), numberOf(n.arguments[0])
	if len(n.arguments) == 1 {
		return func(f *frame) (float64, lua.LValue) {
			a, other := left(f)
			if other != nil {
				return unbox(f.At(n.site).Call(n.function, other))
			}
			return code.Unary(a + 0), nil
		}
	}
	right := numberOf(n.arguments[1])
	return func(f *frame) (float64, lua.LValue) {
		a, otherA := left(f)
		b, otherB := right(f)
		if otherA != nil || otherB != nil {
			return unbox(f.At(n.site).Call(n.function, box(a, otherA), box(b, otherB)))
		}
		return code.Binary(a, b), nil
	}
}

// length is #of.
type length struct {
	of   node
	site *sandbox.Site
}

func (n *length) value() valueFunc { return valueFromNumber(n.number()) }

func (n *length) number() numberFunc {
	of, site := operandOf(n.of), n.site
	return func(f *frame) (float64, lua.LValue) {
		value := read(f, of, of.run)
		switch value := value.(type) {
		case *lua.LUserData:
			if object, isObject := value.Metatable.(*sandbox.Object); isObject && object.Class.Length != nil {
				f.At(site)
				return float64(object.Class.Length(value)), nil
			}
		case *lua.LTable:
			if sandbox.IsPlain(value) {
				return float64(value.MaxN()), nil
			}
		}
		return unbox(sandbox.Length(f.At(site), value))
	}
}

// concatenation is a chain of "..".
type concatenation struct {
	operands *values
	site     *sandbox.Site
}

func (n *concatenation) value() valueFunc {
	list := n.operands.gatherer()
	return func(f *frame) lua.LValue {
		var buffer [valuesOnStack]lua.LValue
		operands := list.gather(f, buffer[:0])
		return sandbox.Concat(f.At(n.site), operands)
	}
}
