package paper

import (
	"fmt"
	"math"

	"houserules/runtime/play/picture"
	"houserules/runtime/publish/art"
	"houserules/runtime/publish/kit"
)

// tiling divides a board among pages.
type tiling struct {
	// window is the size of the part on one page.
	window        art.Point
	columns, rows int
}

// tile divides a board into parts that fit some room. A square one is divided between spaces.
func tile(board kit.Board, size, room art.Point) tiling {
	t := tiling{window: room}
	if board.Layout == picture.Square {
		cell := art.SpaceSize(board)
		t.window = art.Point{X: float64(across(room.X, cell.X)) * cell.X, Y: float64(across(room.Y, cell.Y)) * cell.Y}
	}
	t.columns = int(math.Ceil(size.X/t.window.X - 1e-9))
	t.rows = int(math.Ceil(size.Y/t.window.Y - 1e-9))
	return t
}

func (t tiling) pages() int { return t.columns * t.rows }

// addBoard prints a board on as many pages as it needs, sideways if that takes fewer.
func (d *document) addBoard(board kit.Board) {
	drawing := d.artist.Board(board)
	if drawing == nil {
		return
	}
	t, angle := tile(board, drawing.Size, printable), 0.0
	sideways := tile(board, drawing.Size, art.Point{X: printable.Y, Y: printable.X})
	if sideways.pages() < t.pages() {
		t, angle = sideways, 90
	}
	name := board.Label
	if board.Users != "" {
		name += " for " + board.Users
	}
	for page := range t.pages() {
		row, column, contents := page/t.columns, page%t.columns, name
		if t.pages() > 1 {
			contents += fmt.Sprintf(", row %d of %d, column %d of %d", row+1, t.rows, column+1, t.columns)
		}
		part := art.Box{Left: float64(column) * t.window.X, Top: float64(row) * t.window.Y}
		part.Width = min(t.window.X, drawing.Size.X-part.Left)
		part.Height = min(t.window.Y, drawing.Size.Y-part.Top)
		d.startLeaf()
		d.addPage(contents + ", to print at 100%")
		d.pdf.TransformBegin()
		d.pdf.TransformRotate(angle, d.Paper.X/2, d.Paper.Y/2)
		d.addPart(drawing, part)
		d.pdf.TransformEnd()
	}
}

// addPart puts part of a drawing in the middle of the page.
func (d *document) addPart(drawing *art.Drawing, part art.Box) {
	const bleed = 0.3
	origin := art.Point{X: (d.Paper.X - part.Width) / 2, Y: (d.Paper.Y - part.Height) / 2}
	d.pdf.ClipRect(origin.X-bleed, origin.Y-bleed, part.Width+2*bleed, part.Height+2*bleed, false)
	d.place(d.artist.Within(drawing, part), art.Point{X: origin.X - part.Left, Y: origin.Y - part.Top})
	d.pdf.ClipEnd()
	d.addCuttingMarks(grid{origin: origin, cell: art.Point{X: part.Width, Y: part.Height}, columns: 1, rows: 1})
}
