package table

import "slices"

// Reach is the largest coordinate on any grid, bounded or not.
const Reach = 500

const (
	coordinateBits = 10
	coordinateMask = 1<<coordinateBits - 1
	coordinateBias = 1 << (coordinateBits - 1)
	// rowStep is the difference between a space and the one above it.
	rowStep = 1 << coordinateBits
	// MaxGrids is the number of grids that a Space can tell apart.
	MaxGrids = 1 << (31 - 2*coordinateBits)
	// windowSlack is how far an unbounded grid's window grows past a new space.
	windowSlack = 2
)

// GridSpec describes a grid. On a square grid x runs right and y up. A hex grid has axial
// coordinates: x runs right, and y up and to the right.
type GridSpec struct {
	Identity
	Hex     bool
	Visible Visibility
	// Width and Height bound the coordinates from 1. Both are 0 on other grids.
	Width, Height int
	// Radius bounds a hex grid to a hexagon around (0,0). It is 0 on other grids.
	Radius int
	// Network, if not nil, names the spaces and says which are neighbours.
	Network *Network
}

// Bounded reports whether the grid has edges.
func (g *GridSpec) Bounded() bool { return g.Width > 0 || g.Radius > 0 }

// Contains reports whether the grid has a space at these coordinates.
func (g *GridSpec) Contains(x, y int) bool {
	switch {
	case g.Width > 0:
		return x >= 1 && x <= g.Width && y >= 1 && y <= g.Height
	case g.Radius > 0:
		return max(x, -x, y, -y, x+y, -x-y) <= g.Radius
	}
	return max(x, -x, y, -y) <= Reach
}

// SpaceAt returns the space of a grid at coordinates that it contains.
func SpaceAt(grid Grid, x, y int) Space {
	return Space(int(grid)<<(2*coordinateBits) | (y+coordinateBias)<<coordinateBits | (x + coordinateBias))
}

// Grid returns the grid that the space is on.
func (s Space) Grid() Grid { return Grid(s >> (2 * coordinateBits)) }

// XY returns the space's coordinates.
func (s Space) XY() (x, y int) {
	return int(s&coordinateMask) - coordinateBias, int(s>>coordinateBits&coordinateMask) - coordinateBias
}

// Occupant is what stands on a space: nothing, a card, or a seat's piece.
type Occupant int32

// Vacant is the occupant of an empty space.
const Vacant Occupant = 0

// CardOccupant returns a card as an occupant.
func CardOccupant(card Card) Occupant { return Occupant(card + 1) }

// SeatOccupant returns a seat's piece as an occupant.
func SeatOccupant(seat int) Occupant { return Occupant(-1 - seat) }

// Card returns the card, if the occupant is one.
func (o Occupant) Card() (Card, bool) { return Card(o - 1), o > 0 }

// Seat returns the seat, if the occupant is a seat's piece.
func (o Occupant) Seat() (int, bool) { return int(-1 - o), o < 0 }

// window is the rectangle of a grid that has cells. On an unbounded grid it covers every
// occupied space and its neighbours.
type window struct {
	left, bottom, width, height, start, occupied int
	// whole is the grid's spaces and taken the occupied ones, if it has bitboards.
	whole, taken bitboard
	// pieces holds where the pieces of the first two seats are, if it has bitboards.
	pieces [2]bitboard
}

func (w *window) index(x, y int) (int, bool) {
	x, y = x-w.left, y-w.bottom
	return w.start + y*w.width + x, uint(x) < uint(w.width) && uint(y) < uint(w.height)
}

// AddGrid declares a grid.
func (t *Table) AddGrid(spec GridSpec) Grid {
	t.Layout.Grids = append(t.Layout.Grids, spec)
	t.grids = append(t.grids, window{})
	grid := Grid(len(t.grids) - 1)
	if spec.Width > 0 {
		t.resize(grid, window{left: 1, bottom: 1, width: spec.Width, height: spec.Height, whole: wholeBoard(&spec)})
	} else {
		radius := spec.Radius
		if radius == 0 {
			radius = 2 * windowSlack
		}
		t.resize(grid, window{left: -radius, bottom: -radius, width: 2*radius + 1, height: 2*radius + 1})
	}
	return grid
}

func (t *Table) resize(grid Grid, larger window) {
	old := t.grids[grid]
	larger.start, larger.occupied = len(t.cells), old.occupied
	size := larger.width * larger.height
	t.cells = slices.Grow(t.cells, size)[:larger.start+size]
	clear(t.cells[larger.start:])
	for row := range old.height {
		start, _ := larger.index(old.left, old.bottom+row)
		copy(t.cells[start:], t.cells[old.start+row*old.width:][:old.width])
	}
	t.grids[grid] = larger
}

// setCell writes a space's cell, first widening an unbounded grid's window.
func (t *Table) setCell(space Space, occupant Occupant) {
	grid := space.Grid()
	x, y := space.XY()
	w := &t.grids[grid]
	right, top := w.left+w.width-1, w.bottom+w.height-1
	if (x <= w.left || x >= right || y <= w.bottom || y >= top) && !t.Layout.Grids[grid].Bounded() {
		slack := windowSlack + max(w.width, w.height)/8
		const edge = Reach + 1 // A Space could not hold the corner of a window much further out.
		left, bottom := max(min(w.left, x-slack), -edge), max(min(w.bottom, y-slack), -edge)
		right, top = min(max(right, x+slack), edge), min(max(top, y+slack), edge)
		t.resize(grid, window{left: left, bottom: bottom, width: right - left + 1, height: top - bottom + 1})
	}
	index, _ := w.index(x, y)
	if t.cells[index] != Vacant {
		w.occupied--
		w.taken &^= bitOf(space)
		w.pieces = [2]bitboard{w.pieces[0] & w.taken, w.pieces[1] & w.taken}
	}
	t.cells[index] = occupant
	if occupant != Vacant {
		w.occupied++
		w.taken |= bitOf(space) & w.whole
		if seat, isPiece := occupant.Seat(); isPiece && seat < len(w.pieces) {
			w.pieces[seat] |= bitOf(space) & w.whole
		}
	}
}

// At returns what stands on a space.
func (t *Table) At(space Space) Occupant {
	x, y := space.XY()
	return t.grids[space.Grid()].at(t.cells, x, y)
}

func (w *window) at(cells []Occupant, x, y int) Occupant {
	if index, inside := w.index(x, y); inside {
		return cells[index]
	}
	return Vacant
}

// Lay moves a card to a vacant space.
func (t *Table) Lay(card Card, space Space) {
	from := t.places[card]
	t.depart(card, OnSpace(space))
	t.lift(card)
	t.setCell(space, CardOccupant(card))
	t.places[card] = OnSpace(space)
	t.arrive(card, from)
}

// Occupy puts a seat's piece on a space that holds no card, or clears it if the seat is NoSeat.
func (t *Table) Occupy(space Space, seat int) {
	before := t.At(space)
	t.setCell(space, SeatOccupant(seat))
	if t.observed() {
		spec := &t.Layout.Grids[space.Grid()]
		write := Event{Kind: Occupied, Mark: noMark, Subject: HandleValue(KindSpace, space)}
		write.Before, write.Value = pieceValue(before), pieceValue(SeatOccupant(seat))
		t.wrote(write, entitledBy(spec.Visible, spec.Owner))
	}
}

// Extent returns the number of cells that a pass over a grid visits.
func (t *Table) Extent(grid Grid) int { return t.grids[grid].width * t.grids[grid].height }
