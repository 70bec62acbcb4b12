package learn

import (
	"math/bits"

	"houserules/runtime/play/table"
)

// board is one grid as a seat sees it, laid out so that neighbours and regions are quick to find.
type board struct {
	spec     *table.GridSpec
	contents [cells]content
	occupied []table.Space
	// regions holds those that are joined only by edges, and those that corners join too.
	regions [2]regions
	queue   []table.Space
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

// cell gives a space its place in a board. Spaces far apart on a huge grid may share one.
func cell(space table.Space) int {
	x, y := space.XY()
	return (x + y*cellsInRow) & (cells - 1)
}

func (b *board) at(space table.Space) content { return b.contents[cell(space)] }

func (b *board) clear() {
	for _, space := range b.occupied {
		at := cell(space)
		b.contents[at], b.regions[0].at[at], b.regions[1].at[at] = vacant, 0, 0
	}
	b.occupied, b.regions[0].sizes, b.regions[1].sizes = b.occupied[:0], b.regions[0].sizes[:0], b.regions[1].sizes[:0]
}

func (b *board) put(space table.Space, c content) {
	b.contents[cell(space)], b.occupied = c, append(b.occupied, space)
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

// regions holds a board's connected groups of one kind: a seat's pieces, or known cards of one suit.
type regions struct {
	// sizes begins with a 0, for the spaces that are in no region. It is empty until the regions are found.
	sizes []int
	at    [cells]uint8
	// ofKind holds, for each kind, a bit for each of its regions.
	ofKind []uint64
}

// mostRegions is the number of regions that a set of bits can hold.
const mostRegions = 64

// kind returns the content of a piece, or a number for a card's suit.
func (s *schema) kind(c content) content {
	if c < firstFace {
		return c
	}
	return firstFace + content(s.faces[c-firstFace].suit)
}

// regionsBy returns the regions that allSteps or straightSteps join.
func (b *board) regionsBy(steps uint8, s *schema) *regions {
	r := &b.regions[steps>>7]
	if len(r.sizes) > 0 {
		return r
	}
	r.sizes, r.ofKind = append(r.sizes, 0), resized(r.ofKind, int(firstFace)+len(s.traits))
	clear(r.ofKind)
	for _, space := range b.occupied {
		if r.at[cell(space)] == 0 && len(r.sizes) < mostRegions {
			b.fill(r, space, steps, s)
		}
	}
	return r
}

func (b *board) fill(r *regions, start table.Space, joining uint8, s *schema) {
	number, kind := uint8(len(r.sizes)), s.kind(b.at(start))
	b.queue, r.at[cell(start)] = append(b.queue[:0], start), number
	var near [len(ring)]table.Space
	for next := 0; next < len(b.queue); next++ {
		for steps := joining & b.neighbours(&near, b.queue[next]); steps != 0; steps &= steps - 1 {
			space := near[bits.TrailingZeros8(steps)&7]
			at := cell(space)
			if s.kind(b.contents[at]) == kind && r.at[at] == 0 {
				b.queue, r.at[at] = append(b.queue, space), number
			}
		}
	}
	r.sizes = append(r.sizes, len(b.queue))
	r.ofKind[kind] |= 1 << number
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
