package table

import "slices"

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
	x, y := space.XY()
	for _, step := range spec.steps(diagonals) {
		if spec.Contains(x+step.x, y+step.y) {
			into = append(into, SpaceAt(space.Grid(), x+step.x, y+step.y))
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
	if selection == Landings {
		return t.landings(into, grid)
	}
	w, spec := &t.grids[grid], &t.Layout.Grids[grid]
	rectangle := spec.Width > 0
	cells := t.cells[w.start:]
	for y := w.bottom; y < w.bottom+w.height; y++ {
		for column, occupant := range cells[:w.width] {
			x := w.left + column
			wanted := selection == AllSpaces || (occupant != Vacant) == (selection == OccupiedSpaces)
			if wanted && (selection != Frontier || t.touchesOccupant(w, spec, x, y)) && (rectangle || spec.Contains(x, y)) {
				into = append(into, SpaceAt(grid, x, y))
			}
		}
		cells = cells[w.width:]
	}
	return into
}

func (t *Table) touchesOccupant(w *window, spec *GridSpec, x, y int) bool {
	for _, step := range spec.steps(false) {
		if w.at(t.cells, x+step.x, y+step.y) != Vacant {
			return true
		}
	}
	return false
}

func (t *Table) landings(into []Space, grid Grid) []Space {
	w := &t.grids[grid]
	cells := t.cells[w.start:][:w.width*w.height]
	for column := range w.width {
		for index, y := column, w.bottom; index < len(cells); index, y = index+w.width, y+1 {
			if cells[index] == Vacant {
				into = append(into, SpaceAt(grid, w.left+column, y))
				break
			}
		}
	}
	return into
}

// AnyField, as the field by which occupants match, makes cards match by their whole face.
const AnyField = -1

// Alike reports whether two occupants are the same seat's pieces, or cards equal in a field.
func (t *Table) Alike(a, b Occupant, field int) bool {
	if a <= 0 || b <= 0 {
		return a == b
	}
	if field == AnyField {
		return t.Layout.CardFaces[a-1] == t.Layout.CardFaces[b-1]
	}
	return t.Field(Card(a-1), field) == t.Field(Card(b-1), field)
}

// Group appends the connected spaces whose occupants are alike that of an occupied space, in
// the order of a selection.
func (t *Table) Group(into []Space, space Space, field int, diagonals bool) []Space {
	grid, occupant := space.Grid(), t.At(space)
	if occupant == Vacant {
		return into
	}
	w, steps := &t.grids[grid], t.Layout.Grids[grid].steps(diagonals)
	if len(t.visited) < len(t.cells) {
		t.visited = make([]bool, 2*len(t.cells))
	}
	first := len(into)
	into = append(into, space)
	t.setVisited(w, space, true)
	for next := first; next < len(into); next++ {
		x, y := into[next].XY()
		for _, step := range steps {
			index, inside := w.index(x+step.x, y+step.y)
			if inside && !t.visited[index] && t.Alike(occupant, t.cells[index], field) {
				t.visited[index] = true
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
	startX, startY := space.XY()
	longest, length := 1, 1
	for i, step := range steps {
		if i%2 == 0 {
			length = 1
		}
		for x, y := startX+step.x, startY+step.y; ; x, y = x+step.x, y+step.y {
			if other := w.at(t.cells, x, y); other != occupant && (other <= 0 || !t.Alike(occupant, other, field)) {
				break
			}
			length++
		}
		longest = max(longest, length)
	}
	return longest
}
