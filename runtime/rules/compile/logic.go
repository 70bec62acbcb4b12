package compile

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// equality is left == right if want is set, and otherwise left ~= right.
type equality struct {
	left, right node
	want        bool
	site        *sandbox.Site
}

func (n *equality) value() valueFunc { return valueFromTest(n.test()) }

func (n *equality) test() testFunc {
	if isNumeric(n.left) || isNumeric(n.right) {
		return n.numeric()
	}
	left, right, want, site := operandOf(n.left), operandOf(n.right), n.want, n.site
	if sandbox.IsNil(right.constant) {
		return func(f *frame) bool {
			value := read(f, left, left.run)
			if _, object := sandbox.ObjectOf(value); object != nil && object.Class.HoldsValue {
				return equal(f, value, lua.LNil, site) == want
			}
			return sandbox.IsNil(value) == want
		}
	}
	if text, isText := right.constant.(lua.LString); isText && len(text) < sandbox.ShortText {
		return func(f *frame) bool {
			value := read(f, left, left.run)
			if other, isText := value.(lua.LString); isText {
				return sameText(other, text) == want
			}
			return equal(f, value, right.constant, site) == want
		}
	}
	return func(f *frame) bool {
		a := read(f, left, left.run)
		b := read(f, right, right.run)
		if x, object := sandbox.ObjectOf(a); object != nil {
			if y, other := sandbox.ObjectOf(b); other != nil && other.Class == object.Class &&
				!object.Class.HoldsValue {
				return (x == y) == want
			}
		} else if x, isText := a.(lua.LString); isText && len(x) < sandbox.ShortText {
			if y, isText := b.(lua.LString); isText {
				return sameText(x, y) == want
			}
		}
		return equal(f, a, b, site) == want
	}
}

// sameText is a == b. Most words that differ do so in their length or their first byte.
func sameText(a, b lua.LString) bool {
	return len(a) == len(b) && (len(a) == 0 || a[0] == b[0] && a == b)
}

// isNumeric reports whether a node almost always gives a number.
func isNumeric(n node) bool {
	switch n := n.(type) {
	case *arithmetic, *length, *mathCall:
		return true
	case *constant:
		return n.is.Type() == lua.LTNumber
	}
	return false
}

func (n *equality) numeric() testFunc {
	left, want, site := numberOf(n.left), n.want, n.site
	if known, isKnown := constantOf(n.right).(lua.LNumber); isKnown {
		return func(f *frame) bool {
			a, other := left(f)
			if other != nil {
				return equal(f, other, constantOf(n.right), site) == want
			}
			return (a == float64(known)) == want
		}
	}
	right := numberOf(n.right)
	return func(f *frame) bool {
		a, otherA := left(f)
		b, otherB := right(f)
		if otherA != nil || otherB != nil {
			return equal(f, box(a, otherA), box(b, otherB), site) == want
		}
		return (a == b) == want
	}
}

// equal is [sandbox.Equal] at a site.
func equal(f *frame, a, b lua.LValue, site *sandbox.Site) bool {
	same, isPlain := sandbox.PlainlyEqual(a, b)
	if isPlain {
		return same
	}
	return sandbox.Equal(f.At(site), a, b)
}

// order is left < right and its like.
type order struct {
	operator    string
	left, right node
	site        *sandbox.Site
}

func (n *order) value() valueFunc { return valueFromTest(n.test()) }

func (n *order) test() testFunc {
	left := numberOf(n.left)
	ifLess, ifGreater, ifEqual := n.operator[0] == '<', n.operator[0] == '>', len(n.operator) == 2
	if known, isKnown := constantOf(n.right).(lua.LNumber); isKnown {
		b := float64(known)
		return func(f *frame) bool {
			a, other := left(f)
			if other != nil {
				return sandbox.Order(f.At(n.site), n.operator, other, constantOf(n.right))
			}
			return ifLess && a < b || ifGreater && a > b || ifEqual && a == b
		}
	}
	right := numberOf(n.right)
	return func(f *frame) bool {
		a, otherA := left(f)
		b, otherB := right(f)
		if otherA != nil || otherB != nil {
			return sandbox.Order(f.At(n.site), n.operator, box(a, otherA), box(b, otherB))
		}
		return ifLess && a < b || ifGreater && a > b || ifEqual && a == b
	}
}

// negation is "not of".
type negation struct{ of node }

func not(of node) node {
	switch of := of.(type) {
	case *constant:
		return &constant{lua.LBool(!sandbox.Truthy(of.is))}
	case *equality:
		return &equality{of.left, of.right, !of.want, of.site}
	}
	return &negation{of}
}

func (n *negation) value() valueFunc {
	test := testOf(n.of)
	return func(f *frame) lua.LValue { return lua.LBool(!test(f)) }
}

func (n *negation) test() testFunc {
	test := testOf(n.of)
	return func(f *frame) bool { return !test(f) }
}

// logical is "left and right" if stopAt is false, and "left or right" if it is true.
type logical struct {
	stopAt      bool
	left, right node
}

// isBoolean reports whether a node always gives true or false.
func isBoolean(n node) bool {
	switch n := n.(type) {
	case *equality, *order, *negation:
		return true
	case *logical:
		return isBoolean(n.right) && isBoolean(n.left)
	}
	return false
}

func (n *logical) value() valueFunc {
	right, stopAt := operandOf(n.right), n.stopAt
	if isBoolean(n.left) {
		test, stopped := testOf(n.left), lua.LValue(lua.LBool(stopAt))
		return func(f *frame) lua.LValue {
			if test(f) == stopAt {
				return stopped
			}
			return read(f, right, right.run)
		}
	}
	left := operandOf(n.left)
	return func(f *frame) lua.LValue {
		if value := read(f, left, left.run); sandbox.Truthy(value) == stopAt {
			return value
		}
		return read(f, right, right.run)
	}
}

func (n *logical) test() testFunc {
	left, leftWant := plainCondition(n.left)
	right, rightWant := plainCondition(n.right)
	first, second := testOf(left), testOf(right)
	if n.stopAt {
		return func(f *frame) bool { return first(f) == leftWant || second(f) == rightWant }
	}
	return func(f *frame) bool { return first(f) == leftWant && second(f) == rightWant }
}

// tested is a variable or field that [sandbox.Tested] may have to check.
type tested struct {
	of node
	// neverNil is set if an object must be checked, and isRule if a function written in Lua must be.
	neverNil, isRule bool
	site             *sandbox.Site
}

func (n *tested) check(f *frame, value lua.LValue) {
	switch value.(type) {
	case *lua.LUserData:
		if n.neverNil {
			sandbox.Tested(f.At(n.site), value)
		}
	case *lua.LFunction:
		if n.isRule || sandbox.BindingOf(value) != nil {
			sandbox.Tested(f.At(n.site), value)
		}
	}
}

func (n *tested) value() valueFunc {
	of := operandOf(n.of)
	return func(f *frame) lua.LValue {
		value := read(f, of, of.run)
		n.check(f, value)
		return value
	}
}

func (n *tested) test() testFunc {
	of := operandOf(n.of)
	return func(f *frame) bool {
		value := read(f, of, of.run)
		if truth, isBool := value.(lua.LBool); isBool || sandbox.IsNil(value) {
			return bool(truth)
		}
		if _, isData := value.(*lua.LUserData); n.neverNil || !isData {
			n.check(f, value)
		}
		return true
	}
}
