package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text"
)

// This file and compare.go define Lua's operators for both tiers. The interpreter calls them for
// every operation. Compiled Lua calls them for all but the plainest cases, in a frame from [Frame.At].

// miss is a table and a name that it lacks.
type miss struct {
	table *lua.LTable
	name  lua.LString
	// ofText is set if the script indexed a text, and so the table is the string library.
	ofText bool
}

// Missed notes that a table lacks a name, so that an error about the nil can suggest another.
func (f *Frame) Missed(table *lua.LTable, name lua.LString) { f.state.miss = miss{table, name, false} }

// Index is object[key].
func Index(f *Frame, object, key lua.LValue) lua.LValue {
	chargeForKey(f, key)
	for link := range lua.MaxTableGetLoop {
		if data, host := ObjectOf(object); host != nil {
			return host.Class.Index(f, data, key)
		}
		isText := is[lua.LString](object)
		if isText {
			object = f.state.strings
		}
		table, isTable := object.(*lua.LTable)
		if isTable {
			if value := table.RawGet(key); !IsNil(value) {
				return value
			}
			if name, isName := key.(lua.LString); isName && link == 0 {
				f.state.miss = miss{table, name, isText}
			}
		}
		handler := metamethod(object, "__index")
		switch {
		case handler == nil && isTable:
			checkMissingKey(f, table, key)
			return lua.LNil
		case handler == nil:
			failIndex(f, object, key)
		case is[*lua.LFunction](handler):
			return f.Call(handler, object, key)
		}
		object = handler
	}
	f.Fail("", "the __index tables of this value form a loop")
	return nil
}

// Store is "object[key] = value". A frozen table's __newindex still runs, as it may write elsewhere.
func Store(f *Frame, object, key, value lua.LValue) {
	for range lua.MaxTableGetLoop {
		if data, host := ObjectOf(object); host != nil {
			chargeForKey(f, key)
			host.Class.Store(f, data, key, value)
			return
		}
		handler := metamethod(object, "__newindex")
		table, isTable := object.(*lua.LTable)
		switch {
		case isTable && (handler == nil || !IsNil(table.RawGet(key))):
			checkWritable(f, table, key)
			rawStore(f, table, key, value)
			return
		case handler == nil:
			failStore(f, object, key)
		case is[*lua.LFunction](handler):
			f.Call(handler, object, key, value)
			return
		}
		object = handler
	}
	f.Fail("", "the __newindex tables of this value form a loop")
}

// Length is #value.
func Length(f *Frame, value lua.LValue) lua.LValue {
	if data, host := ObjectOf(value); host != nil && host.Class.Length != nil {
		return Integer(host.Class.Length(data))
	}
	if handler := metamethod(value, "__len"); handler != nil {
		return f.Call(handler, value)
	}
	switch value := value.(type) {
	case *lua.LTable:
		return Integer(value.MaxN())
	case lua.LString:
		return Integer(len(value))
	}
	failLength(f, value)
	return nil
}

// Operator is an arithmetic operator.
type Operator uint8

// The operators. Negate takes its one operand twice.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	Modulo
	Power
	Negate
)

var operatorEvents = [...]string{"__add", "__sub", "__mul", "__div", "__mod", "__pow", "__unm"}

// Apply works an operator out. The sign of a zero never matters: adding 0 drops it. The
// conversions keep a processor from fusing a product with a sum, which would round differently.
func (o Operator) Apply(a, b float64) float64 {
	switch o {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return float64(a * b)
	case Divide:
		return a / (b + 0)
	case Modulo:
		return a - float64(math.Floor(a/b)*b)
	case Power:
		return math.Pow(a+0, b)
	}
	return -a
}

// Arithmetic applies an operator to any two values. It reads numbers out of strings as Lua 5.1 does.
func Arithmetic(f *Frame, operator Operator, left, right lua.LValue) lua.LValue {
	a, leftFits := toNumber(f, left)
	b, rightFits := toNumber(f, right)
	if leftFits && rightFits {
		return Number(operator.Apply(a, b))
	}
	handler := eitherMetamethod(operatorEvents[operator], left, right)
	if handler == nil {
		failArithmetic(f, left, right, leftFits)
	}
	return f.Call(handler, left, right)
}

func eitherMetamethod(event string, left, right lua.LValue) lua.LValue {
	if handler := metamethod(left, event); handler != nil {
		return handler
	}
	return metamethod(right, event)
}

// joinable returns the text of a value that ".." and table.concat accept.
func joinable(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		return text.Number(float64(value)), true
	case *lua.LUserData:
		if handle, isHandle := value.Value.(Handle); isHandle {
			return handle.String(), true
		}
	}
	return "", false
}

func join(f *Frame, parts []string, separator string) lua.LString {
	size := len(separator) * max(len(parts)-1, 0)
	for _, part := range parts {
		size += len(part)
	}
	f.state.reserveString(size)
	f.Charge(callSteps * len(parts))
	return lua.LString(strings.Join(parts, separator))
}

// Concat is a chain of "..".
func Concat(f *Frame, operands []lua.LValue) lua.LValue {
	parts := make([]string, 0, 8)
	for _, operand := range operands {
		part, fits := joinable(operand)
		if !fits {
			return concatInPairs(f, operands)
		}
		parts = append(parts, part)
	}
	return join(f, parts, "")
}

func concatInPairs(f *Frame, operands []lua.LValue) lua.LValue {
	right := operands[len(operands)-1]
	for i := len(operands) - 2; i >= 0; i-- {
		left := operands[i]
		leftText, leftFits := joinable(left)
		rightText, rightFits := joinable(right)
		handler := eitherMetamethod("__concat", left, right)
		switch {
		case leftFits && rightFits:
			right = join(f, []string{leftText, rightText}, "")
		case handler != nil:
			right = f.Call(handler, left, right)
		case leftFits:
			failJoin(f, i+1, right)
		default:
			failJoin(f, i, left)
		}
	}
	return right
}

// Callee returns the function that a call of a value runs. For a value that cannot be called, it
// is one that fails, since Lua works the arguments out first.
func Callee(f *Frame, value lua.LValue) *lua.LFunction { return callee(f, value, nil) }

func callee(f *Frame, value, receiver lua.LValue) *lua.LFunction {
	if function, isFunction := value.(*lua.LFunction); isFunction {
		return function
	}
	if handler, isFunction := metamethod(value, "__call").(*lua.LFunction); isFunction {
		return NewFunction("__call", func(f *Frame) lua.LValue {
			return f.Forward(handler, append([]lua.LValue{value}, f.Args()...)...)
		})
	}
	err := callError(f, value, receiver)
	return NewFunction("call", func(f *Frame) lua.LValue {
		f.Check(err)
		return nil
	})
}

// Method returns the function that receiver:name() runs.
func Method(f *Frame, receiver lua.LValue, name string) *lua.LFunction {
	if data, host := ObjectOf(receiver); host != nil {
		if method := host.Class.Method(data, name); method != nil {
			return method
		}
	}
	return callee(f, Index(f, receiver, lua.LString(name)), receiver)
}

// Iterator returns the function that a generic for calls, given the first of the loop's values.
func Iterator(f *Frame, value lua.LValue) *lua.LFunction {
	if !is[*lua.LFunction](value) && metamethod(value, "__call") == nil {
		failLoop(f, value)
	}
	return Callee(f, value)
}

// Cover reports that the statement at a site is about to run.
func Cover(f *Frame, site *Site) lua.LValue {
	if cover := f.state.options.Cover; cover != nil {
		cover(site.Chunk.Name(), site.Node.Line())
	}
	return nil
}
