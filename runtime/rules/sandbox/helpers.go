package sandbox

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// globalsName is the upvalue in which rewritten code finds its globals.
const globalsName = "(globals)"

// helpers are the functions that rewritten code calls, as upvalues that no script can name.
var helpers = upvaluesOf(map[string]func(f *Frame) lua.LValue{
	"(index)":  func(f *Frame) lua.LValue { return Index(f, f.Arg(1), f.Arg(2)) },
	"(store)":  storeHelper,
	"(assign)": assignHelper,
	"(#)":      func(f *Frame) lua.LValue { return Length(f, f.Arg(1)) },
	"(..)":     func(f *Frame) lua.LValue { return Concat(f, f.Args()) },
	"(negate)": func(f *Frame) lua.LValue { return Arithmetic(f, Negate, f.Arg(1), f.Arg(1)) },
	"(+)":      arithmeticHelper(Add),
	"(-)":      arithmeticHelper(Subtract),
	"(*)":      arithmeticHelper(Multiply),
	"(/)":      arithmeticHelper(Divide),
	"(%)":      arithmeticHelper(Modulo),
	"(^)":      arithmeticHelper(Power),
	"(==)":     func(f *Frame) lua.LValue { return lua.LBool(Equal(f, f.Arg(1), f.Arg(2))) },
	"(~=)":     func(f *Frame) lua.LValue { return lua.LBool(!Equal(f, f.Arg(1), f.Arg(2))) },
	"(<)":      orderHelper("<"),
	"(<=)":     orderHelper("<="),
	"(>)":      orderHelper(">"),
	"(>=)":     orderHelper(">="),
	"(test)":   func(f *Frame) lua.LValue { return Tested(f, f.Arg(1)) },

	"(callee)":   func(f *Frame) lua.LValue { return Callee(f, f.Arg(1)) },
	"(method)":   methodHelper,
	"(many)":     manyHelper,
	"(pass)":     passHelper,
	"(iterator)": func(f *Frame) lua.LValue { return f.Results(Iterator(f, f.Arg(1)), f.Arg(2), f.Arg(3)) },
	"(bounds)":   boundsHelper,
	"(key)":      func(f *Frame) lua.LValue { return Key(f, f.Arg(1)) },
	"(table)":    tableHelper,

	"(charge)":  chargeHelper,
	"(cover)":   func(f *Frame) lua.LValue { return Cover(f, f.site()) },
	"(literal)": func(f *Frame) lua.LValue { return f.site().literal },
	"(swap)":    func(f *Frame) lua.LValue { return f.Results(f.Arg(2), f.Arg(1)) },
	"(hold)":    holdHelper,
	"(held)":    heldHelper,
})

var helperNames = append(slices.Sorted(maps.Keys(helpers)), globalsName)

func upvaluesOf(functions map[string]func(f *Frame) lua.LValue) map[string]*lua.Upvalue {
	upvalues := map[string]*lua.Upvalue{}
	for name, run := range functions {
		upvalues[name] = newUpvalue(NewFunction(name, run))
	}
	return upvalues
}

func newUpvalue(value lua.LValue) *lua.Upvalue {
	upvalue := &lua.Upvalue{}
	upvalue.SetValue(value)
	return upvalue
}

// isHelperName reports whether an upvalue's name is one that the rewrite added.
func isHelperName(name string) bool { return name[0] == '(' }

func arithmeticHelper(operator Operator) func(f *Frame) lua.LValue {
	return func(f *Frame) lua.LValue { return Arithmetic(f, operator, f.Arg(1), f.Arg(2)) }
}

func orderHelper(operator string) func(f *Frame) lua.LValue {
	return func(f *Frame) lua.LValue { return lua.LBool(Order(f, operator, f.Arg(1), f.Arg(2))) }
}

func storeHelper(f *Frame) lua.LValue {
	Store(f, f.Arg(1), f.Arg(2), f.Arg(3))
	return nil
}

// assignHelper runs before a function assigns a local of another.
func assignHelper(f *Frame) lua.LValue {
	debug, _ := f.thread.GetStack(1)
	function := functionOf(f.thread, debug)
	name := f.site().Node.(*ast.IdentExpr).Value
	upvalue := function.Upvalues[slices.Index(function.Proto.DbgUpvalues, name)]
	if tagOf(function).owner.frozenUpvalues[upvalue] {
		FailFrozenLocal(f)
	}
	checkGuardedLocal(f, upvalue)
	return nil
}

// manyHelper pays for passing on all the values of a call, or of "...".
func manyHelper(f *Frame) lua.LValue {
	f.Charge(f.Count() / valuesPerStep)
	return f.Results(f.Args()...)
}

// passHelper keeps "return f()" from being a tail call. Only the interpreter copies the results, so
// it charges only for hundreds of them.
func passHelper(f *Frame) lua.LValue {
	f.Charge(f.Count() / FrameSlots * FrameSlots / valuesPerStep)
	return f.Results(f.Args()...)
}

func chargeHelper(f *Frame) lua.LValue {
	f.Charge(f.Integer(1))
	return nil
}

// holdHelper keeps a value for the "held" that follows at once.
func holdHelper(f *Frame) lua.LValue {
	f.state.held[0] = f.Arg(1)
	return lua.LTrue
}

func heldHelper(f *Frame) lua.LValue {
	held := &f.state.held
	value := held[0]
	held[0] = held[1]
	return value
}

func methodHelper(f *Frame) lua.LValue {
	method := Method(f, f.Arg(1), f.Text(2))
	f.state.held[0] = f.Arg(1)
	return method
}

func boundsHelper(f *Frame) lua.LValue {
	step := Integer(1)
	if f.Count() == 3 {
		step = f.Arg(3)
	}
	CheckBounds(f, f.Arg(1), f.Arg(2), step)
	f.state.held = [2]lua.LValue{f.Arg(2), step}
	return f.Arg(1)
}

// tableHelper finishes a table just built. If more arguments follow, the first is the number of
// items so far, and the rest are the items after those.
func tableHelper(f *Frame) lua.LValue {
	table := f.Table(1)
	for i := 3; i <= f.Count(); i++ {
		table.RawSetInt(f.Integer(2)+i-2, f.Arg(i))
	}
	return Built(f, table)
}
