package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
)

// lowerer turns the syntax of one function into nodes. A function that is inlined has a lowerer of
// its own, which shares the unit of the function that it is put into.
type lowerer struct {
	*Compiler
	*unit
	scope
	// budget is how many more nodes may be inlined in the frozen function and its closures.
	budget *int

	// inlined lists the functions whose bodies surround this one, and caller is the innermost call.
	inlined []*syntax.Function
	caller  *sandbox.Site
	// mayTailCall and mayLeave are set if to return from this function is to return from the unit.
	mayTailCall, mayLeave bool
	// returns and breaks count the statements of each kind so far.
	returns, breaks int
}

// scope is a function's source, and what its names stand for.
type scope struct {
	chunk   *sandbox.Chunk
	tree    *syntax.Tree
	current *syntax.Function
	globals lua.LValue
	// variables holds a constant, a local or a cell for each variable.
	variables map[*syntax.Variable]node
	varargs   node
}

func newScope(source *sandbox.Source) scope {
	s := scope{
		chunk: source.Chunk, tree: source.Chunk.Tree(), current: source.Function, globals: source.Globals(),
		variables: map[*syntax.Variable]node{},
	}
	for _, variable := range source.Upvalues {
		s.variables[variable] = &constant{source.Value(variable)}
	}
	return s
}

// unit is the code that runs in one frame.
type unit struct {
	// slots counts those in use. Once they have run out, the code is wrong and must be thrown away.
	slots      int
	overflowed bool
	// due is the last charge of steps after which the code being lowered is sure to run. Inlined
	// calls add their price to it.
	due          *payment
	hasTailCalls bool
}

// take reserves some slots, and returns the first.
func (u *unit) take(count int) uint8 {
	first := u.slots
	u.slots += count
	u.overflowed = u.overflowed || u.slots > sandbox.FrameSlots
	return uint8(first)
}

func (l *lowerer) site(source syntax.Node) *sandbox.Site {
	return &sandbox.Site{Chunk: l.chunk, Node: source, Caller: l.caller}
}

// function compiles the current function. The captured variables come from the function around it.
func (l *lowerer) function(captured []*syntax.Variable) *sandbox.Code {
	source := l.current.Expr
	code := &sandbox.Code{Site: l.site(source), Params: len(l.current.Params), Variadic: source.ParList.HasVargs}
	l.mayTailCall, l.mayLeave, l.inlined = true, true, []*syntax.Function{l.current}
	var statements []node
	for _, param := range l.current.Params {
		statements = l.bind(statements, param, l.take(1))
	}
	if code.Variadic {
		l.varargs = &varargs{l.take(1)}
	}
	for _, variable := range captured {
		if _, isCell := l.variables[variable].(*cell); isCell {
			l.variables[variable] = &cell{l.take(1)}
		} else {
			l.variables[variable] = &local{slot: l.take(1), stable: true}
		}
	}
	entry := &payment{steps: l.chunk.Price(source)}
	l.due = entry
	statements = l.statements(statements, source.Stmts)
	code.Price = entry.steps
	code.Body = resultsOf(bodyOf(statements, 0))
	code.Run = code.Body
	if l.hasTailCalls {
		code.Run = l.makingTailCalls(code.Body)
	}
	return code
}

// closure lowers a function that is written inside the current one.
func (l *lowerer) closure(source *ast.FunctionExpr) node {
	inner := &lowerer{Compiler: l.Compiler, unit: &unit{}, scope: l.scope, budget: l.budget}
	inner.current, inner.variables = l.tree.Function(source), map[*syntax.Variable]node{}
	made := &closure{Compiler: l.Compiler}
	var captured []*syntax.Variable
	for _, variable := range inner.current.Upvalues {
		inner.variables[variable] = l.variables[variable]
		switch outer := l.variables[variable].(type) {
		case *local:
			captured, made.captured = append(captured, variable), append(made.captured, outer.slot)
		case *cell:
			captured, made.captured = append(captured, variable), append(made.captured, outer.slot)
		}
	}
	made.code = inner.function(captured)
	l.overflowed = l.overflowed || inner.overflowed
	return made
}

// bind makes a variable stand for a slot that already holds its value.
func (l *lowerer) bind(statements []node, variable *syntax.Variable, slot uint8) []node {
	if variable.Captured && variable.Reassigned {
		l.variables[variable] = &cell{slot}
		return append(statements, newCell(slot))
	}
	l.variables[variable] = &local{slot: slot, stable: !variable.Reassigned}
	return statements
}

// isStable reports whether a node gives the same value wherever it is worked out, at no cost.
func isStable(n node) bool {
	variable, isLocal := n.(*local)
	return isLocal && variable.stable || constantOf(n) != nil
}

// hold returns a stable node for a value, putting it in a new slot if need be.
func (l *lowerer) hold(statements []node, value node) ([]node, node) {
	if isStable(value) {
		return statements, value
	}
	slot := l.take(1)
	return setTo(statements, slot, value), &local{slot: slot, stable: true}
}

// setTo adds the statement that gives a slot a value.
func setTo(statements []node, slot uint8, value node) []node {
	if cut, isCut := value.(*first); isCut {
		value = cut.node
	}
	if inner, isSequence := value.(*sequence); isSequence {
		statements, value = append(statements, inner.statements...), inner.last
	}
	return append(statements, &setLocal{slot, firstOf(value)})
}

// declare gives a new variable its first value.
func (l *lowerer) declare(statements []node, variable *syntax.Variable, value node) []node {
	if isStable(value) && !variable.Reassigned {
		l.variables[variable] = value
		return statements
	}
	slot := l.take(1)
	return l.bind(setTo(statements, slot, value), variable, slot)
}

// These bound inlining, in nodes of the syntax tree.
const (
	largestInlined  = 160
	inliningBudget  = 2000
	deepestInlining = 8
	// roomySlots is how many slots may be in use where a function is inlined.
	roomySlots = sandbox.FrameSlots / 2
)

func (c *Compiler) sizeOf(function *syntax.Function) int {
	if c.sizes[function] == 0 {
		size := 0
		syntax.Walk(function.Expr, func(syntax.Node) bool {
			size++
			return size <= largestInlined
		})
		c.sizes[function] = size
	}
	return c.sizes[function]
}

// mayInline reports whether a call of a function can be replaced by its body. The
// arguments follow so many receivers: 1 for a method, and otherwise 0.
func (l *lowerer) mayInline(callee *sandbox.Source, receivers int, arguments []ast.Expr) bool {
	if callee == nil || len(l.inlined) == deepestInlining || l.slots > roomySlots {
		return false
	}
	size := l.sizeOf(callee.Function)
	if size > min(largestInlined, *l.budget) || slices.Contains(l.inlined, callee.Function) {
		return false
	}
	count, open := receivers+len(arguments), false
	if last := len(arguments) - 1; last >= 0 && sandbox.HasManyValues(arguments[last]) {
		known, isKnown := l.varargs.(*values)
		if _, isVarargs := arguments[last].(*ast.Comma3Expr); isVarargs && isKnown {
			count += len(known.nodes) - 1
		} else {
			open = true
		}
	}
	if callee.Expr.ParList.HasVargs {
		return !open && count < sandbox.FewValues
	}
	return !open || count >= len(callee.Params)
}

// inline returns the body of a function in place of its call.
func (l *lowerer) inline(callee *sandbox.Source, receiver []node, source *ast.FuncCallExpr, returned bool) node {
	*l.budget -= l.sizeOf(callee.Function)
	statements, arguments := l.heldArguments(source.Args)
	arguments = append(receiver, arguments...)
	inner := &lowerer{
		Compiler: l.Compiler, unit: l.unit, scope: newScope(callee), budget: l.budget,
		inlined: append(slices.Clip(l.inlined), callee.Function), caller: l.site(source),
		mayLeave: l.mayLeave && returned,
	}
	if l.chunk.IsTailCall(source) {
		inner.caller, inner.mayTailCall = l.caller, l.mayTailCall
	}
	for i, param := range callee.Params {
		argument := node(nilNode)
		if i < len(arguments) {
			argument = arguments[i]
		}
		statements = inner.declare(statements, param, argument)
	}
	inner.varargs = &values{nodes: arguments[min(len(callee.Params), len(arguments)):]}
	due := l.due
	l.owe(callee.Chunk.Price(callee.Expr), inner.site(callee.Expr))
	body := bodyOf(inner.statements(statements, callee.Expr.Stmts), 0)
	l.due = due
	return body
}

// heldArguments returns a stable node for each argument, and the statements that work them out.
func (l *lowerer) heldArguments(sources []ast.Expr) (statements, arguments []node) {
	for i, source := range sources {
		argument := l.many(source)
		isLast := i == len(sources)-1
		if known, isKnown := argument.(*values); isKnown && isLast && known == l.varargs {
			return statements, append(arguments, known.nodes...)
		}
		if isLast && isMany(argument) {
			argument = paidFirst(argument, l.site(source))
		}
		statements, argument = l.hold(statements, firstOf(argument))
		arguments = append(arguments, argument)
	}
	return statements, arguments
}

// paidFirst keeps an argument's first value, but charges steps for all, as the interpreter does.
func paidFirst(argument node, site *sandbox.Site) node {
	results := resultsOf(argument)
	return opaque(func(f *frame) lua.LValue {
		result := results(f)
		if isOne(result) {
			return result
		}
		spread(f, result, site)
		return f.First(result)
	})
}

// owe adds to the payment that comes before the code being lowered.
func (l *lowerer) owe(steps int, site *sandbox.Site) {
	l.due.steps += steps
	if l.due.site == nil {
		l.due.site = site
	}
}

// paid lowers code that may not run, after a payment of its own if anything is inlined in it.
func (l *lowerer) paid(lower func() []node) []node {
	outer, due := l.due, &payment{}
	l.due = due
	statements := lower()
	l.due = outer
	if due.steps == 0 {
		return statements
	}
	return append([]node{due}, statements...)
}
