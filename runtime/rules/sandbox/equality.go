package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// In Lua, "coins == 0" is simply false when coins is a counter and not its value. To make
// that an error, "x == 0" is compiled as "x % inf == 0". The MOD instruction has no other
// use here. It leaves a number of the same sign as it is, makes any other number unequal,
// and hands everything else to the __mod of numbers, which is checkEquality.

// NumberHinter is implemented by a [Handle] that authors mistake for a number.
type NumberHinter interface {
	// NumberHint says how to get the number, or is "" if comparing with one makes sense.
	NumberHint() string
}

// NumberHolder is implemented by a [NumberHinter] that may stand for nothing but a number.
type NumberHolder interface {
	// HoldsNumber makes [State.Specialise] check its comparisons with variables too.
	HoldsNumber() bool
}

// numberHint returns the first hint that one of the values gives, or "".
func numberHint(values ...lua.LValue) string {
	for _, value := range values {
		if data, ok := value.(*lua.LUserData); ok {
			if hinter, ok := data.Value.(NumberHinter); ok && hinter.NumberHint() != "" {
				return hinter.NumberHint()
			}
		}
	}
	return ""
}

var numberMetatable = library{{"__mod", goFunction(checkEquality)}}

func checkEquality(L *lua.LState) int {
	value := L.Get(1)
	if hint := numberHint(value); hint != "" {
		source, _ := currentNode(L).(ast.Expr)
		FailHint(L, hint, "attempt to compare a number with %s", culprit(source, value))
	}
	L.Push(value)
	return 1
}

// mayBeHandle is false for what is plainly a number, a string, a boolean or nil.
func mayBeHandle(source ast.Expr) bool {
	switch e := source.(type) {
	case *ast.FuncCallExpr:
		return !strings.HasPrefix(spell(e.Func), "math.")
	case *ast.IdentExpr, *ast.AttrGetExpr, *ast.LogicalOpExpr:
		return true
	}
	return false
}

// checkedOperand guards one rewritten side of a comparison if the other is a written number.
func (r *rewriter) checkedOperand(operator string, source, rewritten, other ast.Expr) ast.Expr {
	infinity := math.Inf(1)
	if negated, ok := other.(*ast.UnaryMinusOpExpr); ok {
		infinity, other = -infinity, negated.Expr
	}
	number, ok := other.(*ast.NumberExpr)
	if !ok || operator != "==" && operator != "~=" || !mayBeHandle(source) {
		return rewritten
	}
	if value, _ := ParseNumber(number.Value); math.IsInf(value, 0) {
		return rewritten
	}
	return from(r, source, &ast.ArithmeticOpExpr{Operator: "%", Lhs: rewritten, Rhs: r.literal(source, lua.LNumber(infinity))})
}

// checkEquality guards an EQ of which one side has been folded to a number, as a param is.
func (f *folder) checkEquality(code instruction, at *site) {
	left, right := operands(at.node)
	subject, operand := left, code.b()
	if is[lua.LNumber](f.constants[left]) {
		subject, operand = right, code.c()
	} else if !is[lua.LNumber](f.constants[right]) {
		if f.holdsNumber(left) || f.holdsNumber(right) {
			f.checkOperands(code, at)
		}
		return
	}
	infinity := f.pool.index(lua.LNumber(math.Inf(1)))
	if mayBeHandle(subject) && !is[lua.LNumber](f.constants[subject]) && infinity < constantBit {
		spare := int(f.source.NumUsedRegisters)
		f.emit(encode(lua.OP_MOD, spare, operand, infinity|constantBit), &site{line: at.line, node: subject})
	}
}

// holdsNumber reports whether an expression is a frozen [NumberHolder], or an item of a frozen
// table that begins with one.
func (f *folder) holdsNumber(source ast.Expr) bool {
	value := f.constants[source]
	if item, ok := source.(*ast.AttrGetExpr); ok && value == nil {
		if table, ok := f.constants[item.Object].(*lua.LTable); ok {
			_, value = table.Next(lua.LNil)
		}
	}
	data, ok := value.(*lua.LUserData)
	return ok && is[NumberHolder](data.Value) && data.Value.(NumberHolder).HoldsNumber()
}

// checkOperands passes both sides of an EQ to checkOperandsFunction.
func (f *folder) checkOperands(code instruction, at *site) {
	spare, call := int(f.source.NumUsedRegisters), &site{line: at.line, node: at.node, internal: true}
	f.emit(encodeBx(lua.OP_LOADK, spare, f.pool.index(checkOperandsFunction)), call)
	for i, operand := range []int{code.b(), code.c()} {
		if operand&constantBit != 0 {
			f.emit(encodeBx(lua.OP_LOADK, spare+1+i, operand&^constantBit), call)
		} else {
			f.emit(encode(lua.OP_MOVE, spare+1+i, operand, 0), call)
		}
	}
	f.emit(encode(lua.OP_CALL, spare, 3, 1), call) // Two arguments, no result.
}

var checkOperandsFunction = goFunction(func(L *lua.LState) int {
	source, other := operands(currentNode(L))
	value, number := L.Get(1), L.Get(2)
	if is[lua.LNumber](value) {
		source, value, number = other, number, value
	}
	if hint := numberHint(value); hint != "" && is[lua.LNumber](number) {
		FailHint(L, hint, "attempt to compare a number with %s", culprit(source, value))
	}
	return 0
})
