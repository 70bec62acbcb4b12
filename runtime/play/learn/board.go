package learn

import (
	"math/bits"

	"houserules/runtime/play/table"
)

// board is one grid as a seat sees it, laid out so that neighbours and regions are quick to find.
type board struct {
	spec  *table.GridSpec
	cells [cells]cell
	// occupied lists the cells that are in use, in the order of their filling.
	occupied []*cell
	// regions holds those that are joined only by edges, and those that corners join too.
	regions [2]regions
}

// cell is one space of a board.
type cell struct {
	space table.Space
	// kind is the content of a piece, or a number for a card's suit.
	content, kind content
	// number is the cell's index in [board.occupied].
	number int32
}

// content is what a seat sees on a space.
type content int32

const (
	vacant content = iota
	faceDown
	// A seat's piece is firstPiece plus the seat, and a known card firstFace plus its face.
	firstPiece
	firstFace = firstPiece + table.MaxSeats
)

func (c content) face() int32 { return int32(max(c-firstFace, noFace)) }

func (c content) isPiece() bool { return c >= firstPiece && c < firstFace }

func (c content) seat() int { return int(c - firstPiece) }

const cellsInRow = 64
const cells = cellsInRow * cellsInRow

// cell returns a space's cell. Spaces far apart on a huge grid may share one.
func (b *board) cell(space table.Space) *cell {
	x, y := space.XY()
	return &b.cells[(x+y*cellsInRow)&(cells-1)]
}

func (b *board) at(space table.Space) content { return b.cell(space).content }

// show makes the board hold some cells and no others. It keeps its regions if it has only gained cells.
func (b *board) show(seen []cell) {
	shown := b.fill(seen)
	if shown != len(seen) || shown != len(b.occupied) {
		b.clear()
		b.fill(seen)
	}
}

// fill puts each of some cells in its place if that is vacant, and counts those that the board then holds.
func (b *board) fill(seen []cell) (shown int) {
	for i := range seen {
		from := &seen[i]
		into := b.cell(from.space)
		if into.content == vacant {
			*into = cell{from.space, from.content, from.kind, int32(len(b.occupied))}
			b.occupied = append(b.occupied, into)
		}
		shown += oneIf(into.space == from.space && into.content == from.content)
	}
	return shown
}

func (b *board) clear() {
	for i := range b.regions {
		r := &b.regions[i]
		for _, c := range b.occupied[:len(r.nodes)] {
			r.ofKind[c.kind] = census{}
		}
		r.nodes = r.nodes[:0]
	}
	for _, c := range b.occupied {
		*c = cell{}
	}
	b.occupied = b.occupied[:0]
}

// ring lists the steps to a space's neighbours, going round, so that the step at i+4 is the opposite
// one. The odd ones are a square grid's diagonals. A hex grid lacks those at 1 and 5.
var ring = [8]struct{ x, y int }{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Sets of steps in ring, as bits.
const (
	allSteps      = 0b11111111
	straightSteps = 0b01010101
	hexSteps      = 0b11011101
	stepUp        = 2
)

// shapes gives each set of steps the same number as its turns and reflections.
var shapes = func() (shapes [256]uint8) {
	for steps := range shapes {
		least, mirrored := uint8(steps), bits.RotateLeft8(bits.Reverse8(uint8(steps)), 1)
		for turn := 0; turn < 8; turn += 2 {
			least = min(least, bits.RotateLeft8(uint8(steps), turn), bits.RotateLeft8(mirrored, turn))
		}
		shapes[steps] = least
	}
	return shapes
}()

// offsets holds the difference that each step of the ring makes to a space.
var offsets = func() (offsets [len(ring)]table.Space) {
	for i, step := range ring {
		offsets[i] = table.SpaceAt(0, step.x, step.y) - table.SpaceAt(0, 0, 0)
	}
	return offsets
}()

// square reports whether the grid has corners as well as edges between its spaces.
func (b *board) square() bool { return !b.spec.Hex && b.spec.Network == nil }

// neighbours fills in the spaces next to one, by step, and returns the steps. Those off the grid's
// edge are vacant. A network's neighbours are in no order, and only the first eight count.
func (b *board) neighbours(near *[len(ring)]table.Space, space table.Space) (steps uint8) {
	if b.spec.Network != nil {
		return uint8(1<<copy(near[:], b.spec.Network.Adjacent[space.Index()]) - 1)
	}
	for step, offset := range &offsets {
		near[step] = space + offset
	}
	if b.spec.Hex {
		return hexSteps
	}
	return allSteps
}

// kind returns the kind of a cell that holds a face.
func (s *schema) kind(face int32) content { return firstFace + content(s.faces[face].suit) }

// regionsBy returns the regions that allSteps or straightSteps join.
func (b *board) regionsBy(steps uint8) *regions {
	r := &b.regions[steps>>7]
	for len(r.nodes) < len(b.occupied) {
		b.joinNext(r, steps)
	}
	return r
}

// joinNext adds to some regions the first cell that they lack.
func (b *board) joinNext(r *regions, joining uint8) {
	next := b.occupied[len(r.nodes)]
	r.add(next.kind)
	join := func(space table.Space) {
		other := b.cell(space)
		if other.kind == next.kind && other.space == space && other.number < next.number {
			r.merge(next.kind, next.number, other.number)
		}
	}
	if b.spec.Network != nil {
		for _, space := range b.spec.Network.Adjacent[next.space.Index()] {
			join(space)
		}
		return
	}
	var near [len(ring)]table.Space
	for steps := joining & b.neighbours(&near, next.space); steps != 0; steps &= steps - 1 {
		join(near[bits.TrailingZeros8(steps)])
	}
}

// lineEnd says what stops a line of pieces.
type lineEnd int

const (
	endsAtEdge lineEnd = iota
	endsOpen
	endsBlocked
)

// line follows one seat's pieces by a step from a space, and returns the piece and how many there are.
func (b *board) line(from table.Space, step int) (piece content, length int, end lineEnd) {
	const longest = 8
	for ; length < longest; length++ {
		from += offsets[step]
		next := b.at(from)
		switch {
		case next == vacant && b.spec.Contains(from.XY()):
			return piece, length, endsOpen
		case next == vacant:
			return piece, length, endsAtEdge
		case !next.isPiece() || length > 0 && next != piece:
			return piece, length, endsBlocked
		}
		piece = next
	}
	return piece, length, endsBlocked
}
