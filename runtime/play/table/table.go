// Package table holds everything that changes during a game: cards, piles, grids, counters,
// tokens, marks, chance, and who has seen each card.
//
// A [Layout] lists the components and is fixed once a game has loaded. A [Table] is their state,
// in flat slices, so [Table.CopyFrom] is a few copy calls and allocates nothing once warm.
// Seats count from 0 here, and from 1 wherever a user reads them. A Table is not safe for
// concurrent use.
//
// A table can track what some seats know: see [Table.Watch]. Whatever serves a seat reads the table
// only through [Table.Knows], [Table.Recognises] and the methods whose names begin with Seen.
package table

// Table is the state of one game.
type Table struct {
	Layout *Layout
	// Listener, if set, hears every change. CopyFrom leaves it alone.
	Listener func(Event)
	// RollListener, if set, hears only the rolls, which costs far less. CopyFrom leaves it alone.
	RollListener func(Event)
	// ChanceOverride, if set, may overrule chance. CopyFrom leaves it alone.
	ChanceOverride ChanceOverride
	// Reader, if set, hears what the rules read of a watched table. CopyFrom leaves it alone.
	Reader Reader

	seed    uint64
	streams []Stream

	places []Place // by card
	piles  []pileState
	slots  []Card // the piles' cards; each pile owns one run
	grids  []window
	cells  []Occupant // the grids' spaces; each grid owns one run

	points   []float64 // by seat
	counters []float64
	tokens   []Value
	marks    markStore
	metrics  []Metric

	knowledge knowledge

	// Scratch space, which CopyFrom leaves alone.
	visited      []bool
	selected     []Space
	cardBuffer   []Card
	numberBuffer []int32
	// liftedFrom is the index in its pile that the last card to be lifted had.
	liftedFrom int
	// drawing is set while a card is drawn to the top of a pile.
	drawing     bool
	notingReads bool
}

// New returns a table with no components.
func New(seats int) *Table {
	t := &Table{Layout: &Layout{Seats: seats}, points: make([]float64, seats)}
	t.addStream("chance")
	return t
}

// CopyFrom makes t equal to from, whose layout must be [Layout.Compatible] with t's.
func (t *Table) CopyFrom(from *Table) {
	t.seed = from.seed
	t.streams = append(t.streams[:0], from.streams...)
	t.places = append(t.places[:0], from.places...)
	t.piles = append(t.piles[:0], from.piles...)
	t.slots = append(t.slots[:0], from.slots...)
	t.grids = append(t.grids[:0], from.grids...)
	t.cells = append(t.cells[:0], from.cells...)
	t.points = append(t.points[:0], from.points...)
	t.counters = append(t.counters[:0], from.counters...)
	t.tokens = append(t.tokens[:0], from.tokens...)
	t.metrics = append(t.metrics[:0], from.metrics...)
	t.marks.copyFrom(&from.marks)
	t.knowledge.copyFrom(&from.knowledge)
}

// Clone returns a copy with no listener or chance override.
func (t *Table) Clone() *Table {
	clone := &Table{Layout: t.Layout}
	clone.CopyFrom(t)
	return clone
}

// Place is where a card lies: in a pile or on a space.
type Place int32

// InPile returns the place of a pile's cards.
func InPile(pile Pile) Place { return Place(pile) }

// OnSpace returns the place of a space's card.
func OnSpace(space Space) Place { return ^Place(space) }

// Pile returns the pile, if the place is one.
func (p Place) Pile() (Pile, bool) { return Pile(p), p >= 0 }

// Space returns the space, if the place is one.
func (p Place) Space() (Space, bool) { return Space(^p), p < 0 }
