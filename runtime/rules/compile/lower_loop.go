package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
)

func (l *lowerer) loop(into []node, source ast.Stmt) []node {
	switch s := source.(type) {
	case *ast.WhileStmt:
		return append(into, endlessLoop{l.loopBody(s, 0, func(pass []node) []node {
			pass = breakIf(pass, not(l.condition(s.Condition)))
			return append(pass, l.paid(func() []node { return l.statements(nil, s.Stmts) })...)
		})})
	case *ast.RepeatStmt:
		return append(into, endlessLoop{l.loopBody(s, 0, func(pass []node) []node {
			pass = l.statements(pass, s.Stmts)
			return append(pass, l.paid(func() []node { return breakIf(nil, l.condition(s.Condition)) })...)
		})})
	case *ast.NumberForStmt:
		made := countedLoop{start: l.expression(s.Init), end: l.expression(s.Limit), step: &constant{lua.LNumber(1)}}
		if s.Step != nil {
			made.step = l.expression(s.Step)
		}
		made.loop = l.plainBody(s, 1, s.Stmts)
		return append(into, made)
	}
	return l.genericLoop(into, source.(*ast.GenericForStmt))
}

func breakIf(into []node, condition node) []node {
	if known := constantOf(condition); known != nil && !sandbox.Truthy(known) {
		return into
	}
	return append(into, &conditional{condition: condition, yes: []node{breaking{}}, exits: true})
}

func (l *lowerer) genericLoop(into []node, source *ast.GenericForStmt) []node {
	if call, walker := l.walker(source); walker != nil {
		made := tableLoop{walker: walker, subject: l.many(call.Args[0]), call: l.site(call)}
		if items := l.unrolledItems(source, made); items != nil {
			return l.unroll(into, source, items)
		}
		made.loop = l.plainBody(source, 2, source.Stmts)
		return append(into, made)
	}
	into, _ = l.fill(into, source.Exprs, 3)
	return append(into, iteratorLoop{l.plainBody(source, len(source.Names), source.Stmts), len(source.Names)})
}

// largestUnrolled bounds the nodes of the syntax tree in all the passes of a loop that is unrolled.
const largestUnrolled = 200

// unrolledItems returns the items of a short loop over a frozen list, and nil for any other loop.
func (l *lowerer) unrolledItems(source *ast.GenericForStmt, loop tableLoop) (items []lua.LValue) {
	list := frozenTable(loop.subject)
	if list == nil || loop.walker != sandbox.IPairs || !sandbox.IsPlain(list) {
		return nil
	}
	size := 0
	syntax.Walk(source, func(part syntax.Node) bool {
		size += list.MaxN()
		if _, breaks := part.(*ast.BreakStmt); breaks {
			size += largestUnrolled
		}
		return size <= largestUnrolled
	})
	if size > min(largestUnrolled, *l.budget) {
		return nil
	}
	*l.budget -= size
	for !sandbox.IsNil(list.RawGetInt(len(items) + 1)) {
		items = append(items, list.RawGetInt(len(items)+1))
	}
	return items
}

// unroll adds a loop's body once for each item, so that its variables are constants.
func (l *lowerer) unroll(into []node, source *ast.GenericForStmt, items []lua.LValue) []node {
	return l.inTurn(into, len(items), func(into []node, i int) []node {
		slots := l.slots
		l.owe(l.chunk.Price(source), l.site(source))
		for place, variable := range l.tree.Declared(source) {
			into = l.declare(into, variable, &constant{[]lua.LValue{sandbox.Integer(i + 1), items[i]}[place]})
		}
		into = l.statements(into, source.Stmts)
		l.slots = slots
		return into
	})
}

// walker returns the call and the function if a loop is over ipairs(x) or pairs(x), and otherwise nil.
func (l *lowerer) walker(source *ast.GenericForStmt) (*ast.FuncCallExpr, *lua.LFunction) {
	call, isCall := source.Exprs[0].(*ast.FuncCallExpr)
	if !isCall || len(source.Exprs) != 1 || len(source.Names) > 2 || len(call.Args) != 1 || call.AdjustRet {
		return nil, nil
	}
	if _, isName := call.Func.(*ast.IdentExpr); !isName {
		return nil, nil
	}
	function, _ := constantOf(l.expression(call.Func)).(*lua.LFunction)
	if function != sandbox.IPairs && function != sandbox.Pairs {
		return nil, nil
	}
	return call, function
}

func (l *lowerer) plainBody(source ast.Stmt, slots int, statements []ast.Stmt) *loop {
	return l.loopBody(source, slots, func(pass []node) []node { return l.statements(pass, statements) })
}

// loopBody takes slots for a loop's variables, and has lower add the statements of one pass.
func (l *lowerer) loopBody(source ast.Stmt, slots int, lower func(pass []node) []node) *loop {
	made := &loop{slot: l.take(slots), site: l.site(source)}
	for i, variable := range l.tree.Declared(source) {
		made.statements = l.bind(made.statements, variable, made.slot+uint8(i))
	}
	outer, due, returns, breaks := l.due, &payment{steps: l.chunk.Price(source)}, l.returns, l.breaks
	l.due = due
	made.statements = lower(made.statements)
	made.price = due.steps
	made.returns = l.returns > returns
	made.exits = made.returns || l.breaks > breaks
	l.due, l.breaks = outer, breaks
	return made
}
