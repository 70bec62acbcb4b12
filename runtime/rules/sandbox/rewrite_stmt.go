package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// block rewrites statements whose locals end with them.
func (r *rewriter) block(sources []ast.Stmt) []ast.Stmt {
	scope := r.scope
	results := r.statements(sources)
	r.scope = scope
	return results
}

func (r *rewriter) statements(sources []ast.Stmt) []ast.Stmt {
	results := make([]ast.Stmt, 0, len(sources))
	for _, source := range sources {
		r.lines[source.Line()] = true
		if r.options.Cover {
			results = append(results, r.cover(source))
		}
		links := linksPerLevel
		if _, mayBeElseif := source.(*ast.IfStmt); mayBeElseif && len(sources) == 1 {
			links = 1
		}
		r.descend(source, links)
		r.steps++
		results = append(results, r.statement(source))
		r.depth -= links
	}
	return results
}

func (r *rewriter) cover(source ast.Stmt) ast.Stmt {
	file, line := r.chunk.name, source.Line()
	return &ast.FuncCallStmt{Expr: r.callGo(source, goFunction(func(L *lua.LState) int {
		if cover := stateOf(L).options.Cover; cover != nil {
			cover(file, line)
		}
		return 0
	}))}
}

func (r *rewriter) statement(source ast.Stmt) ast.Stmt {
	switch s := source.(type) {
	case *ast.LocalAssignStmt:
		return r.declaration(s)
	case *ast.AssignStmt:
		return r.assignment(s)
	case *ast.FuncDefStmt:
		return r.assignment(definitionAsAssignment(s))
	case *ast.FuncCallStmt:
		return &ast.FuncCallStmt{Expr: r.expression(s.Expr)}
	case *ast.DoBlockStmt:
		return r.do(s, r.block(s.Stmts)...)
	case *ast.IfStmt:
		return r.branch(s)
	case *ast.ReturnStmt:
		return from(r, s, &ast.ReturnStmt{Exprs: r.expressions(s.Exprs)})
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
	default: // checkTokens has refused goto and labels.
		return r.iteratorLoop(s.(*ast.GenericForStmt))
	}
}

// branch rewrites an if, which costs as much as its dearer arm.
func (r *rewriter) branch(source *ast.IfStmt) ast.Stmt {
	result := from(r, source, &ast.IfStmt{Condition: r.expression(source.Condition)})
	before := r.steps
	result.Then = r.block(source.Then)
	afterThen := r.steps
	r.steps = before
	result.Else = r.block(source.Else)
	r.steps = max(r.steps, afterThen)
	return result
}

func (r *rewriter) declaration(source *ast.LocalAssignStmt) ast.Stmt {
	// The parser gives an end line only to "local function f".
	if source.LastLine() != 0 {
		r.declare(source, source.Names...)
		r.scope.holdsFunction = true
		return r.local(source, source.Names, r.expressions(source.Exprs)...)
	}
	values := r.expressions(source.Exprs)
	isFunction := len(values) == 1 && len(source.Names) == 1 && is[*ast.FunctionExpr](values[0])
	if isFunction {
		// A spare value stops gopher-lua from taking this for "local function f".
		values = append(values, from(r, source, &ast.NilExpr{}))
	}
	before := r.scope
	r.declare(source, source.Names...)
	for declared := r.scope; declared != before; declared = declared.outer {
		declared.holdsFunction = isFunction || len(values) == 0 // The latter may be a forward declaration.
	}
	return r.local(source, source.Names, values...)
}

func is[Kind any](value any) bool {
	_, ok := value.(Kind)
	return ok
}

func definitionAsAssignment(source *ast.FuncDefStmt) *ast.AssignStmt {
	target, body := source.Name.Func, *source.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: source.Name.Receiver, Key: &ast.StringExpr{Value: source.Name.Method}}
		target.SetLine(source.Line())
		body.ParList = &ast.ParList{HasVargs: body.ParList.HasVargs, Names: append([]string{"self"}, body.ParList.Names...)}
	}
	assignment := &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{&body}}
	assignment.SetLine(source.Line())
	return assignment
}

// assignment rewrites an assignment. gopher-lua stores into a local while later values are
// still being computed, so all but the simplest go through temporaries.
func (r *rewriter) assignment(source *ast.AssignStmt) ast.Stmt {
	if len(source.Lhs) == 1 && len(source.Rhs) == 1 && r.storesDirectly(source.Lhs[0], source.Rhs[0]) {
		store := r.target(source.Lhs[0], r.expression)
		return store(r.expression(source.Rhs[0]))
	}
	var steps []ast.Stmt
	hold := func(part ast.Expr) ast.Expr {
		if is[ast.ConstExpr](part) || len(source.Lhs) == 1 && r.isSharedLocal(part) {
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
	steps = append(steps, r.local(source, names, r.expressions(source.Rhs)...))
	for i, store := range slices.Backward(stores) {
		steps = append(steps, store(r.name(source, names[i])))
	}
	return r.do(source, steps...)
}

func (r *rewriter) storesDirectly(target, value ast.Expr) bool {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return !r.isSharedLocal(field.Object) && !r.isSharedLocal(field.Key)
	}
	switch value := value.(type) {
	case *ast.LogicalOpExpr, *ast.Comma3Expr:
		return false
	case *ast.FuncCallExpr:
		return !value.AdjustRet
	}
	return true
}

// isSharedLocal reports whether a call could change e. In "t[n] = f()", Lua 5.1 reads such
// an n after the call.
func (r *rewriter) isSharedLocal(e ast.Expr) bool {
	name, ok := e.(*ast.IdentExpr)
	if !ok {
		return false
	}
	found := r.scope.find(name.Value)
	return found != nil && found.owner == r.current && found.shared
}

// target rewrites the left side of an assignment, using part for its table and key. It
// returns a function that builds the statement that stores a value there.
func (r *rewriter) target(source ast.Expr, part func(ast.Expr) ast.Expr) func(value ast.Expr) ast.Stmt {
	r.steps++
	if field, ok := source.(*ast.AttrGetExpr); ok {
		r.steps += fieldSteps
		object, key := part(field.Object), part(field.Key)
		return func(value ast.Expr) ast.Stmt {
			return &ast.FuncCallStmt{Expr: r.operator(source, setFieldFunction, object, key, value)}
		}
	}
	name := source.(*ast.IdentExpr)
	found := r.resolve(name)
	if found == nil {
		r.steps += fieldSteps
		return func(value ast.Expr) ast.Stmt {
			return &ast.FuncCallStmt{Expr: r.operator(source, setGlobalFunction, r.literal(source, lua.LString(name.Value)), value)}
		}
	}
	found.shared = found.shared || found.owner != r.current
	return func(value ast.Expr) ast.Stmt {
		if call, ok := value.(*ast.FuncCallExpr); ok {
			// Only the rewrite's own calls are cut to one value here. gopher-lua would run
			// such a call in the register of the function's last parameter.
			call.AdjustRet = false
		}
		store := from(r, source, &ast.AssignStmt{Lhs: []ast.Expr{r.name(source, name.Value)}, Rhs: []ast.Expr{value}})
		if found.owner == r.current {
			return store
		}
		check := r.operator(source, checkCapturedFunction, r.literal(source, lua.LString(name.Value)))
		return r.do(source, &ast.FuncCallStmt{Expr: check}, store)
	}
}
