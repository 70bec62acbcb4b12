package picture

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

const (
	// shortField is the card field that stands for a card on a grid.
	shortField = "short"
	vacantText = "."
	// seeLegend ends the text of a cell that a line under the grid gives in full.
	seeLegend = "*"
	// narrowestCell is how far cells shrink before a grid is drawn in several bands.
	narrowestCell = 4
	// axisWidth is the room for a row's number.
	axisWidth = 5
)

// cell is one space of a grid, in words.
type cell struct {
	space table.Space
	// column counts whole cells on a square grid, and half cells on a hex one.
	column, row int
	short, full string
	notes       []string
}

func (v *view) cell(space table.Space) cell {
	c := cell{space: space, short: vacantText, full: "empty"}
	if c.column, c.row = space.XY(); v.Layout.Grids[space.Grid()].Hex {
		c.column = 2*c.column + c.row
	}
	if seat, ok := v.At(space).Seat(); ok {
		c.short, c.full = table.SeatLabel(seat), table.SeatLabel(seat)
	}
	if card, ok := v.At(space).Card(); ok {
		value := table.HandleValue(table.KindCard, card)
		c.full, c.notes = v.label(value), v.notes[value]
		c.short = c.full
		if field := slices.Index(v.Layout.Fields, shortField); field >= 0 && v.Knows(v.viewer, card) {
			if short := v.Field(card, field); short.Kind != table.None {
				c.short = v.label(short)
			}
		}
	}
	c.notes = slices.Concat(c.notes, v.notes[table.HandleValue(table.KindSpace, space)])
	c.full = withNotes(c.full, c.notes)
	return c
}

// cells returns all of a bounded grid, or what is in use of an unbounded one and its frontier,
// in reading order.
func (v *view) cells(grid table.Grid) []cell {
	var spaces []table.Space
	if v.Layout.Grids[grid].Bounded() {
		spaces = v.Select(nil, grid, table.AllSpaces)
	} else {
		spaces = v.Select(v.Select(nil, grid, table.OccupiedSpaces), grid, table.Frontier)
		for thing := range v.notes {
			if space := table.Space(thing.ID()); thing.Kind == table.KindSpace && space.Grid() == grid {
				spaces = append(spaces, space)
			}
		}
		slices.Sort(spaces)
	}
	var cells []cell
	for _, space := range slices.Compact(spaces) {
		cells = append(cells, v.cell(space))
	}
	slices.SortStableFunc(cells, func(a, b cell) int { return cmp.Compare(b.row, a.row) })
	return cells
}

// drawing is a grid laid out for a width.
type drawing struct {
	layout      *table.Layout
	spec        *table.GridSpec
	cells       []cell
	left, right int
	// cellWidth is the room for a cell's text, and stride the distance between two columns.
	cellWidth, stride int
}

func (v *view) gridLines(grid table.Grid, name string, width int) []string {
	name = v.noted(name, table.HandleValue(table.KindGrid, grid))
	d := drawing{layout: v.Layout, spec: &v.Layout.Grids[grid], cells: v.cells(grid)}
	if len(d.cells) == 0 {
		return wrap("", []string{name + ": empty"}, width)
	}
	d.fit(width - axisWidth)
	legend := d.abridge()
	lines := wrap("", []string{name + ":"}, width)
	bandColumns := (width-axisWidth-d.cellWidth)/d.stride + 1
	for left := d.left; left <= d.right; left += bandColumns {
		lines = append(lines, d.band(left, min(d.right, left+bandColumns-1))...)
	}
	if len(legend) > 0 {
		lines = append(lines, wrap(indent+seeLegend+" ", legend, width)...)
	}
	return lines
}

// fit chooses the widest cells that are of use and fit the room.
func (d *drawing) fit(room int) {
	d.left, d.right = d.cells[0].column, d.cells[0].column
	wanted, least := 1, 1
	for _, c := range d.cells {
		d.left, d.right = min(d.left, c.column), max(d.right, c.column)
		least = max(least, len(d.columnName(c)))
		wanted = max(wanted, least, text.Width(c.short)+min(len(c.notes), len(seeLegend)))
	}
	for d.cellWidth = min(wanted, room); ; d.cellWidth-- {
		if d.stride = d.cellWidth + 2; d.spec.Hex {
			d.stride /= 2
		} else if (d.right-d.left)*d.stride+d.cellWidth > room {
			d.stride--
		}
		if (d.right-d.left)*d.stride+d.cellWidth <= room || d.cellWidth <= max(least, narrowestCell) {
			return
		}
	}
}

// abridge cuts the cells' texts to fit, and returns a legend of what they leave out.
func (d *drawing) abridge() (legend []string) {
	for i := range d.cells {
		if c := &d.cells[i]; len(c.notes) > 0 || text.Width(c.short) > d.cellWidth {
			c.short = cut(c.short, d.cellWidth-len(seeLegend)) + seeLegend
			legend = append(legend, d.layout.Coordinates(c.space)+" "+c.full)
		}
	}
	return legend
}

// columnName is written under each cell of a hex grid, and under each column of a square one.
func (d *drawing) columnName(c cell) string {
	coordinates := d.layout.Coordinates(c.space)
	switch {
	case d.spec.Hex:
		return strings.Trim(coordinates, "()")
	case coordinates[0] != '(':
		return coordinates[:1]
	}
	return strconv.Itoa(c.column)
}

// band draws the columns from left to right.
func (d *drawing) band(left, right int) []string {
	var lines []string
	write := func(line *string, column int, content string) {
		*line = text.Pad(*line, axisWidth+(column-left)*d.stride) + centre(content, d.cellWidth)
	}
	names := make([]string, right-left+1)
	for start, end := 0, 0; start < len(d.cells); start = end {
		var line, under string
		if !d.spec.Hex {
			number := strconv.Itoa(d.cells[start].row)
			line = strings.Repeat(" ", axisWidth-1-len(number)) + number
		}
		for ; end < len(d.cells) && d.cells[end].row == d.cells[start].row; end++ {
			if c := d.cells[end]; c.column >= left && c.column <= right {
				write(&line, c.column, c.short)
				write(&under, c.column, d.columnName(c))
				names[c.column-left] = d.columnName(c)
			}
		}
		if !d.spec.Hex {
			lines = append(lines, line)
		} else if line != "" {
			lines = append(lines, line, under)
		}
	}
	if d.spec.Hex {
		return append(lines, "")
	}
	var axis string
	for i, name := range names {
		write(&axis, left+i, name)
	}
	return append(lines, axis)
}
