package sandbox

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (r *rewriter) expressions(sources []ast.Expr) []ast.Expr {
	results := make([]ast.Expr, len(sources))
	for i, source := range sources {
		results[i] = r.expression(source)
	}
	return results
}

func (r *rewriter) expression(source ast.Expr) ast.Expr { return r.nested(source, linksPerLevel) }

// chained is expression for a left operand, which Lua 5.1 does not count as nested.
func (r *rewriter) chained(source ast.Expr) ast.Expr { return r.nested(source, 1) }

func (r *rewriter) nested(source ast.Expr, links int) ast.Expr {
	r.descend(source, links)
	r.steps++
	result := r.term(source)
	if result == nil {
		result = r.operation(source)
	}
	r.depth -= links
	return result
}

// term rewrites an expression that is not an operator's. It returns nil for one that is.
func (r *rewriter) term(source ast.Expr) ast.Expr {
	switch e := source.(type) {
	case *ast.NilExpr:
		return from(r, e, &ast.NilExpr{})
	case *ast.TrueExpr:
		return from(r, e, &ast.TrueExpr{})
	case *ast.FalseExpr:
		return from(r, e, &ast.FalseExpr{})
	case *ast.StringExpr:
		return r.literal(e, lua.LString(e.Value))
	case *ast.NumberExpr:
		number, _ := ParseNumber(e.Value) // checkTokens has refused malformed numbers.
		return r.literal(e, lua.LNumber(number))
	case *ast.Comma3Expr:
		if !r.current.takesVarargs {
			r.fail(e, `Add "..." to the function's parameters. To join strings, write "..".`, `"..." is used in a function that does not take it`)
		}
		r.steps += tableSteps
		return from(r, e, &ast.Comma3Expr{AdjustRet: e.AdjustRet})
	case *ast.IdentExpr:
		if r.resolve(e) == nil {
			r.useName(e, e.Value)
		}
		return r.name(e, e.Value)
	case *ast.AttrGetExpr:
		return from(r, e, &ast.AttrGetExpr{Object: r.chained(e.Object), Key: r.expression(e.Key)})
	case *ast.FuncCallExpr:
		return r.call(e)
	case *ast.FunctionExpr:
		return r.function(e)
	case *ast.TableExpr:
		return r.table(e)
	}
	return nil
}

func (r *rewriter) operation(source ast.Expr) ast.Expr {
	switch e := source.(type) {
	case *ast.LogicalOpExpr:
		return from(r, e, &ast.LogicalOpExpr{Operator: e.Operator, Lhs: r.chained(e.Lhs), Rhs: r.expression(e.Rhs)})
	case *ast.RelationalOpExpr:
		return from(r, e, &ast.RelationalOpExpr{
			Operator: e.Operator,
			Lhs:      r.checkedOperand(e.Operator, e.Lhs, r.chained(e.Lhs), e.Rhs),
			Rhs:      r.checkedOperand(e.Operator, e.Rhs, r.expression(e.Rhs), e.Lhs),
		})
	case *ast.ArithmeticOpExpr:
		if e.Operator == "%" {
			return r.operator(e, moduloFunction, r.chained(e.Lhs), r.expression(e.Rhs))
		}
		return from(r, e, &ast.ArithmeticOpExpr{Operator: e.Operator, Lhs: r.chained(e.Lhs), Rhs: r.expression(e.Rhs)})
	case *ast.StringConcatOpExpr:
		return r.operator(e, concatFunction, r.expressions(concatOperands(e))...)
	case *ast.UnaryMinusOpExpr:
		return from(r, e, &ast.UnaryMinusOpExpr{Expr: r.expression(e.Expr)})
	case *ast.UnaryNotOpExpr:
		return from(r, e, &ast.UnaryNotOpExpr{Expr: r.expression(e.Expr)})
	default:
		return from(r, e, &ast.UnaryLenOpExpr{Expr: r.expression(e.(*ast.UnaryLenOpExpr).Expr)})
	}
}

func concatOperands(e *ast.StringConcatOpExpr) []ast.Expr {
	operands := []ast.Expr{e.Lhs}
	for {
		next, continues := e.Rhs.(*ast.StringConcatOpExpr)
		if !continues {
			return append(operands, e.Rhs)
		}
		e, operands = next, append(operands, next.Lhs)
	}
}

// operator calls a Go function with one value for each operand, for one result.
func (r *rewriter) operator(at ast.PositionHolder, callee *lua.LFunction, operands ...ast.Expr) *ast.FuncCallExpr {
	r.steps += callSteps
	single(operands[len(operands)-1])
	call := r.callGo(at, callee, operands...)
	call.AdjustRet = true
	return call
}

// single cuts a rewritten expression to its first value.
func single(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e
}

func hasManyValues(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

func (r *rewriter) literal(at ast.PositionHolder, value lua.LValue) ast.Expr {
	known := r.current.literals
	if !known[value] && len(known) >= mostLiterals {
		return r.constant(at, value)
	}
	known[value] = true
	if number, ok := value.(lua.LNumber); ok {
		return from(r, at, &ast.NumberExpr{Value: strconv.FormatFloat(float64(number), 'e', -1, 64)})
	}
	return from(r, at, &ast.StringExpr{Value: value.String()})
}

func (r *rewriter) call(source *ast.FuncCallExpr) *ast.FuncCallExpr {
	r.steps += callSteps
	call := from(r, source, &ast.FuncCallExpr{Method: source.Method, AdjustRet: source.AdjustRet})
	if source.Func != nil {
		call.Func = r.chained(source.Func)
	} else {
		r.useName(source, source.Method)
		call.Receiver = r.chained(source.Receiver)
	}
	call.Args = r.expressions(source.Args)
	for _, argument := range call.Args {
		r.sites[argument.Line()].passedTo = source
	}
	r.sites[call.Line()].tailCall = r.mayTailCall(source)
	return call
}

// mayTailCall holds for a call by name of one of this file's functions. Any other callee
// may be the engine's, whose errors need the calling line. Passing on many values is
// excluded because a loop of such calls could pile them up at no cost in steps.
func (r *rewriter) mayTailCall(call *ast.FuncCallExpr) bool {
	name, ok := call.Func.(*ast.IdentExpr)
	if !ok || len(call.Args) > 0 && hasManyValues(call.Args[len(call.Args)-1]) {
		return false
	}
	callee := r.scope.find(name.Value)
	return callee == nil || callee.holdsFunction
}

// longestPlainList is where gopher-lua's numbering of the batches of a list overflows.
const longestPlainList = 25_000

// table rewrites a constructor. gopher-lua stores list items in batches, and goes wrong if
// anything but a plain item follows a full batch. Such lists get explicit keys.
func (r *rewriter) table(source *ast.TableExpr) ast.Expr {
	r.steps += tableSteps
	table := from(r, source, &ast.TableExpr{})
	items, needsKeys, sizeUnknown := 0, false, false
	for i, field := range source.Fields {
		rewritten := &ast.Field{}
		if field.Key != nil {
			r.steps += fieldSteps
			rewritten.Key = r.expression(field.Key)
			_, isName := field.Key.(*ast.StringExpr)
			sizeUnknown = sizeUnknown || !isName
		}
		rewritten.Value = r.expression(field.Value)
		if field.Key != nil || i < len(source.Fields)-1 {
			single(rewritten.Value)
		}
		if field.Key == nil && !hasManyValues(rewritten.Value) {
			items++
		} else if items > 0 && items%lua.FieldsPerFlush == 0 {
			needsKeys = true
		}
		sizeUnknown = sizeUnknown || hasManyValues(rewritten.Value)
		table.Fields = append(table.Fields, rewritten)
	}
	if needsKeys || items > longestPlainList {
		return r.keyedList(source, table)
	}
	if sizeUnknown {
		return r.operator(source, finishTableFunction, table)
	}
	return table
}

func (r *rewriter) keyedList(source, table *ast.TableExpr) ast.Expr {
	call := r.operator(source, finishTableFunction, table)
	items := 0
	for i, field := range table.Fields {
		if hasManyValues(field.Value) {
			table.Fields = table.Fields[:i]
			call.Args = append(call.Args, r.literal(source, lua.LNumber(items)), field.Value)
		} else if field.Key == nil {
			items++
			field.Key = r.literal(source, lua.LNumber(items))
		}
	}
	return call
}
