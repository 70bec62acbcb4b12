package syntax

import "github.com/yuin/gopher-lua/ast"

// Variable is a local variable, a parameter or a loop's variable.
type Variable struct {
	Name string
	Line int
	// Function is the function that declares it, and Index its place in that function's Locals.
	Function *Function
	Index    int
	// Value is the expression that its declaration gives it, if one is written for it alone.
	Value ast.Expr
	// Captured reports that an inner function uses it.
	Captured bool
	// Reassigned reports that a statement other than its declaration assigns it.
	Reassigned bool
	// Reads counts the expressions that read it.
	Reads int
}

// Function is a function as it is written.
type Function struct {
	// Expr is its node. For "function a:b()", the ParList lacks "self", though Params has it.
	Expr *ast.FunctionExpr
	// Parent is the function in which it is written, or nil for [Tree.Main].
	Parent *Function
	Params []*Variable
	// Locals lists every variable that it declares, beginning with Params. None is ever reused.
	Locals []*Variable
	// Upvalues lists the outer functions' variables that it or its inner functions use.
	Upvalues []*Variable

	// number is its index in [Tree.Functions].
	number int
}

// Variable returns the variable that a name stands for, or nil for a global.
func (t *Tree) Variable(name *ast.IdentExpr) *Variable { return t.variables[name] }

// Declared returns the variables that a "local" or "for" statement declares.
func (t *Tree) Declared(statement ast.Stmt) []*Variable { return t.declared[statement] }

// Function returns what is known of a function's node.
func (t *Tree) Function(node *ast.FunctionExpr) *Function { return t.functions[node] }

// IsLocalFunction tells "local function f", in which f can call itself, from "local f = function".
func IsLocalFunction(statement *ast.LocalAssignStmt) bool {
	return statement.LastLine() != 0 // The parser gives an end line only to the first.
}

// resolver binds each name in a tree to its declaration.
type resolver struct {
	tree    *Tree
	current *Function
	// visible holds the variables in scope by name, innermost last, and scope all of them in order.
	visible map[string][]*Variable
	scope   []*Variable

	captures map[capture]bool
	globals  map[globalUse]bool
}

type capture struct {
	function *Function
	variable *Variable
}

type globalUse struct {
	name    string
	assigns bool
}

func (t *Tree) resolve(statements []ast.Stmt) {
	t.variables = map[*ast.IdentExpr]*Variable{}
	t.declared = map[ast.Stmt][]*Variable{}
	t.functions = map[*ast.FunctionExpr]*Function{}
	r := &resolver{
		tree:     t,
		visible:  map[string][]*Variable{},
		captures: map[capture]bool{},
		globals:  map[globalUse]bool{},
	}
	main := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: statements}
	r.function(main, nil)
	t.Main = t.functions[main]
}

func (r *resolver) node(node Node) {
	switch node := node.(type) {
	case *ast.IdentExpr:
		r.use(node, false)
	case *ast.FunctionExpr:
		r.function(node, node.ParList.Names)
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			r.target(target)
		}
		r.expressions(node.Rhs...)
	case *ast.LocalAssignStmt:
		r.local(node)
	case *ast.FuncDefStmt:
		r.definition(node)
	case *ast.DoBlockStmt:
		r.block(node.Stmts)
	case *ast.WhileStmt:
		r.node(node.Condition)
		r.block(node.Stmts)
	case *ast.RepeatStmt:
		depth := len(r.scope)
		eachPart(node, r.node) // The condition can see the body's locals.
		r.leave(depth)
	case *ast.IfStmt:
		r.node(node.Condition)
		r.block(node.Then)
		r.block(node.Else)
	case *ast.NumberForStmt:
		r.expressions(node.Init, node.Limit, node.Step)
		r.loop(node, []string{node.Name}, node.Stmts)
	case *ast.GenericForStmt:
		r.expressions(node.Exprs...)
		r.loop(node, node.Names, node.Stmts)
	default:
		eachPart(node, r.node)
	}
}

func (r *resolver) expressions(expressions ...ast.Expr) {
	for _, expression := range expressions {
		if expression != nil {
			r.node(expression)
		}
	}
}

func (r *resolver) block(statements []ast.Stmt) {
	depth := len(r.scope)
	for _, statement := range statements {
		r.node(statement)
	}
	r.leave(depth)
}

func (r *resolver) loop(loop ast.Stmt, names []string, body []ast.Stmt) {
	depth := len(r.scope)
	r.tree.declared[loop] = r.declare(loop, names)
	r.block(body)
	r.leave(depth)
}

func (r *resolver) local(statement *ast.LocalAssignStmt) {
	var variables []*Variable
	if IsLocalFunction(statement) {
		variables = r.declare(statement, statement.Names)
		r.expressions(statement.Exprs...)
	} else {
		r.expressions(statement.Exprs...)
		variables = r.declare(statement, statement.Names)
	}
	for i := range min(len(variables), len(statement.Exprs)) {
		variables[i].Value = statement.Exprs[i]
	}
	r.tree.declared[statement] = variables
}

func (r *resolver) definition(statement *ast.FuncDefStmt) {
	params := statement.Func.ParList.Names
	if statement.Name.Func != nil {
		r.target(statement.Name.Func)
	} else {
		r.node(statement.Name.Receiver)
		params = append([]string{"self"}, params...)
	}
	r.function(statement.Func, params)
}

func (r *resolver) function(node *ast.FunctionExpr, params []string) {
	function := &Function{Expr: node, Parent: r.current, number: len(r.tree.Functions)}
	r.tree.functions[node] = function
	if function.Parent != nil {
		r.tree.Functions = append(r.tree.Functions, function)
	}
	depth := len(r.scope)
	r.current = function
	function.Params = r.declare(node, params)
	r.block(node.Stmts)
	r.leave(depth)
	r.current = function.Parent
}

func (r *resolver) declare(at Node, names []string) []*Variable {
	variables := make([]*Variable, len(names))
	for i, name := range names {
		variable := &Variable{Name: name, Line: at.Line(), Function: r.current, Index: len(r.current.Locals)}
		r.current.Locals = append(r.current.Locals, variable)
		r.visible[name] = append(r.visible[name], variable)
		r.scope = append(r.scope, variable)
		variables[i] = variable
	}
	return variables
}

// leave ends the scope of all but the first depth variables.
func (r *resolver) leave(depth int) {
	for _, variable := range r.scope[depth:] {
		shadowed := r.visible[variable.Name]
		r.visible[variable.Name] = shadowed[:len(shadowed)-1]
	}
	r.scope = r.scope[:depth]
}

func (r *resolver) target(target ast.Expr) {
	if name, isName := target.(*ast.IdentExpr); isName {
		r.use(name, true)
	} else {
		r.node(target)
	}
}

func (r *resolver) use(name *ast.IdentExpr, assigns bool) {
	candidates := r.visible[name.Value]
	if len(candidates) == 0 {
		r.useGlobal(globalUse{name.Value, assigns})
		return
	}
	variable := candidates[len(candidates)-1]
	r.tree.variables[name] = variable
	if assigns {
		variable.Reassigned = true
	} else {
		variable.Reads++
	}
	for user := r.current; user != variable.Function && !r.captures[capture{user, variable}]; user = user.Parent {
		r.captures[capture{user, variable}] = true
		user.Upvalues = append(user.Upvalues, variable)
		variable.Captured = true
	}
}

func (r *resolver) useGlobal(use globalUse) {
	if r.globals[use] {
		return
	}
	r.globals[use] = true
	if use.assigns {
		r.tree.GlobalWrites = append(r.tree.GlobalWrites, use.name)
	} else {
		r.tree.GlobalReads = append(r.tree.GlobalReads, use.name)
	}
}
