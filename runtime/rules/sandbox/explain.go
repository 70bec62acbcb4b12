package sandbox

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/text/fault"
)

const longestShownValue = 40

// explain rewords one of gopher-lua's messages, using the instruction that failed.
func explain(L *lua.LState, message string) *fault.Error {
	if message == "stack overflow" || message == "registry overflow" {
		return &fault.Error{
			Message: fmt.Sprintf("calls are nested deeper than the limit of %d", stateOf(L).limits.CallDepth),
			Hint:    "Look for a function that calls itself without end. " + raiseWith("--max-depth"),
		}
	}
	if call, ok := innermost(L); ok && runningGo(L) == nil {
		if err := call.explain(message); err != nil {
			return err
		}
	}
	if key, ok := strings.CutPrefix(message, "table index is "); ok {
		var source ast.Expr
		if field, ok := currentNode(L).(*ast.AttrGetExpr); ok {
			source = field.Key
		}
		return &fault.Error{Message: fmt.Sprintf("attempt to use %s, as a key", named(source, key))}
	}
	return &fault.Error{Message: message}
}

// runningGo returns the innermost call's function if it is written in Go, and otherwise nil.
func runningGo(L *lua.LState) *lua.LFunction {
	if debug, found := L.GetStack(0); found {
		if function := functionOf(L, debug); function.IsG {
			return function
		}
	}
	return nil
}

func (f frame) explain(message string) *fault.Error {
	code, node := f.code(f.pc), f.site().node
	left, right := operands(node)
	switch code.op() {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		if strings.HasPrefix(message, "attempt to index") {
			return f.indexError(left, f.operand(code.b()), f.operand(code.c()))
		}
	case lua.OP_CALL, lua.OP_TAILCALL:
		return f.callError(f.operand(code.a()), f.operand(code.a()+1))
	case lua.OP_TFORLOOP:
		return &fault.Error{
			Message: "attempt to loop over " + culprit(left, f.operand(code.a())),
			Hint:    `To go through a list, write "for _, item in ipairs(list) do". For any other table, use pairs.`,
		}
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_POW:
		return arithmeticError(node, f.operand(code.b()), f.operand(code.c()))
	case lua.OP_UNM:
		return arithmeticError(node, f.operand(code.b()), lua.LNil)
	case lua.OP_LEN:
		return &fault.Error{Message: "attempt to get the length of " + culprit(left, f.operand(code.b())), Hint: f.misspelling(left)}
	case lua.OP_LT, lua.OP_LE:
		a, b := f.operand(code.b()), f.operand(code.c())
		if comparison, ok := node.(*ast.RelationalOpExpr); ok && comparison.Operator[0] == '>' {
			a, b = b, a
		}
		return comparisonError(left, right, a, b)
	case lua.OP_FORPREP, lua.OP_FORLOOP:
		return f.boundsError(code.a())
	}
	return nil
}

// operands returns the expressions that an operation works on.
func operands(node ast.PositionHolder) (left, right ast.Expr) {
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
func spell(source ast.PositionHolder) string {
	switch e := source.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if object := spell(e.Object); object != "" {
			return object + spellKey(e.Key)
		}
	case *ast.FuncCallExpr:
		if callee := spellCallee(e); callee != "" && len(e.Args) == 0 {
			return callee + "()"
		} else if callee != "" {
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
		return named(source, "the string "+strconv.Quote(shorten(string(text), longestShownValue)))
	}
	return named(source, TypeName(value))
}

func named(source ast.Expr, what string) string {
	if name := spell(source); name != "" {
		return fmt.Sprintf("%q, which is %s", name, what)
	}
	return what
}

func (f frame) indexError(source ast.Expr, object, key lua.LValue) *fault.Error {
	err := &fault.Error{Message: "attempt to index " + culprit(source, object), Hint: f.misspelling(source)}
	if spell(source) == "self" {
		err.Hint = `A function defined with ":" must be called with ":" too, as in "thing:method()".`
	} else if err.Hint == "" && object == lua.LNil {
		err.Hint = fmt.Sprintf("Check that it has a value before using its %q.", shorten(ToString(key), longestShownValue))
	}
	return err
}

func failAssignment(L *lua.LState, object, key lua.LValue) {
	source, _ := operands(currentNode(L))
	Fail(L, "attempt to set %q in %s", shorten(ToString(key), longestShownValue), culprit(source, object))
}

func (f frame) callError(callee, receiver lua.LValue) *fault.Error {
	call, ok := f.site().node.(*ast.FuncCallExpr)
	if !ok {
		return nil
	}
	err := &fault.Error{Message: "attempt to call " + culprit(call.Func, callee), Hint: f.misspelling(call.Func)}
	if call.Func == nil {
		err.Message = fmt.Sprintf("attempt to call %q, which is %s", spellCallee(call), TypeName(callee))
		err.Hint = fault.Suggest(call.Method, fieldNames(f.L, receiver))
	}
	return err
}

func arithmeticError(node ast.PositionHolder, a, b lua.LValue) *fault.Error {
	left, right := operands(node)
	source, value := left, a
	if _, fits := ParseNumber(ToString(a)); is[lua.LNumber](a) || fits && is[lua.LString](a) {
		source, value = right, b
	}
	err := &fault.Error{Message: "attempt to do arithmetic on " + culprit(source, value), Hint: numberHint(value)}
	if sum, ok := node.(*ast.ArithmeticOpExpr); ok && sum.Operator == "+" && is[lua.LString](value) {
		err.Hint = `To join strings, write ".." in place of "+".`
	} else if name := spell(source); name != "" && value == lua.LNil {
		err.Hint = fmt.Sprintf("Give it a value first, or write \"(%s or 0)\" if nil should count as 0.", name)
	}
	return err
}

func comparisonError(left, right ast.Expr, a, b lua.LValue) *fault.Error {
	first := culprit(left, a)
	if spell(left) != "" {
		first += ","
	}
	err := &fault.Error{
		Message: fmt.Sprintf("attempt to compare %s with %s", first, culprit(right, b)),
		Hint:    cmp.Or(numberHint(a, b), "Only two numbers or two strings can be put in order."),
	}
	if is[*ast.RelationalOpExpr](left) {
		err.Hint = `Comparisons do not chain. Write "a < b and b < c".`
	} else if is[*ast.UnaryNotOpExpr](left) {
		err.Hint = `"not" applies before the comparison. Write "not (a < b)".`
	}
	return err
}

func (f frame) boundsError(register int) *fault.Error {
	source, ok := f.site().node.(*ast.NumberForStmt)
	if !ok {
		return nil
	}
	for i, part := range []ast.Expr{source.Init, source.Limit, source.Step} {
		if value := f.operand(register + i); !is[lua.LNumber](value) {
			role := []string{"start", "end", "step"}[i]
			return &fault.Error{
				Message: fmt.Sprintf(`the %s of a "for" loop must be a number, not %s`, role, culprit(part, value)),
				Hint:    numberHint(value),
			}
		}
	}
	return nil
}
