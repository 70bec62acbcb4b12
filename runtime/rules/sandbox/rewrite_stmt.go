package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
)

// block rewrites statements whose locals end with them.
func (r *rewriter) block(sources []ast.Stmt) []ast.Stmt {
	locals := r.current.locals
	results := r.statements(sources)
	r.current.locals = locals
	return results
}

func (r *rewriter) statements(sources []ast.Stmt) []ast.Stmt {
	results := make([]ast.Stmt, 0, len(sources))
	for _, source := range sources {
		r.lines[source.Line()] = true
		if r.options.Cover {
			results = append(results, &ast.FuncCallStmt{Expr: r.helper(source, "(cover)")})
		}
		links := linksPerLevel
		if _, mayBeElseif := source.(*ast.IfStmt); mayBeElseif && len(sources) == 1 {
			links = 1
		}
		r.descend(source, links)
		results = append(results, r.statement(source))
		r.depth -= links
	}
	return results
}

func (r *rewriter) statement(source ast.Stmt) ast.Stmt {
	switch s := source.(type) {
	case *ast.LocalAssignStmt:
		return r.declaration(s)
	case *ast.AssignStmt:
		return r.assignment(s)
	case *ast.FuncDefStmt:
		return r.assignment(AsAssignment(s))
	case *ast.FuncCallStmt:
		return &ast.FuncCallStmt{Expr: uncut(r.expression(s.Expr))}
	case *ast.DoBlockStmt:
		return r.do(s, r.block(s.Stmts)...)
	case *ast.IfStmt:
		return from(r, s, &ast.IfStmt{Condition: r.condition(s.Condition), Then: r.block(s.Then),
			Else: r.block(s.Else)})
	case *ast.ReturnStmt:
		return from(r, s, &ast.ReturnStmt{Exprs: r.returned(s.Exprs)})
	case *ast.BreakStmt:
		if r.current.loop == nil {
			r.fail(s, `To leave a function, write "return".`, `"break" is not inside a loop`)
		}
		r.current.loop.breaks = true
		return from(r, s, &ast.BreakStmt{})
	case *ast.WhileStmt:
		return r.whileLoop(s)
	case *ast.RepeatStmt:
		return r.repeatLoop(s)
	case *ast.NumberForStmt:
		return r.countedLoop(s)
	default: // The parser has refused goto and labels.
		return r.iteratorLoop(s.(*ast.GenericForStmt))
	}
}

func (r *rewriter) returned(sources []ast.Expr) []ast.Expr {
	if len(sources) == 1 && r.mayTailCall(sources[0]) {
		r.tailCalls[sources[0].(*ast.FuncCallExpr)] = true
		return []ast.Expr{uncut(r.expression(sources[0]))}
	}
	if len(sources) == 1 && is[*ast.FuncCallExpr](sources[0]) && HasManyValues(sources[0]) {
		return []ast.Expr{r.helper(sources[0], "(pass)", uncut(r.expression(sources[0])))}
	}
	return r.list(sources)
}

// assigned rewrites the right side of an assignment, which takes only as many values as it needs.
func (r *rewriter) assigned(sources []ast.Expr) []ast.Expr {
	results := r.list(sources)
	last := len(sources) - 1
	if last >= 0 && is[*ast.FuncCallExpr](sources[last]) && HasManyValues(sources[last]) {
		results[last] = results[last].(*ast.FuncCallExpr).Args[0]
	}
	return results
}

// mayTailCall holds for a call by name of one of this file's functions. Any other callee
// may be the engine's, whose errors need the calling line. Passing on many values is
// excluded because a loop of such calls could pile them up without end.
func (r *rewriter) mayTailCall(source ast.Expr) bool {
	call, isCall := source.(*ast.FuncCallExpr)
	if !isCall || call.AdjustRet || len(call.Args) > 0 && HasManyValues(call.Args[len(call.Args)-1]) {
		return false
	}
	name, isName := call.Func.(*ast.IdentExpr)
	return isName && (r.tree.Variable(name) == nil || r.callable[r.tree.Variable(name)])
}

func (r *rewriter) declaration(source *ast.LocalAssignStmt) ast.Stmt {
	variables := r.tree.Declared(source)
	isFunction := len(source.Exprs) == 1 && len(variables) == 1 && is[*ast.FunctionExpr](source.Exprs[0])
	if isFunction || len(source.Exprs) == 0 { // The latter may be a forward declaration.
		for _, variable := range variables {
			r.callable[variable] = true
		}
	}
	values := r.assigned(source.Exprs)
	if isFunction && !syntax.IsLocalFunction(source) {
		// A spare value stops gopher-lua from taking this for "local function f".
		values = append(values, from(r, source, &ast.NilExpr{}))
	}
	r.declare(source, variables)
	return r.local(source, source.Names, values...)
}

// AsAssignment returns the assignment that "function name() end" stands for.
func AsAssignment(source *ast.FuncDefStmt) *ast.AssignStmt {
	target := source.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: source.Name.Receiver, Key: &ast.StringExpr{Value: source.Name.Method}}
		target.SetLine(source.Line())
	}
	assignment := &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{source.Func}}
	assignment.SetLine(source.Line())
	return assignment
}

// assignment rewrites an assignment. gopher-lua stores into a local while later values are
// still being computed, so all but the simplest go through temporaries.
func (r *rewriter) assignment(source *ast.AssignStmt) ast.Stmt {
	if len(source.Lhs) == 1 && len(source.Rhs) == 1 && r.storesDirectly(source.Lhs[0]) {
		store := r.target(source.Lhs[0], r.expression)
		return store(r.assigned(source.Rhs)[0])
	}
	var steps []ast.Stmt
	hold := func(part ast.Expr) ast.Expr {
		if is[ast.ConstExpr](part) || len(source.Lhs) == 1 && r.IsReadLate(r.current.Function, part) {
			return r.expression(part)
		}
		name := "(part " + strconv.Itoa(len(steps)) + ")"
		steps = append(steps, r.local(part, []string{name}, r.expression(part)))
		return r.name(part, name)
	}
	stores := make([]func(ast.Expr) ast.Stmt, len(source.Lhs))
	names := make([]string, len(source.Lhs))
	for i, target := range source.Lhs {
		stores[i], names[i] = r.target(target, hold), "(value "+strconv.Itoa(i)+")"
	}
	steps = append(steps, r.local(source, names, r.assigned(source.Rhs)...))
	for i, store := range slices.Backward(stores) {
		steps = append(steps, store(r.name(source, names[i])))
	}
	return r.do(source, steps...)
}

func (r *rewriter) storesDirectly(target ast.Expr) bool {
	if field, isField := target.(*ast.AttrGetExpr); isField {
		return !r.IsReadLate(r.current.Function, field.Object) && !r.IsReadLate(r.current.Function, field.Key)
	}
	return r.tree.Variable(target.(*ast.IdentExpr)) == nil
}

// target rewrites the left side of an assignment, using part for its table and key. It
// returns a function that builds the statement that stores a value there.
func (r *rewriter) target(source ast.Expr, part func(ast.Expr) ast.Expr) func(value ast.Expr) ast.Stmt {
	storeIn := func(object, key ast.Expr) func(value ast.Expr) ast.Stmt {
		return func(value ast.Expr) ast.Stmt {
			return &ast.FuncCallStmt{Expr: r.helper(source, "(store)", object, key, value)}
		}
	}
	if field, isField := source.(*ast.AttrGetExpr); isField {
		return storeIn(part(field.Object), part(field.Key))
	}
	name := source.(*ast.IdentExpr)
	variable := r.variable(name)
	if variable == nil {
		return storeIn(r.name(name, globalsName), r.literal(name, lua.LString(name.Value)))
	}
	return func(value ast.Expr) ast.Stmt {
		store := from(r, name, &ast.AssignStmt{Lhs: []ast.Expr{r.name(name, name.Value)}, Rhs: []ast.Expr{value}})
		if variable.Function == r.current.Function {
			return store
		}
		return r.do(name, &ast.FuncCallStmt{Expr: r.helper(name, "(assign)")}, store)
	}
}
