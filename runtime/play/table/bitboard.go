package table

import "math/bits"

// bitboard is a set of the spaces of a rectangular grid of at most 8 by 8, a byte for each row.
// Most boards are that small, and their selections and groups take a few operations on one word.
type bitboard uint64

const (
	bitboardSide          = 8
	leftColumn   bitboard = 0x0101010101010101
	rightColumn           = leftColumn << (bitboardSide - 1)
)

// wholeBoard returns all the spaces of a grid, or 0 if it has no bitboards.
func wholeBoard(spec *GridSpec) bitboard {
	if spec.Width == 0 || spec.Width > bitboardSide || spec.Height > bitboardSide || spec.Network != nil {
		return 0
	}
	row := bitboard(1)<<spec.Width - 1
	return row * leftColumn >> (bitboardSide * (bitboardSide - spec.Height))
}

// bitOf returns the set of one space.
func bitOf(space Space) bitboard {
	x, y := space.XY()
	return 1 << (uint((y-1)*bitboardSide+x-1) % 64)
}

// spread returns the spaces that are next to any in the set. Some may be off the board.
func (b bitboard) spread(spec *GridSpec, diagonals bool) bitboard {
	left, right := (b&^leftColumn)>>1, (b&^rightColumn)<<1
	up, down := b, b
	switch {
	case spec.Hex:
		up, down = b|left, b|right
	case diagonals:
		up, down = b|left|right, b|left|right
	}
	return left | right | up<<bitboardSide | down>>bitboardSide
}

// first returns the lowest space of a set that is not empty, on the grid whose first space is corner.
func (b bitboard) first(corner Space) Space {
	index := bits.TrailingZeros64(uint64(b))
	return corner + Space(index/bitboardSide*rowStep+index%bitboardSide)
}

// appendTo appends the spaces row by row.
func (b bitboard) appendTo(into []Space, grid Grid) []Space {
	corner := SpaceAt(grid, 1, 1)
	for ; b != 0; b &= b - 1 {
		into = append(into, b.first(corner))
	}
	return into
}

// selectSmall is [Table.Select] for a grid that has bitboards.
func (t *Table) selectSmall(into []Space, grid Grid, selection Selection) []Space {
	w := &t.grids[grid]
	vacant := w.whole &^ w.taken
	switch selection {
	case AllSpaces:
		return w.whole.appendTo(into, grid)
	case VacantSpaces:
		return vacant.appendTo(into, grid)
	case OccupiedSpaces:
		return w.taken.appendTo(into, grid)
	case Frontier:
		return (w.taken.spread(&t.Layout.Grids[grid], false) & vacant).appendTo(into, grid)
	}
	corner := SpaceAt(grid, 1, 1)
	for x := range w.width {
		if column := vacant & (leftColumn << x); column != 0 {
			into = append(into, column.first(corner))
		}
	}
	return into
}

// columns counts the columns in which the set has a space.
func (b bitboard) columns() int {
	b |= b >> 32
	b |= b >> 16
	b |= b >> 8
	return bits.OnesCount8(uint8(b))
}

// groupSmall is [Table.Group] for a grid that has bitboards.
func (t *Table) groupSmall(into []Space, space Space, field int, diagonals bool) []Space {
	grid, like := space.Grid(), t.likenessOf(t.At(space), field)
	w, spec := &t.grids[grid], &t.Layout.Grids[grid]
	group := bitOf(space)
	for untried, added := w.taken&^group, group; added != 0; {
		near := added.spread(spec, diagonals) & untried
		untried &^= near
		for added = 0; near != 0; near &= near - 1 {
			index := bits.TrailingZeros64(uint64(near))
			if like.matches(t.cells[w.start+index/bitboardSide*w.width+index%bitboardSide]) {
				added |= near & -near
			}
		}
		group |= added
	}
	return group.appendTo(into, grid)
}

// longestLine returns the length of the longest straight line of the set through one of its spaces.
// It grows all the lines at once, a step at a time.
func (b bitboard) longestLine(through bitboard, hex bool) int {
	const up, upRight, upLeft = bitboardSide, bitboardSide + 1, bitboardSide - 1
	notLeft, notRight := b&^leftColumn, b&^rightColumn
	row, column, rising, falling := through, through, through, through
	for before := bitboard(0); before != row|column|rising|falling; {
		before = row | column | rising | falling
		row |= row<<1&notLeft | row>>1&notRight
		column |= (column<<up | column>>up) & b
		rising |= rising<<upRight&notLeft | rising>>upRight&notRight
		falling |= falling<<upLeft&notRight | falling>>upLeft&notLeft
	}
	if hex {
		rising = through
	}
	return max(row.count(), column.count(), rising.count(), falling.count())
}

func (b bitboard) count() int { return bits.OnesCount64(uint64(b)) }

// Groups is the connected groups of some spaces of a small grid, which [Groups.Next] takes in turn.
type Groups struct {
	grid      Grid
	spec      *GridSpec
	diagonals bool
	left      bitboard
}

// GroupsAmong returns the groups of the cards on a grid that have a 1 in a slice by card. It
// reports false if the grid is too large for that.
func (t *Table) GroupsAmong(grid Grid, wanted []uint8, diagonals bool) (Groups, bool) {
	w := &t.grids[grid]
	groups := Groups{grid: grid, spec: &t.Layout.Grids[grid], diagonals: diagonals}
	for taken := w.taken; taken != 0; taken &= taken - 1 {
		index := bits.TrailingZeros64(uint64(taken))
		if card, isCard := t.cells[w.start+index/bitboardSide*w.width+index%bitboardSide].Card(); isCard {
			groups.left |= bitboard(wanted[card]) << index
		}
	}
	return groups, w.whole != 0
}

// Next appends the spaces of the next group, or none if none is left.
func (g *Groups) Next(into []Space) []Space {
	group := g.left & -g.left
	for before := bitboard(0); group != before; {
		before = group
		group |= group.spread(g.spec, g.diagonals) & g.left
	}
	g.left &^= group
	return group.appendTo(into, g.grid)
}
