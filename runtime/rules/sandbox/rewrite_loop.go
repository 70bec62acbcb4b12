package sandbox

import (
	"github.com/yuin/gopher-lua/ast"
)

// loopBody runs rewrite, which rewrites all that one pass of a loop runs and returns its price.
// The pass starts by paying, which also keeps it from starting with a jump, which gopher-lua
// would misdirect.
func (r *rewriter) loopBody(at ast.Stmt, rewrite func() ([]ast.Stmt, int)) []ast.Stmt {
	outer, locals := r.current.loop, r.current.locals
	this := &loop{}
	r.current.loop = this
	r.declare(at, r.tree.Declared(at))
	body, steps := rewrite()
	if this.breaks && this.captured {
		// "break" closes captured locals only if the loop's own block has one, so it is
		// given one, in a closure that is never made.
		capture := &ast.ReturnStmt{Exprs: []ast.Expr{r.name(at, "(captured)")}}
		closure := from(r, at, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{capture}})
		body = append([]ast.Stmt{
			r.local(at, []string{"(captured)"}),
			r.when(at, from(r, at, &ast.FalseExpr{}), r.local(at, []string{"(closure)"}, closure)),
		}, body...)
	}
	r.current.loop, r.current.locals = outer, locals
	return prepend(r.charge(at, steps), body)
}

func (r *rewriter) plainBody(at ast.Stmt, statements []ast.Stmt) []ast.Stmt {
	return r.loopBody(at, func() ([]ast.Stmt, int) { return r.statements(statements), priceOf(statements...) })
}

// whileLoop moves the condition behind the charge, since a condition too may start with a jump.
func (r *rewriter) whileLoop(source *ast.WhileStmt) ast.Stmt {
	body := r.loopBody(source, func() ([]ast.Stmt, int) {
		ended := from(r, source, &ast.UnaryNotOpExpr{Expr: r.condition(source.Condition)})
		pass := prepend(r.when(source, ended, from(r, source, &ast.BreakStmt{})), r.statements(source.Stmts))
		return pass, priceOf(source.Condition) + priceOf(source.Stmts...)
	})
	return from(r, source, &ast.WhileStmt{Condition: from(r, source, &ast.TrueExpr{}), Stmts: body})
}

func (r *rewriter) repeatLoop(source *ast.RepeatStmt) ast.Stmt {
	result := from(r, source, &ast.RepeatStmt{})
	result.Stmts = r.loopBody(source, func() ([]ast.Stmt, int) {
		pass := r.statements(source.Stmts)
		result.Condition = r.condition(source.Condition)
		return pass, priceOf(source.Condition) + priceOf(source.Stmts...)
	})
	return result
}

// countedLoop rewrites a numeric for as "for i = bounds(a, b, c), held(), held()".
func (r *rewriter) countedLoop(source *ast.NumberForStmt) ast.Stmt {
	bounds := []ast.Expr{r.expression(source.Init), r.expression(source.Limit)}
	if source.Step != nil {
		bounds = append(bounds, r.expression(source.Step))
	}
	return from(r, source, &ast.NumberForStmt{
		Name:  source.Name,
		Init:  r.operator(source, "(bounds)", bounds...),
		Limit: r.operator(source, "(held)"),
		Step:  r.operator(source, "(held)"),
		Stmts: r.plainBody(source, source.Stmts),
	})
}

// iteratorLoop rewrites a generic for. gopher-lua computes the loop's three values
// correctly only from locals.
func (r *rewriter) iteratorLoop(source *ast.GenericForStmt) ast.Stmt {
	names := []string{"(next)", "(subject)", "(control)"}
	start := r.local(source, names, r.helper(source, "(iterator)", r.assigned(source.Exprs)...))
	result := from(r, source, &ast.GenericForStmt{Names: source.Names})
	for _, name := range names {
		result.Exprs = append(result.Exprs, r.name(source, name))
	}
	result.Stmts = r.plainBody(source, source.Stmts)
	return r.do(source, start, result)
}
