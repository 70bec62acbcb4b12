package picture

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"houserules/runtime/play/table"
)

// maxSpread is the greatest width or height of a linked board, when its nearest places are 1 apart.
const maxSpread = 40

func (b *builder) fillLinkedBoard(item *Item, grid table.Grid) {
	network := b.Layout.Grids[grid].Network
	item.Layout = Linked
	for index, position := range positionsOf(network) {
		space := b.space(table.NetworkSpace(grid, index))
		space.Detail, space.Column, space.Row = network.Notes[index], 0, 0
		space.X, space.Y = position[0], -position[1]
		item.Spaces = append(item.Spaces, space)
	}
	moveToOrigin(item.Spaces)
	if network.Links == table.NoGrid {
		return
	}
	lanes := map[[2]table.Space]int{}
	for index, ends := range b.Layout.Grids[network.Links].Network.Ends {
		link := b.link(table.NetworkSpace(network.Links, index))
		ends = [2]table.Space{min(ends[0], ends[1]), max(ends[0], ends[1])}
		link.From = lastingID(table.HandleValue(table.KindSpace, ends[0]))
		link.To = lastingID(table.HandleValue(table.KindSpace, ends[1]))
		link.Lane = lanes[ends]
		lanes[ends]++
		item.Links = append(item.Links, link)
	}
}

func (b *builder) link(at table.Space) Link {
	space := b.space(at)
	link := Link{ID: space.ID, Name: space.Name, Detail: b.Layout.Grids[at.Grid()].Network.Notes[at.Index()]}
	for word := range strings.SplitSeq(link.Detail, ", ") {
		link.Colour = cmp.Or(link.Colour, b.style.Colour(word))
	}
	if link.Detail != "" {
		link.Badges = append(link.Badges, Badge{Text: link.Detail, Colour: link.Colour})
	}
	if space.Piece != nil {
		link.Badges = append(link.Badges, *space.Piece)
	}
	if space.Card != nil {
		face := Face{Brief: table.HiddenLabel}
		if space.Card.Face != FaceDown {
			face = b.view.Faces[space.Card.Face]
		}
		link.Badges = append(link.Badges, Badge{ID: space.Card.ID, Text: face.Brief, Colour: face.Colour})
	}
	link.Badges = append(link.Badges, space.AllBadges()...)
	return link
}

// positionsOf returns the author's positions, scaled so that the nearest two places are 1 apart.
// If there are none, or two places lie on one another, it puts the places in a ring.
func positionsOf(network *table.Network) [][2]float64 {
	nearest, furthest := math.Inf(1), 0.0
	for i, a := range network.Positions {
		for _, b := range network.Positions[:i] {
			distance := math.Hypot(a[0]-b[0], a[1]-b[1])
			nearest, furthest = min(nearest, distance), max(furthest, distance)
		}
	}
	if network.Positions == nil || nearest == 0 || math.IsInf(furthest, 0) {
		return ring(len(network.Names))
	}
	unit := max(nearest, furthest/maxSpread)
	positions := slices.Clone(network.Positions)
	for i := range positions {
		positions[i] = [2]float64{positions[i][0] / unit, positions[i][1] / unit}
	}
	return positions
}

// ring puts places round a circle, clockwise from the top.
func ring(count int) [][2]float64 {
	positions := make([][2]float64, count)
	radius := 0.5 / math.Sin(math.Pi/float64(max(count, 2)))
	for i := range positions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		positions[i] = [2]float64{radius * sin, radius * cos}
	}
	return positions
}
