package sandbox

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// site is the source of some instructions. The rewritten tree carries the numbers of
// sites in place of lines, which is how they pass through gopher-lua's compiler.
type site struct {
	line int
	// node is a part of the original tree, which the rewrite never changes.
	node ast.PositionHolder
	// scope lists the locals that are visible.
	scope *variable
	// constant is the value that a placeholder stands for.
	constant lua.LValue
	// tailCall allows a call to replace its caller's frame.
	tailCall bool
	// internal marks a call that the rewrite added.
	internal bool
	// passedTo is the call of which the expression is an argument.
	passedTo *ast.FuncCallExpr
	// steps is what a function's count on entry charges.
	steps int
}

// variable is a local, and the head of the list of those visible after its declaration.
type variable struct {
	name  string
	outer *variable
	owner *function
	// loop is the innermost loop of owner around the declaration.
	loop *loop
	// position counts the owner's live locals up to this one.
	position int
	// shared is set once an inner function assigns the variable.
	shared bool
	// holdsFunction is set once the variable is given a function written in this file.
	holdsFunction bool
	// implicit marks the "arg" of a function that takes "...".
	implicit bool
}

type function struct {
	takesVarargs bool
	loop         *loop
	// literals and names are the constants handed to gopher-lua's compiler, which takes
	// quadratic time in their number.
	literals map[lua.LValue]bool
	names    map[string]bool
}

type loop struct{ breaks, captured bool }

const (
	// placeholder is a global that no script can name. Linking replaces each read of it by a constant.
	placeholder = "(constant)"

	mostLocals   = 200
	mostLiterals = 250
	mostNames    = 5000
	// bytesPerFunction bounds the functions in a file, as each takes 20 KB to compile.
	bytesPerFunction = 100
	// linksPerLevel is how many links of a chain (a + b + c, elseif) count as a level of nesting.
	linksPerLevel = 10
)

// The prices, in steps, of what costs more than one.
const (
	callSteps  = 5
	tableSteps = 10
	fieldSteps = 10
	// slotSteps is for each slot that a list grows by, filled or not.
	slotSteps = 4
)

// rewriter builds a syntax tree that gopher-lua compiles correctly, and that keeps the
// sandbox's limits. It reports a fault in the script by panicking with a *fault.Error.
type rewriter struct {
	chunk   *Chunk
	options CompileOptions
	sites   []*site
	lines   map[int]bool
	// counters holds a function that charges each number of steps in use.
	counters map[int]*lua.LFunction

	current   *function
	scope     *variable
	depth     int
	functions int
	// steps is the price of one pass through the loop or function being rewritten, so far.
	steps int
}

func newRewriter(chunk *Chunk, options CompileOptions) *rewriter {
	return &rewriter{
		chunk: chunk, options: options, sites: []*site{{}},
		lines: map[int]bool{}, counters: map[int]*lua.LFunction{},
	}
}

func (r *rewriter) siteOf(number int) *site {
	if number < 0 || number >= len(r.sites) {
		return r.sites[0]
	}
	return r.sites[number]
}

// from gives a new node a site of its own at source.
func from[Node ast.PositionHolder](r *rewriter, source ast.PositionHolder, node Node) Node {
	node.SetLine(len(r.sites))
	r.sites = append(r.sites, &site{line: source.Line(), node: source, scope: r.scope})
	return node
}

func (r *rewriter) fail(at ast.PositionHolder, hint, format string, args ...any) {
	panic(r.chunk.errorAt(at.Line(), hint, format, args...))
}

// descend goes deeper by some links. The caller subtracts them from r.depth when it is done.
func (r *rewriter) descend(at ast.PositionHolder, links int) {
	if r.depth += links; r.depth/linksPerLevel > r.options.Limits.Nesting {
		panic(r.chunk.tree.TooDeep(at.Line(), r.options.Limits.Nesting))
	}
}

func (r *rewriter) declare(at ast.PositionHolder, names ...string) {
	for _, name := range names {
		declared := &variable{name: name, outer: r.scope, owner: r.current, loop: r.current.loop}
		if r.scope != nil && r.scope.owner == r.current {
			declared.position = r.scope.position + 1
		}
		if declared.position >= mostLocals {
			r.fail(at, splitHint, "a function or file may have at most %d local variables", mostLocals)
		}
		r.scope = declared
	}
}

// find returns the local with the given name, or nil for a global.
func (v *variable) find(name string) *variable {
	for v != nil && v.name != name {
		v = v.outer
	}
	return v
}

// resolve is find for a name that the script uses.
func (r *rewriter) resolve(name *ast.IdentExpr) *variable {
	found := r.scope.find(name.Value)
	if found == nil {
		return nil
	}
	if found.implicit {
		r.fail(name, `Write "local arg = { ... }" first, or choose another name.`, `"arg" is not available in a function that takes "..."`)
	}
	if found.owner != r.current && found.loop != nil {
		found.loop.captured = true
	}
	return found
}

// useName notes a global or method name, which must be one of the function's own constants.
func (r *rewriter) useName(at ast.PositionHolder, name string) {
	if r.current.names[name] = true; len(r.current.names) > mostNames {
		r.fail(at, splitHint, "a function or file may use at most %d different globals and methods", mostNames)
	}
}

func (r *rewriter) function(source *ast.FunctionExpr) *ast.FunctionExpr {
	if r.functions++; r.functions > 1+r.options.Limits.ScriptBytes/bytesPerFunction {
		r.fail(source, raiseWith("--max-script-bytes"), "the script has more than the limit of %d functions", r.functions-2)
	}
	outer, scope, steps := r.current, r.scope, r.steps
	r.current = &function{takesVarargs: source.ParList.HasVargs, literals: map[lua.LValue]bool{}, names: map[string]bool{}}
	r.steps = callSteps
	r.declare(source, source.ParList.Names...)
	if source.ParList.HasVargs && outer != nil {
		r.declare(source, "arg")
		r.scope.implicit = true
	}
	body := r.statements(source.Stmts)
	result := from(r, source, &ast.FunctionExpr{ParList: source.ParList, Stmts: prepend(r.count(source, r.steps), body)})
	result.SetLastLine(len(r.sites))
	r.sites = append(r.sites, &site{line: source.LastLine()})
	r.current, r.scope, r.steps = outer, scope, steps+tableSteps
	return result
}

func prepend(first ast.Stmt, rest []ast.Stmt) []ast.Stmt { return append([]ast.Stmt{first}, rest...) }

// count returns a statement that charges steps.
func (r *rewriter) count(at ast.PositionHolder, steps int) ast.Stmt {
	if r.counters[steps] == nil {
		r.counters[steps] = goFunction(func(L *lua.LState) int {
			Charge(L, steps)
			return 0
		})
	}
	call := r.callGo(at, r.counters[steps])
	r.sites[call.Line()].steps = steps
	return &ast.FuncCallStmt{Expr: call}
}

// constant returns an expression for any value at all.
func (r *rewriter) constant(at ast.PositionHolder, value lua.LValue) ast.Expr {
	name := r.name(at, placeholder)
	r.sites[name.Line()].constant = value
	return name
}

func (r *rewriter) name(at ast.PositionHolder, name string) *ast.IdentExpr {
	return from(r, at, &ast.IdentExpr{Value: name})
}

func (r *rewriter) callGo(at ast.PositionHolder, callee *lua.LFunction, args ...ast.Expr) *ast.FuncCallExpr {
	call := from(r, at, &ast.FuncCallExpr{Func: r.constant(at, callee), Args: args})
	r.sites[call.Line()].internal = true
	return call
}

func (r *rewriter) local(at ast.PositionHolder, names []string, values ...ast.Expr) ast.Stmt {
	return from(r, at, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func (r *rewriter) when(at ast.PositionHolder, condition ast.Expr, then ...ast.Stmt) ast.Stmt {
	return from(r, at, &ast.IfStmt{Condition: condition, Then: then})
}

func (r *rewriter) do(at ast.PositionHolder, statements ...ast.Stmt) ast.Stmt {
	return from(r, at, &ast.DoBlockStmt{Stmts: statements})
}
