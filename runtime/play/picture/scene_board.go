package picture

import (
	"cmp"
	"math"
	"slices"

	"houserules/runtime/play/table"
)

// hexRowHeight is the distance between two rows of hexes whose centres are 1 apart.
const hexRowHeight = 0.866

func (b *builder) fillBoard(item *Item, grid table.Grid) {
	item.Kind, item.Layout = BoardItem, Square
	if b.Layout.Grids[grid].Network != nil {
		b.fillLinkedBoard(item, grid)
		return
	}
	item.Unbounded = !b.Layout.Grids[grid].Bounded()
	if b.Layout.Grids[grid].Hex {
		item.Layout = Hex
	}
	for _, space := range b.spacesInUse(grid) {
		item.Spaces = append(item.Spaces, b.space(space))
	}
	slices.SortFunc(item.Spaces, func(x, y Space) int { return cmp.Or(cmp.Compare(x.Y, y.Y), cmp.Compare(x.X, y.X)) })
	moveToOrigin(item.Spaces)
}

// spacesInUse returns all of a bounded grid. Of any other it returns the spaces that are
// occupied, beside those, marked or on offer.
func (b *builder) spacesInUse(grid table.Grid) []table.Space {
	if b.Layout.Grids[grid].Bounded() {
		return b.Select(nil, grid, table.AllSpaces)
	}
	var spaces []table.Space
	for _, space := range b.Select(nil, grid, table.AllSpaces) {
		if b.SeenAt(b.viewer, space) != table.Vacant {
			spaces = b.Neighbours(append(spaces, space), space, false)
		}
	}
	add := func(value table.Value) {
		space := table.Space(value.ID())
		if value.Kind == table.KindSpace && space.Grid() == grid {
			spaces = append(spaces, space)
		}
	}
	for value := range b.badges {
		add(value)
	}
	if b.question != nil {
		for _, value := range slices.Concat(b.question.values...) {
			add(value)
		}
	}
	slices.Sort(spaces)
	return slices.Compact(spaces)
}

func (b *builder) space(space table.Space) Space {
	value := table.HandleValue(table.KindSpace, space)
	x, y := space.XY()
	shown := Space{
		ID: lastingID(value), Name: b.Layout.Coordinates(space), Badges: b.badges[value],
		Column: x, Row: y, X: float64(x), Y: float64(-y),
	}
	b.drawn[shown.ID] = true
	if b.Layout.Grids[space.Grid()].Hex {
		shown.X += float64(y) / 2
		shown.Y *= hexRowHeight
	}
	occupant := b.SeenAt(b.viewer, space)
	if seat, isPiece := occupant.Seat(); isPiece {
		piece := b.style.Badge(table.SeatLabel(seat))
		shown.Piece = &piece
	}
	if card, isCard := occupant.Card(); isCard {
		entry := b.show(b.entry(card))
		shown.Card = &entry
	}
	for _, badge := range shown.Badges {
		if badge.Outline {
			shown.Outline = cmp.Or(badge.Colour, namedColours["black"])
		}
	}
	return shown
}

// moveToOrigin shifts spaces so that the least X and Y are 0.
func moveToOrigin(spaces []Space) {
	left, top := math.Inf(1), math.Inf(1)
	for _, space := range spaces {
		left, top = min(left, space.X), min(top, space.Y)
	}
	for i := range spaces {
		spaces[i].X = math.Round((spaces[i].X-left)*1000) / 1000
		spaces[i].Y = math.Round((spaces[i].Y-top)*1000) / 1000
	}
}
