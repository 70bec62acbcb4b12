package table

import (
	"math/bits"
	"slices"
)

// Each method here appends to a slice of the caller's, so that a warm buffer allocates nothing.
// Selections run row by row from the bottom left, whatever the window.

type step struct{ x, y int }

// Opposite steps are paired, and the square's diagonals come last.
var (
	squareSteps = []step{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}}
	hexSteps    = []step{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, 1}}
)

func (g *GridSpec) steps(diagonals bool) []step {
	switch {
	case g.Hex:
		return hexSteps
	case diagonals:
		return squareSteps
	}
	return squareSteps[:4]
}

// Neighbours appends the spaces next to a space.
func (t *Table) Neighbours(into []Space, space Space, diagonals bool) []Space {
	spec := &t.Layout.Grids[space.Grid()]
	if spec.Network != nil {
		return append(into, spec.Network.Adjacent[space.Index()]...)
	}
	x, y := space.XY()
	for _, step := range spec.steps(diagonals) {
		if spec.Contains(x+step.x, y+step.y) {
			into = append(into, SpaceAt(space.Grid(), x+step.x, y+step.y))
		}
	}
	return into
}

// Along appends the spaces of a bounded grid that have one x (axis 0) or one y (axis 1).
func (t *Table) Along(into []Space, grid Grid, axis, wanted int) []Space {
	w, spec := &t.grids[grid], &t.Layout.Grids[grid]
	first, count := w.bottom, w.height
	if axis == 1 {
		first, count = w.left, w.width
	}
	for other := first; other < first+count; other++ {
		x, y := wanted, other
		if axis == 1 {
			x, y = other, wanted
		}
		if spec.Contains(x, y) {
			into = append(into, SpaceAt(grid, x, y))
		}
	}
	return into
}

// Selection is a set of a grid's spaces that changes with play.
type Selection uint8

// The selections.
const (
	// AllSpaces and VacantSpaces exist only on a bounded grid.
	AllSpaces Selection = iota
	VacantSpaces
	OccupiedSpaces
	// Frontier is the vacant spaces that share an edge with an occupied one.
	Frontier
	// Landings is the lowest vacant space of each column of a rectangular grid.
	Landings
)

// Select appends the spaces of a selection.
func (t *Table) Select(into []Space, grid Grid, selection Selection) []Space {
	w, spec := &t.grids[grid], &t.Layout.Grids[grid]
	if w.whole != 0 {
		return t.selectSmall(into, grid, selection)
	}
	cells := t.cells[w.start:][:w.width*w.height]
	first, corner := len(into), SpaceAt(grid, w.left, w.bottom)
	switch selection {
	case Landings:
		for column := range w.width {
			for row := range w.height {
				if cells[row*w.width+column] == Vacant {
					into = append(into, corner+Space(row*rowStep+column))
					break
				}
			}
		}
	case Frontier:
		if spec.Network != nil {
			return t.networkFrontier(into, grid)
		}
		into = t.frontier(into, w, corner, spec.steps(false))
	default:
		// Writing every space, and keeping some, spares a branch that cannot be predicted.
		var wanted [2]int // by whether a cell is occupied
		if selection != OccupiedSpaces {
			wanted[0] = 1
		}
		if selection != VacantSpaces {
			wanted[1] = 1
		}
		kept := first
		into = slices.Grow(into, len(cells))[:first+len(cells)]
		for row := range w.height {
			for column, occupant := range cells[row*w.width:][:w.width] {
				into[kept] = corner + Space(row*rowStep+column)
				kept += wanted[occupant.count()]
			}
		}
		into = into[:kept]
	}
	if spec.Width > 0 || selection == OccupiedSpaces {
		return into
	}
	inside := slices.DeleteFunc(into[first:], func(space Space) bool { return !spec.Contains(space.XY()) })
	return into[:first+len(inside)]
}

// Size returns the number of spaces in a selection.
func (t *Table) Size(grid Grid, selection Selection) int {
	w, spec := &t.grids[grid], &t.Layout.Grids[grid]
	switch {
	case selection == OccupiedSpaces:
		return w.occupied
	case selection == VacantSpaces && spec.Width > 0:
		return w.width*w.height - w.occupied
	case selection == Landings && w.whole != 0:
		return (w.whole &^ w.taken).columns()
	}
	t.selected = t.Select(t.selected[:0], grid, selection)
	return len(t.selected)
}

// frontier appends the vacant cells of a window that are one step from an occupied one. It takes
// each row in stretches whose cells, with one more at each end, fit in a word.
func (t *Table) frontier(into []Space, w *window, corner Space, steps []step) []Space {
	const stretch = 62
	var near [3]uint64 // the occupied cells of the rows below, at and above this one
	for row := range w.height {
		for left := 0; left < w.width; left += stretch {
			if row == 0 || w.width > stretch {
				near[1], near[2] = t.occupiedBits(w, row-1, left-1), t.occupiedBits(w, row, left-1)
			}
			near = [3]uint64{near[1], near[2], t.occupiedBits(w, row+1, left-1)}
			var touched uint64
			for _, step := range steps {
				touched |= near[1+step.y] >> (1 + step.x)
			}
			touched &^= near[1] >> 1
			touched &= 1<<min(w.width-left, stretch) - 1
			for ; touched != 0; touched &= touched - 1 {
				into = append(into, corner+Space(row*rowStep+left+bits.TrailingZeros64(touched)))
			}
		}
	}
	return into
}

// occupiedBits returns a bit for each of 64 cells in a row of a window. Cells outside it are vacant.
func (t *Table) occupiedBits(w *window, row, left int) (occupied uint64) {
	if row < 0 || row >= w.height {
		return 0
	}
	cells := t.cells[w.start+row*w.width:][:w.width]
	for column := max(left, 0); column < min(left+64, len(cells)); column++ {
		occupied |= uint64(cells[column].count()) << ((column - left) & 63)
	}
	return occupied
}

// count returns 0 for a vacant space, and otherwise 1.
func (o Occupant) count() int {
	if o == Vacant {
		return 0
	}
	return 1
}

// flags returns scratch space with a flag for each cell, all false.
func (t *Table) flags() []bool {
	if len(t.visited) < len(t.cells) {
		t.visited = make([]bool, 2*len(t.cells))
	}
	return t.visited
}

// AnyField, as the field by which occupants match, makes cards match by their whole face.
const AnyField = -1

// Alike reports whether two occupants are the same seat's pieces, or cards equal in a field
// that is not blank.
func (t *Table) Alike(a, b Occupant, field int) bool {
	like := t.likenessOf(a, field)
	return like.matches(b)
}

// likeness is what other occupants must have in common with one, to be alike.
type likeness struct {
	layout   *Layout
	occupant Occupant
	field    int
	value    Value
}

func (t *Table) likenessOf(occupant Occupant, field int) likeness {
	like := likeness{layout: t.Layout, occupant: occupant, field: field}
	if card, isCard := occupant.Card(); isCard && field != AnyField {
		like.value = t.Field(card, field)
	}
	return like
}

func (l *likeness) matches(other Occupant) bool {
	if l.occupant <= 0 || other <= 0 {
		return l.occupant == other
	}
	if l.field == AnyField {
		return l.layout.CardFaces[l.occupant-1] == l.layout.CardFaces[other-1]
	}
	values := l.layout.FaceOf(Card(other - 1)).Values
	return l.value.Kind != None && l.field < len(values) && values[l.field].Is(&l.value)
}

// Group appends the connected spaces whose occupants are alike that of an occupied space, in
// the order of a selection.
func (t *Table) Group(into []Space, space Space, field int, diagonals bool) []Space {
	grid, occupant := space.Grid(), t.At(space)
	if occupant == Vacant {
		return into
	}
	if t.Layout.Grids[grid].Network != nil {
		return t.networkGroup(into, space, field)
	}
	w, steps := &t.grids[grid], t.Layout.Grids[grid].steps(diagonals)
	if w.whole != 0 {
		return t.groupSmall(into, space, field, diagonals)
	}
	first, visited, like := len(into), t.flags(), t.likenessOf(occupant, field)
	into = append(into, space)
	t.setVisited(w, space, true)
	for next := first; next < len(into); next++ {
		x, y := into[next].XY()
		for _, step := range steps {
			index, inside := w.index(x+step.x, y+step.y)
			if inside && !visited[index] && like.matches(t.cells[index]) {
				visited[index] = true
				into = append(into, SpaceAt(grid, x+step.x, y+step.y))
			}
		}
	}
	for _, member := range into[first:] {
		t.setVisited(w, member, false)
	}
	slices.Sort(into[first:])
	return into
}

func (t *Table) setVisited(w *window, space Space, visited bool) {
	index, _ := w.index(space.XY())
	t.visited[index] = visited
}

// Line returns the length of the longest straight line of alike occupants through a space,
// diagonals included. It is 0 for a vacant space.
func (t *Table) Line(space Space, field int) int {
	occupant := t.At(space)
	if occupant == Vacant {
		return 0
	}
	w, steps := &t.grids[space.Grid()], t.Layout.Grids[space.Grid()].steps(true)
	if seat, isPiece := occupant.Seat(); isPiece && w.whole != 0 && seat < len(w.pieces) {
		return w.pieces[seat].longestLine(bitOf(space), t.Layout.Grids[space.Grid()].Hex)
	}
	cells := t.cells[w.start:][:w.width*w.height]
	column, row := space.XY()
	column, row = column-w.left, row-w.bottom
	longest, like := 1, t.likenessOf(occupant, field)
	for pair := 0; pair < len(steps); pair += 2 {
		length := 1
		for _, step := range steps[pair : pair+2] {
			x, y := column+step.x, row+step.y
			for uint(x) < uint(w.width) && uint(y) < uint(w.height) {
				other := cells[y*w.width+x]
				if other != occupant && (other <= 0 || !like.matches(other)) {
					break
				}
				length++
				x, y = x+step.x, y+step.y
			}
		}
		longest = max(longest, length)
	}
	return longest
}
