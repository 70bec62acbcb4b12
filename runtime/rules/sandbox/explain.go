package sandbox

import (
	"cmp"
	"fmt"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

const longestShownValue = 40

// operands returns the expressions that an operation works on.
func operands(node syntax.Node) (left, right ast.Expr) {
	switch e := node.(type) {
	case *ast.AttrGetExpr:
		return e.Object, e.Key
	case *ast.FuncCallExpr:
		return e.Receiver, nil
	case *ast.ArithmeticOpExpr:
		return e.Lhs, e.Rhs
	case *ast.RelationalOpExpr:
		return e.Lhs, e.Rhs
	case *ast.UnaryMinusOpExpr:
		return e.Expr, nil
	case *ast.UnaryLenOpExpr:
		return e.Expr, nil
	case *ast.GenericForStmt:
		return e.Exprs[0], nil
	}
	return nil, nil
}

// spell writes a variable, field or call as the script does. It returns "" for anything else.
func spell(source syntax.Node) string {
	switch e := source.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if object := spell(e.Object); object != "" {
			return object + spellKey(e.Key)
		}
	case *ast.FuncCallExpr:
		callee := spellCallee(e)
		if callee != "" && len(e.Args) == 0 {
			return callee + "()"
		}
		if callee != "" {
			return callee + "(...)"
		}
	}
	return ""
}

func spellKey(key ast.Expr) string {
	switch key := key.(type) {
	case *ast.StringExpr:
		return "." + key.Value
	case *ast.NumberExpr:
		return "[" + key.Value + "]"
	}
	return "[" + cmp.Or(spell(key), "...") + "]"
}

func spellCallee(call *ast.FuncCallExpr) string {
	if call.Func != nil {
		return spell(call.Func)
	}
	return cmp.Or(spell(call.Receiver), "(...)") + ":" + call.Method
}

// culprit names a value of the wrong type: `"card", which is nil`.
func culprit(source ast.Expr, value lua.LValue) string {
	if text, ok := value.(lua.LString); ok {
		return named(source, "the string "+strconv.Quote(syntax.Shorten(string(text), longestShownValue)))
	}
	return named(source, TypeName(value))
}

func named(source ast.Expr, what string) string {
	if name := spell(source); name != "" {
		return fmt.Sprintf("%q, which is %s", name, what)
	}
	return what
}

func failIndex(f *Frame, object, key lua.LValue) {
	source, _ := operands(f.node())
	hint := misspelling(f, source, object)
	if spell(source) == "self" {
		hint = `A function defined with ":" must be called with ":" too, as in "thing:method()".`
	} else if hint == "" && IsNil(object) {
		hint = fmt.Sprintf("Check that it has a value before using its %q.",
			syntax.Shorten(ToString(key), longestShownValue))
	}
	f.Fail(hint, "attempt to index %s", culprit(source, object))
}

func failStore(f *Frame, object, key lua.LValue) {
	source, _ := operands(f.node())
	f.Fail("", "attempt to set %q in %s", syntax.Shorten(ToString(key), longestShownValue), culprit(source, object))
}

func failKey(f *Frame, key lua.LValue) {
	_, source := operands(f.node())
	what := "NaN"
	if IsNil(key) {
		what = "nil"
	}
	f.Fail("", "attempt to use %s, as a key", named(source, what))
}

func failLength(f *Frame, value lua.LValue) {
	source, _ := operands(f.node())
	f.Fail(misspelling(f, source, value), "attempt to get the length of %s", culprit(source, value))
}

func failLoop(f *Frame, value lua.LValue) {
	source, _ := operands(f.node())
	f.Fail(`To go through a list, write "for _, item in ipairs(list) do". For any other table, use pairs.`,
		"attempt to loop over %s", culprit(source, value))
}

// callError returns the error for calling a value. The receiver is nil unless it was sought as a method.
func callError(f *Frame, value, receiver lua.LValue) error {
	call, isCall := f.node().(*ast.FuncCallExpr)
	switch {
	case isCall && receiver != nil:
		return fault.Hintf(fault.Suggest(call.Method, fieldNames(f, receiver)),
			"attempt to call %q, which is %s", spellCallee(call), TypeName(value))
	case isCall:
		return fault.Hintf(misspelling(f, call.Func, value), "attempt to call %s", culprit(call.Func, value))
	}
	return fault.Hintf("", "attempt to call %s", TypeName(value))
}

func failArithmetic(f *Frame, value, right lua.LValue, leftFits bool) {
	source, rightSource := operands(f.node())
	if leftFits {
		source, value = rightSource, right
	}
	hint := numberHint(value)
	if sum, isSum := f.node().(*ast.ArithmeticOpExpr); isSum && sum.Operator == "+" && is[lua.LString](value) {
		hint = `To join strings, write ".." in place of "+".`
	} else if name := spell(source); name != "" && IsNil(value) {
		hint = fmt.Sprintf(`Give it a value first, or write "(%s or 0)" if nil should count as 0.`, name)
	}
	f.Fail(hint, "attempt to do arithmetic on %s", culprit(source, value))
}

func failJoin(f *Frame, operand int, value lua.LValue) {
	var source ast.Expr
	if chain, isChain := f.node().(*ast.StringConcatOpExpr); isChain {
		source = ConcatOperands(chain)[operand]
	}
	f.Fail("Only strings and numbers can be joined. tostring(value) turns anything into a string.",
		`attempt to join %s, with ".."`, culprit(source, value))
}

func failOrder(f *Frame, a, b lua.LValue) {
	left, right := operands(f.node())
	first := culprit(left, a)
	if spell(left) != "" {
		first += ","
	}
	hint := cmp.Or(numberHint(a), numberHint(b), "Only two numbers or two strings can be put in order.")
	if is[*ast.RelationalOpExpr](left) {
		hint = `Comparisons do not chain. Write "a < b and b < c".`
	} else if is[*ast.UnaryNotOpExpr](left) {
		hint = `"not" applies before the comparison. Write "not (a < b)".`
	}
	f.Fail(hint, "attempt to compare %s with %s", first, culprit(right, b))
}

// CheckBounds fails unless the three values of a numeric for are numbers.
func CheckBounds(f *Frame, start, end, step lua.LValue) {
	for i, value := range [...]lua.LValue{start, end, step} {
		if !is[lua.LNumber](value) {
			loop := f.node().(*ast.NumberForStmt)
			source := [...]ast.Expr{loop.Init, loop.Limit, loop.Step}[i]
			f.Fail(numberHint(value), `the %s of a "for" loop must be a number, not %s`,
				[...]string{"start", "end", "step"}[i], culprit(source, value))
		}
	}
}
