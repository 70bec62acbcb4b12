package art

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"houserules/runtime/play/picture"
	"houserules/runtime/publish/kit"
)

// MostSpaces is the size of the largest board that is drawn.
const MostSpaces = 1000

// discRadius is the size of the disc halfway along a link.
const discRadius = 7.5

// SpaceSize returns the room that a board gives each space.
func SpaceSize(board kit.Board) Point {
	const forPieces = 23
	switch {
	case board.Layout == picture.Hex && board.Holds == "":
		return Point{forPieces, forPieces * hexAspect}
	case board.Layout == picture.Hex && board.Holds == kit.Poker:
		return Point{SizeOf(kit.Poker).Y, SizeOf(kit.Poker).Y * hexAspect}
	case board.Layout == picture.Hex:
		return SizeOf(kit.Hex)
	case board.Holds == "":
		return Point{forPieces, forPieces}
	}
	return SizeOf(board.Holds)
}

// Board draws an empty board. It reports one that is too large, and returns nil.
func (a *Artist) Board(board kit.Board) *Drawing {
	where := "the board " + strconv.Quote(board.Label)
	if len(board.Spaces) > MostSpaces {
		a.report("%s is left out, as it has more than the limit of %d spaces", where, MostSpaces)
		return nil
	}
	size := SpaceSize(board)
	pitch := size
	switch board.Layout {
	case picture.Hex:
		pitch.Y = size.X
	case picture.Linked:
		const roomForLinks = 22
		pitch.X = max(size.X, size.Y) + roomForLinks
		pitch.Y = pitch.X
	}
	d := &Drawing{}
	margin := 0.0
	if slices.ContainsFunc(board.Links, func(link picture.Link) bool { return link.Lane > 0 }) {
		margin = 2 * discRadius
	}
	centres := map[picture.ID]Point{}
	for _, space := range board.Spaces {
		centre := Point{margin + space.X*pitch.X + size.X/2, margin + space.Y*pitch.Y + size.Y/2}
		centres[space.ID] = centre
		d.Size = Point{max(d.Size.X, centre.X+size.X/2+margin), max(d.Size.Y, centre.Y+size.Y/2+margin)}
	}
	a.links(d, board.Links, centres, where)
	for _, space := range board.Spaces {
		centre := centres[space.ID]
		edge := Path{Points: outline(board.Layout == picture.Hex, centre, size, 0), Stroke: Grey, Width: 0.35}
		name := block{text: space.Name, font: Font{Size: 9}, colour: Faint}
		if board.Layout == picture.Linked {
			edge.Fill, name.colour = White, Black
		}
		d.Paths = append(d.Paths, edge)
		detail := block{text: space.Detail, font: Font{Size: 7}, colour: Grey}
		a.fit(d, boxAround(centre, size.X-2, size.X-2), where, name, detail)
	}
	return d
}

// links draws each link, with a disc halfway along to put a piece on.
func (a *Artist) links(d *Drawing, links []picture.Link, centres map[picture.ID]Point, where string) {
	var discs []Path
	for _, link := range links {
		from, to := centres[link.From], centres[link.To]
		aside := float64(link.Lane) * 2.2 * discRadius / math.Hypot(to.X-from.X, to.Y-from.Y)
		middle := Point{(from.X + to.X) / 2, (from.Y + to.Y) / 2}
		if link.Lane > 0 && from != to {
			middle = Point{middle.X + aside*(to.Y-from.Y), middle.Y - aside*(to.X-from.X)}
		}
		colour := cmp.Or(link.Colour, Grey)
		d.Add([]Point{from, middle}, colour, 0.8)
		d.Add([]Point{middle, to}, colour, 0.8)
		discs = append(discs, Path{Points: circle(middle, discRadius), Stroke: colour, Fill: White, Width: 0.35})
		a.fit(d, boxAround(middle, 12, 10), where, block{text: link.Detail, font: Font{Size: 7}, colour: Black})
	}
	d.Paths = append(d.Paths, discs...)
}

// Within returns the paths and labels of a drawing that may show in a box.
func (a *Artist) Within(d *Drawing, box Box) *Drawing {
	meets := func(points ...Point) bool {
		least, most := points[0], points[0]
		for _, point := range points {
			least = Point{min(least.X, point.X), min(least.Y, point.Y)}
			most = Point{max(most.X, point.X), max(most.Y, point.Y)}
		}
		return most.X >= box.Left && least.X <= box.Left+box.Width && most.Y >= box.Top && least.Y <= box.Top+box.Height
	}
	part := &Drawing{Size: d.Size}
	for _, path := range d.Paths {
		if meets(path.Points...) {
			part.Paths = append(part.Paths, path)
		}
	}
	for _, label := range d.Labels {
		if meets(label.At, Point{label.At.X + a.Width(label.Text, label.Font), label.At.Y - label.Font.Em()}) {
			part.Labels = append(part.Labels, label)
		}
	}
	return part
}
