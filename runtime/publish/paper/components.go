package paper

import (
	"slices"

	"houserules/runtime/publish/art"
	"houserules/runtime/publish/kit"
)

// cardSet is all the cards of one shape, which share pages.
type cardSet struct {
	shape    kit.Outline
	contents string
	fronts   []*art.Drawing
}

func (d *document) drawCards(box *kit.Kit) []cardSet {
	sets := []cardSet{
		{shape: kit.Poker, contents: "cards"},
		{shape: kit.Square, contents: "square tiles"},
		{shape: kit.Hex, contents: "hex tiles"},
	}
	for i := range sets {
		for _, deck := range box.Decks {
			if deck.Shape == sets[i].shape {
				sets[i].fronts = append(sets[i].fronts, d.artist.Deck(box, deck)...)
			}
		}
	}
	return sets
}

// grid is the places for components of one size, in the middle of a page.
type grid struct {
	origin, cell  art.Point
	columns, rows int
}

// across returns how many whole lengths fit some room.
func across(room, length float64) int { return max(int(room/length+1e-9), 1) }

func (d *document) gridOf(cell art.Point) grid {
	g := grid{cell: cell, columns: across(printable.X, cell.X), rows: across(printable.Y, cell.Y)}
	g.origin = art.Point{X: (d.Paper.X - float64(g.columns)*cell.X) / 2, Y: (d.Paper.Y - float64(g.rows)*cell.Y) / 2}
	return g
}

func (g grid) at(column, row int) art.Point {
	return art.Point{X: g.origin.X + float64(column)*g.cell.X, Y: g.origin.Y + float64(row)*g.cell.Y}
}

// addPieces fills one page with drawings, and marks where to cut.
func (d *document) addPieces(g grid, contents string, drawings []*art.Drawing) {
	d.addPage(contents + ", to print at 100%")
	for i, drawing := range drawings {
		d.place(drawing, g.at(i%g.columns, i/g.columns))
	}
	g.rows = (len(drawings) + g.columns - 1) / g.columns
	g.columns = min(g.columns, len(drawings))
	d.addCuttingMarks(g)
}

// addCuttingMarks continues each line of a grid into the margins.
func (d *document) addCuttingMarks(g grid) {
	const gap, length = 0.6, 2.4
	mark := func(from art.Point, right, down float64) {
		start := art.Point{X: from.X + right*gap, Y: from.Y + down*gap}
		d.line(start, art.Point{X: start.X + right*length, Y: start.Y + down*length}, art.Black, 0.2)
	}
	for column := range g.columns + 1 {
		mark(g.at(column, 0), 0, -1)
		mark(g.at(column, g.rows), 0, 1)
	}
	for row := range g.rows + 1 {
		mark(g.at(0, row), -1, 0)
		mark(g.at(g.columns, row), 1, 0)
	}
}

// startLeaf makes sure that the next page is the front of a leaf, if both sides are to be printed.
func (d *document) startLeaf() {
	if d.Backs && d.pdf.PageCount()%2 == 1 {
		d.addPage("blank")
	}
}

func (d *document) addCards(cards cardSet) {
	g := d.gridOf(art.SizeOf(cards.shape))
	for fronts := range slices.Chunk(cards.fronts, g.columns*g.rows) {
		d.startLeaf()
		d.addPieces(g, cards.contents, fronts)
		if !d.Backs {
			continue
		}
		d.addPage("backs")
		back := d.artist.Back(d.title, cards.shape)
		for i := range fronts {
			d.place(back, g.at(g.columns-1-i%g.columns, i/g.columns))
		}
	}
}

func (d *document) addTokens(tokens []kit.Token) {
	drawings := d.artist.Tokens(tokens)
	if len(drawings) == 0 {
		return
	}
	g := d.gridOf(drawings[0].Size)
	for page := range slices.Chunk(drawings, g.columns*g.rows) {
		d.startLeaf()
		d.addPieces(g, "tokens", page)
	}
}
