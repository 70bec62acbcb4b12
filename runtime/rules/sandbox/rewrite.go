package sandbox

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/syntax"
)

const (
	mostLocals   = 200
	mostLiterals = 250
	// bytesPerFunction bounds the functions in a file, as each takes 20 KB to compile.
	bytesPerFunction = 100
	// linksPerLevel is how many links of a chain (a + b + c, elseif) count as a level of nesting.
	linksPerLevel = 10
)

// rewriter builds a syntax tree that gopher-lua compiles correctly, and in which each operator is
// a call of one of the [helpers]. It reports a fault in the script by panicking with a *fault.Error.
type rewriter struct {
	*Chunk
	lines map[int]bool
	// callable holds the variables that are declared as a function, or with no value.
	callable map[*syntax.Variable]bool

	current *function
	// depth counts the links around the node being rewritten, and chain those of left operands alone.
	depth, chain int
	functions    int
}

// function is what the rewriter tracks in the function that it is in.
type function struct {
	*syntax.Function
	outer *function
	loop  *loop
	// locals counts the variables in scope.
	locals int
	// literals are the constants handed to gopher-lua's compiler, which takes quadratic time in their number.
	literals map[lua.LValue]bool
}

type loop struct{ breaks, captured bool }

// script returns "local helpers...; return function(...) the script end".
func (r *rewriter) script() []ast.Stmt {
	return []ast.Stmt{
		&ast.LocalAssignStmt{Names: helperNames},
		&ast.ReturnStmt{Exprs: []ast.Expr{r.function(r.tree.Main.Expr)}},
	}
}

// from gives a new node the site of its source, in place of a line.
func from[Node syntax.Node](r *rewriter, source syntax.Node, node Node) Node {
	last := &r.sites[len(r.sites)-1]
	if last.Node != source || last.literal != nil {
		r.sites = append(r.sites, Site{Chunk: r.Chunk, Node: source})
	}
	node.SetLine(len(r.sites) - 1)
	return node
}

func (r *rewriter) fail(at syntax.Node, hint, format string, args ...any) {
	panic(r.tree.ErrorAt(at.Line(), hint, format, args...))
}

// descend goes deeper by some links. The caller subtracts them from r.depth when it is done.
func (r *rewriter) descend(at syntax.Node, links int) {
	r.depth += links
	if r.depth/linksPerLevel > r.options.Limits.Nesting {
		panic(r.tree.TooDeep(at.Line(), r.options.Limits.Nesting))
	}
}

func (r *rewriter) declare(at syntax.Node, variables []*syntax.Variable) {
	r.current.locals += len(variables)
	if r.current.locals > mostLocals {
		r.fail(at, splitHint, "a function or file may have at most %d local variables", mostLocals)
	}
	for _, variable := range variables {
		if variable.Captured && r.current.loop != nil {
			r.current.loop.captured = true
		}
	}
}

// variable returns the variable that a name stands for, or nil for a global. It refuses an "arg"
// that Lua 5.1 would take for the list of a function's extra arguments.
func (r *rewriter) variable(name *ast.IdentExpr) *syntax.Variable {
	variable := r.tree.Variable(name)
	if name.Value != "arg" {
		return variable
	}
	for f := r.current; f.outer != nil; f = f.outer {
		declaredHere := variable != nil && variable.Function == f.Function
		if f.Expr.ParList.HasVargs && (!declaredHere || variable.Index < len(f.Params)) {
			r.fail(name, `Write "local arg = { ... }" first, or choose another name.`,
				`"arg" is not available in a function that takes "..."`)
		}
		if declaredHere {
			break
		}
	}
	return variable
}

func (r *rewriter) function(source *ast.FunctionExpr) *ast.FunctionExpr {
	most := r.options.Limits.ScriptBytes / bytesPerFunction
	if r.functions > most {
		r.fail(source, limit.RaisedBy("--max-script-bytes"), "the script has more than the limit of %d functions", most)
	}
	r.functions++
	r.current = &function{Function: r.tree.Function(source), outer: r.current, literals: map[lua.LValue]bool{}}
	r.declare(source, r.current.Params)
	params := &ast.ParList{HasVargs: source.ParList.HasVargs}
	for _, param := range r.current.Params {
		params.Names = append(params.Names, param.Name)
	}
	body := r.statements(source.Stmts)
	body = prepend(r.charge(source, priceOf(source.Stmts...)), body)
	r.current = r.current.outer
	return from(r, source, &ast.FunctionExpr{ParList: params, Stmts: body})
}

func prepend(first ast.Stmt, rest []ast.Stmt) []ast.Stmt { return append([]ast.Stmt{first}, rest...) }

// charge sets the price of a function or of a loop's pass, and returns the statement that pays it.
func (r *rewriter) charge(at syntax.Node, steps int) ast.Stmt {
	r.prices[at] = callSteps + steps
	return &ast.FuncCallStmt{Expr: r.helper(at, "(charge)", r.literal(at, lua.LNumber(r.prices[at])))}
}

func (r *rewriter) name(at syntax.Node, name string) *ast.IdentExpr {
	return from(r, at, &ast.IdentExpr{Value: name})
}

// helper calls one of the [helpers], for all of its results.
func (r *rewriter) helper(at syntax.Node, name string, args ...ast.Expr) *ast.FuncCallExpr {
	return from(r, at, &ast.FuncCallExpr{Func: r.name(at, name), Args: args})
}

// operator calls a helper with one value for each operand, for one result.
func (r *rewriter) operator(at syntax.Node, name string, operands ...ast.Expr) *ast.FuncCallExpr {
	call := r.helper(at, name, operands...)
	call.AdjustRet = true
	return call
}

func (r *rewriter) local(at syntax.Node, names []string, values ...ast.Expr) ast.Stmt {
	return from(r, at, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func (r *rewriter) when(at syntax.Node, condition ast.Expr, then ...ast.Stmt) ast.Stmt {
	return from(r, at, &ast.IfStmt{Condition: condition, Then: then})
}

func (r *rewriter) do(at syntax.Node, statements ...ast.Stmt) ast.Stmt {
	return from(r, at, &ast.DoBlockStmt{Stmts: statements})
}
