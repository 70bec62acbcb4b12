package compile

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

type loopNode interface{ body() *loop }

// loop is what all loops have.
type loop struct {
	// price is for each pass, and slot is that of the loop's first variable.
	price      int
	slot       uint8
	statements []node
	// exits is set if a pass may break or return, and returns if it may return.
	exits, returns bool
	site           *sandbox.Site
}

func (n *loop) body() *loop { return n }

// outcome turns what ended a pass into the result of the loop's closure.
func outcome(result lua.LValue) lua.LValue {
	if signal, _ := result.(*sandbox.Signal); signal == breakSignal {
		return nil
	}
	return result
}

// endlessLoop is "while" or "repeat", whose condition is among its statements.
type endlessLoop struct{ *loop }

func (n endlessLoop) value() valueFunc {
	pass := blockOf(n.statements, true)
	return func(f *frame) lua.LValue {
		for {
			f.Pay(n.price, n.site)
			if result := pass(f); result != nil {
				return outcome(result)
			}
		}
	}
}

// countedLoop is "for i = start, end, step".
type countedLoop struct {
	*loop
	start, end, step node
}

func (n countedLoop) value() valueFunc {
	pass, exits := blockOf(n.statements, n.exits), n.exits
	startOf, endOf, stepOf := numberOf(n.start), numberOf(n.end), numberOf(n.step)
	return func(f *frame) lua.LValue {
		start, otherStart := startOf(f)
		end, otherEnd := endOf(f)
		step, otherStep := stepOf(f)
		if otherStart != nil || otherEnd != nil || otherStep != nil {
			sandbox.CheckBounds(f.At(n.site), box(start, otherStart), box(end, otherEnd), box(step, otherStep))
		}
		// Lua 5.1 takes a step back before the first, which may round.
		for i := start - step + step; step > 0 && i <= end || step <= 0 && i >= end; i += step {
			f.Pay(n.price, n.site)
			f.Slots[n.slot] = sandbox.Number(i)
			if result := pass(f); exits && result != nil {
				return outcome(result)
			}
		}
		return nil
	}
}

// tableLoop is "for key, item in ipairs(subject)", or the same with pairs.
type tableLoop struct {
	*loop
	walker  *lua.LFunction
	subject node
	// call is the site of the call of walker.
	call *sandbox.Site
}

func (n tableLoop) value() valueFunc {
	pass, exits, subject := blockOf(n.statements, n.exits), n.exits, resultsOf(n.subject)
	if n.walker == sandbox.Pairs {
		return func(f *frame) lua.LValue {
			table := n.table(f, subject(f))
			key, item := sandbox.Next(f.At(n.site), table, lua.LNil)
			for !sandbox.IsNil(key) {
				f.Pay(n.price, n.site)
				f.Slots[n.slot], f.Slots[n.slot+1] = key, item
				if result := pass(f); exits && result != nil {
					return outcome(result)
				}
				key, item = sandbox.Next(f.At(n.site), table, key)
			}
			return nil
		}
	}
	price, site, slot := n.price, n.site, n.slot
	return func(f *frame) lua.LValue {
		table := n.table(f, subject(f))
		for index := 1; ; index++ {
			item := table.RawGetInt(index)
			if sandbox.IsNil(item) {
				return nil
			}
			f.Pay(price, site)
			f.Slots[slot], f.Slots[slot+1] = sandbox.Integer(index), item
			if result := pass(f); exits && result != nil {
				return outcome(result)
			}
		}
	}
}

// table returns the table to walk, given the results of the subject.
func (n tableLoop) table(f *frame, subject lua.LValue) *lua.LTable {
	if table, isTable := subject.(*lua.LTable); isTable && sandbox.IsPlain(table) {
		return table
	}
	if !isOne(subject) {
		all := spread(f, subject, n.call)
		subject = nil
		if len(all) > 0 {
			subject = all[0]
		}
	}
	return sandbox.Walked(f.At(n.call), n.walker, subject)
}

// iteratorLoop is any other generic for. The three slots before its variables hold the iterator,
// its subject and the first control value.
type iteratorLoop struct {
	*loop
	variables int
}

func (n iteratorLoop) value() valueFunc {
	pass := blockOf(n.statements, true)
	return func(f *frame) lua.LValue {
		iterator := f.Resolve(sandbox.Iterator(f.At(n.site), f.Slots[n.slot-3]))
		subject, control := f.Slots[n.slot-2], f.Slots[n.slot-1]
		for {
			next := f.Next(n.site)
			next.Slots[0], next.Slots[1] = subject, control
			setSlots(f, n.slot, n.variables, next.Invoke(iterator, 2))
			control = f.Slots[n.slot]
			if sandbox.IsNil(control) {
				return nil
			}
			f.Pay(n.price, n.site)
			if result := pass(f); result != nil {
				return outcome(result)
			}
		}
	}
}
