package sandbox

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

// list rewrites expressions of which the last may give many values.
func (r *rewriter) list(sources []ast.Expr) []ast.Expr {
	results := make([]ast.Expr, len(sources))
	for i, source := range sources {
		if i < len(sources)-1 {
			results[i] = r.expression(source)
		} else {
			results[i] = r.last(source)
		}
	}
	return results
}

// last rewrites the expression at the end of a list.
func (r *rewriter) last(source ast.Expr) ast.Expr {
	result := r.expression(source)
	if !HasManyValues(source) {
		return result
	}
	return r.helper(source, "(many)", uncut(result))
}

// expression rewrites an expression for its first value.
func (r *rewriter) expression(source ast.Expr) ast.Expr {
	return r.nested(source, linksPerLevel, 0, false)
}

// condition is expression for one of which only the truth matters.
func (r *rewriter) condition(source ast.Expr) ast.Expr {
	return r.nested(source, linksPerLevel, 0, true)
}

// chained is expression for a left operand, which Lua 5.1 does not count as nested.
func (r *rewriter) chained(source ast.Expr) ast.Expr { return r.nested(source, 1, r.chain+1, false) }

func (r *rewriter) nested(source ast.Expr, links, chain int, tested bool) ast.Expr {
	r.descend(source, links)
	outer := r.chain
	r.chain = chain
	var result ast.Expr
	switch e := source.(type) {
	case *ast.LogicalOpExpr:
		left := r.nested(e.Lhs, 1, 0, tested || e.Operator == "and")
		right := r.nested(e.Rhs, linksPerLevel, 0, tested)
		result = from(r, e, &ast.LogicalOpExpr{Operator: e.Operator, Lhs: left, Rhs: right})
	case *ast.IdentExpr, *ast.AttrGetExpr:
		result = r.term(source)
		if tested {
			result = r.operator(source, "(test)", result)
		}
	default:
		result = r.term(source)
	}
	r.depth -= links
	r.chain = outer
	return result
}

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
		number, _ := text.ParseNumber(e.Value) // The parser has refused malformed numbers.
		return r.literal(e, lua.LNumber(number))
	case *ast.Comma3Expr:
		if !r.current.Expr.ParList.HasVargs {
			r.fail(e, `Add "..." to the function's parameters. To join strings, write "..".`,
				`"..." is used in a function that does not take it`)
		}
		return from(r, e, &ast.Comma3Expr{AdjustRet: true})
	case *ast.IdentExpr:
		if r.variable(e) == nil {
			return r.operator(e, "(index)", r.name(e, globalsName), r.literal(e, lua.LString(e.Value)))
		}
		return r.name(e, e.Value)
	case *ast.FuncCallExpr:
		return r.call(e)
	case *ast.FunctionExpr:
		return r.function(e)
	case *ast.TableExpr:
		return r.table(e)
	}
	return r.operation(source)
}

func (r *rewriter) operation(source ast.Expr) ast.Expr {
	switch e := source.(type) {
	case *ast.AttrGetExpr:
		return r.binary(e, "(index)", e.Object, e.Key)
	case *ast.RelationalOpExpr:
		return r.binary(e, "("+e.Operator+")", e.Lhs, e.Rhs)
	case *ast.ArithmeticOpExpr:
		return r.binary(e, "("+e.Operator+")", e.Lhs, e.Rhs)
	case *ast.StringConcatOpExpr:
		var operands []ast.Expr
		for _, operand := range ConcatOperands(e) {
			operands = append(operands, r.expression(operand))
		}
		return r.operator(e, "(..)", operands...)
	case *ast.UnaryMinusOpExpr:
		return r.operator(e, "(negate)", r.expression(e.Expr))
	case *ast.UnaryNotOpExpr:
		return from(r, e, &ast.UnaryNotOpExpr{Expr: r.condition(e.Expr)})
	default:
		return r.operator(e, "(#)", r.expression(e.(*ast.UnaryLenOpExpr).Expr))
	}
}

// longestNestedChain is how many operators in a row, as in a + b + c, become calls inside calls.
// Each of those takes a register.
const longestNestedChain = 8

func (r *rewriter) binary(at ast.Expr, helper string, leftSource, rightSource ast.Expr) ast.Expr {
	left, right := r.chained(leftSource), r.expression(rightSource)
	if r.IsReadLate(r.current.Function, leftSource) {
		return r.operator(at, helper, r.helper(at, "(swap)", right, left))
	}
	if r.chain < longestNestedChain {
		return r.operator(at, helper, left, right)
	}
	// The rest of a chain is flat: hold(a) and hold(add(held(), b)) and hold(add(held(), c)) and held()
	and := func(first, second ast.Expr) ast.Expr {
		return from(r, at, &ast.LogicalOpExpr{Operator: "and", Lhs: first, Rhs: second})
	}
	var earlier ast.Expr
	if flat, isFlat := left.(*ast.LogicalOpExpr); isFlat && !is[*ast.LogicalOpExpr](leftSource) {
		earlier = flat.Lhs
	} else {
		earlier = r.operator(at, "(hold)", left)
	}
	link := r.operator(at, "(hold)", r.operator(at, helper, r.operator(at, "(held)"), right))
	return and(and(earlier, link), r.operator(at, "(held)"))
}

// IsReadLate reports whether an operand is a local of the given function that a call could change.
// In "n + f()" and "t[n] = f()", Lua 5.1 reads such an n after the call.
func (c *Chunk) IsReadLate(within *syntax.Function, operand ast.Expr) bool {
	name, isName := operand.(*ast.IdentExpr)
	if !isName {
		return false
	}
	variable := c.tree.Variable(name)
	return variable != nil && variable.Function == within && variable.Captured && variable.Reassigned
}

// ConcatOperands lists the operands of a chain of "..".
func ConcatOperands(e *ast.StringConcatOpExpr) []ast.Expr {
	operands := []ast.Expr{e.Lhs}
	for {
		next, continues := e.Rhs.(*ast.StringConcatOpExpr)
		if !continues {
			return append(operands, e.Rhs)
		}
		e, operands = next, append(operands, next.Lhs)
	}
}

// HasManyValues reports whether an expression is a call or "..." that is not in brackets.
func HasManyValues(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// uncut lets a rewritten call or "..." give all of its values.
func uncut(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = false
	case *ast.Comma3Expr:
		e.AdjustRet = false
	}
	return e
}

func (r *rewriter) literal(at syntax.Node, value lua.LValue) ast.Expr {
	known := r.current.literals
	if !known[value] && len(known) >= mostLiterals {
		call := r.operator(at, "(literal)")
		call.SetLine(len(r.sites))
		r.sites = append(r.sites, Site{Chunk: r.Chunk, Node: at, literal: value})
		return call
	}
	known[value] = true
	if number, isNumber := value.(lua.LNumber); isNumber {
		return from(r, at, &ast.NumberExpr{Value: strconv.FormatFloat(float64(number), 'e', -1, 64)})
	}
	return from(r, at, &ast.StringExpr{Value: value.String()})
}

// call rewrites f(x) as callee(f)(x), and t:f(x) as method(t, "f")(held(), x).
func (r *rewriter) call(source *ast.FuncCallExpr) *ast.FuncCallExpr {
	call := &ast.FuncCallExpr{AdjustRet: true}
	if source.Func != nil {
		call.Func = r.operator(source, "(callee)", r.chained(source.Func))
	} else {
		call.Func = r.operator(source, "(method)", r.chained(source.Receiver),
			r.literal(source, lua.LString(source.Method)))
		call.Args = []ast.Expr{r.operator(source, "(held)")}
	}
	call.Args = append(call.Args, r.list(source.Args)...)
	return from(r, source, call)
}

// longestPlainList is where gopher-lua's numbering of the batches of a list overflows.
const longestPlainList = 25_000

// table rewrites a constructor. gopher-lua stores list items in batches, and goes wrong if
// anything but a plain item follows a full batch. Such lists get explicit keys.
func (r *rewriter) table(source *ast.TableExpr) ast.Expr {
	table := from(r, source, &ast.TableExpr{})
	items, needsKeys, onlyNames := 0, false, true
	for i, field := range source.Fields {
		rewritten := &ast.Field{}
		if field.Key != nil {
			rewritten.Key = r.expression(field.Key)
		}
		if !is[*ast.StringExpr](field.Key) {
			onlyNames = false
			if field.Key != nil {
				rewritten.Key = r.operator(source, "(key)", rewritten.Key)
			}
		}
		if field.Key == nil && i == len(source.Fields)-1 {
			rewritten.Value = r.last(field.Value)
		} else {
			rewritten.Value = r.expression(field.Value)
		}
		if field.Key == nil && !HasManyValues(rewritten.Value) {
			items++
		} else if items > 0 && items%lua.FieldsPerFlush == 0 {
			needsKeys = true
		}
		table.Fields = append(table.Fields, rewritten)
	}
	if needsKeys || items > longestPlainList {
		return r.keyedList(source, table)
	}
	if onlyNames {
		return table
	}
	return r.operator(source, "(table)", table)
}

func (r *rewriter) keyedList(source, table *ast.TableExpr) ast.Expr {
	call := r.operator(source, "(table)", table)
	items := 0
	for i, field := range table.Fields {
		if HasManyValues(field.Value) {
			table.Fields = table.Fields[:i]
			call.Args = append(call.Args, r.literal(source, lua.LNumber(items)), field.Value)
		} else if field.Key == nil {
			items++
			field.Key = r.literal(source, lua.LNumber(items))
		}
	}
	return call
}
