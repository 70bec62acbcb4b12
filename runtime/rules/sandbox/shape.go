package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

// Shape makes tables that have the same named fields, taking them from the pool if it can.
type Shape struct {
	state *State
	names []string
	// last is the last of the names, and items the room for a list part.
	last  lua.LValue
	items int
	// The first used of the stock are in use.
	stock []*pooledTable
	used  int
}

// NewShape returns the shape of tables with some names, at least one, and room for some items.
func (s *State) NewShape(items int, names ...string) *Shape {
	shape := &Shape{state: s, names: names, items: items}
	probe := shape.fresh(func(int) lua.LValue { return lua.LTrue })
	for key := range Entries(probe) { // A name may be there twice.
		shape.last = key
	}
	return shape
}

// New returns a table with a value for each name. It lasts as long as one of [State.NewList].
func (s *Shape) New(values ...lua.LValue) *lua.LTable {
	p := &s.state.pool
	pooled := p.open && p.records < mostPooled
	for _, value := range values {
		pooled = pooled && !IsNil(value) // A field that is set later must come later in the order of pairs.
	}
	if !pooled {
		return s.fresh(func(i int) lua.LValue { return values[i] })
	}
	for _, freed := range p.shapesUsed[p.records:] {
		freed.used--
	}
	p.shapesUsed = append(p.shapesUsed[:p.records], s)
	p.records++
	record := s.take()
	for i, name := range s.names {
		record.RawSetString(name, values[i])
	}
	return record
}

func (s *Shape) take() *lua.LTable {
	if s.used == len(s.stock) {
		s.stock = append(s.stock, nil)
	}
	record := s.stock[s.used]
	if record == nil || !s.fits(&record.table) {
		record = &pooledTable{empty: *s.fresh(func(int) lua.LValue { return lua.LTrue })}
		s.stock[s.used] = record
	}
	s.used++
	record.table = record.empty
	return &record.table
}

// fits reports whether a table that has been used has neither gained nor lost a key.
// Clearing a key gives a table a tableInfo, in the place of its metatable.
func (s *Shape) fits(table *lua.LTable) bool {
	extra, _ := table.Next(s.last)
	return IsNil(extra) && IsNil(table.Metatable)
}

func (s *Shape) fresh(value func(i int) lua.LValue) *lua.LTable {
	table := newTable(s.items, len(s.names))
	for i, name := range s.names {
		table.RawSetString(name, value(i))
	}
	return table
}
