package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// A function's body becomes an expression, so that it can stand in place of a call, and so that
// "return" costs nothing where it comes last.

// deepestBody bounds how far the statements that follow an "if" are nested inside it.
const deepestBody = 24

// bodyOf returns the expression that gives what some statements return.
func bodyOf(statements []node, depth int) node {
	at := slices.IndexFunc(statements, exits)
	if at < 0 {
		return sequenceOf(statements, noValues)
	}
	before, rest := statements[:at], statements[at+1:]
	if exit, isReturn := statements[at].(*returning); isReturn {
		return sequenceOf(before, exit.results)
	}
	if depth == deepestBody {
		return sequenceOf(before, &guarded{statements[at:], noValues})
	}
	choice, isIf := statements[at].(*conditional)
	if isIf && (len(rest) == 0 || alwaysExits(choice.yes) || alwaysExits(choice.no)) {
		arm := func(own []node) node {
			if !alwaysExits(own) {
				own = slices.Concat(own, rest)
			}
			return bodyOf(own, depth+1)
		}
		return sequenceOf(before, &branch{choice.condition, arm(choice.yes), arm(choice.no)})
	}
	return sequenceOf(before, &guarded{statements[at : at+1], bodyOf(rest, depth+1)})
}

// sequence runs statements that never exit, and then gives the values of an expression.
type sequence struct {
	statements []node
	last       node
}

func sequenceOf(statements []node, last node) node {
	if len(statements) == 0 {
		return last
	}
	if inner, isSequence := last.(*sequence); isSequence {
		return &sequence{slices.Concat(statements, inner.statements), inner.last}
	}
	return &sequence{statements, last}
}

func (n *sequence) isMany() bool       { return isMany(n.last) }
func (n *sequence) value() valueFunc   { return after(n.statements, n.last.value()) }
func (n *sequence) results() valueFunc { return n.resultsOrBlock() }
func (n *sequence) test() testFunc     { return after(n.statements, testOf(n.last)) }

func (n *sequence) resultsOrBlock() valueFunc {
	if n.last == node(noValues) {
		return blockOf(n.statements, true)
	}
	return after(n.statements, resultsOf(n.last))
}

func (n *sequence) effect() valueFunc { return blockOf(asStatements(n), false) }

// asStatements returns the statements that have an expression's effects.
func asStatements(n node) []node {
	switch n := n.(type) {
	case *constant, *local:
		return nil
	case *values:
		if len(n.nodes) == 0 {
			return nil
		}
	case *first:
		return asStatements(n.node)
	case *sequence:
		return slices.Concat(n.statements, asStatements(n.last))
	case *branch:
		return []node{&conditional{condition: n.condition, yes: asStatements(n.yes), no: asStatements(n.no)}}
	}
	return []node{n}
}

// after returns a closure that runs some statements, and then gives what last does.
func after[Result any](statements []node, last func(*frame) Result) func(*frame) Result {
	due, statements := leadingPayment(statements)
	steps := stepsOf(statements)
	if len(steps) == 0 {
		return func(f *frame) Result {
			f.Pay(due.steps, due.site)
			return last(f)
		}
	}
	return func(f *frame) Result {
		f.Pay(due.steps, due.site)
		for i := range steps {
			step := &steps[i]
			if result := step.run(f); step.keeps {
				f.Slots[step.slot] = result
			}
		}
		return last(f)
	}
}

// branch gives the values of yes or of no.
type branch struct{ condition, yes, no node }

func (n *branch) isMany() bool       { return isMany(n.yes) || isMany(n.no) }
func (n *branch) value() valueFunc   { return either(n, valueOf) }
func (n *branch) results() valueFunc { return either(n, resultsOf) }
func (n *branch) test() testFunc     { return either(n, testOf) }

func either[Result any](n *branch, closureOf func(node) func(*frame) Result) func(*frame) Result {
	condition, want := plainCondition(n.condition)
	yes, no := closureOf(n.yes), closureOf(n.no)
	if !want {
		yes, no = no, yes
	}
	if variable, isLocal := condition.(*local); isLocal {
		slot := variable.slot
		return func(f *frame) Result {
			if sandbox.Truthy(f.Slots[slot]) {
				return yes(f)
			}
			return no(f)
		}
	}
	test := testOf(condition)
	return func(f *frame) Result {
		if test(f) {
			return yes(f)
		}
		return no(f)
	}
}

// guarded gives what some statements return, or else the values of rest.
type guarded struct {
	statements []node
	rest       node
}

func (n *guarded) isMany() bool { return true }

func (n *guarded) value() valueFunc {
	statements, rest := blockOf(n.statements, true), n.rest.value()
	return func(f *frame) lua.LValue {
		if result := statements(f); result != nil {
			return f.First(result)
		}
		return rest(f)
	}
}

func (n *guarded) results() valueFunc {
	statements := blockOf(n.statements, true)
	if n.rest == node(noValues) {
		return statements
	}
	rest := resultsOf(n.rest)
	return func(f *frame) lua.LValue {
		if result := statements(f); result != nil {
			return result
		}
		return rest(f)
	}
}
