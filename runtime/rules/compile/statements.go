package compile

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

// A statement that may return or break has a closure that gives Go's nil if play goes on past it,
// and otherwise breakSignal or the function's results.

var breakSignal = &sandbox.Signal{}

// exits reports whether a statement may return or break.
func exits(n node) bool {
	switch n := n.(type) {
	case *returning, breaking:
		return true
	case *conditional:
		return n.exits
	case loopNode:
		return n.body().returns
	}
	return false
}

// alwaysExits reports whether play never reaches the end of some statements.
func alwaysExits(statements []node) bool {
	if len(statements) == 0 {
		return false
	}
	switch last := statements[len(statements)-1].(type) {
	case *returning, breaking:
		return true
	case *conditional:
		return last.exits && alwaysExits(last.yes) && alwaysExits(last.no)
	}
	return false
}

// payment charges the steps of the functions that have been inlined in the code that follows it.
type payment struct {
	steps int
	site  *sandbox.Site
}

func (n *payment) value() valueFunc {
	return func(f *frame) lua.LValue {
		f.Pay(n.steps, n.site)
		return nil
	}
}

// setLocal is the statement that gives a slot a value.
type setLocal struct {
	slot uint8
	to   node
}

func (n *setLocal) value() valueFunc {
	slot, to := n.slot, operandOf(n.to)
	return func(f *frame) lua.LValue {
		f.Slots[slot] = read(f, to, to.run)
		return nil
	}
}

// setLocals gives count slots, from slot on, the results of one call.
type setLocals struct {
	slot  uint8
	count int
	to    node
}

func (n *setLocals) value() valueFunc {
	slot, count, to := n.slot, n.count, resultsOf(n.to)
	return func(f *frame) lua.LValue {
		setSlots(f, slot, count, to(f))
		return nil
	}
}

func setSlots(f *frame, slot uint8, count int, result lua.LValue) {
	given := 1
	if isOne(result) {
		f.Slots[slot] = result
	} else {
		all := f.All(result)
		given = min(len(all), count)
		for i, value := range all[:given] {
			f.Slots[slot+uint8(i)] = value
		}
	}
	for i := given; i < count; i++ {
		f.Slots[slot+uint8(i)] = lua.LNil
	}
}

// newCell returns the statement that puts a slot's value in a cell, and the cell in the slot.
func newCell(slot uint8) node {
	return opaque(func(f *frame) lua.LValue {
		f.Slots[slot] = &sandbox.Cell{Value: f.Slots[slot]}
		return nil
	})
}

// setCell assigns a variable that closures share. The site is nil in the function that declares it.
type setCell struct {
	slot uint8
	to   node
	site *sandbox.Site
}

func (n *setCell) value() valueFunc {
	to := operandOf(n.to)
	return func(f *frame) lua.LValue {
		value := read(f, to, to.run)
		shared := f.Slots[n.slot].(*sandbox.Cell)
		if n.site != nil && f.MustCheck(shared) {
			sandbox.CheckCell(f.At(n.site), shared)
		}
		shared.Value = value
		return nil
	}
}

// returning is the statement "return results".
type returning struct{ results node }

func (n *returning) value() valueFunc {
	results := resultsOf(n.results)
	if !isMany(n.results) {
		return results
	}
	return func(f *frame) lua.LValue {
		if result := results(f); result != nil {
			return result
		}
		return sandbox.Nothing
	}
}

type breaking struct{}

func (breaking) value() valueFunc { return func(*frame) lua.LValue { return breakSignal } }

// conditional is the statement "if".
type conditional struct {
	condition node
	yes, no   []node
	exits     bool
}

func (n *conditional) value() valueFunc {
	condition, want := plainCondition(n.condition)
	test, yes := testOf(condition), blockOf(n.yes, n.exits)
	if len(n.no) == 0 {
		return func(f *frame) lua.LValue {
			if test(f) == want {
				return yes(f)
			}
			return nil
		}
	}
	no := blockOf(n.no, n.exits)
	return func(f *frame) lua.LValue {
		if test(f) == want {
			return yes(f)
		}
		return no(f)
	}
}

// plainCondition strips "not" from a condition, and says what truth of the rest makes it hold.
func plainCondition(condition node) (plain node, want bool) {
	if negated, isNegated := condition.(*negation); isNegated {
		plain, want = plainCondition(negated.of)
		return plain, !want
	}
	return condition, true
}

// step is a statement within a block.
type step struct {
	run valueFunc
	// keeps is set if the result goes to slot, and exits if one that is not Go's nil ends the block.
	keeps, exits bool
	slot         uint8
}

func stepsOf(statements []node) []step {
	steps := make([]step, len(statements))
	for i, statement := range statements {
		if set, isSet := statement.(*setLocal); isSet {
			steps[i] = step{run: set.to.value(), keeps: true, slot: set.slot}
		} else {
			steps[i] = step{run: effectOf(statement), exits: exits(statement)}
		}
	}
	return steps
}

// leadingPayment takes any payment off the front of some statements.
func leadingPayment(statements []node) (payment, []node) {
	if len(statements) > 0 {
		if first, pays := statements[0].(*payment); pays {
			return *first, statements[1:]
		}
	}
	return payment{}, statements
}

// blockOf returns the closure of some statements. Unless heeded is set, its result means nothing.
func blockOf(statements []node, heeded bool) valueFunc {
	if len(statements) == 1 && (!heeded || exits(statements[0])) {
		return effectOf(statements[0])
	}
	due, statements := leadingPayment(statements)
	steps := stepsOf(statements)
	return func(f *frame) lua.LValue {
		f.Pay(due.steps, due.site)
		for i := range steps {
			step := &steps[i]
			result := step.run(f)
			if step.keeps {
				f.Slots[step.slot] = result
			} else if step.exits && result != nil {
				return result
			}
		}
		return nil
	}
}
