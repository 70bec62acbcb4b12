package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
)

// statements adds some statements, and leaves their locals in scope.
func (l *lowerer) statements(into []node, sources []ast.Stmt) []node {
	return l.inTurn(into, len(sources), func(into []node, i int) []node {
		if l.chunk.Covered() {
			into = append(into, cover(l.site(sources[i])))
		}
		return l.statement(into, sources[i])
	})
}

// inTurn has lower add each of so many pieces of code, any of which may return or break.
func (l *lowerer) inTurn(into []node, count int, lower func(into []node, i int) []node) []node {
	var payments []*payment
	for i := range count {
		ways := l.returns + l.breaks
		into = lower(into, i)
		if l.returns+l.breaks > ways { // What follows may not run, so it pays for itself.
			l.due = &payment{}
			into, payments = append(into, l.due), append(payments, l.due)
		}
	}
	if len(payments) == 0 {
		return into
	}
	l.due = nil
	return slices.DeleteFunc(into, func(n node) bool {
		due, isPayment := n.(*payment)
		return isPayment && due.steps == 0
	})
}

func cover(site *sandbox.Site) node {
	return opaque(func(f *frame) lua.LValue { return sandbox.Cover(f, site) })
}

// block adds statements whose locals end with them.
func (l *lowerer) block(into []node, sources []ast.Stmt) []node {
	slots := l.slots
	into = l.statements(into, sources)
	l.slots = slots
	return into
}

func (l *lowerer) statement(into []node, source ast.Stmt) []node {
	switch s := source.(type) {
	case *ast.LocalAssignStmt:
		return l.declaration(into, s)
	case *ast.AssignStmt:
		return l.assignment(into, s)
	case *ast.FuncDefStmt:
		return l.assignment(into, sandbox.AsAssignment(s))
	case *ast.FuncCallStmt:
		return l.callStatement(into, s)
	case *ast.DoBlockStmt:
		return l.block(into, s.Stmts)
	case *ast.IfStmt:
		return l.conditional(into, s)
	case *ast.ReturnStmt:
		results := l.returned(s.Exprs)
		l.returns++
		return append(into, &returning{results})
	case *ast.BreakStmt:
		l.breaks++
		return append(into, breaking{})
	}
	slots := l.slots
	into = l.loop(into, source)
	l.slots = slots
	return into
}

// callStatement lowers a call whose results are dropped. One that leaves the rules becomes a return,
// if that is a way out of them.
func (l *lowerer) callStatement(into []node, source *ast.FuncCallStmt) []node {
	slots := l.slots
	result := l.call(source.Expr.(*ast.FuncCallExpr), comesLast(l.current.Expr.Stmts, source))
	l.slots = slots
	if made, isCall := result.(*call); isCall && made.method == "" && l.mayLeave {
		if binding := sandbox.BindingOf(constantOf(made.target)); binding != nil && binding.Leaves {
			made.site.Returns = true
			l.returns++
			return append(into, &returning{made})
		}
	}
	return append(into, asStatements(result)...)
}

// comesLast reports whether nothing in a block can run after one of the statements within it.
func comesLast(block []ast.Stmt, statement ast.Stmt) bool {
	if len(block) == 0 {
		return false
	}
	last := block[len(block)-1]
	if choice, isIf := last.(*ast.IfStmt); isIf {
		return comesLast(choice.Then, statement) || comesLast(choice.Else, statement)
	}
	return last == statement
}

func (l *lowerer) returned(sources []ast.Expr) node {
	if len(sources) == 1 && sandbox.HasManyValues(sources[0]) {
		if source, isCall := sources[0].(*ast.FuncCallExpr); isCall {
			slots := l.slots
			results := l.call(source, true)
			l.slots = slots
			return results
		}
	}
	list := l.list(sources)
	switch {
	case len(list.nodes) == 0:
		return noValues
	case len(list.nodes) == 1 && !list.open:
		return list.nodes[0]
	}
	return list
}

func (l *lowerer) conditional(into []node, source *ast.IfStmt) []node {
	condition := l.condition(source.Condition)
	if known := constantOf(condition); known != nil {
		if sandbox.Truthy(known) {
			return l.block(into, source.Then)
		}
		return l.block(into, source.Else)
	}
	ways := l.returns + l.breaks
	made := &conditional{condition: condition}
	made.yes = l.paid(func() []node { return l.block(nil, source.Then) })
	made.no = l.paid(func() []node { return l.block(nil, source.Else) })
	made.exits = l.returns+l.breaks > ways
	return append(into, made)
}

func (l *lowerer) declaration(into []node, source *ast.LocalAssignStmt) []node {
	variables := l.tree.Declared(source)
	if syntax.IsLocalFunction(source) {
		function := source.Exprs[0].(*ast.FunctionExpr)
		if slices.Contains(l.tree.Function(function).Upvalues, variables[0]) { // It calls itself.
			slot := l.take(1)
			l.variables[variables[0]] = &cell{slot}
			return append(into, &setLocal{slot, nilNode}, newCell(slot), &setCell{slot: slot, to: l.closure(function)})
		}
	}
	if len(variables) == len(source.Exprs) && !endsInVarargs(source.Exprs) {
		for i, variable := range variables {
			into = l.declare(into, variable, l.expression(source.Exprs[i]))
		}
		return into
	}
	into, slot := l.fill(into, source.Exprs, len(variables))
	for i, variable := range variables {
		into = l.bind(into, variable, slot+uint8(i))
	}
	return into
}

func endsInVarargs(sources []ast.Expr) bool {
	if len(sources) == 0 {
		return false
	}
	varargs, isVarargs := sources[len(sources)-1].(*ast.Comma3Expr)
	return isVarargs && !varargs.AdjustRet
}

// fill takes count new slots, gives them the values of some expressions, and returns the first.
func (l *lowerer) fill(into []node, sources []ast.Expr, count int) ([]node, uint8) {
	slot, filled := l.take(count), 0
	for i, source := range sources {
		var value node
		if i == len(sources)-1 && endsInVarargs(sources) {
			value = l.list(sources[i:])
		} else {
			value = l.many(source)
		}
		switch {
		case filled == count:
			into = append(into, asStatements(value)...)
		case i == len(sources)-1 && isMany(value) && count-filled > 1:
			return append(into, &setLocals{slot + uint8(filled), count - filled, value}), slot
		default:
			into = setTo(into, slot+uint8(filled), value)
			filled++
		}
	}
	for ; filled < count; filled++ {
		into = append(into, &setLocal{slot + uint8(filled), nilNode})
	}
	return into, slot
}

// assignment works out the tables and keys, then the values, and then stores from right to left.
func (l *lowerer) assignment(into []node, source *ast.AssignStmt) []node {
	slots := l.slots
	single := len(source.Lhs) == 1 && len(source.Rhs) == 1 && !endsInVarargs(source.Rhs)
	if single && !l.readsLate(source.Lhs[0]) {
		assign := l.target(source.Lhs[0], l.expression)
		return assign(into, l.expression(source.Rhs[0]))
	}
	hold := func(part ast.Expr) (held node) {
		held = l.expression(part)
		if len(source.Lhs) > 1 || !l.chunk.IsReadLate(l.current, part) {
			into, held = l.hold(into, held)
		}
		return held
	}
	var targets []assigner
	for _, target := range source.Lhs {
		targets = append(targets, l.target(target, hold))
	}
	into, slot := l.fill(into, source.Rhs, len(targets))
	for i, assign := range slices.Backward(targets) {
		into = assign(into, &local{slot: slot + uint8(i)})
	}
	l.slots = slots
	return into
}

func (l *lowerer) readsLate(target ast.Expr) bool {
	field, isField := target.(*ast.AttrGetExpr)
	return isField && (l.chunk.IsReadLate(l.current, field.Object) || l.chunk.IsReadLate(l.current, field.Key))
}

// assigner adds the statement that assigns a value to one target.
type assigner func(into []node, value node) []node

// target lowers the left side of an assignment, using part for its table and key.
func (l *lowerer) target(source ast.Expr, part func(ast.Expr) node) assigner {
	site := l.site(source)
	storeIn := func(object, key node) assigner {
		return func(into []node, value node) []node { return append(into, &store{object, key, value, site}) }
	}
	if field, isField := source.(*ast.AttrGetExpr); isField {
		return storeIn(part(field.Object), part(field.Key))
	}
	name := source.(*ast.IdentExpr)
	variable := l.tree.Variable(name)
	switch place := l.variables[variable].(type) {
	case *local:
		return func(into []node, value node) []node { return setTo(into, place.slot, value) }
	case *cell:
		if variable.Function == l.current {
			site = nil
		}
		return func(into []node, value node) []node { return append(into, &setCell{place.slot, value, site}) }
	case *constant:
		refuse := opaque(func(f *frame) lua.LValue {
			sandbox.FailFrozenLocal(f.At(site))
			return nil
		})
		return func(into []node, value node) []node { return append(append(into, asStatements(value)...), refuse) }
	}
	return storeIn(&constant{l.globals}, &constant{lua.LString(name.Value)})
}
