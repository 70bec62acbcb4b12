package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// loopBody runs rewrite, which rewrites all that one pass of a loop runs. It returns the
// body and the price of a pass.
func (r *rewriter) loopBody(at ast.Stmt, names []string, rewrite func() []ast.Stmt) (body []ast.Stmt, steps int) {
	outer, scope, before := r.current.loop, r.scope, r.steps
	this := &loop{}
	r.current.loop, r.steps = this, callSteps
	r.declare(at, names...)
	body = rewrite()
	if this.breaks && this.captured {
		// "break" closes captured locals only if the loop's own block has one, so it is
		// given one, in a closure that is never made.
		closure := &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{&ast.ReturnStmt{Exprs: []ast.Expr{r.name(at, "(captured)")}}}}
		body = append([]ast.Stmt{
			r.local(at, []string{"(captured)"}),
			r.when(at, from(r, at, &ast.FalseExpr{}), r.local(at, []string{"(closure)"}, from(r, at, closure))),
		}, body...)
	}
	steps = r.steps
	r.current.loop, r.scope, r.steps = outer, scope, before
	return body, steps
}

// paidBody is loopBody with a charge at the start of each pass. The charge also keeps the
// body from starting with a jump, which gopher-lua would misdirect.
func (r *rewriter) paidBody(at ast.Stmt, names []string, rewrite func() []ast.Stmt) []ast.Stmt {
	body, steps := r.loopBody(at, names, rewrite)
	return prepend(r.count(at, steps), body)
}

// whileLoop moves the condition behind the charge, since a condition too may start with a jump.
func (r *rewriter) whileLoop(source *ast.WhileStmt) ast.Stmt {
	body := r.paidBody(source, nil, func() []ast.Stmt {
		ended := from(r, source, &ast.UnaryNotOpExpr{Expr: r.expression(source.Condition)})
		return prepend(r.when(source, ended, from(r, source, &ast.BreakStmt{})), r.statements(source.Stmts))
	})
	return from(r, source, &ast.WhileStmt{Condition: from(r, source, &ast.TrueExpr{}), Stmts: body})
}

func (r *rewriter) repeatLoop(source *ast.RepeatStmt) ast.Stmt {
	result := from(r, source, &ast.RepeatStmt{})
	result.Stmts = r.paidBody(source, nil, func() []ast.Stmt {
		body := r.statements(source.Stmts)
		result.Condition = r.expression(source.Condition)
		return body
	})
	return result
}

// mostPrepaidSteps bounds a loop that the code around it pays for in advance.
const mostPrepaidSteps = 500

func (r *rewriter) countedLoop(source *ast.NumberForStmt) ast.Stmt {
	result := from(r, source, &ast.NumberForStmt{Name: source.Name, Init: r.expression(source.Init), Limit: r.expression(source.Limit)})
	if source.Step != nil {
		result.Step = r.expression(source.Step)
	}
	body, steps := r.loopBody(source, []string{source.Name}, func() []ast.Stmt { return r.statements(source.Stmts) })
	if total := passes(source) * float64(steps); total <= mostPrepaidSteps {
		r.steps += int(total)
	} else {
		body = prepend(r.count(source, steps), body)
	}
	result.Stmts = body
	return result
}

// passes returns how often a loop between two plain numbers runs, and infinity for any other.
func passes(source *ast.NumberForStmt) float64 {
	first, hasFirst := source.Init.(*ast.NumberExpr)
	last, hasLast := source.Limit.(*ast.NumberExpr)
	if !hasFirst || !hasLast || source.Step != nil {
		return math.Inf(1)
	}
	low, _ := ParseNumber(first.Value)
	high, _ := ParseNumber(last.Value)
	if high > math.MaxInt32 { // Far enough up, adding 1 changes nothing.
		return math.Inf(1)
	}
	return max(high-low+1, 0)
}

// iteratorLoop rewrites a generic for. gopher-lua computes the loop's three values
// correctly only from locals.
func (r *rewriter) iteratorLoop(source *ast.GenericForStmt) ast.Stmt {
	if call := r.ipairsCall(source); call != nil {
		return r.listLoop(source, call)
	}
	names := []string{"(iterator)", "(subject)", "(control)"}
	start := r.local(source, names, r.expressions(source.Exprs)...)
	result := from(r, source, &ast.GenericForStmt{Names: source.Names})
	for _, name := range names {
		result.Exprs = append(result.Exprs, r.name(source, name))
	}
	result.Stmts = r.paidBody(source, source.Names, func() []ast.Stmt {
		r.steps += callSteps
		return r.statements(source.Stmts)
	})
	return r.do(source, start, result)
}

func (r *rewriter) ipairsCall(source *ast.GenericForStmt) *ast.FuncCallExpr {
	call, ok := source.Exprs[0].(*ast.FuncCallExpr)
	if !ok || len(source.Exprs) != 1 || len(source.Names) > 2 || len(call.Args) != 1 || call.AdjustRet {
		return nil
	}
	if name, ok := call.Func.(*ast.IdentExpr); !ok || name.Value != "ipairs" || r.scope.find("ipairs") != nil {
		return nil
	}
	return call
}

// listLoop turns "for i, item in ipairs(e)" into a loop that makes no call for most items:
//
//	local list, paid = start(e)
//	for i = 1, math.huge do
//	  local item = list[i]
//	  if i > paid or not item then
//	    if item == nil then break end
//	    paid = pay(i)
//	  end
//	  ...
func (r *rewriter) listLoop(source *ast.GenericForStmt, call *ast.FuncCallExpr) ast.Stmt {
	const list, paid, index = "(list)", "(paid)", "(for index)" // The last is gopher-lua's own.
	item := "(item)"
	if len(source.Names) == 2 {
		item = source.Names[1]
	}
	subject := single(r.expression(call.Args[0]))
	r.steps += callSteps
	body, steps := r.loopBody(source, source.Names, func() []ast.Stmt { return r.statements(source.Stmts) })
	start, pay := listLoopFunctions(steps)

	name := func(name string) ast.Expr { return r.name(source, name) }
	compare := func(left ast.Expr, operator string, right ast.Expr) ast.Expr {
		return from(r, source, &ast.RelationalOpExpr{Operator: operator, Lhs: left, Rhs: right})
	}
	unusual := &ast.LogicalOpExpr{Operator: "or", Lhs: compare(name(index), ">", name(paid)), Rhs: &ast.UnaryNotOpExpr{Expr: name(item)}}
	head := []ast.Stmt{
		r.local(source, []string{item}, from(r, source, &ast.AttrGetExpr{Object: name(list), Key: name(index)})),
		r.when(source, unusual,
			r.when(source, compare(name(item), "==", &ast.NilExpr{}), &ast.BreakStmt{}),
			&ast.AssignStmt{Lhs: []ast.Expr{name(paid)}, Rhs: []ast.Expr{r.callGo(source, pay, name(index))}}),
	}
	return r.do(source,
		r.local(source, []string{list, paid}, r.callGo(call, start, subject)),
		from(r, source, &ast.NumberForStmt{
			Name: source.Names[0], Stmts: append(head, body...),
			Init: r.literal(source, lua.LNumber(1)), Limit: r.literal(source, lua.LNumber(math.MaxInt64)),
		}))
}
