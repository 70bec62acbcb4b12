package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

// Equal is a == b. It fails where the answer would be no only because one side is an object, or a
// function, that was taken for the value that it gives.
func Equal(f *Frame, a, b lua.LValue) bool {
	same, isPlain := PlainlyEqual(a, b)
	if isPlain {
		return same
	}
	if text, isText := a.(lua.LString); isText {
		if other, isText := b.(lua.LString); isText {
			if len(text) == len(other) {
				f.Charge(len(text) / comparedBytesPerStep)
			}
			return text == other
		}
	}
	if a == b {
		return true
	}
	checkUnequal(f, a, b, 0)
	checkUnequal(f, b, a, 1)
	handler := sharedMetamethod("__eq", a, b)
	return handler != nil && Truthy(f.Call(handler, a, b))
}

// PlainlyEqual answers a == b in the cases where [Equal] has nothing to check or to charge.
func PlainlyEqual(a, b lua.LValue) (same, isPlain bool) {
	switch x := a.(type) {
	case lua.LString:
		y, isText := b.(lua.LString)
		if isText && len(x) < ShortText {
			return x == y, true
		}
		return false, IsNil(b)
	case lua.LNumber:
		y, isNumber := b.(lua.LNumber)
		return isNumber && x == y, isNumber || IsNil(b)
	case *lua.LUserData:
		y, other := ObjectOf(b)
		if x == y {
			return true, true
		}
		object, isObject := x.Metatable.(*Object)
		return false, isObject && !object.Class.HoldsValue && (other != nil && other.Class == object.Class || IsNil(b))
	case *lua.LTable:
		y, isTable := b.(*lua.LTable)
		return x == y, isTable && (x == y || IsPlain(x))
	case lua.LBool:
		y, isBool := b.(lua.LBool)
		return x == y, isBool
	case *lua.LNilType:
		_, object := ObjectOf(b)
		return IsNil(b), object == nil || !object.Class.HoldsValue
	}
	return false, false
}

// sharedMetamethod returns the handler for an event if two values of one type have the same one.
func sharedMetamethod(event string, a, b lua.LValue) lua.LValue {
	handler := metamethod(a, event)
	if handler == nil || a.Type() != b.Type() || handler != metamethod(b, event) {
		return nil
	}
	return handler
}

// Order is a < b, a <= b, a > b or a >= b.
func Order(f *Frame, operator string, a, b lua.LValue) bool {
	low, high := a, b
	if operator[0] == '>' {
		low, high = b, a
	}
	holds, comparable := ordered(f, low, high, len(operator) == 2)
	if !comparable {
		failOrder(f, a, b)
	}
	return holds
}

// ordered reports whether a < b, or a <= b if orEqual is set, and whether the two have an order.
func ordered(f *Frame, a, b lua.LValue, orEqual bool) (holds, comparable bool) {
	switch a := a.(type) {
	case lua.LNumber:
		b, isNumber := b.(lua.LNumber)
		return a < b || orEqual && a == b, isNumber
	case lua.LString:
		b, isText := b.(lua.LString)
		f.Charge(min(len(a), len(b)) / comparedBytesPerStep)
		if orEqual {
			return a <= b, isText
		}
		return a < b, isText
	}
	if handler := sharedMetamethod("__le", a, b); handler != nil && orEqual {
		return Truthy(f.Call(handler, a, b)), true
	}
	handler := sharedMetamethod("__lt", a, b)
	switch {
	case handler == nil:
		return false, false
	case orEqual:
		return !Truthy(f.Call(handler, b, a)), true
	}
	return Truthy(f.Call(handler, a, b)), true
}

// Truthy reports whether a value is neither nil nor false.
func Truthy(value lua.LValue) bool {
	if truth, isBool := value.(lua.LBool); isBool {
		return bool(truth)
	}
	return !IsNil(value)
}
