package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

// expression lowers an expression for its first value.
func (l *lowerer) expression(source ast.Expr) node { return firstOf(l.many(source)) }

// many lowers an expression for all of its values.
func (l *lowerer) many(source ast.Expr) node {
	slots := l.slots
	result := l.term(source)
	l.slots = slots
	if !sandbox.HasManyValues(source) {
		return firstOf(result)
	}
	return result
}

// list lowers expressions of which the last may give many values.
func (l *lowerer) list(sources []ast.Expr) *values {
	list := &values{}
	for i, source := range sources {
		item := l.many(source)
		known, isList := item.(*values)
		switch {
		case i < len(sources)-1 || !isMany(item):
			list.nodes = append(list.nodes, firstOf(item))
		case isList && !known.open && len(known.nodes) < sandbox.FewValues:
			list.nodes = append(list.nodes, known.nodes...)
		default:
			list.nodes, list.open, list.site = append(list.nodes, item), true, l.site(source)
		}
	}
	return list
}

func (l *lowerer) term(source ast.Expr) node {
	switch e := source.(type) {
	case *ast.NilExpr:
		return nilNode
	case *ast.TrueExpr:
		return &constant{lua.LTrue}
	case *ast.FalseExpr:
		return &constant{lua.LFalse}
	case *ast.StringExpr:
		return &constant{lua.LString(e.Value)}
	case *ast.NumberExpr:
		number, _ := text.ParseNumber(e.Value)
		return &constant{sandbox.Number(number)}
	case *ast.Comma3Expr:
		return l.varargs
	case *ast.IdentExpr:
		if variable := l.tree.Variable(e); variable != nil {
			return l.variables[variable]
		}
		return l.index(e, &constant{l.globals}, &constant{lua.LString(e.Value)})
	case *ast.FuncCallExpr:
		return l.call(e, false)
	case *ast.FunctionExpr:
		return l.closure(e)
	case *ast.TableExpr:
		return l.table(e)
	}
	return l.operation(source)
}

func (l *lowerer) operation(source ast.Expr) node {
	switch e := source.(type) {
	case *ast.AttrGetExpr:
		return l.binary(e.Object, e.Key, func(object, key node) node { return l.index(e, object, key) })
	case *ast.ArithmeticOpExpr:
		return l.binary(e.Lhs, e.Rhs, func(left, right node) node { return l.arithmetic(e, left, right) })
	case *ast.RelationalOpExpr:
		return l.binary(e.Lhs, e.Rhs, func(left, right node) node { return l.comparison(e, left, right) })
	case *ast.LogicalOpExpr:
		return l.logical(e, false)
	case *ast.StringConcatOpExpr:
		operands := &values{}
		for _, operand := range sandbox.ConcatOperands(e) {
			operands.nodes = append(operands.nodes, l.expression(operand))
		}
		return &concatenation{operands, l.site(e)}
	case *ast.UnaryMinusOpExpr:
		of := l.expression(e.Expr)
		if number, isKnown := constantOf(of).(lua.LNumber); isKnown {
			return &constant{sandbox.Number(-float64(number))}
		}
		return &arithmetic{operator: sandbox.Negate, left: of, site: l.site(e)}
	case *ast.UnaryNotOpExpr:
		return not(l.condition(e.Expr))
	default:
		of := l.expression(e.(*ast.UnaryLenOpExpr).Expr)
		if table := frozenTable(of); table != nil && sandbox.IsPlain(table) {
			return &constant{sandbox.Integer(table.MaxN())}
		}
		return &length{of, l.site(e)}
	}
}

// frozenTable returns the table that a node is, if nothing can change it, and otherwise nil.
func frozenTable(n node) *lua.LTable {
	if table, isTable := constantOf(n).(*lua.LTable); isTable && sandbox.CacheOf(table) != nil {
		return table
	}
	return nil
}

// binary lowers the operands of an operator in the order in which Lua 5.1 reads them.
func (l *lowerer) binary(leftSource, rightSource ast.Expr, combine func(left, right node) node) node {
	left, right := l.expression(leftSource), l.expression(rightSource)
	if !l.chunk.IsReadLate(l.current, leftSource) {
		return combine(left, right)
	}
	statements, right := l.hold(nil, right)
	return sequenceOf(statements, combine(left, right))
}

// index folds a field that cannot change. A nil stays a lookup, so that an error can suggest a name.
func (l *lowerer) index(source ast.Expr, object, key node) node {
	known := constantOf(key)
	if known == nil || isLongText(known) {
		return &index{l.Compiler, object, key, l.site(source)}
	}
	if value := sandbox.FrozenField(constantOf(object), known); value != nil {
		return &constant{value}
	}
	name, isName := known.(lua.LString)
	if !isName {
		return &index{l.Compiler, object, key, l.site(source)}
	}
	if data, host := sandbox.ObjectOf(constantOf(object)); host != nil {
		if fixed := host.Class.Fixed(data, string(name)); fixed != nil {
			return &constant{fixed}
		}
	}
	return &field{Compiler: l.Compiler, object: object, name: l.fieldName(string(name)), site: l.site(source)}
}

var operators = map[string]sandbox.Operator{
	"+": sandbox.Add, "-": sandbox.Subtract, "*": sandbox.Multiply, "/": sandbox.Divide,
	"%": sandbox.Modulo, "^": sandbox.Power,
}

func (l *lowerer) arithmetic(source *ast.ArithmeticOpExpr, left, right node) node {
	operator := operators[source.Operator]
	a, leftIsKnown := constantOf(left).(lua.LNumber)
	b, rightIsKnown := constantOf(right).(lua.LNumber)
	if leftIsKnown && rightIsKnown {
		return &constant{sandbox.Number(operator.Apply(float64(a), float64(b)))}
	}
	return &arithmetic{operator, left, right, l.site(source)}
}

func (l *lowerer) comparison(source *ast.RelationalOpExpr, left, right node) node {
	var result node
	if source.Operator == "==" || source.Operator == "~=" {
		result = &equality{left, right, source.Operator == "==", l.site(source)}
	} else {
		result = &order{source.Operator, left, right, l.site(source)}
	}
	a, b := constantOf(left), constantOf(right)
	switch _, isEquality := result.(*equality); {
	case isEquality && isScalar(a) && isScalar(b):
		return &constant{lua.LBool((a == b) == (source.Operator == "=="))}
	case a != nil && b != nil && isNumeric(left) && isNumeric(right):
		return &constant{lua.LBool(testOf(result)(nil))} // Two numbers need no frame.
	}
	return result
}

// isScalar reports whether comparing a value can neither fail, call Lua nor cost steps.
func isScalar(value lua.LValue) bool {
	switch value.(type) {
	case *lua.LNilType, lua.LBool, lua.LNumber, lua.LString:
		return !isLongText(value)
	}
	return false
}

// condition lowers an expression of which only the truth matters.
func (l *lowerer) condition(source ast.Expr) node {
	switch e := source.(type) {
	case *ast.LogicalOpExpr:
		return l.logical(e, true)
	case *ast.IdentExpr, *ast.AttrGetExpr:
		of := l.expression(source)
		if known := constantOf(of); known != nil && known.Type() != lua.LTUserData && known.Type() != lua.LTFunction {
			return of
		}
		neverNil := l.state.IsNeverNil(l.chunk, source)
		if neverNil || l.chunk.FieldName(source) != "" {
			return &tested{of, neverNil, l.chunk.NamesRule(source), l.site(source)}
		}
		return of
	}
	return l.expression(source)
}

func (l *lowerer) logical(source *ast.LogicalOpExpr, isCondition bool) node {
	stopAt := source.Operator == "or"
	lowerLeft, lowerRight := l.expression, l.expression
	if isCondition || !stopAt {
		lowerLeft = l.condition
	}
	if isCondition {
		lowerRight = l.condition
	}
	left := lowerLeft(source.Lhs)
	if known := constantOf(left); known != nil {
		if sandbox.Truthy(known) == stopAt {
			return left
		}
		return lowerRight(source.Rhs)
	}
	var right node
	due := l.paid(func() []node {
		right = lowerRight(source.Rhs)
		return nil
	})
	return &logical{stopAt, left, sequenceOf(due, right)}
}

func (l *lowerer) table(source *ast.TableExpr) node {
	if !slices.ContainsFunc(source.Fields, func(field *ast.Field) bool { return field.Key != nil }) {
		var items []ast.Expr
		for _, field := range source.Fields {
			items = append(items, field.Value)
		}
		return &list{l.Compiler, l.list(items), l.site(source)}
	}
	made := &record{Compiler: l.Compiler, fields: &values{}, site: l.site(source)}
	for i, field := range source.Fields {
		var key node
		if name, isName := syntax.Literal(field.Key); isName {
			key = &constant{lua.LString(name)}
		} else if field.Key != nil {
			key = &computedKey{l.expression(field.Key), made.site}
		}
		value := l.many(field.Value)
		if key == nil && i == len(source.Fields)-1 && isMany(value) {
			made.fields.open, made.fields.site = true, l.site(field.Value)
		} else {
			value = firstOf(value)
		}
		made.keys, made.fields.nodes = append(made.keys, key), append(made.fields.nodes, value)
	}
	return made
}

// call lowers a call. If returned is set, the current function does nothing after it.
func (l *lowerer) call(source *ast.FuncCallExpr, returned bool) node {
	made := &call{Compiler: l.Compiler, method: source.Method, site: l.site(source)}
	var known lua.LValue
	var receiver []node
	if source.Func != nil {
		made.target = l.expression(source.Func)
		known = constantOf(made.target)
	} else {
		made.target = l.expression(source.Receiver)
		known, receiver = sandbox.FrozenField(constantOf(made.target), lua.LString(source.Method)), []node{made.target}
	}
	callee := l.state.SourceOf(known)
	if l.mayInline(callee, len(receiver), source.Args) {
		return l.inline(callee, receiver, source, returned)
	}
	made.arguments = l.list(source.Args)
	binding := sandbox.BindingOf(known)
	if binding != nil && receiver == nil && !made.arguments.open {
		count := len(made.arguments.nodes)
		if count == 1 && binding.Unary != nil || count == 2 && binding.Binary != nil {
			return &mathCall{known, made.arguments.nodes, made.site}
		}
	}
	made.site.Returns = returned && l.mayLeave
	if l.chunk.IsTailCall(source) && binding == nil {
		made.isTail = l.mayTailCall
		l.hasTailCalls = l.hasTailCalls || made.isTail
		if callee != nil && !made.isTail {
			made.site = l.caller // The call takes the place of the function that has been inlined.
		}
	}
	return made
}
