package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

// Frozen Lua cannot keep anything from one step to the next, so the tables and closures that a step
// makes can be used again in the next. The pool is used only with a [Compiler]. The interpreter
// allocates afresh, so that comparing the tiers would show a value that outlived its step.

const (
	mostPooled = 1024
	// A pooled list has room for fewestPooledItems to mostPooledItems.
	fewestPooledItems, mostPooledItems = 32, 1024
)

type pool struct {
	PoolMark
	listStock    []*pooledTable
	closureStock []*Callable
	// shapesUsed holds the shape of each record taken. The records past the mark have been released,
	// but their shapes still count them as in use.
	shapesUsed []*Shape
}

// PoolMark says whether the pool is in use, and how much of it.
type PoolMark struct {
	open                     bool
	lists, closures, records int
}

type pooledTable struct {
	table lua.LTable
	// empty shares the table's storage. To copy it over the table is the only way to empty that.
	empty lua.LTable
	room  int
}

// UsePool says whether new tables and closures may come from the pool, until [State.Release].
func (s *State) UsePool(open bool) PoolMark {
	mark := s.pool.PoolMark
	s.pool.open = open && s.compiler != nil
	return mark
}

// Release undoes a [State.UsePool], and frees for reuse all that has been taken since.
func (s *State) Release(mark PoolMark) {
	p := &s.pool
	p.open = mark.open
	// Less may be in use than at the mark, if a step has begun since.
	p.lists, p.closures = min(p.lists, mark.lists), min(p.closures, mark.closures)
	p.records = min(p.records, mark.records)
}

// BeginStep frees the whole pool for reuse, and resets the steps. No Lua may be running.
func (s *State) BeginStep() {
	s.pool.PoolMark = PoolMark{open: s.pool.open}
	s.ResetSteps()
}

// NewList returns an empty list with room for some items. It may come from the pool, and so must
// not be kept beyond the running step unless [State.FreezeTable] seals it.
func (s *State) NewList(room int) *lua.LTable {
	p := &s.pool
	if !p.open || p.lists == mostPooled || room > mostPooledItems {
		return newTable(room, 0)
	}
	if p.lists == len(p.listStock) {
		p.listStock = append(p.listStock, &pooledTable{})
	}
	list := p.listStock[p.lists]
	if list.room < room || !IsNil(list.table.Metatable) {
		list = &pooledTable{room: max(2*room, fewestPooledItems)}
		list.empty = *newTable(list.room, 0)
		p.listStock[p.lists] = list
	}
	p.lists++
	list.table = list.empty
	return &list.table
}

// NewClosure returns a function that runs compiled Lua, with room for what it captures.
func (s *State) NewClosure(code *Code, captures int) *Callable {
	p := &s.pool
	var closure *Callable
	switch {
	case !p.open || p.closures == mostPooled:
		closure = newCallable(code)
	case p.closures == len(p.closureStock):
		closure = newCallable(code)
		p.closureStock = append(p.closureStock, closure)
		p.closures++
	default:
		closure = p.closureStock[p.closures]
		closure.Code = code
		p.closures++
	}
	if cap(closure.Captured) < captures {
		closure.Captured = make([]lua.LValue, captures)
	}
	closure.Captured = closure.Captured[:captures]
	return closure
}
